package dev.frametail.analysis;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Runs in rows and columns. Columns are compared with each other, and rows never are. A study is one row of sides, a
 * history one row of commits, and a suite has a row for each scene.
 *
 * @param columns the baseline or the oldest commit first
 * @param rows each with its groups in the order of the columns; a row may lack some
 * @param asked the labels in which the user means the columns to differ
 */
public record Grid(Method method, List<String> columns, Map<String, List<RunGroup>> rows, Set<String> asked) {
    /** The name of the row where there is only one. */
    public static final String ONLY_ROW = "";

    public static Grid ofOneRow(Method method, List<RunGroup> groups, Set<String> asked) {
        return new Grid(method, groups.stream().map(RunGroup::name).toList(), Map.of(ONLY_ROW, groups), asked);
    }

    /** One row, with a column for each of these values of a label. */
    public static Grid byLabel(Method method, List<RunSummary> runs, String label, List<String> values) {
        Map<String, List<RunSummary>> byValue = runs.stream()
                .collect(Collectors.groupingBy(run -> run.conditions().getOrDefault(label, "")));
        List<RunGroup> groups = values.stream()
                .map(value -> RunGroup.unpooled(value, byValue.getOrDefault(value, List.of())))
                .toList();
        return ofOneRow(method, groups, Set.of(label));
    }

    public List<RunGroup> row(String name) {
        return requireNonNull(rows.get(name), name);
    }

    public Optional<RunGroup> baseline(String row) {
        return row(row).stream()
                .limit(1)
                .filter(group -> group.name().equals(columns.get(0)))
                .findFirst();
    }

    /** Of two sides with one name, this is the candidate. */
    public Optional<RunGroup> cell(String row, String column) {
        return row(row).stream().filter(group -> group.name().equals(column)).reduce((first, later) -> later);
    }

    /** The columns after the baseline. */
    public List<String> candidates() {
        return columns.stream().skip(1).toList();
    }

    /** The rows that have both this column and the baseline. */
    public List<String> sharedRows(String column) {
        return rows.keySet().stream()
                .filter(row -> baseline(row).isPresent() && cell(row, column).isPresent())
                .toList();
    }

    /** A column against the baseline, in rows that have both. */
    public Pairs pairs(String column, List<String> inRows) {
        return new Pairs(
                inRows.stream().map(row -> baseline(row).orElseThrow()).toList(),
                inRows.stream().map(row -> cell(row, column).orElseThrow()).toList(),
                method);
    }
}
