package dev.frametail.run.store;

import dev.frametail.database.Sql;
import dev.frametail.recording.Mark;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The {@code run_note} table. */
public record MarkStore(Sql sql) {
    public record Entry(Lease lease, Mark mark) {}

    /** Those under a lease that has lapsed are dropped, and a repeat changes nothing. */
    public Future<?> add(List<Entry> entries) {
        return sql.update(
                """
                INSERT INTO run_note (run_id, at_offset, duration_ms, text)
                SELECT sent.id, at_offset, duration_ms, text
                FROM unnest($1::uuid[], $2::int4[], $3::int8[], $4::float8[], $5::text[])
                    WITH ORDINALITY AS sent (id, epoch, at_offset, duration_ms, text, place)
                JOIN run ON run.id = sent.id AND run.epoch = sent.epoch AND run.owner IS NOT NULL
                ORDER BY place FOR SHARE OF run
                ON CONFLICT DO NOTHING
                """,
                entries.stream().map(entry -> entry.lease().run()).toArray(UUID[]::new),
                entries.stream().map(entry -> entry.lease().epoch()).toArray(Integer[]::new),
                entries.stream().map(entry -> (long) entry.mark().row()).toArray(Long[]::new),
                entries.stream().map(entry -> entry.mark().longFrameMs()).toArray(Double[]::new),
                entries.stream().map(entry -> entry.mark().text()).toArray(String[]::new));
    }

    /** In the order of the run. */
    public Future<List<Mark>> of(UUID run) {
        return from(run, 0);
    }

    Future<Map<UUID, List<Mark>>> ofEach(UUID[] runs) {
        return sql.groups(
                row -> new Mark(row.getInteger(1), row.getString(2), row.getDouble(3)),
                "SELECT run_id, at_offset, text, duration_ms FROM run_note WHERE run_id = ANY ($1) ORDER BY at_offset, arrival",
                (Object) runs);
    }

    /** Those from a row on, with their rows counted from it. */
    Future<List<Mark>> from(UUID run, int firstRow) {
        return sql.list(
                row -> new Mark(row.getInteger(0) - firstRow, row.getString(1), row.getDouble(2)),
                "SELECT at_offset, text, duration_ms FROM run_note WHERE run_id = $1 AND at_offset >= $2 ORDER BY at_offset, arrival",
                run,
                (long) firstRow);
    }
}
