package dev.frametail.analysis;

import dev.frametail.stats.Distribution;
import dev.frametail.stats.Lows;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Stats;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** What other tools would print as the "1% low" and "0.1% low" of the same frames, each by its own rule. */
public final class OtherTools {
    private final Distribution frames;
    private final Stats ours;

    public record Row(
            String tool,
            String rule,
            @Nullable Double low1Fps,
            @Nullable Double low01Fps) {}

    private OtherTools(Distribution frames) {
        this.frames = frames;
        this.ours = Stats.of(frames, 0);
    }

    static List<Row> of(Distribution frames) {
        return new OtherTools(frames).rows();
    }

    private List<Row> rows() {
        long n = frames.count();
        return List.of(
                row(
                        "PresentMon, FlightlessSomething",
                        "the 99th percentile of frame times (our percentile)",
                        Low.PERCENTILE),
                row(
                        "CapFrameX P1",
                        "the 1st percentile of per-frame FPS, type R-8",
                        oneIn -> quantileR8(1.0 / oneIn, this::fpsOfSlowest)),
                row(
                        "CapFrameX low average",
                        "the mean of frame times from their R-8 99th percentile up",
                        this::lowAverage),
                row(
                        "CapFrameX low integral, Afterburner",
                        "the slowest frames that fill 1% of the time (our timeWeighted)",
                        Low.TIME_WEIGHTED),
                row(
                        "FrameView",
                        "the mean of the slowest floor(n/100) + 1 frame times",
                        oneIn -> Nanos.toFps(frames.largest(n / oneIn + 1).mean())),
                row(
                        "MangoHud 0.6",
                        "the mean of the lowest ceil(n/100) FPS values",
                        oneIn -> meanFpsOfSlowest((n - 1) / oneIn + 1)),
                row(
                        "MangoHud 0.7",
                        "the mean of the slowest ceil(n/100) frame times (our meanOfSlowest)",
                        Low.MEAN_OF_SLOWEST),
                row(
                        "MangoHud 0.8",
                        "the frame time in place floor(n/100), counted from the slowest",
                        oneIn -> fpsOfSlowest(n / oneIn - 1)));
    }

    private Row row(String tool, String rule, Low low) {
        return new Row(tool, rule, Figure.LOW_1_FPS.of(ours, low), Figure.LOW_01_FPS.of(ours, low));
    }

    private Row row(String tool, String rule, LongToDoubleFunction forOneIn) {
        return new Row(tool, rule, ifWeHave(ours.low1Fps(), 100, forOneIn), ifWeHave(ours.low01Fps(), 1000, forOneIn));
    }

    private static @Nullable Double ifWeHave(@Nullable Lows ours, int oneIn, LongToDoubleFunction forOneIn) {
        return ours == null ? null : forOneIn.applyAsDouble(oneIn);
    }

    private double fpsOfSlowest(long index) {
        return Nanos.toFps((double) frames.largest(index + 1).smallest());
    }

    private double meanFpsOfSlowest(long count) {
        double sum = 0;
        for (long index = 0; index < count; index++) {
            sum += fpsOfSlowest(index);
        }
        return sum / count;
    }

    private double lowAverage(long oneIn) {
        double edgeNanos = quantileR8(1 - 1.0 / oneIn, rank -> (double) frames.valueAt(rank));
        return Nanos.toFps(frames.largest(frames.countAbove((long) Math.ceil(edgeNanos) - 1))
                .mean());
    }

    /** Hyndman and Fan's eighth definition, over values in ascending order. */
    private double quantileR8(double share, LongToDoubleFunction valueAt) {
        long last = frames.count() - 1;
        double position = Math.max(0, Math.min((double) last, (frames.count() + 1.0 / 3) * share - 2.0 / 3));
        long below = (long) position;
        double low = valueAt.applyAsDouble(below);
        return low + (position - below) * (valueAt.applyAsDouble(Math.min(last, below + 1)) - low);
    }
}
