package dev.frametail.diagnosis;

import dev.frametail.stats.Nanos;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Looks for slow frames at a regular beat. Each slow frame and each of its next few suggest a period, and a chain
 * follows that period for as long as there is a slow frame on the beat. No step from one slow frame to another is taken
 * twice, which keeps the search linear.
 */
final class RhythmSearch {
    private static final double SAME_EVENT_MS = 50;
    private static final int SEEDS_PER_EVENT = 8;
    private static final double SHORTEST_PERIOD_MS = 100;
    private static final int FEWEST_FRAMES_PER_PERIOD = 8;
    private static final double TOLERANCE_SHARE = 0.02;
    private static final int FEWEST_BEATS = 6;
    private static final double HIGHEST_CHANCE = 0.001;

    private final double[] eventsMs;
    private final double frameMs;
    private final boolean isDisplayed;

    /** Bit k of an event is set once a chain has stepped from it to the event k + 1 later. */
    private final int[] stepsTaken;

    private double lowestLogChance = Math.log(HIGHEST_CHANCE);
    private @Nullable Rhythm best;

    private RhythmSearch(double[] eventsMs, double frameMs, boolean isDisplayed) {
        this.eventsMs = eventsMs;
        this.frameMs = frameMs;
        this.isDisplayed = isDisplayed;
        stepsTaken = new int[eventsMs.length];
    }

    static @Nullable Rhythm in(Samples samples, Intervals intervals, boolean isDisplayed) {
        RhythmSearch search =
                new RhythmSearch(eventsMs(samples, intervals), Nanos.toMs(intervals.medianNanos()), isDisplayed);
        int events = search.eventsMs.length;
        for (int first = 0; first < events; first++) {
            for (int second = first + 1; second < events && second <= first + SEEDS_PER_EVENT; second++) {
                search.follow(first, second);
            }
        }
        return search.best;
    }

    /** When each group of slow frames began. */
    private static double[] eventsMs(Samples samples, Intervals intervals) {
        BitSet slow = intervals.slow();
        double[] eventsMs = new double[slow.cardinality()];
        int count = 0;
        double previousMs = Double.NEGATIVE_INFINITY;
        for (int index = slow.nextSetBit(0); index >= 0; index = slow.nextSetBit(index + 1)) {
            if (intervals.isInPattern(index)) {
                continue;
            }
            double atMs = Nanos.toMs((double) samples.startNanos(intervals.sample(index)));
            if (atMs - previousMs > SAME_EVENT_MS) {
                eventsMs[count++] = atMs;
            }
            previousMs = atMs;
        }
        return Arrays.copyOf(eventsMs, count);
    }

    private void follow(int first, int second) {
        double periodMs = eventsMs[second] - eventsMs[first];
        if (periodMs < Math.max(SHORTEST_PERIOD_MS, FEWEST_FRAMES_PER_PERIOD * frameMs) || !step(first, second)) {
            return;
        }
        double toleranceMs = Math.max(TOLERANCE_SHARE * periodMs, frameMs);
        int last = second;
        int beats = 2;
        while (true) {
            double beatMs = eventsMs[last] + periodMs;
            int next = nearest(last, beatMs);
            if (Math.abs(eventsMs[next] - beatMs) > toleranceMs || !step(last, next)) {
                break;
            }
            last = next;
            periodMs = (eventsMs[last] - eventsMs[first]) / beats++;
        }
        if (beats < FEWEST_BEATS) {
            return;
        }
        // How likely slow frames that come at random, as often as these, are to form such a chain anywhere.
        double eventsPerMs = (last - first + 1) / (eventsMs[last] - eventsMs[first]);
        double logChance = Math.log((double) SEEDS_PER_EVENT * eventsMs.length)
                + (beats - 2) * Math.log(Math.min(1, 2 * toleranceMs * eventsPerMs));
        if (logChance < lowestLogChance) {
            lowestLogChance = logChance;
            best = new Rhythm(
                    Rounding.rounded(periodMs),
                    beats,
                    Rounding.rounded(eventsMs[first] / 1000),
                    Rounding.rounded(eventsMs[last] / 1000),
                    isDisplayed);
        }
    }

    private int nearest(int from, double wantedMs) {
        int nearest = from;
        int furthest = Math.min(eventsMs.length - 1, from + Integer.SIZE);
        while (nearest < furthest && eventsMs[nearest + 1] - wantedMs < wantedMs - eventsMs[nearest]) {
            nearest++;
        }
        return nearest;
    }

    /** False if an earlier chain took this step. */
    private boolean step(int from, int to) {
        int bit = 1 << (to - from - 1);
        boolean isNew = to > from && (stepsTaken[from] & bit) == 0;
        stepsTaken[from] |= bit;
        return isNew;
    }
}
