package dev.frametail.run.store;

import dev.frametail.database.Sql;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Rows;
import dev.frametail.run.Refusal;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code run_chunk} table: the raw intervals and channels, from which every figure can be derived again. */
public final class ChunkStore {
    /** The most intervals in a new chunk, and about how many are read at a time. */
    public static final int PAGE = 65_536;

    private final Sql sql;

    /**
     * Rows of a stream, encoded for {@link #append}.
     *
     * @param channelData null if there are no {@code channels}
     */
    public record Chunk(
            Lease lease,
            long offset,
            int intervals,
            byte[] data,
            Set<Channel> channels,
            byte @Nullable [] channelData) {
        public Chunk(Lease lease, long offset, int intervals, byte[] data) {
            this(lease, offset, intervals, data, Set.of(), null);
        }

        /** Of the first {@code count} values in each array. A channel has NaN where a row lacks it. */
        public static Chunk of(
                Lease lease, long offset, int count, long[] intervalsNanos, Map<Channel, float[]> channels) {
            return new Chunk(
                    lease,
                    offset,
                    count,
                    ChunkCodec.encode(intervalsNanos, count),
                    Set.copyOf(channels.keySet()),
                    channels.isEmpty()
                            ? null
                            : ChannelCodec.encode(channels, count, numbers -> ChunkCodec.encode(numbers, count)));
        }
    }

    /** Takes one page of a run's intervals; the next is read when the future completes. */
    @FunctionalInterface
    public interface PageReader {
        Future<?> read(long offset, long[] intervalsNanos);
    }

    /** The same with channels. One that no chunk of the page has is absent. */
    @FunctionalInterface
    public interface RowsReader {
        Future<?> read(long offset, Rows rows);
    }

    public ChunkStore(Sql sql) {
        this.sql = sql;
    }

    /**
     * Commits chunks of many runs at once, and gives the runs whose lease was still good; the others' are dropped. A
     * repeat after a lost answer may bring a longer chunk at the same offset, which then wins.
     */
    public Future<Set<UUID>> append(List<Chunk> chunks) {
        return sql.list(
                        row -> row.getUUID("id"),
                        """
                        WITH owned AS (
                            SELECT sent.* FROM unnest($1::uuid[], $2::int4[], $3::int8[], $4::int4[], $5::bytea[], $6::bytea[])
                                AS sent (id, epoch, first_offset, intervals, data, channels)
                            JOIN run ON run.id = sent.id AND run.epoch = sent.epoch AND run.owner IS NOT NULL
                            FOR SHARE OF run
                        ), inserted AS (
                            INSERT INTO run_chunk SELECT id, first_offset, intervals, data, channels FROM owned
                            ON CONFLICT (run_id, first_offset)
                            DO UPDATE SET intervals = excluded.intervals, data = excluded.data, channels = excluded.channels
                            WHERE excluded.intervals > run_chunk.intervals
                        ), listed AS (
                            INSERT INTO run_channel (run_id, key)
                            SELECT id, key FROM unnest($7::uuid[], $8::text[]) AS named (id, key) JOIN owned USING (id)
                            ON CONFLICT DO NOTHING
                        )
                        SELECT id FROM owned
                        """,
                        chunks.stream().map(chunk -> chunk.lease().run()).toArray(UUID[]::new),
                        chunks.stream().map(chunk -> chunk.lease().epoch()).toArray(Integer[]::new),
                        chunks.stream().map(Chunk::offset).toArray(Long[]::new),
                        chunks.stream().map(Chunk::intervals).toArray(Integer[]::new),
                        Sql.byteas(chunks.stream().map(Chunk::data)),
                        chunks.stream()
                                .map(chunk -> bufferOf(chunk.channelData()))
                                .toArray(Buffer[]::new),
                        chunks.stream()
                                .flatMap(chunk -> chunk.channels().stream()
                                        .map(channel -> chunk.lease().run()))
                                .toArray(UUID[]::new),
                        chunks.stream()
                                .flatMap(chunk -> chunk.channels().stream().map(Channel::key))
                                .toArray(String[]::new))
                .map(Set::copyOf);
    }

    /** Reads a run from an offset to its end, in bounded pages that each end where a chunk ends. */
    public Future<Void> read(UUID run, long offset, PageReader reader) {
        return read(run, offset, Set.of(), (first, rows) -> reader.read(first, rows.intervalsNanos()));
    }

    /** The same with those of these channels that the run has. */
    public Future<Void> read(UUID run, long offset, Set<Channel> wanted, RowsReader reader) {
        return read(run, page(run, offset, wanted), reader);
    }

    Future<Void> read(UUID run, Future<EncodedPage> firstPage, RowsReader reader) {
        return Future.future(
                finished -> firstPage.onComplete(page -> readOn(run, page, reader, finished), finished::fail));
    }

