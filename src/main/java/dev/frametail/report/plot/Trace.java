package dev.frametail.report.plot;

import dev.frametail.capture.Capture;
import dev.frametail.capture.study.RunResult;
import dev.frametail.capture.study.Trim;
import dev.frametail.stats.Nanos;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/**
 * A run's frame times over a stretch of its clock. Each frame stands at the moment that it ended.
 *
 * @param durationSeconds of the whole run, whatever the stretch
 * @param outliers the worst {@value #MOST_OUTLIERS} in the stretch, in order of time
 */
public record Trace(
        double[] seconds,
        double[] ms,
        double durationSeconds,
        double trimmedFromSeconds,
        double trimmedToSeconds,
        Outliers outliers) {

    public static final int MOST_OUTLIERS = 300;

    public record Outliers(double[] seconds, double[] ms) {}

    /** A stretch may reach beyond the run. If it holds over {@code maxPoints} frames, it is thinned to that many. */
    public static Trace of(RunResult run, double fromSeconds, double toSeconds, int maxPoints) {
        long[] samples = run.capture().samplesNanos();
        long[] ends = endsOf(run.capture());
        int[] frames = IntStream.range(0, samples.length)
                .filter(frame -> toSeconds(ends[frame]) >= fromSeconds && toSeconds(ends[frame]) <= toSeconds)
                .toArray();
        int[] shown = frames.length <= maxPoints ? frames : extremes(frames, samples, ends, Math.max(1, maxPoints / 2));
        int[] outliers = worstOutliers(frames, run);

        Trim trim = run.trim();
        long trimmedTo = trim.to() == 0 ? 0 : ends[trim.to() - 1];
        long trimmedFrom = trim.from() == trim.to() ? trimmedTo : Math.max(0, ends[trim.from()] - samples[trim.from()]);
        return new Trace(
                seconds(shown, ends),
                ms(shown, samples),
                toSeconds(Arrays.stream(ends).max().orElse(0)),
                toSeconds(trimmedFrom),
                toSeconds(trimmedTo),
                new Outliers(seconds(outliers, ends), ms(outliers, samples)));
    }

    private static long[] endsOf(Capture capture) {
        if (capture.sampledAtNanos() != null) {
            return capture.sampledAtNanos();
        }
        long[] ends = capture.samplesNanos().clone();
        for (int frame = 1; frame < ends.length; frame++) {
            ends[frame] += ends[frame - 1];
        }
        return ends;
    }

    /** The shortest and the longest frame of each slice of time. A mean, or every nth frame, would lose the spikes. */
    private static int[] extremes(int[] frames, long[] samples, long[] ends, int slices) {
        long first = ends[frames[0]];
        double sliceNanos = Math.max(1.0, (double) (ends[frames[frames.length - 1]] - first) / slices);
        int[] kept = new int[2 * slices];
        Arrays.fill(kept, -1);
        for (int frame : frames) {
            int shortest = 2 * Math.max(0, Math.min(slices - 1, (int) ((ends[frame] - first) / sliceNanos)));
            int longest = shortest + 1;
            if (kept[shortest] < 0 || samples[frame] < samples[kept[shortest]]) {
                kept[shortest] = frame;
            }
            if (kept[longest] < 0 || samples[frame] > samples[kept[longest]]) {
                kept[longest] = frame;
            }
        }
        return Arrays.stream(kept)
                .filter(frame -> frame >= 0)
                .sorted()
                .distinct()
                .toArray();
    }

    private static int[] worstOutliers(int[] frames, RunResult run) {
        long[] samples = run.capture().samplesNanos();
        PriorityQueue<Integer> worst = new PriorityQueue<>(Comparator.comparingLong(frame -> samples[frame]));
        for (int frame : frames) {
            if (run.trim().isOutlier(run.capture(), frame)) {
                worst.add(frame);
                if (worst.size() > MOST_OUTLIERS) {
                    worst.remove();
                }
            }
        }
        return worst.stream().mapToInt(Integer::intValue).sorted().toArray();
    }

    private static double[] seconds(int[] frames, long[] ends) {
        return Arrays.stream(frames)
                .mapToDouble(frame -> toSeconds(ends[frame]))
                .toArray();
    }

    private static double[] ms(int[] frames, long[] samples) {
        return Arrays.stream(frames)
                .mapToDouble(frame -> Nanos.toMs((double) samples[frame]))
                .toArray();
    }

    private static double toSeconds(long nanos) {
        return (double) nanos / Nanos.PER_SECOND;
    }
}
