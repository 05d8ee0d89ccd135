package dev.frametail.diagnosis;

import java.util.Arrays;

/** A value for each sample. It is NaN where there is none, so that any comparison with it is false. */
@FunctionalInterface
public interface FrameValues {
    FrameValues NONE = sample -> Double.NaN;

    /** The frames on each side that say what is usual. */
    int NEIGHBOURS = 15;

    double at(int sample);

    /** The median of a sample's neighbours, out of {@code count} samples. NaN unless two thirds of them have a value. */
    default double usualAround(int sample, int count) {
        int from = Math.max(0, sample - NEIGHBOURS);
        int to = Math.min(count - 1, sample + NEIGHBOURS);
        double[] values = new double[to - from];
        int known = 0;
        for (int i = from; i <= to; i++) {
            double value = i == sample ? Double.NaN : at(i);
            if (!Double.isNaN(value)) {
                values[known++] = value;
            }
        }
        if (known == 0 || 3 * known < 2 * values.length) {
            return Double.NaN;
        }
        Arrays.sort(values, 0, known);
        return (values[(known - 1) / 2] + values[known / 2]) / 2;
    }
}
