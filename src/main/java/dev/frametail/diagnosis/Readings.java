package dev.frametail.diagnosis;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** One value for each of some seconds, in the order of time. With none, each figure is NaN. */
final class Readings {
    private final double[] values;
    private final double[] sorted;

    /** Leaves out the NaNs. */
    Readings(DoubleStream all) {
        values = all.filter(value -> !Double.isNaN(value)).toArray();
        sorted = Arrays.stream(values).sorted().toArray();
    }

    static Readings of(Recording recording, Channel channel, List<MeasuredSecond> seconds) {
        return new Readings(
                recording.sensor(channel).isEmpty()
                        ? DoubleStream.empty()
                        : seconds.stream().mapToDouble(second -> second.reading(recording, channel)));
    }

    /** None, unless there are so many. */
    Readings ifAtLeast(int fewest) {
        return count() >= fewest ? this : new Readings(DoubleStream.empty());
    }

    int count() {
        return values.length;
    }

    double percentile(int percent) {
        return sorted.length == 0 ? Double.NaN : sorted[Math.round((sorted.length - 1) * percent / 100f)];
    }

    double median() {
        return percentile(50);
    }

    double spread() {
        return percentile(90) - percentile(10);
    }

    double mean() {
        return Arrays.stream(values).average().orElse(Double.NaN);
    }

    double inFirstQuarter() {
        return new Readings(Arrays.stream(values, 0, count() / 4)).median();
    }

    double inLastQuarter() {
        return new Readings(Arrays.stream(values, count() - count() / 4, count())).median();
    }
}
