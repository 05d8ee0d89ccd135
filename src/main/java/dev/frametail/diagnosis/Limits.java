package dev.frametail.diagnosis;

import dev.frametail.diagnosis.MeasuredSecond.GpuSource;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What limits a run, second by second. */
public final class Limits {
    /** A shorter run cannot show a cap, so neither can it rule one out. */
    public static final int FEWEST_SECONDS = 5;

    private static final double GPU_BOUND_SHARE = 0.9;
    private static final double MOSTLY_BUSY_SHARE = 0.8;
    private static final double WAITING_SHARE = 0.25;
    private static final double CAPPED_WITHIN = 0.03;

    private final double plateauMs;
    private final boolean isShort;
    private final List<Judged> judged;

    public record Judged(MeasuredSecond second, Limit limit, boolean certain) {}

    Limits(List<MeasuredSecond> seconds) {
        plateauMs = Plateau.frameMs(seconds);
        isShort = seconds.size() < FEWEST_SECONDS;
        judged = seconds.stream().map(this::judge).toList();
    }

    private Judged judge(MeasuredSecond second) {
        double gpuShare = second.gpuShare();
        boolean isEngine = second.gpuSource() == GpuSource.ENGINE_TIMER;
        if (gpuShare >= GPU_BOUND_SHARE) {
            return new Judged(second, Limit.GPU, !isEngine);
        }
        // A frame also stays unfinished while it waits for the display: with VSync, or when a compositor holds the game
        // inside Present nearly all the time.
        boolean mayWaitForDisplay = second.hasVsync() || second.waitShare() >= GPU_BOUND_SHARE;
        if (Double.isNaN(gpuShare) && second.backlogShare() >= GPU_BOUND_SHARE && !mayWaitForDisplay) {
            return new Judged(second, Limit.GPU, false);
        }
        if (Math.abs(second.meanMs() / plateauMs - 1) <= CAPPED_WITHIN) {
            return new Judged(second, Limit.CAPPED, second.hasVsync());
        }
        if (gpuShare >= MOSTLY_BUSY_SHARE) {
            return new Judged(second, Limit.MIXED, !isEngine);
        }
        if (second.waitShare() >= WAITING_SHARE) {
            return new Judged(second, Limit.WAITING, true);
        }
        if (Double.isNaN(gpuShare) || isShort || second.threadShare() < MOSTLY_BUSY_SHARE) {
            return new Judged(second, Limit.UNKNOWN, false);
        }
        // The processor is what remains, which is sure only if the time inside Present was measured too.
        return new Judged(second, Limit.CPU, !Double.isNaN(second.waitShare()));
    }

    public List<Judged> judged() {
        return judged;
    }

    @Nullable
    public Double capFps() {
        return judged.stream().anyMatch(each -> each.limit() == Limit.CAPPED)
                ? Rounding.rounded(1000 / plateauMs)
                : null;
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
            if (next == null || next.limit() != each.limit() || next.certain() != each.certain()) {
                spans.add(new LimitSpan(
                        Rounding.seconds(judged.get(from).second().startNanos()),
                        Rounding.seconds(each.second().endNanos()),
                        each.limit(),
                        each.certain()));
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
