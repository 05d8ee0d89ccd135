package dev.frametail.analysis.change;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.frametail.analysis.Estimate;
import dev.frametail.analysis.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * How one figure of the diagnosis differs between two groups.
 *
 * @param figure for programs, such as {@code cpuSpikesPerMinute}
 * @param label for people, with the unit
 * @param baseline the mean of the single runs' figures: the geometric one if the change is in percent
 * @param inPercent whether {@code change} and {@code interval} are; if not, they are in the figure's unit
 * @param interval the change's 95% interval, low and high
 * @param runsToSettle if inconclusive: the runs a side that would decide it, were the change and spread to hold
 * @param withheld if inconclusive because the figures flatter a side: why
 */
public record FigureChange(
        String figure,
        String label,
        double baseline,
        double candidate,
        boolean inPercent,
        double change,
        double @Nullable [] interval,
        Verdict verdict,
        @Nullable Integer runsToSettle,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String withheld) {

    static FigureChange of(
            String figure, String label, double baseline, double candidate, boolean inPercent, Estimate estimate) {
        return new FigureChange(
                figure,
                label,
                baseline,
                candidate,
                inPercent,
                estimate.change(),
                estimate.interval(),
                estimate.verdict(),
                estimate.runsToSettle(),
                estimate.withheld());
    }
}
