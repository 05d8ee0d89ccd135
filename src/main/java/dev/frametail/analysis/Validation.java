package dev.frametail.analysis;

import dev.frametail.stats.Stats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whether a run that was kept out of the pool agrees with it. */
public record Validation(boolean agrees, List<Agreement> checks) {
    /** A figure agrees if it is within the tolerance of the pool's, or within the range of the pool's own runs. */
    public record Agreement(Figure figure, double pooled, double run, double changePercent, boolean agrees) {}

    static @Nullable Validation of(RunSummary run, RunGroup group, Stats pool, Method method) {
        List<Agreement> checks = new ArrayList<>();
        for (Figure figure : List.of(Figure.AVERAGE_FPS, Figure.LOW_1_FPS)) {
            Double pooled = figure.of(pool, method.low());
            Double own = figure.of(run.trimmed(), method.low());
            if (pooled != null && own != null) {
                DoubleSummaryStatistics range =
                        Arrays.stream(group.figures(figure, method.low())).summaryStatistics();
                double percent = 100 * (own / pooled - 1);
                boolean agrees = Math.abs(percent) <= method.tolerancePercent()
                        || (own >= range.getMin() && own <= range.getMax());
                checks.add(new Agreement(figure, pooled, own, percent, agrees));
            }
        }
        return checks.isEmpty() ? null : new Validation(checks.stream().allMatch(Agreement::agrees), checks);
    }
}
