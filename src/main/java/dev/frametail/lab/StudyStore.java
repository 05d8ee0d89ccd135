package dev.frametail.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.database.Sql;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.ReadOptions;
import dev.frametail.report.ReportJson;
import dev.frametail.run.Token;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code study} table: each study's plan, and the logs that it keeps alive. Those methods block that give no future. */
final class StudyStore {
    private final Sql sql;

    /**
     * One study's row, and what has become of its logs.
     *
     * @param kept the logs that it keeps, as opposed to those that it only refers to
     * @param readable the logs that are still there, and still open to it
     */
    record Stored(UUID id, String planJson, boolean originalsPublished, Set<UUID> kept, Set<UUID> readable) {
        /** Without the runs that have been deleted. Its conditions then say so, and with them every report. */
        StudyPlan plan() {
            StudyPlan whole = asStored();
            int deleted = deletedRuns();
            if (deleted == 0) {
                return whole;
            }
            Map<String, String> conditions = new LinkedHashMap<>(whole.conditions());
            conditions.put("Deleted runs", deleted + " of " + whole.runs().size() + ", which the figures leave out");
            List<StudyPlan.Group> groups = whole.groups().stream()
                    .map(group -> group.withRuns(group.runs().stream()
                            .filter(run -> readable.contains(Plans.idOf(run)))
                            .toList()))
                    .filter(group -> group.scene() == null || !group.runs().isEmpty())
                    .toList();
            if (groups.isEmpty()) {
                throw BadInputException.invalid("All runs of this suite have been deleted.");
            }
            return new StudyPlan(whole.title(), whole.method(), conditions, groups);
        }

        int deletedRuns() {
            return (int) asStored().runs().stream()
                    .filter(run -> !readable.contains(Plans.idOf(run)))
                    .count();
        }

        String revision() {
            return revisionOf(planJson);
        }

        StudyPlan asStored() {
            return ReportJson.readPlan(planJson.getBytes(UTF_8));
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
                row -> new Stored(
                        id,
                        row.getString(0),
                        row.getBoolean(1),
                        Set.of(row.getArrayOfUUIDs(2)),
                        Set.copyOf(List.of(row.getArrayOfUUIDs(3)))),
                """
                        SELECT plan, originals_published, ARRAY(SELECT log_id FROM study_log WHERE study_id = $1),
                            ARRAY(SELECT log_id FROM study_log WHERE study_id = $1
                                UNION ALL SELECT id FROM log WHERE id = ANY (refers_to)
                                    AND (log.project IS NULL OR log.project = study.project))
                        FROM study WHERE id = $1
                        """,
                id);
    }

    Future<?> publishOriginals(UUID id, boolean arePublished) {
        return sql.update("UPDATE study SET originals_published = $2 WHERE id = $1", id, arePublished);
    }

    /** A digest of the plan, so that equal plans have equal revisions. */
    static String revisionOf(StudyPlan plan) throws JsonProcessingException {
        return revisionOf(ReportJson.MAPPER.writeValueAsString(plan));
    }

    private static String revisionOf(String planJson) {
        return UUID.nameUUIDFromBytes(planJson.getBytes(UTF_8)).toString();
    }

    void create(UUID id, @Nullable String project, Token token, StudyPlan plan, UUID[] kept)
            throws JsonProcessingException {
        sql.update(
                        """
                WITH created AS (
                    INSERT INTO study (id, token_hash, plan, project, refers_to) VALUES ($1, $2, $3, $5, $6)
                ), named AS (
                    UPDATE log SET named = true WHERE id = ANY ($4) AND NOT named
                )
                INSERT INTO study_log SELECT $1, unnest($4::uuid[])
                """,
                        id,
                        Buffer.buffer(token.hash()),
                        ReportJson.MAPPER.writeValueAsString(plan),
                        kept,
                        project,
                        othersOf(plan, kept))
                .await();
    }

    private static UUID[] othersOf(StudyPlan plan, UUID[] kept) {
        Set<UUID> own = Set.of(kept);
        return Stream.of(Plans.logsOf(plan)).filter(log -> !own.contains(log)).toArray(UUID[]::new);
    }

