package dev.frametail.analysis;

import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A baseline and a candidate, each with one group for each of the same scenes.
 *
 * <p>Frames within a run depend on each other, so a test on pooled frames finds differences between identical groups
 * nearly every time. The run is therefore the unit, and the test is Welch's.
 */
public record Pairs(List<RunGroup> baseline, List<RunGroup> candidate, Method method) {
    public static Pairs of(RunGroup baseline, RunGroup candidate, Method method) {
        return new Pairs(List.of(baseline), List.of(candidate), method);
    }

    public Difference difference(Figure figure) {
        Double before = mean(baseline, figure, method.low());
        Double after = mean(candidate, figure, method.low());
        if (before == null || after == null) {
            return new Difference(before, after, null, null, Verdict.TOO_FEW_RUNS, null, null);
        }
        Welch test = test(figure, UnaryOperator.identity(), UnaryOperator.identity());
        Estimate estimate = Withholding.apply(
                Estimate.of(test, figure.isRate(), method.tolerancePercent()),
                this,
                run -> figure.of(run.trimmed(), method.low()) != null);
        return new Difference(
                before,
                after,
                estimate.change(),
                estimate.interval(),
                estimate.verdict(),
                estimate.runsToSettle(),
                estimate.withheld());
    }

    /** The geometric mean of the scenes' means; null if a scene has no run with the figure. */
    static @Nullable Double mean(List<RunGroup> scenes, Figure figure, Low low) {
        List<Double> means = scenes.stream()
                .map(scene -> scene.mean(figure, low))
                .filter(Objects::nonNull)
                .toList();
        return means.size() < scenes.size()
                ? null
                : RunGroup.geometricMean(means.stream().mapToDouble(Double::doubleValue));
    }

    /** Welch's test on what the two functions make of each group's figures. Every group must have some. */
    Welch test(Figure figure, UnaryOperator<double[]> ofBaseline, UnaryOperator<double[]> ofCandidate) {
        return Welch.inPercent(sides(baseline, figure, ofBaseline), sides(candidate, figure, ofCandidate));
    }

    private List<Welch.Side> sides(List<RunGroup> scenes, Figure figure, UnaryOperator<double[]> adjusted) {
        Low low = method.low();
        return scenes.stream()
                .map(scene -> Welch.Side.ofLogarithms(
                        adjusted.apply(scene.figures(figure, low)), scene.resolution(figure, low)))
                .toList();
    }
}
