package dev.frametail.diagnosis;

import dev.frametail.recording.Bursts;
import dev.frametail.recording.Channel;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Rules;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A run's frame times, as presented or as displayed, and which of them stand out from their neighbours. */
final class Intervals {
    private static final double STANDS_OUT_FACTOR = 1.5;
    private static final long LEAST_NOTICEABLE_NANOS = 2 * Nanos.PER_MS;
    private static final int STRETCH = 64;

    /** One frame short of the shortest beat that {@link RhythmSearch} finds, which would report a multiple of these. */
    private static final int LONGEST_PATTERN = 7;

    private static final int FEWEST_REPEATS = 5;
    private static final double ALIKE_WITHIN = 0.25;

    /** Longer frames are felt one by one, however regularly they come. */
    private static final double MOST_MEDIANS_IN_PATTERN = 5;

    private final long[] nanos;
    private final int @Nullable [] samples;
    private final double medianNanos;
    private final FrameValues periodMs;
    private final FrameValues skipped;
    private @Nullable BitSet slow;

    private Intervals(
            long[] nanos, int @Nullable [] samples, double medianNanos, FrameValues periodMs, FrameValues skipped) {
        this.periodMs = periodMs;
        this.skipped = skipped;
        this.nanos = nanos;
        this.samples = samples;
        this.medianNanos = medianNanos;
    }

    static Intervals presented(Samples samples) {
        return presented(samples, Quantiles.of(samples.nanos(), 50));
    }

    /** Frame generation can present in bursts. Only the pause before each burst then counts as a frame time. */
    static Intervals presented(Samples samples, double medianNanos) {
        long[] nanos = samples.nanos();
        if (samples.hasFrameGeneration() && hasBursts(nanos)) {
            return picked(nanos.length, i -> nanos[i] < Bursts.LONGEST_GAP_NANOS ? 0 : nanos[i]);
        }
        return new Intervals(
                nanos,
                null,
                medianNanos,
                samples.positive(Channel.REFRESH_PERIOD),
                samples.series(Channel.SKIPPED_REFRESHES));
    }

    /** The times between changes of the screen; none if the log lacks them. */
    static Intervals displayed(Samples samples) {
        FrameValues displayed = samples.series(Channel.DISPLAYED);
        return picked(samples.has(Channel.DISPLAYED) ? samples.count() : 0, i -> Nanos.fromMs(displayed.at(i)));
    }

    private static boolean hasBursts(long[] nanos) {
        long bursts = IntStream.range(1, nanos.length)
                .filter(i -> nanos[i - 1] < Bursts.LONGEST_GAP_NANOS
                        && nanos[i] >= Math.max(Bursts.LONGEST_GAP_NANOS, Bursts.PAUSE_TO_GAP_RATIO * nanos[i - 1]))
                .count();
        return bursts >= Math.max(1, nanos.length / Bursts.MOST_FRAMES_PER_BURST);
    }

    private static Intervals picked(int count, IntToLongFunction nanosOrZero) {
        int[] samples = new int[count];
        long[] nanos = new long[count];
        int picked = 0;
        for (int i = 0; i < count; i++) {
            nanos[picked] = nanosOrZero.applyAsLong(i);
            if (Rules.CAPTURE.keeps(nanos[picked])) {
                samples[picked++] = i;
            }
        }
        nanos = picked == count ? nanos : Arrays.copyOf(nanos, picked);
        return new Intervals(nanos, samples, Quantiles.of(nanos, 50), FrameValues.NONE, FrameValues.NONE);
    }

    int count() {
        return nanos.length;
    }

    double medianNanos() {
        return medianNanos;
    }

    /** NaN under 100 intervals. */
    double meanOfSlowestPercentNanos() {
        if (count() < 100) {
            return Double.NaN;
        }
        int slowest = (count() + 99) / 100;
        long leastNanos = Quantiles.valueAt(nanos, count() - slowest);
        double beyond = 0;
        for (long each : nanos) {
            beyond += (double) Math.max(0, each - leastNanos);
        }
        return leastNanos + beyond / slowest;
    }

