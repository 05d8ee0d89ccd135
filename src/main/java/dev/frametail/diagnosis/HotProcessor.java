package dev.frametail.diagnosis;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The slow seconds of a run, if nearly all of them came while the processor was at its temperature limit; or a run that
 * it held back at that temperature all along.
 *
 * @param usualFps NaN in the second case, where the log has no faster time to compare with
 */
public record HotProcessor(double seconds, double fps, double usualFps, double temperatureC) {
    private static final double HOT_C = 95;

    /** Some processors are made to run at 95 °C, so heat alone says something only above that. */
    private static final double TOO_HOT_C = 98;

    private static final double SLOW_FACTOR = 1.3;
    private static final int FEWEST_SECONDS = 2;
    private static final double LEAST_HOT_SHARE = 0.75;

    static @Nullable HotProcessor in(Recording recording, Limits limits) {
        if (recording.sensor(Channel.CPU_TEMPERATURE).isEmpty()) {
            return null;
        }
        double usualMs = new Readings(limits.judged().stream()
                        .mapToDouble(each -> each.second().meanMs()))
                .percentile(25);
        // A second that the graphics card or a known cap held back was not the processor's doing, however hot it was.
        List<MeasuredSecond> slow = limits.judged().stream()
                .filter(each -> each.limit() != Limit.GPU && !isSetCap(each))
                .map(Limits.Judged::second)
                .filter(second -> second.meanMs() >= SLOW_FACTOR * usualMs)
                .toList();
        List<MeasuredSecond> hot = slow.stream()
                .filter(second -> second.reading(recording, Channel.CPU_TEMPERATURE) >= HOT_C)
                .toList();
        if (hot.size() < Math.max(FEWEST_SECONDS, LEAST_HOT_SHARE * slow.size())) {
            return allAlong(recording, limits);
        }
        return of(recording, hot, usualMs);
    }

    private static boolean isSetCap(Limits.Judged each) {
        return each.capFps() != null && (each.certain() || Caps.isRound(each.capFps()));
    }

    private static @Nullable HotProcessor allAlong(Recording recording, Limits limits) {
        List<MeasuredSecond> hot = limits.judged().stream()
                .filter(each -> each.limit() == Limit.CPU)
                .map(Limits.Judged::second)
                .filter(second -> second.reading(recording, Channel.CPU_TEMPERATURE) >= TOO_HOT_C)
                .toList();
        return hot.size()
                        < Math.max(
                                Limits.FEWEST_SECONDS,
                                LEAST_HOT_SHARE * limits.judged().size())
                ? null
                : of(recording, hot, Double.NaN);
    }

    private static HotProcessor of(Recording recording, List<MeasuredSecond> hot, double usualMs) {
        return new HotProcessor(
                hot.stream().mapToDouble(MeasuredSecond::seconds).sum(),
                1000 / new Readings(hot.stream().mapToDouble(MeasuredSecond::meanMs)).median(),
                1000 / usualMs,
                Readings.of(recording, Channel.CPU_TEMPERATURE, hot).median());
    }
}
