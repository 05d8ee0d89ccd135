package dev.frametail.analysis;

import dev.frametail.recording.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One row of a grid, compared: the JSON of the command line, the API and the report's zip alike. */
public record StudyResult(String title, Method method, List<RunGroup> groups, List<Comparison> comparisons) {
    /** Each later group against the baseline. A row that lacks the baseline has no comparisons. */
    static StudyResult of(String title, Grid grid, String row) {
        RunGroup baseline = grid.baseline(row).orElse(null);
        List<RunGroup> groups = new ArrayList<>();
        List<Comparison> comparisons = new ArrayList<>();
        for (RunGroup group : grid.row(row)) {
            if (baseline == null || groups.isEmpty()) {
                groups.add(group.with(MixedConditions.among(List.of(group), Set.of())));
            } else {
                Comparison comparison = Comparison.of(baseline, group, grid.method(), grid.asked());
                comparisons.add(comparison);
                groups.add(group.with(comparison.warnings()));
            }
        }
        return new StudyResult(title, grid.method(), groups, comparisons);
    }

    public List<RunSummary> runs() {
        return groups.stream().flatMap(group -> group.runs().stream()).toList();
    }

    /** A candidate's warnings include those of its comparison. These are the others. */
    public List<Warning> ownWarnings(RunGroup group) {
        return group.warnings().stream()
                .filter(warning ->
                        comparisons.stream().noneMatch(one -> one.warnings().contains(warning)))
                .toList();
    }
}