    /** The number among all samples of the interval at this index. */
    int sample(int index) {
        return samples == null ? index : samples[index];
    }

    double ms(int index) {
        return Nanos.toMs((double) nanos[index]);
    }

    /** The median around an interval; for a run of one frame, that frame. */
    double usualMs(int index) {
        FrameValues all = this::ms;
        return count() == 1 ? ms(0) : all.usualAround(index, count());
    }

    /**
     * As the figures count them, unless the display's period is known: then one that takes more refreshes than the
     * median does. One missed refresh is exactly twice the median, which the figures' rule leaves to the clock's jitter.
     */
    boolean isHitch(int index) {
        if (skipped.at(index) > 0) {
            return false;
        }
        double period = periodMs.at(index);
        return Double.isNaN(period)
                ? nanos[index] > 2 * medianNanos
                : Math.round(ms(index) / period) > Math.max(1, Math.round(Nanos.toMs(medianNanos) / period));
    }

    boolean isSpike(int index) {
        return isHitch(index)
                && mostNeighboursAreWithin(index, (long) (nanos[index] / STANDS_OUT_FACTOR))
                && !isInPattern(index);
    }

    /** Whether a long frame comes back every few frames. That is uneven pacing, and neither spike nor rhythm. */
    boolean isInPattern(int index) {
        if (nanos[index] > MOST_MEDIANS_IN_PATTERN * medianNanos || !periodMs.equals(FrameValues.NONE)) {
            return false;
        }
        for (int period = 2; period <= LONGEST_PATTERN; period++) {
            if (repeats(index, period) + repeats(index, -period) >= FEWEST_REPEATS) {
                return true;
            }
        }
        return false;
    }

    /** How often in a row the frame comes again at this distance, each time after a clearly shorter one. */
    private int repeats(int index, int step) {
        int repeats = 0;
        for (int i = index + step; i > 0 && i < count() && repeats < FEWEST_REPEATS; i += step) {
            if (Math.abs(nanos[i] - nanos[index]) > ALIKE_WITHIN * nanos[index]
                    || nanos[i - 1] > (1 - ALIKE_WITHIN) * nanos[i]) {
                break;
            }
            repeats++;
        }
        return repeats;
    }

    boolean hasSpike() {
        return IntStream.range(0, count()).anyMatch(this::isSpike);
    }

    /** The indexes of the intervals that stand out by enough to be felt, be they hitches or not. */
    BitSet slow() {
        if (slow == null) {
            slow = new BitSet(count());
            for (int from = 0; from < count(); from += STRETCH) {
                markSlow(from, Math.min(count(), from + STRETCH), slow);
            }
        }
        return slow;
    }

    /** Most intervals do not even stand out from the shortest near them, which is quicker to tell. */
    private void markSlow(int from, int to, BitSet marks) {
        long shortestNanos = Long.MAX_VALUE;
        for (int i = Math.max(0, from - FrameValues.NEIGHBOURS);
                i < Math.min(count(), to + FrameValues.NEIGHBOURS);
                i++) {
            shortestNanos = Math.min(shortestNanos, nanos[i]);
        }
        for (int i = from; i < to; i++) {
            long boundNanos = Math.min((long) (nanos[i] / STANDS_OUT_FACTOR), nanos[i] - LEAST_NOTICEABLE_NANOS);
            if (boundNanos >= shortestNanos && !(skipped.at(i) > 0) && mostNeighboursAreWithin(i, boundNanos)) {
                marks.set(i);
            }
        }
    }

    /** Compares the neighbours' median without a sort. At the edge of a slow stretch it is a tie, which is "no". */
    private boolean mostNeighboursAreWithin(int index, long boundNanos) {
        int from = Math.max(0, index - FrameValues.NEIGHBOURS);
        int to = Math.min(count() - 1, index + FrameValues.NEIGHBOURS);
        int within = 0;
        for (int i = from; i <= to; i++) {
            within += nanos[i] <= boundNanos ? 1 : 0;
        }
        return 2 * within > to - from;
    }
}
