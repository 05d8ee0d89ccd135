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
    private static final double FAR_SLOWER_THAN_CLOCK = 0.7;

    /** A card that overheats often drops its clock briefly, again and again. */
    private static final int FEWEST_SECONDS_IN_A_ROW = 2;

    /** The usual clock is one that so many seconds reach, which no single odd reading can set. */
    private static final int FEWEST_USUAL_SECONDS = 3;

    static @Nullable ClockDrop in(Recording recording, Limits limits) {
        if (recording.sensor(Channel.GPU_CLOCK).isEmpty()) {
            return null;
        }
        List<MeasuredSecond> seconds =
                limits.judged().stream().map(Limits.Judged::second).toList();
        double[] mhz = limits.judged().stream()
                .mapToDouble(each -> ThrottlingRule.isUnderLoad(each)
                        ? each.second().reading(recording, Channel.GPU_CLOCK)
                        : Double.NaN)
                .toArray();
        double[] sorted = Arrays.stream(mhz).filter(each -> each > 0).sorted().toArray();
        if (sorted.length < FEWEST_USUAL_SECONDS + Limits.FEWEST_SECONDS) {
            return null;
        }
        double usualMhz = sorted[sorted.length - Math.max(FEWEST_USUAL_SECONDS, sorted.length / 20)];
        List<MeasuredSecond> usual = IntStream.range(0, mhz.length)
                .filter(i -> mhz[i] >= USUAL_ABOVE * usualMhz)
                .mapToObj(seconds::get)
                .toList();
        double usualFps = fps(usual);
        double usualWatts = Readings.of(recording, Channel.GPU_POWER, usual).median();
        int longestFrom = 0;
        int longestTo = 0;
        double allSeconds = 0;
        for (int from = 0, to; from < mhz.length; from = to + 1) {
            to = from;
            while (to < mhz.length && mhz[to] <= DROPPED_BELOW * usualMhz) {
                to++;
            }
            if (to - from < FEWEST_SECONDS_IN_A_ROW) {
                continue;
            }
            List<MeasuredSecond> dropped = seconds.subList(from, to);
            double speed = fps(dropped) / usualFps;
            // After a light scene, such as a menu, a heavy one takes as much power at a lower clock.
            boolean isHeavierScene = Readings.of(recording, Channel.GPU_POWER, dropped)
                                    .median()
                            >= USUAL_ABOVE * usualWatts
                    && speed < FAR_SLOWER_THAN_CLOCK * new Readings(Arrays.stream(mhz, from, to)).median() / usualMhz;
            if (speed <= SLOWER_BELOW && !isHeavierScene) {
                allSeconds += span(seconds, from, to);
                if (to - from > longestTo - longestFrom) {
                    longestFrom = from;
                    longestTo = to;
                }
            }
        }
        if (Math.round(allSeconds) < Limits.FEWEST_SECONDS) {
            return null;
        }
        // A card cools once its clock is down, so it is the temperature at the start that tells.
        List<MeasuredSecond> atStart =
                seconds.subList(Math.max(0, longestFrom - 3), longestFrom + FEWEST_SECONDS_IN_A_ROW);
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
                fps(seconds.subList(longestFrom, longestTo)),
                temperatureC,
                isFlagged || temperatureC >= ThrottlingRule.HOT_C);
    }

    private static double fps(List<MeasuredSecond> seconds) {
        return 1000 / new Readings(seconds.stream().mapToDouble(MeasuredSecond::meanMs)).median();
    }

    private static double span(List<MeasuredSecond> seconds, int from, int to) {
        return Rounding.seconds(
                seconds.get(to - 1).endNanos() - seconds.get(from).startNanos());
    }
}
