package dev.frametail.diagnosis;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Infers a fixed refresh rate from displayed times, which then are all whole numbers of its period. */
final class RefreshRate {
    private static final int MOST_PICKED = 2000;
    private static final int FEWEST_FRAMES = 30;
    private static final double SHORTEST_PERIOD_MS = 1.9;
    private static final int MOST_REFRESHES_PER_FRAME = 8;
    private static final double LEAST_FITTING_SHARE = 0.9;
    private static final double CLOCK_JITTER_MS = 0.12;
    private static final double CLOCK_JITTER_SHARE = 0.05;

    private RefreshRate() {}

    /** The longest period that fits, so a game that holds 60 FPS on 120 Hz gives 16.7 ms. NaN if none does. */
    static double periodMs(Intervals displayed) {
        int step = (displayed.count() / MOST_PICKED) | 1;
        double[] ms = IntStream.range(0, displayed.count() / step)
                .mapToDouble(i -> displayed.ms(i * step))
                .sorted()
                .toArray();
        if (ms.length < FEWEST_FRAMES) {
            return Double.NaN;
        }
        double medianMs = ms[ms.length / 2];
        double usualMs = Arrays.stream(ms)
                .filter(each -> Math.abs(each - medianMs) <= 2 * toleranceMs(medianMs))
                .average()
                .orElse(medianMs);
        double bestMs = Double.NaN;
        double bestShare = 0;
        for (int refreshes = 1;
                refreshes <= MOST_REFRESHES_PER_FRAME && usualMs / refreshes >= SHORTEST_PERIOD_MS;
                refreshes++) {
            double periodMs = usualMs / refreshes;
            double share = (double) Arrays.stream(ms)
                            .filter(each -> fits(each, periodMs))
                            .count()
                    / ms.length;
            // A shorter period fits whatever its multiple does, and a little more by chance.
            if (share >= LEAST_FITTING_SHARE && share > bestShare + (1 - LEAST_FITTING_SHARE) / 3) {
                bestMs = periodMs;
                bestShare = share;
            }
        }
        return bestMs;
    }

    private static boolean fits(double ms, double periodMs) {
        return Math.abs(ms - Math.max(1, Math.rint(ms / periodMs)) * periodMs) <= toleranceMs(periodMs);
    }

    private static double toleranceMs(double periodMs) {
        return CLOCK_JITTER_MS + CLOCK_JITTER_SHARE * periodMs;
    }
}
