package dev.frametail.project;

import dev.frametail.database.Sql;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** All runs, studies and views with their sizes, for the operator, who can move visitors' ones into a project. */
public record Inventory(Sql sql) {
    /**
     * The live bytes of each thing and each log, with an estimate for a row and its index entries. They are found by
     * index, so a query about visitors' things reads nothing of the projects'.
     */
    private static final String SIZES = """
            WITH log_size AS NOT MATERIALIZED (
                SELECT id AS log_id, project,
                       (SELECT coalesce(sum(octet_length(deflated) + 120), 0) FROM log_part WHERE log_id = log.id) AS bytes
                FROM log
            ), thing (id, project, bytes) AS NOT MATERIALIZED (
                SELECT id, project, pg_column_size(tags) + 300 + (SELECT coalesce(sum(bytes + 120), 0) FROM (
                    SELECT octet_length(data) + coalesce(octet_length(channels), 0) + coalesce(octet_length(clock_steps), 0)
                        FROM run_chunk WHERE run_id = run.id
                    UNION ALL SELECT coalesce(octet_length(reading_times), 0) + coalesce(octet_length(reading_values), 0)
                        FROM run_channel WHERE run_id = run.id
                    UNION ALL SELECT octet_length(origin) FROM run_origin WHERE run_id = run.id
                    UNION ALL SELECT octet_length(text) FROM run_note WHERE run_id = run.id
                    UNION ALL SELECT pg_column_size(summary)
                        FROM run_summary WHERE run_id = run.id
                ) AS part (bytes)) FROM run
                UNION ALL SELECT id, project, octet_length(plan) + 200 FROM study
                UNION ALL SELECT id, project, octet_length(question) + coalesce(pg_column_size(frozen), 0) + 200 FROM view
            )
            """;

    private static final int RUNS_AT_A_TIME = 5000;

    /** {@code bytes} includes the logs that it keeps, so a log that two things keep counts for both. */
    public record Item(
            String kind,
            UUID id,
            @Nullable String project,
            long bytes,
            @Nullable String label,
            Instant at) {
        public Cursor cursor() {
            return new Cursor(bytes, id);
        }
    }

    /** The place after an item. */
    public record Cursor(long bytes, UUID id) {
        public static final Cursor START = new Cursor(Long.MAX_VALUE, new UUID(0, 0));

        public static Cursor parse(String text) {
            int mark = text.indexOf('_');
            return new Cursor(Long.parseLong(text.substring(0, mark)), UUID.fromString(text.substring(mark + 1)));
        }

        public String text() {
            return bytes + "_" + id;
        }
    }

    /**
     * Visitors' things: runs that have all of the tags, and runs and studies by their ids.
     *
     * @param tags null to choose no run by its tags
     * @param all every run and study
     * @param before only what was made or last changed before this
     */
    public record Choice(@Nullable Map<String, String> tags, UUID[] ids, boolean all, Instant before) {}

    public record Moved(long runs, long studies) {}

    public record Listed(String kind, UUID id, String label, Instant at) {}

    /** A project's studies and suites, the last changed first. */
    public Future<List<Listed>> studiesOf(String project, int most) {
        return sql.list(
                row -> new Listed(
                        row.getString(0),
                        row.getUUID(1),
                        row.getString(2),
                        row.getOffsetDateTime(3).toInstant()),
                """
                SELECT CASE WHEN plan::json #>> '{groups,0,scene}' IS NULL THEN 'study' ELSE 'suite' END, id,
                    plan::json ->> 'title', changed_at
                FROM (SELECT * FROM study WHERE project = $1 ORDER BY changed_at DESC LIMIT $2) AS latest
                ORDER BY changed_at DESC
                """,
                project,
                most);
    }