    /**
     * Storing the plan that is already there succeeds at any revision, so a request whose answer was lost can be sent
     * again.
     *
     * @throws NoSuchStudyException if it was deleted meanwhile
     * @throws StudyChangedException if its revision is not an expected one
     */
    void replace(UUID id, Predicate<String> isExpectedRevision, StudyPlan plan, UUID[] kept)
            throws JsonProcessingException {
        String planJson = ReportJson.MAPPER.writeValueAsString(plan);
        for (Stored stored = get(id); !stored.planJson().equals(planJson); stored = get(id)) {
            if (!isExpectedRevision.test(stored.revision())) {
                throw new StudyChangedException();
            }
            if (compareAndSet(stored, planJson, kept, othersOf(plan, kept))) {
                return;
            }
        }
    }

    /** The logs of the replaced plan stay until the next change, so that this one can be undone. */
    private boolean compareAndSet(Stored replaced, String planJson, UUID[] kept, UUID[] others) {
        int changed = sql.update(
                        """
                        WITH changed AS (
                            UPDATE study SET plan = $2, refers_to = $6, changed_at = now()
                            WHERE id = $1 AND plan = $4 RETURNING id
                        ), named AS (
                            UPDATE log SET named = true WHERE id = ANY ($3) AND NOT named
                        ), released AS (
                            DELETE FROM study_log USING changed
                            WHERE study_id = changed.id AND log_id <> ALL ($3::uuid[] || $5::uuid[])
                        ), held AS (
                            INSERT INTO study_log SELECT id, unnest($3::uuid[]) FROM changed ON CONFLICT DO NOTHING
                        )
                        SELECT FROM changed
                        """,
                        replaced.id(),
                        planJson,
                        kept,
                        replaced.planJson(),
                        Plans.logsOf(replaced.asStored()),
                        others)
                .await();
        return changed > 0;
    }

    /** The studies that keep a log or refer to it. */
    List<UUID> naming(UUID log) {
        return sql.list(
                        row -> row.getUUID(0),
                        "SELECT study_id FROM study_log WHERE log_id = $1 UNION SELECT id FROM study WHERE $1 = ANY (refers_to)",
                        log)
                .await();
    }

    boolean replaceIfUnchanged(Stored replaced, StudyPlan plan, Set<UUID> kept) throws JsonProcessingException {
        UUID[] keptLogs = Stream.of(Plans.logsOf(plan)).filter(kept::contains).toArray(UUID[]::new);
        return compareAndSet(replaced, ReportJson.MAPPER.writeValueAsString(plan), keptLogs, othersOf(plan, keptLogs));
    }

    /**
     * A plan has its runs' tags as their conditions. Of a run whose log was erased, this leaves only the log's id, by which
     * the study can say that it is gone. What erases a log leaves its id in {@code refers_to} of the studies that kept it.
     */
    Future<?> forgetErasedRuns() {
        return sql.list(row -> forget(row.getUUID(0), row.getString(1), row.getArrayOfUUIDs(2)), """
        SELECT study.id, plan, array_agg(erased) FROM study, unnest(refers_to) AS erased
        WHERE refers_to <> '{}' AND NOT EXISTS (SELECT FROM log WHERE id = erased) GROUP BY study.id
        """)
                .compose(Future::join);
    }

    private Future<?> forget(UUID study, String planJson, UUID[] erased) {
        Set<UUID> gone = Set.copyOf(List.of(erased));
        StudyPlan plan = ReportJson.readPlan(planJson.getBytes(UTF_8))
                .withRuns(run -> gone.contains(Plans.idOf(run))
                        ? new StudyPlan.Run(run.file(), 0, ReadOptions.AUTOMATIC, Scene.WHOLE, false, Map.of())
                        : run);
        return sql.update("""
        UPDATE study SET plan = $2, refers_to = ARRAY(SELECT unnest(refers_to) EXCEPT SELECT unnest($3::uuid[]))
        WHERE id = $1 AND plan = $4
        """, study, ReportJson.MAPPER.valueToTree(plan).toString(), erased, planJson);
    }

    Future<?> delete(UUID id) {
        return sql.update("DELETE FROM study WHERE id = $1", id);
    }
}
