package dev.frametail.analysis;

import dev.frametail.stats.Nanos;
import dev.frametail.stats.Stats;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * One side of a comparison. The pooled figures are shown, and the single runs' figures are tested.
 *
 * @param clockStepNanos the coarsest clock among the runs
 */
public record Sample(Stats pooled, List<Stats> runs, long clockStepNanos) {
    private static final long[] CLOCK_STEPS_NANOS = {1_000_000, 100_000, 20_000, 10_000, 5_000, 1_000, 100, 1};

    /** The coarsest of the clocks in use that could have given these intervals. */
    public static long clockStepOf(long[] samplesNanos) {
        int step = 0;
        for (long nanos : samplesNanos) {
            while (nanos % CLOCK_STEPS_NANOS[step] != 0) {
                step++;
            }
        }
        return CLOCK_STEPS_NANOS[step];
    }

    /** A side for each scene; none at all if a scene has no run with this figure. */
    static List<Welch.Side> sides(List<Sample> scenes, Figure figure, Low low) {
        List<Welch.Side> sides = new ArrayList<>();
        for (Sample scene : scenes) {
            Double pooled = figure.of(scene.pooled, low);
            double[] figures = scene.figures(figure, low);
            if (pooled == null || figures.length == 0) {
                return List.of();
            }
            sides.add(Welch.Side.ofLogarithms(figures, scene.resolution(figure, pooled)));
        }
        return sides;
    }

    /** Over the scenes, of the geometric mean over each scene's runs. */
    static @Nullable Double geometricMean(List<Sample> scenes, Figure figure, Low low) {
        OptionalDouble meanLog = sides(scenes, figure, low).stream()
                .mapToDouble(Welch.Side::mean)
                .average();
        return meanLog.isPresent() ? Double.valueOf(Math.exp(meanLog.getAsDouble())) : null;
    }

    double[] figures(Figure figure, Low low) {
        return runs.stream()
                .map(run -> figure.of(run, low))
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .toArray();
    }

    /** The relative change of a figure by one clock step. For the average, that is one step over a whole run's duration. */
    double resolution(Figure figure, double value) {
        double spanMs = figure == Figure.AVERAGE_FPS
                ? pooled.durationMs() / runs.size()
                : figure.isRate() ? 1000 / value : value;
        return Nanos.toMs((double) clockStepNanos) / spanMs;
    }
}
