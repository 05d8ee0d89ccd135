package dev.frametail.analysis.gate;

import static java.util.Objects.requireNonNull;

import dev.frametail.analysis.Difference;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.Pairs;
import dev.frametail.analysis.Phrases;
import dev.frametail.analysis.PlainEvidence;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides whether one figure of a candidate is worse than the baseline's. */
final class FigureGate {
    private FigureGate() {}

    static GateCheck check(Figure figure, Pairs pairs) {
        GateCheck check = byFigures(figure, pairs);
        boolean isOfFreezes = figure == Figure.STUTTER || figure == Figure.WORST_MS;
        return isOfFreezes && check.result() != GateCheck.Result.FAIL ? withGaps(check, pairs) : check;
    }

    private static GateCheck byFigures(Figure figure, Pairs pairs) {
        String name = figure.toString();
        if (figure.isRate() && pairs.method().tolerancePercent() >= 100) {
            return GateCheck.untested(name, "no rate can fall by more than the tolerance");
        }
        Difference difference = pairs.difference(figure);
        String decided = "is " + difference.verdict() + ", " + Phrases.change(difference);
        if (difference.verdict() == Verdict.WORSE) {
            return GateCheck.fail(name, decided);
        }
        Low low = pairs.method().low();
        List<RunSummary> runs = runsOf(Stream.concat(pairs.baseline().stream(), pairs.candidate().stream())
                .toList());
        long lacking = runs.stream()
                .filter(run -> figure.of(run.trimmed(), low) == null)
                .count();
        String tooShort = "there are too few frames for it in " + Gate.share(lacking, runs);
        // The runs that lack a figure are often the slowest. Stutter stands in, since every run with a frame has it.
        if (lacking > 0 && lacking < runs.size() && figure != Figure.STUTTER) {
            GateCheck stutter = byFigures(Figure.STUTTER, pairs);
            if (stutter.result() == GateCheck.Result.FAIL) {
                return GateCheck.fail(name, "is judged by stutter, as " + tooShort + ". Stutter " + stutter.reason());
            }
            if (stutter.couldFail()) {
                return GateCheck.undecided(name, tooShort);
            }
        }
        if (difference.verdict() == Verdict.TOO_FEW_RUNS) {
            return GateCheck.untested(name, lacking > 0 ? tooShort : Phrases.verdict(difference));
        }
        Optional<String> evidence = PlainEvidence.ofWorse(pairs, figure);
        if (evidence.isPresent()) {
            return GateCheck.fail(
                    name,
                    "is worse, " + Phrases.percent(requireNonNull(difference.changePercent())) + ": " + evidence.get());
        }
        if (lacking > 0 || difference.verdict() == Verdict.INCONCLUSIVE) {
            return GateCheck.undecided(name, lacking > 0 ? tooShort : Phrases.verdict(difference));
        }
        return GateCheck.pass(name, decided);
    }

    /**
     * Gaps are the worst stutter of all, and in no figure. One in a few runs may be the machine's, so it takes most of
     * the candidate's runs to fail, and a baseline that mostly had none.
     */
    private static GateCheck withGaps(GateCheck check, Pairs pairs) {
        List<RunSummary> baseline = runsOf(pairs.baseline());
        List<RunSummary> candidate = runsOf(pairs.candidate());
        long before = Gate.withGaps(baseline);
        long after = Gate.withGaps(candidate);
        String gaps = "there are " + Gate.GAPS + ", which no figure counts, in " + Gate.share(after, candidate)
                + " of the candidate and " + Gate.share(before, baseline) + " of the baseline";
        if (2 * after > candidate.size() && 2 * before <= baseline.size()) {
            return GateCheck.fail(check.name(), "is worse: " + gaps);
        }
        return after == 0 || !check.couldFail() ? check : GateCheck.undecided(check.name(), gaps);
    }

    private static List<RunSummary> runsOf(List<RunGroup> groups) {
        return groups.stream().flatMap(group -> group.pooledRuns().stream()).toList();
    }
}
