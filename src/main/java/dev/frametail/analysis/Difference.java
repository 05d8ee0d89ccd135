package dev.frametail.analysis;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * How one figure differs between two sides.
 *
 * @param baseline the geometric mean of the single runs' figures; over several scenes, the geometric mean of those
 * @param changePercent from {@code baseline} to {@code candidate}
 * @param interval the change's 95% interval, low and high
 * @param runsToSettle if inconclusive: the runs a side that would decide it, were the change and spread to hold
 * @param withheld if inconclusive because the figures flatter a side: why
 */
public record Difference(
        @Nullable Double baseline,
        @Nullable Double candidate,
        @Nullable Double changePercent,
        double @Nullable [] interval,
        Verdict verdict,
        @Nullable Integer runsToSettle,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String withheld) {

    /** Beyond this many runs nobody would try, so there is no hint. */
    public static final int MOST_RUNS_HINTED = 100;
}
