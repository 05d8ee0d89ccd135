package dev.frametail.run;

import dev.frametail.database.Sql;
import io.vertx.core.Future;
import java.util.List;
import java.util.UUID;

/** The {@code run_note} table. */
record NoteStore(Sql sql) {
    record Entry(Lease lease, Note note) {}

    /** Those under a lease that has lapsed are dropped, and a repeat changes nothing. */
    Future<?> add(List<Entry> entries) {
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
                entries.stream().map(entry -> entry.note().offset()).toArray(Long[]::new),
                entries.stream().map(entry -> entry.note().durationMs()).toArray(Double[]::new),
                entries.stream().map(entry -> entry.note().text()).toArray(String[]::new));
    }

    /** In the order of the run. */
    Future<List<Note>> of(UUID run) {
        return sql.list(
                row -> new Note(row.getLong(0), row.getString(1), row.getDouble(2)),
                "SELECT at_offset, text, duration_ms FROM run_note WHERE run_id = $1 ORDER BY at_offset, arrival",
                run);
    }
}
