package dev.frametail.diagnosis;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Whether heat or power held the graphics card back, from one reading for each second that it was under load. */
public final class ThrottlingRule {
    static final double HOT_C = 80;

    private static final int FEWEST_READINGS = 20;
    private static final double MOVING_SPREAD_SHARE = 0.05;

    private ThrottlingRule() {}

    /** What in the readings decided. */
    public enum Sign {
        HEAT_FLAG(Throttling.THERMAL),
        CLOCK_FELL_AS_IT_WARMED(Throttling.THERMAL),
        HEAT_HELD(Throttling.THERMAL),
        POWER_FLAG(Throttling.POWER),
        POWER_HELD(Throttling.POWER),
        NONE(Throttling.NONE);

        private final Throttling throttling;

        Sign(Throttling throttling) {
            this.throttling = throttling;
        }

        public Throttling throttling() {
            return throttling;
        }
    }

    /**
     * The readings behind the sign, NaN where there are none. Each pair runs from the first quarter to the last for
     * {@link Sign#CLOCK_FELL_AS_IT_WARMED}. Otherwise the clock's runs from P10 to P90, and the temperature's is the median.
     *
     * @param flagShare of the time under load in which the sign's flag was on
     * @param loadedShare of the run that was under load, and so was judged
     */
    public record Result(
            Sign sign,
            double fromMhz,
            double toMhz,
            double fromC,
            double toC,
            double watts,
            double flagShare,
            double loadedShare) {}

    /** Null if the log cannot tell. */
    static @Nullable Result judge(Recording recording, Limits limits) {
        List<MeasuredSecond> loaded = limits.judged().stream()
                .filter(ThrottlingRule::isUnderLoad)
                .map(Limits.Judged::second)
                .toList();
        Function<Channel, Readings> readings =
                channel -> Readings.of(recording, channel, loaded).ifAtLeast(FEWEST_READINGS);
        Readings clock = readings.apply(Channel.GPU_CLOCK);
        Readings heat = readings.apply(Channel.GPU_TEMPERATURE);
        Readings power = readings.apply(Channel.GPU_POWER);
        double heatFlag = readings.apply(Channel.GPU_TEMPERATURE_LIMITED).mean();
        double powerFlag = readings.apply(Channel.GPU_POWER_LIMITED).mean();
        double loadedShare = (double) loaded.size() / limits.judged().size();
        boolean doesClockMove = clock.spread() >= MOVING_SPREAD_SHARE * clock.median();

        Sign sign;
        if (heatFlag >= 0.1) {
            sign = Sign.HEAT_FLAG;
        } else if (clock.inLastQuarter() <= 0.95 * clock.inFirstQuarter()
                && heat.inLastQuarter() >= Math.max(HOT_C, heat.inFirstQuarter() + 3)) {
            return new Result(
                    Sign.CLOCK_FELL_AS_IT_WARMED,
                    clock.inFirstQuarter(),
                    clock.inLastQuarter(),
                    heat.inFirstQuarter(),
                    heat.inLastQuarter(),
                    power.median(),
                    Double.NaN,
                    loadedShare);
        } else if (doesClockMove && heat.percentile(10) >= HOT_C && heat.spread() <= 1) {
            sign = Sign.HEAT_HELD;
        } else if (powerFlag >= 0.5) {
            sign = Sign.POWER_FLAG;
        } else if (doesClockMove && power.spread() <= MOVING_SPREAD_SHARE * power.median()) {
            sign = Sign.POWER_HELD;
        } else if (clock.count() > 0 && heat.count() > 0) {
            sign = Sign.NONE;
        } else {
            return null;
        }
        return new Result(
                sign,
                clock.percentile(10),
                clock.percentile(90),
                heat.median(),
                heat.median(),
                power.median(),
                sign == Sign.HEAT_FLAG ? heatFlag : powerFlag,
                loadedShare);
    }

    /** Under a cap, a card lowers its clock until it is nearly fully loaded, and nothing is lost. */
    static boolean isUnderLoad(Limits.Judged each) {
        return each.limit() != Limit.CAPPED
                && (each.second().loadShare() >= Limits.GPU_BOUND_SHARE
                        || each.gpu().share() >= Limits.GPU_BOUND_SHARE);
    }
}
