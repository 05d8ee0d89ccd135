package dev.frametail.library;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.frametail.analysis.Baselines;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Grid;
import dev.frametail.analysis.History;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.analysis.SuiteResult;
import dev.frametail.logs.NaturalOrder;
import dev.frametail.report.document.Document;
import dev.frametail.report.document.Documented;
import dev.frametail.report.sections.HistorySection;
import dev.frametail.run.Refusal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One tab of a view, worked out.
 *
 * @param findings as {@code suite --json} gives them, but without pooled figures, which take frames
 * @param cells what else is known of each row and column that has runs
 * @param history only for a view without rows
 */
public record Tab(
        String name,
        SuiteResult findings,
        List<Entry> cells,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Documented<History> history) {
    private static final String ONLY_ROW = "All runs";
    private static final int MOST_TABS = 20;
    private static final int MOST_ROWS = 100;
    private static final int MOST_COLUMNS = 40;
    private static final int MOST_POINTS = 2000;

    /**
     * One cell. Its figures are geometric means over its runs.
     *
     * @param testedOn the day of its newest run
     * @param runs in the order that they have in the findings
     * @param powerW the graphics card's; null unless every run has it
     * @param powerSensors the logs' names for what measured that
     * @param costPerFrame the column's price over the average FPS
     */
    public record Entry(
            String row,
            String column,
            String testedOn,
            List<UUID> runs,
            @Nullable Double powerW,
            @Nullable Double framesPerJoule,
            List<String> powerSensors,
            @Nullable Double costPerFrame) {}

    /** In natural order. */
    static List<Tab> allOf(View view, ViewRuns used) {
        Map<String, List<ViewRuns.Run>> byTab = grouped(used.runs(), ViewRuns.Place::tab);
        requireAtMost(MOST_TABS, byTab.size(), "tabs", view.tabs());
        return byTab.entrySet().stream()
                .map(tab -> of(tab.getKey(), view, tab.getValue(), used.columns()))
                .toList();
    }

    Optional<Entry> cell(String row, String column) {
        return cells.stream()
                .filter(cell -> cell.row().equals(row) && cell.column().equals(column))
                .findFirst();
    }

    private static Tab of(String name, View view, List<ViewRuns.Run> runs, List<String> byArrival) {
        boolean isOneRow = view.rows().isEmpty();
        Map<String, List<ViewRuns.Run>> byColumn = grouped(runs, ViewRuns.Place::column);
        History.Order order = History.Order.named(view.order());
        List<String> all = isOneRow && order == History.Order.ARRIVAL
                ? byArrival.stream().filter(byColumn::containsKey).toList()
                : List.copyOf(byColumn.keySet());
        requireAtMost(isOneRow ? MOST_POINTS : MOST_COLUMNS, all.size(), "columns", view.columns());
        // A long history has too many columns for a table, which then shows the latest.
        List<String> columns =
                new ArrayList<>(Baselines.first(all.subList(Math.max(0, all.size() - MOST_COLUMNS), all.size())));
        if (all.contains(view.baseline())) {
            columns.remove(view.baseline());
            columns.add(0, view.baseline());
        }
        Map<String, List<ViewRuns.Run>> byRow = grouped(runs, place -> isOneRow ? ONLY_ROW : place.row());
        requireAtMost(MOST_ROWS, byRow.size(), "rows", view.rows());
        Map<String, List<RunGroup>> rows = new LinkedHashMap<>();
        List<Entry> cells = new ArrayList<>();
        byRow.forEach((row, ofRow) -> {
            Map<String, List<ViewRuns.Run>> present = grouped(ofRow, ViewRuns.Place::column);
            List<RunGroup> groups = new ArrayList<>();
            for (String column : columns) {
                List<ViewRuns.Run> ofCell = present.get(column);
                if (ofCell != null) {
                    groups.add(groupOf(column, ofCell));
                    cells.add(entryOf(row, column, ofCell, view));
                }
            }
            rows.put(row, groups);
        });
        Set<String> asked = Set.of(view.columns());
        Documented<History> history = null;
        if (isOneRow) {
            List<RunGroup> points = all.stream()
                    .map(column -> groupOf(column, byColumn.getOrDefault(column, List.of())))
                    .toList();
            History found = History.of(Grid.ofOneRow(view.method(), points, asked), order);
            history = new Documented<>(found, Document.of(HistorySection.trends(found)));
        }
        return new Tab(
                name,
                SuiteResult.of(view.title(), name, new Grid(view.method(), columns, rows, asked)),
                cells,
                history);
    }

    private static RunGroup groupOf(String column, List<ViewRuns.Run> runs) {
        return RunGroup.unpooled(
                column,
                runs.stream()
                        .map(run -> run.summary().run().labelled(run.name(), run.labels()))
                        .toList());
    }

    private static Entry entryOf(String row, String column, List<ViewRuns.Run> runs, View view) {
        Double price = view.prices().get(column);
        Double fps = groupOf(column, runs).mean(Figure.AVERAGE_FPS, Method.DEFAULT.low());
        return new Entry(
                row,
                column,
                runs.get(runs.size() - 1).day(ZoneId.of(view.timeZone())).toString(),
                runs.stream().map(ViewRuns.Run::id).toList(),
                meanOf(runs, run -> run.summary().watts()),
                meanOf(runs, run -> run.summary().framesPerJoule()),
                runs.stream()
                        .flatMap(run -> Stream.ofNullable(run.summary().powerSensor()))
                        .distinct()
                        .toList(),
                price == null || fps == null ? null : price / fps);
    }

    /** The geometric mean; null if one of them lacks the figure. */
    static <T> @Nullable Double meanOf(List<T> all, Function<T, @Nullable Double> figure) {
        double[] values = all.stream()
                .flatMap(one -> Stream.ofNullable(figure.apply(one)))
                .mapToDouble(value -> value)
                .toArray();
        return values.length < all.size() ? null : RunGroup.geometricMean(Arrays.stream(values));
    }

    private static Map<String, List<ViewRuns.Run>> grouped(
            List<ViewRuns.Run> runs, Function<ViewRuns.Place, String> name) {
        Map<String, List<ViewRuns.Run>> groups =
                runs.stream().collect(Collectors.groupingBy(run -> name.apply(run.place())));
        Map<String, List<ViewRuns.Run>> sorted = new LinkedHashMap<>();
        groups.entrySet().stream()
                .sorted(NaturalOrder.<Map.Entry<String, List<ViewRuns.Run>>>by(
                                group -> StudyPlan.inLines(group.getKey()))
                        .thenComparing(Map.Entry::getKey))
                .forEach(group -> sorted.put(group.getKey(), group.getValue()));
        return sorted;
    }

    private static void requireAtMost(int most, int count, String what, String label) {
        if (count > most) {
            throw new Refusal(
                    Refusal.Code.TOO_LARGE,
                    "A view has at most " + most + " " + what + ", and '" + label + "' has " + count
                            + " values. Choose another label, or narrow the filter.");
        }
    }
}
