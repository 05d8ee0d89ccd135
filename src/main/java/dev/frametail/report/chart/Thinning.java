package dev.frametail.report.chart;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Picks the points to draw of a long series. A mean, or every nth point, would lose the spikes. */
final class Thinning {
    private Thinning() {}

    /**
     * Keeps, in each slice of time, the lowest and the highest point of the series and the highest of each companion.
     *
     * @param points indexes into all the others, rising
     * @param companions drawn at the same points as the series; NaN where one has no value
     */
    static int[] extremes(
            int[] points, long[] atNanos, IntToDoubleFunction series, List<float[]> companions, int maxPoints) {
        if (points.length <= maxPoints) {
            return points;
        }
        int slices = Math.max(1, maxPoints / (2 + companions.size()));
        long firstNanos = atNanos[points[0]];
        double sliceNanos = Math.max(1.0, (double) (atNanos[points[points.length - 1]] - firstNanos) / slices);
        float[][] others = companions.toArray(float[][]::new);
        Highest[] highest = new Highest[2 + others.length];
        Arrays.setAll(highest, line -> new Highest(slices));
        for (int point : points) {
            int slice = Math.max(0, Math.min(slices - 1, (int) ((atNanos[point] - firstNanos) / sliceNanos)));
            double value = series.applyAsDouble(point);
            highest[0].offer(slice, point, -value);
            highest[1].offer(slice, point, value);
            for (int other = 0; other < others.length; other++) {
                highest[2 + other].offer(slice, point, others[other][point]);
            }
        }
        return Arrays.stream(highest)
                .flatMapToInt(Highest::points)
                .sorted()
                .distinct()
                .toArray();
    }

    /** The highest point so far in each slice. */
    private static final class Highest {
        private final int[] points;
        private final double[] values;

        Highest(int slices) {
            points = new int[slices];
            values = new double[slices];
            Arrays.fill(values, Double.NEGATIVE_INFINITY);
        }

        void offer(int slice, int point, double value) {
            if (value > values[slice]) {
                points[slice] = point;
                values[slice] = value;
            }
        }

        IntStream points() {
            return IntStream.range(0, points.length)
                    .filter(slice -> values[slice] > Double.NEGATIVE_INFINITY)
                    .map(slice -> points[slice]);
        }
    }
}
