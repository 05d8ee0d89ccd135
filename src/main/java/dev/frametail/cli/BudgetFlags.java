package dev.frametail.cli;

import dev.frametail.analysis.Figure;
import dev.frametail.analysis.gate.Budget;
import dev.frametail.analysis.gate.Gate;
import dev.frametail.recording.BadInputException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The flags of a gate that needs no baseline. */
final class BudgetFlags {
    @Option(
            names = "--budget",
            paramLabel = "LIMIT",
            description =
                    "Exit with status 1 if the median run breaks this limit, such as averageFps:min=55 or worstMs:max=100, also written 'worstMs<=100'. May be repeated.")
    private List<String> budgets = new ArrayList<>();

    @Option(names = "--strict", description = "Fail the gate also where the runs leave it undecided.")
    private boolean isStrict;

    Gate gate(List<Figure> figures) {
        if (isStrict && figures.isEmpty() && budgets.isEmpty()) {
            throw BadInputException.invalid("--strict has no gate or budget to apply to");
        }
        return new Gate(figures, budgets.stream().map(Budget::parse).distinct().toList(), isStrict);
    }
}
