package dev.frametail.fleet;

import dev.frametail.fleet.Catalog.Entry;
import dev.frametail.run.BulkChunks;
import dev.frametail.run.BulkChunks.Encoded;
import dev.frametail.run.Refusal;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Reads the frames of many runs, and blocks. The database works on the next batch while this one is added up. */
record Scan(Catalog catalog, BulkChunks chunks, Room room, long skipNanos, BooleanSupplier abandoned) {
    private static final int RUNS_PER_PAGE = 500;
    private static final long BATCH_BYTES = 512 * 1024;

    void all(Selection selection, Predicate<Entry> wanted, BiConsumer<Entry, Frames> reader) {
        List<Entry> page = catalog.runs(selection, Cursor.startOf(selection), RUNS_PER_PAGE)
                .await();
        while (!page.isEmpty()) {
            Future<List<Entry>> next = page.size() < RUNS_PER_PAGE
                    ? Future.succeededFuture(List.of())
                    : catalog.runs(selection, page.get(page.size() - 1).cursor(), RUNS_PER_PAGE);
            // Twice, for the page that is on its way.
            long pageBytes = 2
                    * page.stream()
                            .mapToLong(run -> RunFigures.textBytes(run.label(), run.tags()))
                            .sum();
            room.hold(pageBytes);
            read(page.stream().filter(wanted).toList(), reader);
            room.hold(-pageBytes);
            page = next.await();
        }
    }

    /** Keeps the runs' order. */
    void read(List<Entry> runs, BiConsumer<Entry, Frames> reader) {
        List<List<Entry>> batches = batchesOf(runs);
        Future<Map<UUID, List<Encoded>>> next = fetch(batches, 0);
        for (int i = 0; i < batches.size(); i++) {
            Map<UUID, List<Encoded>> fetched = next.await();
            next = fetch(batches, i + 1);
            for (Entry run : batches.get(i)) {
                reader.accept(
                        run, isLarge(run) ? inPages(run) : decode(run, fetched.getOrDefault(run.id(), List.of())));
            }
        }
    }

    private static List<List<Entry>> batchesOf(List<Entry> runs) {
        List<List<Entry>> batches = new ArrayList<>();
        long bytes = 0;
        for (Entry run : runs) {
            if (batches.isEmpty() || bytes + run.chunkBytes() > BATCH_BYTES) {
                batches.add(new ArrayList<>());
                bytes = 0;
            }
            batches.get(batches.size() - 1).add(run);
            bytes += run.chunkBytes();
        }
        return batches;
    }

    /** Such a run is alone in its batch. */
    private static boolean isLarge(Entry run) {
        return run.chunkBytes() > BATCH_BYTES;
    }

    private Future<Map<UUID, List<Encoded>>> fetch(List<List<Entry>> batches, int index) {
        return index == batches.size() || isLarge(batches.get(index).get(0))
                ? Future.succeededFuture(Map.of())
                : chunks.of(batches.get(index).stream().map(Entry::id).toList());
    }

    private Frames decode(Entry run, List<Encoded> stored) {
        Frames frames = new Frames(run.rules(), skipNanos);
        stored.forEach(chunk -> add(frames, chunk.decode()));
        return frames;
    }

    /** A run that is deleted meanwhile has no frames, as in a batch, and so does not pass for a shorter one. */
    private Frames inPages(Entry run) {
        Frames frames = new Frames(run.rules(), skipNanos);
        try {
            long offset = 0;
            long[] page = chunks.page(run.id(), offset).await();
            while (page.length > 0) {
                add(frames, page);
                offset += page.length;
                page = chunks.page(run.id(), offset).await();
            }
            return frames;
        } catch (Refusal refusal) {
            if (refusal.code() != Refusal.Code.FORBIDDEN) {
                throw refusal;
            }
            return new Frames(run.rules(), skipNanos);
        }
    }

    private void add(Frames frames, long[] intervalsNanos) {
        if (abandoned.getAsBoolean()) {
            throw new CancellationException("nobody waits for the answer");
        }
        frames.addAll(intervalsNanos);
        room.borrow(frames.heapBytes());
    }
}
