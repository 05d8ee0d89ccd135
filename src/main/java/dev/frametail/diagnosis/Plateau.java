package dev.frametail.diagnosis;

import java.util.Arrays;
import java.util.List;

/** Finds a cap on the frame rate: a frame time that many seconds share and hardly any beat. */
final class Plateau {
    private static final double SAME_WITHIN = 0.005;
    private static final double FASTER_BELOW = 0.98;
    private static final int FEWEST_SECONDS = 5;

    private Plateau() {}

    /** NaN if there is none. */
    static double frameMs(List<MeasuredSecond> seconds) {
        double[] means = seconds.stream()
                .mapToDouble(MeasuredSecond::meanMs)
                .filter(ms -> ms > 0)
                .sorted()
                .toArray();
        int bestFrom = 0;
        int bestTo = 0;
        for (int i = 0, from = 0, to = 0; i < means.length; i++) {
            while (means[from] < (1 - SAME_WITHIN) * means[i]) {
                from++;
            }
            while (to < means.length && means[to] <= (1 + SAME_WITHIN) * means[i]) {
                to++;
            }
            if (to - from > bestTo - bestFrom) {
                bestFrom = from;
                bestTo = to;
            }
        }
        if (bestTo - bestFrom < Math.max(FEWEST_SECONDS, means.length / 3.0)) {
            return Double.NaN;
        }
        double plateauMs = means[(bestFrom + bestTo) / 2];
        long faster =
                Arrays.stream(means).filter(ms -> ms < FASTER_BELOW * plateauMs).count();
        return faster <= means.length / 10.0 ? plateauMs : Double.NaN;
    }
}
