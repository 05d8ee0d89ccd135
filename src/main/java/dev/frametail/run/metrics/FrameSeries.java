package dev.frametail.run.metrics;

import dev.frametail.stats.Nanos;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/** The frames of all runs that have the same labels. Workers add whole batches to it, and a scrape reads it. */
final class FrameSeries {
    /**
     * Each bound lies between two common frame times, such as 14.3 ms between those of 75 and 60 Hz.
     * A bound at 16.7 ms would let clock jitter split steady 60 Hz frames between two buckets.
     */
    private static final long[] BOUNDS_NANOS = DoubleStream.of(
                    2.4, 3.4, 5, 6.5, 7.6, 9.6, 12.2, 14.3, 18.5, 22.5, 29, 41, 58, 108, 258, 508, 1008)
            .mapToLong(Nanos::fromMs)
            .toArray();

    static final int BUCKETS = BOUNDS_NANOS.length + 1;

    private final long[] frames = new long[BUCKETS];
    private double sumNanos;
    private long hitches;
    private long gaps;
    private boolean changed = true;
    private Instant lastChangeSeen = Instant.MIN;
    private boolean retired;

    record Reading(long[] frames, double seconds, long hitches, long gaps) {
        Reading plus(Reading other) {
            long[] sum = new long[BUCKETS];
            Arrays.setAll(sum, bucket -> frames[bucket] + other.frames[bucket]);
            return new Reading(sum, seconds + other.seconds, hitches + other.hitches, gaps + other.gaps);
        }
    }

    static int bucketOf(long intervalNanos) {
        int bucket = 0;
        while (bucket < BOUNDS_NANOS.length && intervalNanos > BOUNDS_NANOS[bucket]) {
            bucket++;
        }
        return bucket;
    }

    static double[] boundsSeconds() {
        return DoubleStream.concat(
                        Arrays.stream(BOUNDS_NANOS).mapToDouble(nanos -> (double) nanos / Nanos.PER_SECOND),
                        DoubleStream.of(Double.POSITIVE_INFINITY))
                .toArray();
    }

    /** Returns false, and adds nothing, once the series is retired. */
    synchronized boolean add(int[] moreFrames, long moreNanos, int moreHitches, int moreGaps) {
        if (retired) {
            return false;
        }
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            frames[bucket] += moreFrames[bucket];
        }
        sumNanos += (double) moreNanos;
        hitches += moreHitches;
        gaps += moreGaps;
        changed = true;
        return true;
    }

    synchronized Reading read() {
        return new Reading(frames.clone(), sumNanos / Nanos.PER_SECOND, hitches, gaps);
    }

    /** Idle time is measured at each scrape, so that a batch need not read a clock. */
    synchronized boolean retireIfIdle(Instant now, Duration idle) {
        if (changed) {
            changed = false;
            lastChangeSeen = now;
        }
        retired = lastChangeSeen.plus(idle).isBefore(now);
        return retired;
    }
}
