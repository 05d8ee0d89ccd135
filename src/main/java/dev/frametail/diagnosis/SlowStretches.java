package dev.frametail.diagnosis;

import dev.frametail.stats.Nanos;
import java.util.Comparator;
import java.util.List;

/**
 * The hitches that are no spikes, merged where they lie close together.
 *
 * @param seconds of all of them together
 */
public record SlowStretches(List<SlowStretch> longest, int count, double seconds) {
    static final int MOST_LISTED = 200;

    private static final double LONGEST_GAP_MS = 500;

    private record Range(int firstSample, int lastSample, long startNanos, long endNanos) {
        double nanos() {
            return (double) (endNanos - startNanos);
        }
    }

    static SlowStretches of(Samples samples, Intervals intervals, Limits limits) {
        Longest<Range> longest = new Longest<>(MOST_LISTED, Range::nanos);
        int count = 0;
        double nanos = 0;
        int first = -1;
        int last = -1;
        double gapMs = 0;
        for (int index = 0; index < intervals.count(); index++) {
            if (intervals.isHitch(index) && !intervals.isSpike(index) && !intervals.isInPattern(index)) {
                last = intervals.sample(index);
                first = first < 0 ? last : first;
                gapMs = 0;
            } else {
                gapMs += intervals.ms(index);
            }
            if (first >= 0 && (gapMs > LONGEST_GAP_MS || index == intervals.count() - 1)) {
                Range range = new Range(first, last, samples.startNanos(first), samples.endNanos(last));
                longest.offer(range);
                count++;
                nanos += range.nanos();
                first = -1;
            }
        }
        List<SlowStretch> listed = longest.stream()
                .sorted(Comparator.comparingInt(Range::firstSample))
                .map(range -> stretch(range, limits))
                .toList();
        return new SlowStretches(listed, count, nanos / Nanos.PER_SECOND);
    }

    private static SlowStretch stretch(Range range, Limits limits) {
        int frames = range.lastSample() - range.firstSample() + 1;
        return new SlowStretch(
                Rounding.seconds(range.startNanos()),
                Rounding.seconds(range.endNanos()),
                frames,
                Rounding.rounded(Nanos.toFps(range.nanos() / frames)),
                limits.during(range.startNanos(), range.endNanos()));
    }
}
