package dev.frametail.gate;

import dev.frametail.analysis.Difference;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Findings;
import dev.frametail.analysis.Low;
import dev.frametail.gate.Check.Result;
import dev.frametail.report.Wording;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What a candidate must meet: figures that may not be worse than the baseline's, and budgets.
 *
 * @param isStrict whether an undecided check fails
 */
public record Gate(List<GatedFigure> figures, List<Budget> budgets, boolean isStrict) {
    public List<Check> check(Findings.Comparison comparison, Low low) {
        List<GatedRun> candidate = GatedRun.allOf(comparison.candidate());
        return Stream.concat(
                        checkVerdicts(
                                comparison.figures(),
                                comparison.stutter(),
                                GatedRun.allOf(comparison.baseline()),
                                candidate)
                                .stream(),
                        checkBudgets(candidate, low).stream())
                .toList();
    }

    /** The differences may be those of one scene, or of a whole suite. The runs are looked at only for gaps. */
    public List<Check> checkVerdicts(
            Map<Figure, Difference> differences,
            Difference stutter,
            List<GatedRun> baseline,
            List<GatedRun> candidate) {
        return figures.stream()
                .map(gated -> gated.isStutter()
                        ? withGaps(verdict(gated, stutter), baseline, candidate)
                        : verdict(gated, Objects.requireNonNull(differences.get(gated.figure()))))
                .map(this::strictly)
                .toList();
    }

    public List<Check> checkBudgets(List<GatedRun> runs, Low low) {
        return budgets.stream().map(budget -> strictly(budget.check(runs, low))).toList();
    }

    private static Check verdict(GatedFigure gated, Difference difference) {
        String name = gated.toString();
        String decided = "is " + difference.verdict() + ", " + Wording.change(difference);
        return switch (difference.verdict()) {
            case WORSE -> new Check(name, Result.FAIL, decided);
            case BETTER, EQUIVALENT -> new Check(name, Result.PASS, decided);
            case INCONCLUSIVE, TOO_FEW_RUNS -> new Check(name, Result.UNDECIDED, Wording.verdict(difference));
        };
    }

    /**
     * Gaps are the worst stutter of all, and in no figure. One in a few runs may be the machine's, so it takes most of
     * the candidate's runs to fail, and a baseline that mostly had none.
     */
    private static Check withGaps(Check verdict, List<GatedRun> baseline, List<GatedRun> candidate) {
        long before = GatedRun.withGaps(baseline);
        long after = GatedRun.withGaps(candidate);
        if (after == 0 || verdict.result() == Result.FAIL) {
            return verdict;
        }
        String gaps = GatedRun.GAPS + ", which no figure counts, in " + GatedRun.share(after, candidate)
                + " of the candidate and " + GatedRun.share(before, baseline) + " of the baseline";
        return 2 * after > candidate.size() && 2 * before <= baseline.size()
                ? new Check(verdict.name(), Result.FAIL, "is worse: there are " + gaps)
                : new Check(verdict.name(), Result.UNDECIDED, "there are " + gaps);
    }

    Check strictly(Check check) {
        return isStrict && check.result() == Result.UNDECIDED
                ? new Check(check.name(), Result.FAIL, "is undecided, and the gate is strict: " + check.reason())
                : check;
    }
}
