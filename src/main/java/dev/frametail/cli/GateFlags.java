package dev.frametail.cli;

import dev.frametail.analysis.Figure;
import dev.frametail.analysis.gate.Gate;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that make a comparison fail. */
final class GateFlags {
    @Option(
            names = "--gate",
            split = ",",
            paramLabel = "FIGURE",
            description =
                    "Exit with status 1 if this is worse: stutter (recommended), or a figure such as averageFps. May be repeated.")
    private List<String> figures = new ArrayList<>();

    @Mixin
    private BudgetFlags budgets;

    /** Refuses a malformed flag, so call it before any log is read. */
    Gate gate() {
        return budgets.gate(figures.stream().map(Figure::named).distinct().toList());
    }
}
