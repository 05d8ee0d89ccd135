package dev.frametail.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.database.Sql;
import dev.frametail.report.ReportJson;
import dev.frametail.run.Refusal;
import dev.frametail.run.Token;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;

/** The {@code study} table: each study's plan, and the logs that it keeps alive. All methods but {@link #find} block. */
final class StudyStore {
    private final Sql sql;

    record Stored(UUID id, byte[] tokenHash, String planJson) {
        StudyPlan plan() {
            return ReportJson.readPlan(planJson.getBytes(UTF_8));
        }

        String revision() {
            return revisionOf(planJson);
        }

        void requireToken(Token token) {
            if (!token.matches(tokenHash)) {
                throw new Refusal(Refusal.Code.FORBIDDEN, "This is not the study's token.");
            }
        }
    }

    StudyStore(Sql sql) {
        this.sql = sql;
    }

    /** @throws NoSuchStudyException if there is none */
    Stored get(UUID id) {
        return find(id).await().orElseThrow(NoSuchStudyException::new);
    }

    Future<Optional<Stored>> find(UUID id) {
        return sql.first(
                row -> new Stored(id, row.getBuffer(0).getBytes(), row.getString(1)),
                "SELECT token_hash, plan FROM study WHERE id = $1",
                id);
    }

    /** A digest of the plan, so that equal plans have equal revisions. */
    static String revisionOf(StudyPlan plan) throws JsonProcessingException {
        return revisionOf(ReportJson.MAPPER.writeValueAsString(plan));
    }

    private static String revisionOf(String planJson) {
        return UUID.nameUUIDFromBytes(planJson.getBytes(UTF_8)).toString();
    }

    void create(UUID id, Token token, StudyPlan plan) throws JsonProcessingException {
        sql.update("""
                        WITH created AS (INSERT INTO study (id, token_hash, plan) VALUES ($1, $2, $3))
                        INSERT INTO study_log SELECT $1, unnest($4::uuid[])
                        """, id, Buffer.buffer(token.hash()), ReportJson.MAPPER.writeValueAsString(plan), Plans.logsOf(plan))
                .await();
    }

    /**
     * Storing the plan that is already there succeeds at any revision, so a request whose answer was lost can be sent
     * again.
     *
     * @throws NoSuchStudyException if it was deleted meanwhile
     * @throws StudyChangedException if its revision is not an expected one
     */
    void replace(UUID id, Predicate<String> isExpectedRevision, StudyPlan plan) throws JsonProcessingException {
        String planJson = ReportJson.MAPPER.writeValueAsString(plan);
        for (Stored stored = get(id); !stored.planJson().equals(planJson); stored = get(id)) {
            if (!isExpectedRevision.test(stored.revision())) {
                throw new StudyChangedException();
            }
            if (compareAndSet(stored, planJson, Plans.logsOf(plan))) {
                return;
            }
        }
    }

    /** The logs of the replaced plan stay until the next change, so that this one can be undone. */
    private boolean compareAndSet(Stored replaced, String planJson, UUID[] logs) {
        int changed = sql.update("""
                        WITH changed AS (
                            UPDATE study SET plan = $2, changed_at = now() WHERE id = $1 AND plan = $4 RETURNING id
                        ), released AS (
                            DELETE FROM study_log USING changed
                            WHERE study_id = changed.id AND log_id <> ALL ($3::uuid[] || $5::uuid[])
                        ), held AS (
                            INSERT INTO study_log SELECT id, unnest($3::uuid[]) FROM changed ON CONFLICT DO NOTHING
                        )
                        SELECT FROM changed
                        """, replaced.id(), planJson, logs, replaced.planJson(), Plans.logsOf(replaced.plan()))
                .await();
        return changed > 0;
    }

    void delete(UUID id) {
        sql.update("DELETE FROM study WHERE id = $1", id).await();
    }
}
