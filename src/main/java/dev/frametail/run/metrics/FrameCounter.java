package dev.frametail.run.metrics;

import dev.frametail.run.RunOptions;
import java.util.Arrays;

/** Counts one run's frames into its series, with no allocation and one lock for a batch. One thread at a time. */
public final class FrameCounter {
    private final FrameMetrics metrics;
    private final RunOptions run;
    private final int[] buckets = new int[FrameSeries.BUCKETS];
    private FrameSeries series;

    FrameCounter(FrameMetrics metrics, RunOptions run) {
        this.metrics = metrics;
        this.run = run;
        this.series = metrics.seriesOf(run.tags());
    }

    /** Counts a batch from {@code first} on. */
    public void count(long[] intervalsNanos, int first, long hitchAboveNanos) {
        long sumNanos = 0;
        int hitches = 0;
        int gaps = 0;
        Arrays.fill(buckets, 0);
        for (int i = first; i < intervalsNanos.length; i++) {
            long nanos = intervalsNanos[i];
            if (run.rules().keeps(nanos)) {
                buckets[FrameSeries.bucketOf(nanos)]++;
                sumNanos += nanos;
                hitches += nanos > hitchAboveNanos ? 1 : 0;
            } else if (nanos > 0) {
                gaps++;
            }
        }
        while (!series.add(buckets, sumNanos, hitches, gaps)) {
            series = metrics.seriesOf(run.tags());
        }
    }
}
