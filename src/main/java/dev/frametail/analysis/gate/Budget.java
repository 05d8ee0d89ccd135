package dev.frametail.analysis.gate;

import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.Phrases;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.RunSummary;
import dev.frametail.recording.BadInputException;
import dev.frametail.stats.Gaps;
import dev.frametail.stats.Medians;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A fixed limit on the median of the runs' figure, such as {@code averageFps>=55}. */
public record Budget(Figure figure, boolean isMinimum, double limit) {
    /** The spelling with :min and :max is for Windows, whose batch files take < and > for redirections. */
    private static final Pattern FORM =
            Pattern.compile("\\s*(\\w+)\\s*(>|<|:min|:max)=\\s*(\\d{1,9}(\\.\\d{1,9})?)\\s*");

    public static Budget parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw BadInputException.invalid("the budget '" + text + "' is not a figure, a bound and a number;"
                    + " write averageFps:min=55 or worstMs:max=100, or in quotes 'averageFps>=55' or 'worstMs<=100'");
        }
        boolean isMinimum = List.of(">", ":min").contains(parts.group(2));
        return new Budget(Figure.named(parts.group(1)), isMinimum, Double.parseDouble(parts.group(3)));
    }

    /** A run without the figure fails it: the slowest runs have the fewest frames, so the rest would flatter. */
    GateCheck check(RunGroup group, Low low) {
        List<RunSummary> runs = group.pooledRuns();
        double[] values = runs.stream()
                .map(run -> valueOf(run, low))
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .toArray();
        if (runs.isEmpty() || values.length < runs.size()) {
            return GateCheck.fail(
                    toString(),
                    "cannot be checked, with too few frames in " + Gate.share(runs.size() - values.length, runs));
        }
        double median = Medians.of(values);
        String found = (runs.size() == 1 ? "the run has " : "the median of " + runs.size() + " runs is ")
                + Phrases.number(median);
        if (isMinimum ? median < limit : median > limit) {
            return GateCheck.fail(toString(), "is broken: " + found);
        }
        long withGaps = Gate.withGaps(runs);
        return withGaps == 0 || figure == Figure.WORST_MS
                ? GateCheck.pass(toString(), "holds: " + found)
                : GateCheck.undecided(
                        toString(), found + ", without the " + Gate.GAPS + " in " + Gate.share(withGaps, runs));
    }

    private @Nullable Double valueOf(RunSummary run, Low low) {
        Double value = figure.of(run.trimmed(), low);
        Gaps gaps = run.gaps();
        return value != null && gaps != null && figure == Figure.WORST_MS
                ? Double.valueOf(Math.max(value, gaps.longestMs()))
                : value;
    }

    @Override
    public String toString() {
        return figure + (isMinimum ? ">=" : "<=") + Phrases.plain(limit);
    }
}
