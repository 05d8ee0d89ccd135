package dev.frametail.capture.study;

import java.util.EnumMap;
import java.util.Map;
import java.util.stream.IntStream;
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

    static Difference of(Figure figure, Sample baseline, Sample candidate, Method method) {
        Double before = figure.of(baseline.pooled(), method.low());
        Double after = figure.of(candidate.pooled(), method.low());
        double[] runsBefore = baseline.figures(figure, method.low());
        double[] runsAfter = candidate.figures(figure, method.low());
        int fewestRuns = Math.min(runsBefore.length, runsAfter.length);
        if (before == null || after == null || fewestRuns == 0) {
            return new Difference(before, after, null, null, Verdict.TOO_FEW_RUNS, null);
        }
        Welch test = new Welch(
                Welch.Side.of(runsBefore, baseline.resolution(figure, before)),
                Welch.Side.of(runsAfter, candidate.resolution(figure, after)));
        if (fewestRuns == 1) {
            return new Difference(before, after, test.changePercent(), null, Verdict.TOO_FEW_RUNS, null);
        }
        Verdict verdict = verdict(test, figure, method);
        Integer runsToSettle = verdict != Verdict.INCONCLUSIVE
                ? null
                : IntStream.rangeClosed(fewestRuns + 1, MOST_RUNS_HINTED)
                        .boxed()
                        .filter(runs -> verdict(test.withRuns(runs), figure, method) != Verdict.INCONCLUSIVE)
                        .findFirst()
                        .orElse(null);
        return new Difference(before, after, test.changePercent(), test.intervalPercent(), verdict, runsToSettle);
    }

    private static Verdict verdict(Welch test, Figure figure, Method method) {
        double[] interval = test.intervalPercent();
        double tolerance = method.tolerancePercent();
        if ((interval[0] > 0 || interval[1] < 0) && Math.abs(test.changePercent()) > tolerance) {
            return (test.changePercent() > 0) == figure.isRate() ? Verdict.BETTER : Verdict.WORSE;
        }
        return interval[0] >= -tolerance && interval[1] <= tolerance ? Verdict.EQUIVALENT : Verdict.INCONCLUSIVE;
    }
}
