package dev.frametail.analysis;

import java.util.List;
import java.util.Map;

/** Everything that the method finds in a study. The command line, the lab and the report all show this one thing. */
public record Findings(Study study, List<GroupResult> groups, List<Comparison> comparisons) {
    /**
     * A later group against the first, on their trimmed frames.
     *
     * @param stutter see {@link Difference#stutter}
     */
    public record Comparison(
            GroupResult baseline, GroupResult candidate, Map<Figure, Difference> figures, Difference stutter) {
        /** Judges stutter with the default tolerance. */
        public Comparison(GroupResult baseline, GroupResult candidate, Map<Figure, Difference> figures) {
            this(
                    baseline,
                    candidate,
                    figures,
                    Difference.stutter(baseline.sample(), candidate.sample(), Method.DEFAULT));
        }

        public static Comparison of(GroupResult baseline, GroupResult candidate, Method method) {
            Sample before = baseline.sample();
            Sample after = candidate.sample();
            return new Comparison(
                    baseline,
                    candidate,
                    Difference.between(before, after, method),
                    Difference.stutter(before, after, method));
        }
    }

    public static Findings of(Study study) {
        List<GroupResult> groups = SideBySide.map(study, study.groups().size(), index -> GroupResult.of(study, index));
        List<Comparison> comparisons = groups.stream()
                .skip(1)
                .map(candidate -> Comparison.of(groups.get(0), candidate, study.method()))
                .toList();
        return new Findings(study, groups, comparisons);
    }

    /** The frames of all groups together. */
    public Stages pooled() {
        return groups.size() == 1
                ? groups.get(0).pooled()
                : Stages.pooled(groups.stream()
                        .flatMap(group -> group.pooledRuns().stream())
                        .toList());
    }
}
