package dev.frametail.fleet;

import dev.frametail.analysis.Pool;
import dev.frametail.job.MemoryReservation;
import dev.frametail.run.Refusal;
import dev.frametail.stats.Distribution;
import dev.frametail.stats.Rejections;
import dev.frametail.stats.Stats;

/** Merges runs' pools into one, and reserves the memory as it grows. */
final class PooledRuns {
    /** How far the pool may grow before that memory is reserved, in the middle of a large run. */
    private static final long UNCOUNTED_BYTES = 256 * 1024;

    private final MemoryReservation memory;
    private final Rejections rejected = new Rejections();
    private Distribution samples = new Distribution();
    private long countedBytes = samples.heapBytes();
    private int runs;

    PooledRuns(MemoryReservation memory) {
        this.memory = memory;
    }

    /** An empty run is not counted. The caller must not use {@code frames} again. */
    void add(Pool frames) {
        Distribution run = frames.samples();
        if (run.sum() > Long.MAX_VALUE - samples.sum()) {
            throw new Refusal(
                    Refusal.Code.TOO_LARGE,
                    "A pool holds at most 292 years of frames. Choose a shorter time, or filter by a tag.");
        }
        rejected.addAll(frames.rejected());
        if (run.count() > 0) {
            runs++;
        }
        merge(run);
    }

    /** The smaller is copied into the larger, so that a large run is never in memory twice. */
    private void merge(Distribution run) {
        boolean runIsLarger = run.heapBytes() > samples.heapBytes();
        Distribution smaller = runIsLarger ? samples : run;
        if (runIsLarger) {
            samples = run;
            memory.borrow(0);
            countGrowth();
        }
        memory.borrow(smaller.heapBytes());
        smaller.forEachUnordered((nanos, times) -> {
            samples.add(nanos, times);
            if (samples.heapBytes() - countedBytes > UNCOUNTED_BYTES) {
                countGrowth();
            }
        });
        countGrowth();
    }

    private void countGrowth() {
        memory.hold(samples.heapBytes() - countedBytes);
        countedBytes = samples.heapBytes();
    }

    int runs() {
        return runs;
    }

    Stats stats() {
        Stats figures = Stats.of(samples, rejected);
        // A query splits the distribution's leaves, which takes memory too.
        countGrowth();
        return figures;
    }
}
