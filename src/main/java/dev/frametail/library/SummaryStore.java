package dev.frametail.library;

import dev.frametail.database.Sql;
import dev.frametail.run.store.Lease;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The {@code run_summary} table. A summary of another version, or of a run that has been resumed since, counts as absent. */
public record SummaryStore(Sql sql) {
    /** Joins a run's current summary for the usual cut, as {@code summary}. */
    static final String USUAL =
            "LEFT JOIN run_summary ON run_id = run.id AND cut = '' AND run_summary.epoch = run.epoch AND version = "
                    + StoredSummary.VERSION;

    /** Beside the usual one, so that trying trims out does not fill the database. */
    private static final int MOST_CUTS = 3;

    /** As text for {@link StoredSummary#parse}, so that the caller chooses the thread for that. */
    public Future<Map<UUID, String>> find(List<UUID> runs, Cut cut) {
        return sql.byId(row -> row.getString(1), """
                SELECT run_id, summary FROM run_summary JOIN run ON run.id = run_id AND run.epoch = run_summary.epoch
                WHERE run_id = ANY ($1) AND cut = $2 AND version = $3
                """, runs.toArray(UUID[]::new), cut.key(), StoredSummary.VERSION);
    }

    /** Runs that have ended and that this version has not summarised, the newest first. */
    Future<List<UUID>> due(int most) {
        return sql.list(
                row -> row.getUUID(0),
                "SELECT id FROM run WHERE packed AND summary_version < $1 ORDER BY summary_version, started_at DESC LIMIT $2",
                StoredSummary.VERSION,
                most);
    }

    /** Empty while the run streams, since it may yet grow. */
    Future<Optional<Lease>> ended(UUID run) {
        return sql.first(
                row -> new Lease(run, row.getInteger(0)), "SELECT epoch FROM run WHERE id = $1 AND owner IS NULL", run);
    }

    /** Does nothing if the run has been resumed or deleted meanwhile. */
    Future<?> save(Lease run, Cut cut, StoredSummary summary) {
        return sql.update(
                """
                WITH current AS (
                    UPDATE run SET summary_version = CASE WHEN $3 = '' THEN $4 ELSE summary_version END
                    WHERE id = $1 AND epoch = $2 RETURNING id
                ), dropped AS (
                    DELETE FROM run_summary WHERE run_id = $1 AND cut IN (
                        SELECT cut FROM run_summary WHERE run_id = $1 AND cut NOT IN ('', $3) ORDER BY made_at DESC OFFSET $6)
                )
                INSERT INTO run_summary SELECT id, $3, $4, $2, now(), $5 FROM current
                ON CONFLICT (run_id, cut) DO UPDATE SET version = $4, epoch = $2, made_at = now(), summary = $5
                """,
                run.run(),
                run.epoch(),
                cut.key(),
                StoredSummary.VERSION,
                StoredSummary.write(summary),
                MOST_CUTS - 1);
    }

    /** Takes a run out of those that are due, without a summary. */
    Future<?> passOver(UUID run) {
        return sql.update("UPDATE run SET summary_version = $2 WHERE id = $1 AND packed", run, StoredSummary.VERSION);
    }
}
