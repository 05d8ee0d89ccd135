package dev.frametail.gate;

import dev.frametail.analysis.Findings;
import dev.frametail.analysis.GroupResult;
import dev.frametail.analysis.Low;
import dev.frametail.report.SuiteFindings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Holds each later configuration of a suite to a gate, overall and in every scene, since a mean over twenty scenes would
 * hide the one that broke. It is shown each scene while that scene's frames are in memory.
 */
public final class SuiteGate {
    private final Gate gate;
    private final Map<Cell, List<GatedRun>> runs = new LinkedHashMap<>();
    private final Map<Cell, List<Check>> verdicts = new LinkedHashMap<>();

    private record Cell(String scene, String configuration) {}

    public SuiteGate(Gate gate) {
        this.gate = gate;
    }

    public void add(String scene, Findings findings) {
        for (GroupResult group : findings.groups()) {
            runs.put(new Cell(scene, group.name()), GatedRun.allOf(group));
        }
        for (Findings.Comparison comparison : findings.comparisons()) {
            verdicts.put(
                    new Cell(scene, comparison.candidate().name()),
                    gate.checkVerdicts(
                            comparison.figures(),
                            comparison.stutter(),
                            GatedRun.allOf(comparison.baseline()),
                            GatedRun.allOf(comparison.candidate())));
        }
    }

    /** Budgets also hold for a baseline that is the only configuration. */
    public List<Check> check(SuiteFindings suite) {
        List<String> all = suite.configurations();
        List<Check> checks = new ArrayList<>();
        for (String configuration : all.size() == 1 ? all : all.subList(1, all.size())) {
            for (String scene : suite.scenes()) {
                checkCell(
                                new Cell(scene, configuration),
                                suite.baseline(),
                                suite.method().low())
                        .forEach(check -> checks.add(check.in(scene + " / " + configuration)));
            }
            if (suite.overall().containsKey(configuration)) {
                gate.checkVerdicts(
                                suite.overall().get(configuration),
                                Objects.requireNonNull(suite.overallStutter().get(configuration)),
                                List.of(),
                                List.of())
                        .forEach(check -> checks.add(check.in(configuration + " overall")));
            }
        }
        return checks;
    }

    private List<Check> checkCell(Cell cell, String baseline, Low low) {
        List<GatedRun> own = runs.get(cell);
        if (own == null) {
            return undecided(List.of(gate.figures(), gate.budgets()), "there are no logs");
        }
        List<Check> compared = runs.containsKey(new Cell(cell.scene(), baseline)) ? verdicts.get(cell) : null;
        List<Check> checks = new ArrayList<>(
                compared != null ? compared : undecided(List.of(gate.figures()), "there is nothing to compare with"));
        checks.addAll(gate.checkBudgets(own, low));
        return checks;
    }

    private List<Check> undecided(List<List<?>> rules, String reason) {
        return rules.stream()
                .flatMap(List::stream)
                .map(rule -> gate.strictly(new Check(rule.toString(), Check.Result.UNDECIDED, reason)))
                .toList();
    }
}
