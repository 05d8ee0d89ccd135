package dev.frametail.analysis.gate;

import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Grid;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.Pairs;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.SuiteResult;
import dev.frametail.recording.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a candidate must meet: figures that may not be worse than the baseline's, and budgets.
 *
 * @param isStrict whether an undecided check fails
 */
public record Gate(List<Figure> figures, List<Budget> budgets, boolean isStrict) {
    static final String GAPS = "freezes or pauses of a second or more";

    /**
     * Holds each later column to the gate: in every row, since a mean over twenty scenes would hide the one that broke,
     * and overall. Budgets also hold for a baseline that is the only column.
     *
     * @throws BadInputException if nothing fails, and a gated figure could not have failed whatever its values
     */
    public List<GateCheck> check(Grid grid) {
        return requireFallible(checksOf(grid, ""));
    }

    /** The same for each of its tables. */
    public List<GateCheck> check(SuiteResult suite) {
        return requireFallible(suite.byTable().stream()
                .flatMap(table ->
                        checksOf(table.grid(), table.table().isEmpty() ? "" : " (" + table.table() + ")").stream())
                .toList());
    }

    public List<GateCheck> checkBudgets(RunGroup group, Low low) {
        return budgets.stream()
                .map(budget -> strictly(budget.check(group, low)))
                .toList();
    }

    private List<GateCheck> checksOf(Grid grid, String table) {
        List<GateCheck> checks = new ArrayList<>();
        for (String column : grid.candidates().isEmpty() ? grid.columns() : grid.candidates()) {
            List<String> shared = grid.candidates().isEmpty() ? List.of() : grid.sharedRows(column);
            for (String row : grid.rows().keySet()) {
                checkCell(grid, row, column, shared.contains(row))
                        .forEach(check ->
                                checks.add(row.equals(Grid.ONLY_ROW) ? check : check.in(row + " / " + column)));
            }
            if (!shared.isEmpty() && !shared.contains(Grid.ONLY_ROW)) {
                checkFigures(grid.pairs(column, shared))
                        .forEach(check -> checks.add(check.in(column + " overall" + table)));
            }
        }
        return checks;
    }

    private Stream<GateCheck> checkCell(Grid grid, String row, String column, boolean hasBaseline) {
        Optional<RunGroup> cell = grid.cell(row, column);
        if (cell.isEmpty()) {
            return untested(Stream.concat(figures.stream(), budgets.stream()), "there are no logs");
        }
        return Stream.concat(
                hasBaseline
                        ? checkFigures(grid.pairs(column, List.of(row)))
                        : untested(figures.stream(), "there is nothing to compare with"),
                checkBudgets(cell.get(), grid.method().low()).stream());
    }

    private Stream<GateCheck> checkFigures(Pairs pairs) {
        return figures.stream().map(figure -> strictly(FigureGate.check(figure, pairs)));
    }

    private Stream<GateCheck> untested(Stream<?> rules, String reason) {
        return rules.map(rule -> strictly(GateCheck.untested(rule.toString(), reason)));
    }

    private GateCheck strictly(GateCheck check) {
        return isStrict && check.result() == GateCheck.Result.UNDECIDED
                ? GateCheck.fail(check.name(), "is undecided, and the gate is strict: " + check.reason())
                : check;
    }

    /** A build that is always green looks tested, and is not. */
    private List<GateCheck> requireFallible(List<GateCheck> checks) {
        for (Figure figure : GateCheck.allPass(checks) ? figures : List.<Figure>of()) {
            List<GateCheck> own =
                    checks.stream().filter(check -> check.isOf(figure)).toList();
            if (own.stream().noneMatch(GateCheck::couldFail)) {
                throw BadInputException.invalid(
                        "the gate on " + figure + " cannot fail: " + own.get(0).reason());
            }
        }
        return checks;
    }

    static long withGaps(List<RunSummary> runs) {
        return runs.stream().filter(run -> run.gaps() != null).count();
    }

    static String share(long some, List<RunSummary> runs) {
        return some + " of " + runs.size() + (runs.size() == 1 ? " run" : " runs");
    }
}
