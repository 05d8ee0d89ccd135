package dev.frametail.diagnosis;

import dev.frametail.diagnosis.system.SteadyLoad;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What limits a run, second by second. */
public final class Limits {
    /** A shorter run cannot show a cap, so neither can it rule one out. */
    public static final int FEWEST_SECONDS = 5;

    static final double GPU_BOUND_SHARE = 0.9;
    static final double MOSTLY_BUSY_SHARE = 0.8;
    private static final double WAITING_SHARE = 0.25;

    /** Below this the card still rests between frames, so something else may be what holds a steady rate. */
    private static final double SATURATED_SHARE = 0.96;

    private final SteadyLoad load;
    private final boolean isShort;
    private final List<Judged> judged;

    /** {@code capFps} is null unless the limit is {@link Limit#CAPPED}. */
    public record Judged(
            MeasuredSecond second,
            GpuUse gpu,
            Limit limit,
            boolean certain,
            @Nullable Double capFps) {}

    Limits(List<MeasuredSecond> seconds, Caps caps, GpuReadings gpu, SteadyLoad load) {
        this.load = load;
        isShort = seconds.size() < FEWEST_SECONDS;
        judged = IntStream.range(0, seconds.size())
                .mapToObj(i -> judge(seconds.get(i), gpu.at(i), caps.at(i)))
                .toList();
    }

    private Judged judge(MeasuredSecond second, GpuUse gpu, Caps.@Nullable Cap cap) {
        boolean isMeasured = gpu.source() == GpuUse.Source.BUSY_TIME || gpu.source() == GpuUse.Source.LOAD_SENSOR;
        // A frame also stays unfinished while it waits for the display: with VSync, or when a compositor holds the game
        // inside Present nearly all the time.
        boolean mayWaitForDisplay = second.hasVsync() || second.waitShare() >= GPU_BOUND_SHARE;
        boolean isGpuBound = Double.isNaN(gpu.share())
                ? second.backlogShare() >= GPU_BOUND_SHARE && !mayWaitForDisplay
                : gpu.share() >= GPU_BOUND_SHARE;
        if (cap != null
                && (cap.isExact()
                        || !isGpuBound
                        || (gpu.share() < SATURATED_SHARE && Caps.isRound(1000 / cap.frameMs())))) {
            return new Judged(
                    second,
                    gpu,
                    Limit.CAPPED,
                    cap.isUsual() || second.hasVsync(),
                    Rounding.rounded(1000 / cap.frameMs()));
        }
        if (isGpuBound || gpu.share() >= MOSTLY_BUSY_SHARE) {
            return new Judged(second, gpu, isGpuBound ? Limit.GPU : Limit.MIXED, isMeasured, null);
        }
        if (second.waitShare() >= WAITING_SHARE) {
            return new Judged(second, gpu, Limit.WAITING, true, null);
        }
        // A mean load below the limit does not show that the card had time to spare in each of some uneven frames.
        boolean hidesFrames = second.isUnsettled() && gpu.source() == GpuUse.Source.LOAD_SENSOR;
        boolean hasIdleThreads = gpu.source() == GpuUse.Source.ENGINE_TIMER && second.threadShare() < MOSTLY_BUSY_SHARE;
        if (Double.isNaN(gpu.share()) || isShort || hidesFrames || hasIdleThreads) {
            boolean hasBusyThread = !isShort
                    && !Double.isNaN(second.meanMs())
                    && load.busyThread(second.startNanos(), second.endNanos()).isPresent();
            return new Judged(second, gpu, hasBusyThread ? Limit.CPU : Limit.UNKNOWN, false, null);
        }
        // The processor is what remains, which is sure only if the time inside Present was measured too.
        return new Judged(second, gpu, Limit.CPU, !Double.isNaN(second.waitShare()), null);
    }

    public List<Judged> judged() {
        return judged;
    }

    /** For how many seconds each cap held, in the order in which they first came. */
    public Map<Double, Double> secondsByCapFps() {
        Map<Double, Double> seconds = new LinkedHashMap<>();
        for (Judged each : judged) {
            if (each.capFps() != null) {
                seconds.merge(each.capFps(), each.second().seconds(), Double::sum);
            }
        }
        return seconds;
    }

    /** The cap that held for longest. */
    @Nullable
    Double capFps() {
        return secondsByCapFps().entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(null);
    }

    Map<Limit, Double> frameShares() {
        Map<Limit, Double> frames = new EnumMap<>(Limit.class);
        judged.forEach(each -> frames.merge(each.limit(), each.second().frames(), Double::sum));
        frames.values().removeIf(count -> count == 0);
        double all = frames.values().stream().mapToDouble(count -> count).sum();
        frames.replaceAll((limit, count) -> count / all);
        return frames.isEmpty() ? Map.of(Limit.UNKNOWN, 1.0) : Rounding.largestFirst(frames);
    }

    List<LimitSpan> spans() {
        List<LimitSpan> spans = new ArrayList<>();
        for (int i = 0, from = 0; i < judged.size(); i++) {
            Judged each = judged.get(i);
            Judged next = i + 1 < judged.size() ? judged.get(i + 1) : null;
            if (next == null
                    || next.limit() != each.limit()
                    || next.certain() != each.certain()
                    || !Objects.equals(next.capFps(), each.capFps())
                    || next.second().startNanos() != each.second().endNanos()) {
                spans.add(new LimitSpan(
                        Rounding.seconds(judged.get(from).second().startNanos()),
                        Rounding.seconds(each.second().endNanos()),
                        each.limit(),
                        each.certain(),
                        each.capFps()));
                from = i + 1;
            }
        }
        return spans;
    }

    /** The limit during over half of a time, else unknown. */
    Limit during(long startNanos, long endNanos) {
        Map<Limit, Long> nanos = new EnumMap<>(Limit.class);
        for (Judged each : judged) {
            long overlap = Math.min(endNanos, each.second().endNanos())
                    - Math.max(startNanos, each.second().startNanos());
            if (overlap > 0 && nanos.merge(each.limit(), overlap, Long::sum) > (endNanos - startNanos) / 2) {
                return each.limit();
            }
        }
        return Limit.UNKNOWN;
    }
}
