package dev.frametail.fleet;

import dev.frametail.analysis.Pool;
import dev.frametail.analysis.RunSummary;
import dev.frametail.fleet.RunFinder.Entry;
import dev.frametail.job.MemoryReservation;
import dev.frametail.library.Cursor;
import dev.frametail.library.Cut;
import dev.frametail.library.StoredSummary;
import dev.frametail.library.SummaryStore;
import dev.frametail.recording.Frames;
import dev.frametail.run.Refusal;
import dev.frametail.run.store.BulkChunks;
import dev.frametail.run.store.BulkChunks.Encoded;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Stats;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Reads the summaries or the frames of many runs, and blocks. The database works on the next batch while this one is added up.
 *
 * <p>A run whose frames take more than {@code mostRunBytes} is left out, and named in {@link #tooLarge}.
 */
final class RunScanner {
    private static final int RUNS_PER_PAGE = 500;
    private static final long BATCH_BYTES = 512 * 1024;

    private final RunFinder finder;
    private final BulkChunks chunks;
    private final SummaryStore summaries;
    private final MemoryReservation memory;
    private final long skipNanos;
    private final long mostRunBytes;
    private final BooleanSupplier abandoned;
    private final List<Fleet.LargeRun> tooLarge = new ArrayList<>();
    private long largestRunBytes;

    /** All that is needed of a run that goes into no pool. */
    record Figures(Stats stats, long clockStepNanos) {
        static Figures of(Pool frames) {
            return new Figures(frames.stats(), frames.clockStepNanos());
        }
    }

    RunScanner(
            RunFinder finder,
            BulkChunks chunks,
            SummaryStore summaries,
            MemoryReservation memory,
            long skipNanos,
            long mostRunBytes,
            BooleanSupplier abandoned) {
        this.finder = finder;
        this.chunks = chunks;
        this.summaries = summaries;
        this.memory = memory;
        this.skipNanos = skipNanos;
        this.mostRunBytes = mostRunBytes;
        this.abandoned = abandoned;
    }

    MemoryReservation memory() {
        return memory;
    }

    List<Fleet.LargeRun> tooLarge() {
        return List.copyOf(tooLarge);
    }

    /** The most that one run has taken so far. */
    long largestRunBytes() {
        return largestRunBytes;
    }

    void all(Selection selection, Predicate<Entry> wanted, BiConsumer<Entry, Pool> reader) {
        eachPage(selection, wanted, page -> read(page, reader));
    }

    void allFigures(Selection selection, Predicate<Entry> wanted, BiConsumer<Entry, Figures> reader) {
        eachPage(selection, wanted, page -> figures(page, reader));
    }

    /** Keeps the runs' order. It reads the frames only of those that have no stored summary, such as live ones. */
    void figures(List<Entry> runs, BiConsumer<Entry, Figures> reader) {
        requireWanted();
        Map<UUID, Figures> found = new HashMap<>();
        if (skipNanos == 0 || skipNanos == Math.round(Cut.USUAL.skipSeconds() * Nanos.PER_SECOND)) {
            summaries
                    .find(runs.stream().map(Entry::id).toList(), Cut.USUAL)
                    .await()
                    .forEach((id, json) -> {
                        RunSummary run = StoredSummary.parse(json).run();
                        found.put(id, new Figures(skipNanos == 0 ? run.raw() : run.trimmed(), run.clockStepNanos()));
                    });
        }
        read(
                runs.stream().filter(run -> !found.containsKey(run.id())).toList(),
                (run, frames) -> found.put(run.id(), Figures.of(frames)));
        runs.forEach(run -> Optional.ofNullable(found.get(run.id())).ifPresent(figures -> reader.accept(run, figures)));
    }

    private void eachPage(Selection selection, Predicate<Entry> wanted, Consumer<List<Entry>> reader) {
        List<Entry> page = finder.runs(selection, Cursor.before(selection.to()), RUNS_PER_PAGE)
                .await();
        while (!page.isEmpty()) {
            Future<List<Entry>> next = page.size() < RUNS_PER_PAGE
                    ? Future.succeededFuture(List.of())
                    : finder.runs(selection, page.get(page.size() - 1).cursor(), RUNS_PER_PAGE);
            // Doubled, because the next page is being fetched meanwhile.
            long pageBytes = 2
                    * page.stream()
                            .mapToLong(run -> RunFigures.textBytes(run.label(), run.tags()))
                            .sum();
            memory.hold(pageBytes);
            reader.accept(page.stream().filter(wanted).toList());
            memory.hold(-pageBytes);
            page = next.await();
        }
    }

    /** Keeps the runs' order. */
    private void read(List<Entry> runs, BiConsumer<Entry, Pool> reader) {
        List<List<Entry>> batches = batchesOf(runs);
        Future<Map<UUID, List<Encoded>>> next = fetch(batches, 0);
        for (int i = 0; i < batches.size(); i++) {
            Map<UUID, List<Encoded>> fetched = next.await();
            next = fetch(batches, i + 1);
            for (Entry run : batches.get(i)) {
                Pool frames = isLarge(run) ? inPages(run) : decode(run, fetched.getOrDefault(run.id(), List.of()));
                if (fits(frames)) {
                    reader.accept(run, frames);
                } else {
                    tooLarge.add(new Fleet.LargeRun(run.id(), run.startedAt(), run.label(), run.tags()));
                    memory.hold(RunFigures.textBytes(run.label(), run.tags()));
                }
                memory.borrow(0);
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

    private Pool decode(Entry run, List<Encoded> stored) {
        Pool frames = new Pool();
        long warmUpNanos = skipNanos;
        for (int i = 0; i < stored.size() && fits(frames); i++) {
            warmUpNanos = add(frames, warmUpNanos, Frames.of(stored.get(i).decode(), run.rules()));
        }
        return frames;
    }

    /** A run that is deleted while it is read counts as empty, not as a shorter run. */
    private Pool inPages(Entry run) {
        Pool frames = new Pool();
        try {
            long warmUpNanos = skipNanos;
            long offset = 0;
            long[] page = chunks.page(run.id(), offset).await();
            while (page.length > 0 && fits(frames)) {
                warmUpNanos = add(frames, warmUpNanos, Frames.of(page, run.rules()));
                offset += page.length;
                page = chunks.page(run.id(), offset).await();
            }
            return frames;
        } catch (Refusal refusal) {
            if (refusal.code() != Refusal.Code.FORBIDDEN) {
                throw refusal;
            }
            return new Pool();
        }
    }

    /** Returns the warm-up that is left. */
    private long add(Pool frames, long warmUpNanos, Frames part) {
        requireWanted();
        long leftNanos = frames.addAfter(warmUpNanos, part);
        largestRunBytes = Math.max(largestRunBytes, frames.heapBytes());
        memory.borrow(fits(frames) ? frames.heapBytes() : 0);
        return leftNanos;
    }

    private void requireWanted() {
        if (abandoned.getAsBoolean()) {
            throw new CancellationException("nobody waits for the answer");
        }
    }

    private boolean fits(Pool frames) {
        return frames.heapBytes() <= mostRunBytes;
    }
}
