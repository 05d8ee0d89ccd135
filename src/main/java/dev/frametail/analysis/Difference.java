package dev.frametail.analysis;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How one figure differs between two groups.
 *
 * <p>Frames within a run depend on each other, so a test on pooled frames finds differences between identical groups
 * nearly every time. The run is therefore the unit, and the test is Welch's.
 *
 * @param baseline the figure of the pooled frames
 * @param changePercent between the geometric means of the single runs' figures
 * @param interval the change's 95% interval, low and high
 * @param runsToSettle if inconclusive: the runs a side that would decide it, were the change and spread to hold
 */
public record Difference(
        @Nullable Double baseline,
        @Nullable Double candidate,
        @Nullable Double changePercent,
        double @Nullable [] interval,
        Verdict verdict,
        @Nullable Integer runsToSettle) {

    /** Beyond this many runs nobody would try, so there is no hint. */
    public static final int MOST_RUNS_HINTED = 100;

    public static Map<Figure, Difference> between(Sample baseline, Sample candidate, Method method) {
        Map<Figure, Difference> figures = new EnumMap<>(Figure.class);
        for (Figure figure : Figure.values()) {
            figures.put(figure, of(figure, baseline, candidate, method));
        }
        return figures;
    }

    /**
     * The 1% low as the mean of the slowest frames, whichever low the method shows. Freezes that are under 1% of the
     * frames move this one, and leave the percentile as it was.
     */
    public static Difference stutter(Sample baseline, Sample candidate, Method method) {
        return of(Figure.LOW_1_FPS, baseline, candidate, method.withLow(Low.MEAN_OF_SLOWEST));
    }

    static Difference of(Figure figure, Sample baseline, Sample candidate, Method method) {
        Double before = figure.of(baseline.pooled(), method.low());
        Double after = figure.of(candidate.pooled(), method.low());
        return tested(figure, before, after, List.of(baseline), List.of(candidate), method);
    }

    /** Each list has a sample for each of the same scenes. The figures on show are the geometric means. */
    static Difference overScenes(Figure figure, List<Sample> baseline, List<Sample> candidate, Method method) {
        Double before = Sample.geometricMean(baseline, figure, method.low());
        Double after = Sample.geometricMean(candidate, figure, method.low());
        return tested(figure, before, after, baseline, candidate, method);
    }

    private static Difference tested(
            Figure figure,
            @Nullable Double before,
            @Nullable Double after,
            List<Sample> baseline,
            List<Sample> candidate,
            Method method) {
        List<Welch.Side> sidesBefore = Sample.sides(baseline, figure, method.low());
        List<Welch.Side> sidesAfter = Sample.sides(candidate, figure, method.low());
        if (sidesBefore.isEmpty() || sidesAfter.isEmpty()) {
            return new Difference(before, after, null, null, Verdict.TOO_FEW_RUNS, null);
        }
        Estimate estimate =
                Estimate.of(Welch.inPercent(sidesBefore, sidesAfter), figure.isRate(), method.tolerancePercent());
        return new Difference(
                before, after, estimate.change(), estimate.interval(), estimate.verdict(), estimate.runsToSettle());
    }
}
