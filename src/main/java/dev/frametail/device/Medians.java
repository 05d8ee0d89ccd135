package dev.frametail.device;

import java.util.Arrays;

/** The median of a few raw timings, which are not samples and so are not rounded. */
final class Medians {
    private Medians() {}

    static double of(double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