    /** The largest first. */
    public Future<List<Item>> page(Cursor after, int most) {
        return sql.list(
                row -> new Item(
                        row.getString("kind"),
                        row.getUUID("id"),
                        row.getString("project"),
                        row.getLong("bytes"),
                        row.getString("label"),
                        row.getOffsetDateTime("at").toInstant()),
                SIZES + """
                , page AS (
                    SELECT id, sum(bytes)::int8 AS bytes FROM (
                        SELECT id, bytes FROM thing
                        UNION ALL SELECT run_id, bytes FROM run_log JOIN log_size USING (log_id)
                        UNION ALL SELECT study_id, bytes FROM study_log JOIN log_size USING (log_id)
                    ) AS all_parts
                    GROUP BY id HAVING (sum(bytes), id) < ($1::int8, $2) ORDER BY 2 DESC, id DESC LIMIT $3
                )
                SELECT page.*, coalesce(run.project, study.project, view.project) AS project,
                               coalesce(started_at, study.changed_at, view.changed_at) AS at,
                    coalesce(label, coalesce(plan, question)::json ->> 'title') AS label,
                    CASE WHEN run.id IS NOT NULL THEN 'run' WHEN view.id IS NOT NULL THEN 'view'
                        WHEN plan::json #>> '{groups,0,scene}' IS NULL THEN 'study' ELSE 'suite' END AS kind
                FROM page LEFT JOIN run USING (id) LEFT JOIN study USING (id) LEFT JOIN view USING (id)
                        ORDER BY bytes DESC, page.id DESC
                """,
                after.bytes(),
                after.id(),
                most);
    }

    /**
     * Whether all that is stored takes this much, or with {@code ofVisitors} what visitors have streamed and uploaded.
     * PostgreSQL reuses the space of deleted rows but does not shrink its files. So once the files are that large, this
     * measures the live data.
     */
    public Future<Boolean> reaches(long bytes, boolean ofVisitors) {
        return sql.one(row -> row.getBoolean(0), SIZES + """
                SELECT CASE WHEN pg_database_size(current_database()) < $1::int8 THEN false ELSE
                    (SELECT coalesce(sum(bytes), 0) FROM thing WHERE NOT $2 OR project IS NULL)
                    + (SELECT coalesce(sum(bytes), 0) FROM log_size WHERE NOT $2 OR project IS NULL)
                    + (SELECT count(*) * 250 FROM device WHERE NOT $2) >= $1::int8 END
                """, bytes, ofVisitors);
    }

    /** Logs go with what keeps them. Readers' copies of a run are erased, as it is now private. A run that streams stays. */
    public Future<Moved> move(Choice choice, String project) {
        return sql.one(
                        row -> row.getLong(0),
                        """
                WITH moved AS (
                    UPDATE study SET project = $1 WHERE project IS NULL AND changed_at < $2 AND ($3 OR id = ANY ($4)) RETURNING id
                ), logs AS (
                    UPDATE log SET project = $1
                    WHERE project IS NULL AND id IN (SELECT log_id FROM study_log JOIN moved ON study_id = moved.id)
                )
                SELECT count(*) FROM moved
                """,
                        project,
                        choice.before().atOffset(ZoneOffset.UTC),
                        choice.all(),
                        choice.ids())
                .compose(studies -> moveRuns(choice, project, 0).map(runs -> new Moved(runs, studies)));
    }

    private Future<Long> moveRuns(Choice choice, String project, long soFar) {
        Map<String, String> tags = choice.tags();
        return sql.one(
                        row -> row.getLong(0),
                        """
                WITH moved AS (
                    UPDATE run SET project = $1 WHERE id IN (
                        SELECT id FROM run WHERE project IS NULL AND owner IS NULL AND started_at < $2
                            AND ($3 OR id = ANY ($4) OR tags @> $5)
                        LIMIT $6 FOR UPDATE)
                    RETURNING id
                ), logs AS (
                    UPDATE log SET project = $1
                    WHERE project IS NULL AND id IN (SELECT log_id FROM run_log JOIN moved ON run_id = moved.id)
                ), copies AS (
                    DELETE FROM log WHERE readers_copy AND copy_of IN (SELECT id FROM moved) AND project IS DISTINCT FROM $1
                    RETURNING id
                ), released AS (
                    DELETE FROM study_log WHERE log_id IN (SELECT id FROM copies) RETURNING study_id, log_id
                ), noted AS (
                    UPDATE study SET refers_to = refers_to || ARRAY(SELECT log_id FROM released WHERE study_id = study.id)
                    WHERE id IN (SELECT study_id FROM released)
                )
                SELECT count(*) FROM moved
                """,
                        project,
                        choice.before().atOffset(ZoneOffset.UTC),
                        choice.all(),
                        choice.ids(),
                        tags == null ? null : new JsonObject(new HashMap<>(tags)),
                        RUNS_AT_A_TIME)
                .compose(moved -> moved < RUNS_AT_A_TIME
                        ? Future.succeededFuture(soFar + moved)
                        : moveRuns(choice, project, soFar + moved));
    }
}
