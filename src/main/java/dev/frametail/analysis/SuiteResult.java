package dev.frametail.analysis;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.frametail.recording.BadInputException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * A suite's results, without frames: the JSON of the command line, the API and the report's zip alike.
 *
 * @param configurations the baseline first
 * @param overall empty if there are {@code tables}, which each have their own
 * @param notes what a reader must know before quoting the overall figures
 * @param results each scene as a study of the configurations that it has. Without the baseline it has no comparisons.
 * @param tables one for each value of a third label, such as the resolution. A scene is then "Doom (1080p)".
 * @param table which of those this is, in {@link #byTable}; otherwise empty
 */
@JsonPropertyOrder({"title", "method", "scenes", "configurations", "overall", "notes", "results"})
public record SuiteResult(
        String title,
        Method method,
        List<String> scenes,
        List<String> configurations,
        @JsonUnwrapped Overall overall,
        List<String> notes,
        Map<String, StudyResult> results,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Table> tables,
        @JsonIgnore String table) {

    /** Its {@code configurations} are the baseline, and those that it has. */
    public record Table(
            String name,
            List<String> scenes,
            List<String> configurations,
            @JsonUnwrapped Overall overall,
            List<String> notes) {}

    /**
     * Works through the scenes one at a time, and keeps no frames of those before.
     *
     * @param analyse is given a scene's name and its study. It may leave out a group that turns out to have no frames.
     */
    public static SuiteResult of(StudyPlan plan, BiFunction<String, StudyPlan, Analysis> analyse) {
        plan.requireSuite();
        List<String> planned = plan.configurations();
        Map<String, StudyResult> results = new LinkedHashMap<>();
        List<Table> tables = new ArrayList<>();
        plan.tables().forEach((name, ofTable) -> {
            Map<String, StudyResult> own = new LinkedHashMap<>();
            for (String scene : ofTable.scenes()) {
                String row = name.isEmpty() ? scene : scene + " (" + name + ")";
                Grid alone = analyse.apply(row, ofTable.ofScene(scene)).grid();
                if (!alone.columns().isEmpty()) {
                    own.put(
                            row,
                            StudyResult.of(
                                    plan.title(),
                                    new Grid(plan.method(), planned, alone.rows(), alone.asked()),
                                    Grid.ONLY_ROW));
                }
            }
            if (!own.isEmpty()) {
                Grid grid = gridOf(plan.method(), present(planned, own), own);
                Overall overall = Overall.of(grid);
                tables.add(new Table(
                        name, List.copyOf(own.keySet()), grid.columns(), overall, SuiteNotes.of(grid, own, overall)));
                results.putAll(own);
            }
        });
        if (results.values().stream()
                .noneMatch(scene -> scene.groups().get(0).name().equals(planned.get(0)))) {
            throw BadInputException.invalid("the baseline, " + planned.get(0) + ", has no logs with frames");
        }
        boolean isOne = tables.size() == 1;
        return new SuiteResult(
                plan.title(),
                plan.method(),
                List.copyOf(results.keySet()),
                present(planned, results),
                isOne ? tables.get(0).overall() : Overall.NONE,
                tables.stream()
                        .flatMap(table -> table.notes().stream())
                        .distinct()
                        .toList(),
                results,
                isOne ? List.of() : tables,
                "");
    }

    /** Of summaries alone, so its groups have no pools and no returning spikes. {@code table} may name it. */
    public static SuiteResult of(String title, String table, Grid summaries) {
        Map<String, StudyResult> results = new LinkedHashMap<>();
        summaries.rows().forEach((scene, groups) -> {
            Map<String, List<RunGroup>> row = Map.of(
                    scene,
                    GroupChecks.withDuplicatesMarked(groups).stream()
                            .map(GroupChecks::checked)
                            .toList());
            results.put(
                    scene,
                    StudyResult.of(
                            title, new Grid(summaries.method(), summaries.columns(), row, summaries.asked()), scene));
        });
        Grid grid = gridOf(summaries.method(), summaries.columns(), results);
        Overall overall = Overall.of(grid);
        return new SuiteResult(
                title,
                grid.method(),
                List.copyOf(results.keySet()),
                grid.columns(),
                overall,
                SuiteNotes.of(grid, results, overall),
                results,
                List.of(),
                table);
    }

    private static List<String> present(List<String> planned, Map<String, StudyResult> results) {
        Set<String> found = new HashSet<>(Set.of(planned.get(0)));
        results.values().forEach(scene -> scene.groups().forEach(group -> found.add(group.name())));
        return planned.stream().filter(found::contains).toList();
    }

    private static Grid gridOf(Method method, List<String> configurations, Map<String, StudyResult> results) {
        Map<String, List<RunGroup>> rows = new LinkedHashMap<>();
        results.forEach((scene, result) -> rows.put(scene, result.groups()));
        return new Grid(method, configurations, rows, Set.of());
    }

    public Grid grid() {
        return gridOf(method, configurations, results);
    }

    /** Each table as a suite of its own, or else this suite. */
    public List<SuiteResult> byTable() {
        return tables.isEmpty()
                ? List.of(this)
                : tables.stream().map(this::only).toList();
    }

    private SuiteResult only(Table one) {
        Map<String, StudyResult> own = new LinkedHashMap<>();
        one.scenes().forEach(scene -> own.put(scene, resultOf(scene)));
        return new SuiteResult(
                title,
                method,
                one.scenes(),
                one.configurations(),
                one.overall(),
                one.notes(),
                own,
                List.of(),
                one.name());
    }

    public String baseline() {
        return configurations.get(0);
    }

    public StudyResult resultOf(String scene) {
        return requireNonNull(results.get(scene), scene);
    }

    public Optional<RunGroup> cell(String scene, String configuration) {
        return resultOf(scene).groups().stream()
                .filter(group -> group.name().equals(configuration))
                .findFirst();
    }

    /** Empty for the baseline itself, and where either side is missing. */
    public Optional<Difference> difference(String scene, String configuration, Figure figure) {
        return resultOf(scene).comparisons().stream()
                .filter(comparison -> comparison.candidate().equals(configuration))
                .findFirst()
                .map(comparison -> comparison.of(figure));
    }

    public Optional<Difference> overallDifference(String configuration, Figure figure) {
        return Optional.ofNullable(overall.comparisons().get(configuration)).map(comparison -> comparison.of(figure));
    }

    public long runCount() {
        return results.values().stream().mapToLong(scene -> scene.runs().size()).sum();
    }
}
