package dev.frametail.diagnosis;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The longest time in which the graphics card's clock lay far below its usual one under load, and the frame rate with it.
 *
 * @param allSeconds of all such times together
 * @param temperatureC the highest around its start; NaN if unknown
 */
public record ClockDrop(
        double startSeconds,
        double seconds,
        double allSeconds,
        double usualMhz,
        double mhz,
        double usualFps,
        double fps,
        double temperatureC,
        boolean isFromHeat) {
    private static final double DROPPED_BELOW = 0.75;
    private static final double SLOWER_BELOW = 0.87;
    private static final double USUAL_ABOVE = 0.9;

    /** The usual clock is one that so many seconds reach, which no single odd reading can set. */
    private static final int FEWEST_USUAL_SECONDS = 3;

    static @Nullable ClockDrop in(Recording recording, Limits limits) {
        if (recording.sensor(Channel.GPU_CLOCK).isEmpty()) {
            return null;
        }
        List<MeasuredSecond> seconds =
                limits.judged().stream().map(Limits.Judged::second).toList();
        // Under a cap, a card lowers its clock until it is nearly fully loaded, and nothing is lost.
        double[] mhz = limits.judged().stream()
                .mapToDouble(each -> ThrottlingRule.isUnderLoad(each) && each.limit() != Limit.CAPPED
                        ? each.second().reading(recording, Channel.GPU_CLOCK)
                        : Double.NaN)
                .toArray();
        double[] sorted = Arrays.stream(mhz).filter(each -> each > 0).sorted().toArray();
        if (sorted.length < FEWEST_USUAL_SECONDS + Limits.FEWEST_SECONDS) {
            return null;
        }
        double usualMhz = sorted[sorted.length - Math.max(FEWEST_USUAL_SECONDS, sorted.length / 20)];
        double usualFps = fps(IntStream.range(0, mhz.length).filter(i -> mhz[i] >= USUAL_ABOVE * usualMhz), seconds);
        int longestFrom = 0;
        int longestTo = 0;
        double allSeconds = 0;
        for (int from = 0, to; from < mhz.length; from = to + 1) {
            to = from;
            while (to < mhz.length && mhz[to] <= DROPPED_BELOW * usualMhz) {
                to++;
            }
            if (to - from >= Limits.FEWEST_SECONDS
                    && fps(IntStream.range(from, to), seconds) <= SLOWER_BELOW * usualFps) {
                allSeconds += span(seconds, from, to);
                if (to - from > longestTo - longestFrom) {
                    longestFrom = from;
                    longestTo = to;
                }
            }
        }
        if (allSeconds == 0) {
            return null;
        }
        // A card cools once its clock is down, so it is the temperature at the start that tells.
        List<MeasuredSecond> atStart = seconds.subList(Math.max(0, longestFrom - 3), longestFrom + 3);
        double temperatureC =
                Readings.of(recording, Channel.GPU_TEMPERATURE, atStart).percentile(100);
        boolean isFlagged =
                Readings.of(recording, Channel.GPU_TEMPERATURE_LIMITED, atStart).mean() > 0;
        return new ClockDrop(
                Rounding.seconds(seconds.get(longestFrom).startNanos()),
                span(seconds, longestFrom, longestTo),
                allSeconds,
                usualMhz,
                new Readings(Arrays.stream(mhz, longestFrom, longestTo)).median(),
                usualFps,
                fps(IntStream.range(longestFrom, longestTo), seconds),
                temperatureC,
                isFlagged || temperatureC >= ThrottlingRule.HOT_C);
    }

    private static double fps(IntStream indexes, List<MeasuredSecond> seconds) {
        return 1000 / new Readings(indexes.mapToDouble(i -> seconds.get(i).meanMs())).median();
    }

    private static double span(List<MeasuredSecond> seconds, int from, int to) {
        return Rounding.seconds(
                seconds.get(to - 1).endNanos() - seconds.get(from).startNanos());
    }
}
