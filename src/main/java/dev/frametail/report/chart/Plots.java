package dev.frametail.report.chart;

import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.Pool;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.Trim;
import dev.frametail.recording.Recording;
import dev.frametail.stats.Distribution;
import dev.frametail.stats.Nanos;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The shape of each group's pooled, trimmed frames, on scales that all groups share. */
public record Plots(List<Group> groups) {
    private static final int BINS = 72;
    private static final int STEPS_PER_NINE = 40;
    private static final long WHOLE = 1_000_000_000;

    /** All its arrays are empty if the group has no trimmed frames. */
    public record Group(String name, Percentiles percentiles, Histogram histogram) {}

    /** The percents are evenly spaced in nines (90, 99, 99.9), alike for all groups, and end where a group runs out of frames. */
    public record Percentiles(double[] percent, double[] ms) {
        public static Percentiles of(Distribution frames) {
            long[] grid = frames.count() == 0 ? new long[0] : grid(frames.count());
            return new Percentiles(
                    Arrays.stream(grid)
                            .mapToDouble(parts -> 100.0 * parts / WHOLE)
                            .toArray(),
                    Arrays.stream(grid)
                            .mapToDouble(parts -> Nanos.toMs(frames.quantile(parts, WHOLE)))
                            .toArray());
        }
    }

    /**
     * Bins of equal ratio, so that one long frame does not squeeze all others into the first.
     *
     * @param edgesMs one more than there are bins
     * @param share of the group's frames, from 0 to 1
     */
    public record Histogram(double[] edgesMs, double[] share) {}

    public static Plots of(Analysis findings) {
        LongSummaryStatistics range = new LongSummaryStatistics();
        findings.result()
                .groups()
                .forEach(group -> group.pooledRuns()
                        .forEach(run -> range.combine(
                                trimmed(findings.recording(run), run.trim()).summaryStatistics())));
        double[] edgesNanos = range.getCount() == 0 ? new double[0] : edges(range.getMin(), range.getMax());
        return new Plots(findings.result().groups().stream()
                .map(group -> plot(findings, group, edgesNanos))
                .toList());
    }

    private static Group plot(Analysis findings, RunGroup group, double[] edgesNanos) {
        Distribution frames = Pool.trimmed(group.pooledRuns(), findings::recording);
        if (frames.count() == 0) {
            double[] none = {};
            return new Group(group.name(), new Percentiles(none, none), new Histogram(none, none));
        }
        return new Group(group.name(), Percentiles.of(frames), histogram(frames, edgesNanos));
    }

    private static LongStream trimmed(Recording recording, Trim trim) {
        return Arrays.stream(recording.samplesNanos(), trim.from(), trim.to());
    }

    /** In parts of {@link #WHOLE}. */
    private static long[] grid(long frames) {
        return IntStream.rangeClosed(0, (int) (Math.log10((double) frames) * STEPS_PER_NINE))
                .mapToLong(step -> WHOLE - Math.round(WHOLE * Math.pow(10, (double) -step / STEPS_PER_NINE)))
                .toArray();
    }

    /** With a margin, so that frames which are all alike still have a range to stand in. */
    private static double[] edges(long shortestNanos, long longestNanos) {
        double low = shortestNanos / 1.05;
        double ratio = longestNanos * 1.05 / low;
        return IntStream.rangeClosed(0, BINS)
                .mapToDouble(edge -> low * Math.pow(ratio, (double) edge / BINS))
                .toArray();
    }

    private static Histogram histogram(Distribution frames, double[] edgesNanos) {
        return new Histogram(
                Arrays.stream(edgesNanos).map(Nanos::toMs).toArray(),
                IntStream.range(0, BINS)
                        .mapToLong(bin -> frames.countAbove((long) edgesNanos[bin])
                                - frames.countAbove((long) edgesNanos[bin + 1]))
                        .mapToDouble(count -> (double) count / frames.count())
                        .toArray());
    }
}
