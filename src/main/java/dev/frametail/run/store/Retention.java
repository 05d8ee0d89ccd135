package dev.frametail.run.store;

import dev.frametail.database.Sql;
import io.vertx.core.Future;

/**
 * Deletes runs that began too long ago: visitors' after {@code visitorDays}, and a project's after its own setting, where
 * 0 is never. A study keeps its logs and its owner's copies, and loses only what it had as a reader. Devices are not runs.
 */
public record Retention(Sql sql, int visitorDays) {
    private static final int RUNS_AT_A_TIME = 200;

    /** Gives their number. */
    public Future<Integer> expireRuns() {
        return sql.update("""
                WITH due AS (
                    SELECT id FROM run WHERE owner IS NULL AND id IN (
                        SELECT id FROM run WHERE $1 > 0 AND project IS NULL AND started_at < now() - make_interval(days => $1)
                        UNION ALL SELECT run.id FROM project JOIN run ON run.project = project.id
                        WHERE retention_days > 0 AND started_at < now() - make_interval(days => retention_days))
                    LIMIT $2 FOR UPDATE SKIP LOCKED
                ), expired AS (
                    DELETE FROM run WHERE id IN (SELECT id FROM due) RETURNING id
                ), copies AS (
                    DELETE FROM log WHERE readers_copy AND copy_of IN (SELECT id FROM expired) RETURNING id
                ), released AS (
                    DELETE FROM study_log WHERE log_id IN (SELECT id FROM copies) RETURNING study_id, log_id
                ), noted AS (
                    UPDATE study SET refers_to = refers_to || ARRAY(SELECT log_id FROM released WHERE study_id = study.id)
                    WHERE id IN (SELECT study_id FROM released)
                )
                SELECT FROM expired
                """, visitorDays, RUNS_AT_A_TIME)
                .compose(deleted -> deleted < RUNS_AT_A_TIME
                        ? Future.succeededFuture(deleted)
                        : expireRuns().map(more -> deleted + more));
    }
}