    /** All pages share one promise. A chain of futures from page to page would keep every page in memory until the last. */
    private void readOn(UUID run, EncodedPage page, RowsReader reader, Promise<Void> finished) {
        long offset = page.offset();
        Set<Channel> wanted = page.wanted();
        Future.succeededFuture(page)
                .map(EncodedPage::decode)
                .compose(rows -> rows.count() == 0
                        ? Future.succeededFuture(0)
                        : reader.read(offset, rows).map(rows.count()))
                .onFailure(finished::fail)
                .onSuccess(length -> {
                    if (length < PAGE) {
                        finished.complete();
                    } else {
                        page(run, offset + length, wanted)
                                .onComplete(next -> readOn(run, next, reader, finished), finished::fail);
                    }
                });
    }

    /** Without channels. A run that has no chunk is left out. */
    Future<Map<UUID, EncodedPage>> firstPages(UUID[] runs) {
        return sql.groups(
                        row -> new EncodedPage.Chunk(row.getLong(1), row.getInteger(2), row.getBuffer(3), null, null),
                        """
                        SELECT run_id, first_offset, intervals, data FROM run_chunk
                        WHERE run_id = ANY ($1) AND first_offset < $2 ORDER BY run_id, first_offset
                        """,
                        runs,
                        (long) PAGE)
                .map(chunks -> chunks.entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, run -> new EncodedPage(0, run.getValue(), Set.of()))));
    }

    /** The intervals of the page that begins at an offset; empty at the run's end. */
    public Future<long[]> page(UUID run, long offset) {
        return page(run, offset, Set.of()).map(page -> page.decode().intervalsNanos());
    }

    Future<EncodedPage> page(UUID run, long offset, Set<Channel> wanted) {
        return sql.list(
                        row -> new EncodedPage.Chunk(
                                row.getLong(0),
                                row.getInteger(1),
                                row.getBuffer(2),
                                row.getBuffer(3),
                                row.getBuffer(4)),
                        """
                        SELECT first_offset, intervals, data, CASE WHEN $4 THEN channels END, clock_steps FROM run_chunk
                        WHERE run_id = $1 AND first_offset < $3 AND first_offset + intervals > $2 AND first_offset >=
                            (SELECT max(first_offset) FROM run_chunk WHERE run_id = $1 AND first_offset <= $2)
                        ORDER BY first_offset
                        """,
                        run,
                        offset,
                        offset + PAGE,
                        !wanted.isEmpty())
                .compose(chunks -> {
                    EncodedPage page = new EncodedPage(offset, chunks, wanted);
                    return chunks.isEmpty() ? requireStillThere(run).map(page) : Future.succeededFuture(page);
                });
    }

    Future<?> insertPacked(UUID run, long offset, Rows rows) {
        long[] clockSteps = rows.clockStepsNanos();
        return sql.update(
                "INSERT INTO run_chunk VALUES ($1, $2, $3, $4, $5, $6)",
                run,
                offset,
                rows.count(),
                Buffer.buffer(ChunkCodec.pack(rows.intervalsNanos())),
                packedChannels(rows),
                clockSteps == null ? null : Buffer.buffer(ChunkCodec.pack(clockSteps)));
    }

    /** Replaces the chunks of one page by a single one with the same rows, unless the run was resumed meanwhile. */
    Future<?> replace(Lease lease, long offset, Rows rows) {
        return sql.update(
                """
                WITH idle AS (
                    SELECT id FROM run WHERE id = $1 AND epoch = $2 FOR NO KEY UPDATE
                ), removed AS (
                    DELETE FROM run_chunk USING idle
                    WHERE run_id = idle.id AND first_offset > $3 AND first_offset < $3 + $4::int4
                )
                UPDATE run_chunk SET intervals = $4, data = $5, channels = $6
                FROM idle WHERE run_id = idle.id AND first_offset = $3
                """,
                lease.run(),
                lease.epoch(),
                offset,
                rows.count(),
                Buffer.buffer(ChunkCodec.pack(rows.intervalsNanos())),
                packedChannels(rows));
    }

    /** Otherwise a run that is deleted while it is read would look like a shorter run. */
    Future<Void> requireStillThere(UUID run) {
        return sql.first(row -> true, "SELECT FROM run WHERE id = $1", run)
                .compose(found -> found.isPresent()
                        ? Future.succeededFuture()
                        : Future.failedFuture(new Refusal(Refusal.Code.FORBIDDEN, "The run was deleted.")));
    }

    private static @Nullable Buffer packedChannels(Rows rows) {
        return rows.channels().isEmpty()
                ? null
                : Buffer.buffer(ChannelCodec.encode(rows.channels(), rows.count(), ChunkCodec::pack));
    }

    private static @Nullable Buffer bufferOf(byte @Nullable [] bytes) {
        return bytes == null ? null : Buffer.buffer(bytes);
    }
}
