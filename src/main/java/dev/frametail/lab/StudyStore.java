package dev.frametail.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.frametail.capture.study.StudyPlan;
import dev.frametail.database.Sql;
import dev.frametail.report.ReportJson;
import dev.frametail.run.Refusal;
import dev.frametail.run.Token;
import io.vertx.core.buffer.Buffer;
import io.vertx.sqlclient.Row;
import java.util.UUID;
import java.util.function.Function;

/** The {@code study} table: each study's plan, and the logs that it keeps alive. Its methods block. */
final class StudyStore {
    private final Sql sql;

    record Stored(UUID id, byte[] tokenHash, StudyPlan plan) {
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
        Row row = sql.first(Function.identity(), "SELECT token_hash, plan FROM study WHERE id = $1", id)
                .await()
                .orElseThrow(NoSuchStudyException::new);
        return new Stored(
                id,
                row.getBuffer(0).getBytes(),
                ReportJson.readPlan(row.getString(1).getBytes(UTF_8)));
    }

    void create(UUID id, Token token, StudyPlan plan) throws JsonProcessingException {
        sql.update("""
                        WITH created AS (INSERT INTO study (id, token_hash, plan) VALUES ($1, $2, $3))
                        INSERT INTO study_log SELECT $1, unnest($4::uuid[])
                        """, id, Buffer.buffer(token.hash()), ReportJson.MAPPER.writeValueAsString(plan), Plans.logsOf(plan))
                .await();
    }

    /** @throws NoSuchStudyException if it was deleted meanwhile */
    void replace(UUID id, StudyPlan plan) throws JsonProcessingException {
        int changed = sql.update("""
                        WITH changed AS (
                            UPDATE study SET plan = $2, changed_at = now() WHERE id = $1 RETURNING id
                        ), released AS (
                            DELETE FROM study_log USING changed WHERE study_id = changed.id AND log_id <> ALL ($3::uuid[])
                        ), held AS (
                            INSERT INTO study_log SELECT id, unnest($3::uuid[]) FROM changed ON CONFLICT DO NOTHING
                        )
                        SELECT FROM changed
                        """, id, ReportJson.MAPPER.writeValueAsString(plan), Plans.logsOf(plan))
                .await();
        if (changed == 0) {
            throw new NoSuchStudyException();
        }
    }

    void delete(UUID id) {
        sql.update("DELETE FROM study WHERE id = $1", id).await();
    }
}
