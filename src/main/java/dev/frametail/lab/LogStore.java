package dev.frametail.lab;

import dev.frametail.database.Sql;
import dev.frametail.intake.LogFile;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.sqlclient.Row;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** The {@code log} table: files byte for byte, deflated in parts. Those methods block that give no future. */
final class LogStore {
    private static final int PART_BYTES = 1 << 20;

    private final Sql sql;

    record Log(UUID id, String name, LogSize size, int parts) {}

    /** The log of a run, and the other runs that came from it. */
    record Shared(UUID id, @Nullable String project, List<UUID> otherRuns) {}

    LogStore(Sql sql) {
        this.sql = sql;
    }

    /** A log that has found no user within an hour, because its node died, is swept away. */
    void add(UUID id, @Nullable String project, String name, LogSize size, LogFile file) throws IOException {
        int parts = (int) ((file.bytes() + PART_BYTES - 1) / PART_BYTES);
        sql.update("""
                        WITH added AS (
                            INSERT INTO log (id, name, rows, parts, channel_values, project) VALUES ($1, $2, $3, $4, $5, $6))
                        INSERT INTO log_to_check VALUES ($1, now() + interval '1 hour')
                        """, id, name, size.rows(), parts, size.channelValues(), project)
                .await();
        try (InputStream in = file.open()) {
            for (int part = 0; part < parts; part++) {
                sql.update("INSERT INTO log_part VALUES ($1, $2, $3)", id, part, deflate(in.readNBytes(PART_BYTES)))
                        .await();
            }
        }
    }

    Map<UUID, Log> find(UUID[] ids) {
        return sql
                .list(
                        row -> new Log(row.getUUID("id"), row.getString("name"), sizeOf(row), row.getInteger("parts")),
                        "SELECT * FROM log WHERE id = ANY($1)",
                        (Object) ids)
                .await()
                .stream()
                .collect(Collectors.toMap(Log::id, Function.identity()));
    }

    /** The log that a run was imported from; none for a stream. */
    Optional<Log> ofRun(UUID run) {
        List<UUID> ids = sql.list(row -> row.getUUID("log_id"), "SELECT log_id FROM run_log WHERE run_id = $1", run)
                .await();
        return ids.stream().findFirst().map(id -> find(new UUID[] {id}).get(id));
    }

    /** Empty if the run has no log, or has it to itself. */
    Future<Optional<Shared>> sharedBy(UUID run) {
        return sql.first(
                row -> new Shared(row.getUUID(0), row.getString(1), List.of(row.getArrayOfUUIDs(2))), """
        SELECT log.id, log.project, array_agg(other.run_id)
        FROM run_log AS own JOIN run_log AS other USING (log_id) JOIN log ON log.id = log_id
        WHERE own.run_id = $1 AND other.run_id <> $1 GROUP BY log.id
        """, run);
    }

    /** Holds one part at a time. */
    InputStream open(Log log) {
        return new InputStream() {
            private InputStream part = nullInputStream();
            private int next;

            @Override
            public int read() throws IOException {
                return current().read();
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                return current().read(into, offset, length);
            }

            private InputStream current() throws IOException {
                if (part.available() == 0 && next < log.parts()) {
                    part = new ByteArrayInputStream(fetch(log, next++));
                }
                return part;
            }
        };
    }

    /** Ties a copy to its run. Says whether the run is still there, since its deletion could not erase the copy before. */
    boolean markAsCopy(UUID log, UUID run, boolean isReaders) {
        return sql.update("""
                UPDATE log SET copy_of = $2, readers_copy = $3
                WHERE id = $1 AND EXISTS (SELECT FROM run WHERE id = $2 FOR KEY SHARE)
                """, log, run, isReaders).await() > 0;
    }

    void link(UUID run, UUID log) {
        sql.update("INSERT INTO run_log VALUES ($1, $2)", run, log).await();
    }

    /** For a log whose id nobody was told. */
    void discard(UUID id) {
        sql.update("DELETE FROM log WHERE id = $1", id).await();
    }

    /** Deletes logs that have lost their last user. If one gains a user meanwhile, this fails whole and can be repeated. */
    Future<?> sweep() {
        return sql.update("""
                WITH checked AS (
                    DELETE FROM log_to_check WHERE ctid = ANY (ARRAY(
                        SELECT ctid FROM log_to_check WHERE due_at <= now() LIMIT 200 FOR UPDATE SKIP LOCKED))
                    RETURNING log_id
                )
                DELETE FROM log WHERE id IN (SELECT log_id FROM checked)
                    AND NOT EXISTS (SELECT FROM run_log WHERE log_id = log.id)
                    AND NOT EXISTS (SELECT FROM study_log WHERE log_id = log.id)
                """);
    }

    /** A log that was stored before channels were counted may have all of them. */
    private static LogSize sizeOf(Row log) {
        long rows = log.getLong("rows");
        return new LogSize(rows, Objects.requireNonNullElse(log.getLong("channel_values"), rows * Channel.ALL.size()));
    }

    private byte[] fetch(Log log, int part) throws IOException {
        Buffer deflated = sql.first(
                        row -> row.getBuffer(0),
                        "SELECT deflated FROM log_part WHERE log_id = $1 AND part = $2",
                        log.id(),
                        part)
                .await()
                .orElseThrow(() -> BadInputException.invalid(log.name() + ": the log has been deleted"));
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(deflated.getBytes()))) {
            return in.readAllBytes();
        }
    }

    private static Buffer deflate(byte[] part) throws IOException {
        ByteArrayOutputStream deflated = new ByteArrayOutputStream();
        Deflater fastest = new Deflater(Deflater.BEST_SPEED);
        try (OutputStream out = new DeflaterOutputStream(deflated, fastest, 1 << 16)) {
            out.write(part);
        } finally {
            fastest.end();
        }
        return Buffer.buffer(deflated.toByteArray());
    }
}
