package dev.frametail.diagnosis;

import static dev.frametail.diagnosis.words.Phrases.percent;
import static dev.frametail.diagnosis.words.Phrases.whole;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whether heat or power held the graphics card back, from one reading for each second that it was under load. */
public final class ThrottlingRule {
    private static final double UNDER_LOAD_SHARE = 0.9;
    private static final int FEWEST_READINGS = 20;
    private static final double HOT_C = 80;
    private static final double MOVING_SPREAD_SHARE = 0.05;

    private ThrottlingRule() {}

    /** {@code evidence} is a clause that names the readings behind it. */
    public record Result(Throttling throttling, String evidence) {}

    /** In the order of time. With too few of them, each figure is NaN. */
    private record Readings(List<Double> values) {
        static Readings of(Recording recording, Channel channel, List<MeasuredSecond> seconds) {
            List<Double> values = recording.sensor(channel).stream()
                    .flatMap(sensor -> seconds.stream()
                            .map(second -> (double) sensor.at((second.startNanos() + second.endNanos()) / 2)))
                    .filter(value -> !value.isNaN())
                    .toList();
            return new Readings(values.size() < FEWEST_READINGS ? List.of() : values);
        }

        double percentile(int percent) {
            double[] sorted = values.stream().mapToDouble(each -> each).sorted().toArray();
            return sorted.length == 0 ? Double.NaN : sorted[Math.round((sorted.length - 1) * percent / 100f)];
        }

        double median() {
            return percentile(50);
        }

        double spread() {
            return percentile(90) - percentile(10);
        }

        double mean() {
            return values.stream().mapToDouble(each -> each).average().orElse(Double.NaN);
        }

        double inFirstQuarter() {
            return new Readings(values.subList(0, values.size() / 4)).median();
        }

        double inLastQuarter() {
            return new Readings(values.subList(values.size() - values.size() / 4, values.size())).median();
        }
    }

    /** Null if the log cannot tell. */
    static @Nullable Result judge(Recording recording, List<MeasuredSecond> seconds) {
        List<MeasuredSecond> loaded = seconds.stream()
                .filter(second -> isUnderLoad(recording, second))
                .toList();
        Readings clock = Readings.of(recording, Channel.GPU_CLOCK, loaded);
        Readings heat = Readings.of(recording, Channel.GPU_TEMPERATURE, loaded);
        Readings power = Readings.of(recording, Channel.GPU_POWER, loaded);
        double heatFlag =
                Readings.of(recording, Channel.GPU_TEMPERATURE_LIMITED, loaded).mean();
        double powerFlag =
                Readings.of(recording, Channel.GPU_POWER_LIMITED, loaded).mean();
        boolean doesClockMove = clock.spread() >= MOVING_SPREAD_SHARE * clock.median();
        String clockMoved = "its clock moved between " + whole(clock.percentile(10)) + " and "
                + whole(clock.percentile(90)) + " MHz while it stayed at ";

        if (heatFlag >= 0.1) {
            return new Result(Throttling.THERMAL, flagged("temperature", heatFlag));
        }
        if (clock.inLastQuarter() <= 0.95 * clock.inFirstQuarter()
                && heat.inLastQuarter() >= Math.max(HOT_C, heat.inFirstQuarter() + 3)) {
            return new Result(
                    Throttling.THERMAL,
                    "its clock fell from " + whole(clock.inFirstQuarter()) + " to " + whole(clock.inLastQuarter())
                            + " MHz as it warmed from " + whole(heat.inFirstQuarter()) + " to "
                            + whole(heat.inLastQuarter()) + " °C");
        }
        if (doesClockMove && heat.percentile(10) >= HOT_C && heat.spread() <= 1) {
            return new Result(Throttling.THERMAL, clockMoved + whole(heat.median()) + " °C");
        }
        String temperature = heat.values().isEmpty() ? "" : " (" + whole(heat.median()) + " °C)";
        if (powerFlag >= 0.5) {
            return new Result(Throttling.POWER, flagged("power", powerFlag) + temperature);
        }
        if (doesClockMove && power.spread() <= MOVING_SPREAD_SHARE * power.median()) {
            return new Result(Throttling.POWER, clockMoved + whole(power.median()) + " W" + temperature);
        }
        return clock.values().isEmpty() || heat.values().isEmpty()
                ? null
                : new Result(
                        Throttling.NONE,
                        "under load it ran at about " + whole(clock.median()) + " MHz and " + whole(heat.median())
                                + " °C");
    }

    private static boolean isUnderLoad(Recording recording, MeasuredSecond second) {
        double load = Seconds.mean(recording, Channel.GPU_LOAD, second.startNanos(), second.endNanos()) / 100;
        return (Double.isNaN(load) ? second.gpuShare() : load) >= UNDER_LOAD_SHARE;
    }

    private static String flagged(String limit, double share) {
        return "its driver reported the " + limit + " limit for " + percent(share) + " of the time under load";
    }
}
