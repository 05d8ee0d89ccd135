package dev.frametail.analysis;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.frametail.logs.NaturalOrder;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Condition;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Study} with its logs named instead of read: the form in which a server keeps it and a report's zip carries it.
 *
 * <p>If its groups have scenes, it is a suite: a study for each scene, whose groups are named for the configurations.
 */
public record StudyPlan(String title, Method method, Map<String, String> conditions, List<Group> groups) {
    private static final Pattern KILOPIXELS = Pattern.compile("\\b(\\d)[Kk]\\b");

    /**
     * Runs that are pooled.
     *
     * @param scene null unless the plan is a suite
     * @param labels a suite's further levels, such as the resolution; see {@link #tables}
     */
    public record Group(
            String name,
            Map<String, String> conditions,
            List<Run> runs,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String scene,

            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> labels) {
        public Group(String name, Map<String, String> conditions, List<Run> runs) {
            this(name, conditions, runs, null, Map.of());
        }

        public Group withRuns(List<Run> others) {
            return new Group(name, conditions, others, scene, labels);
        }

        /** "1080p, Ultra", or nothing without labels. */
        public String table() {
            return String.join(", ", labels.values());
        }

        /** No two groups of a suite have the same. */
        public String cell() {
            return scene + "\0" + table() + "\0" + name;
        }
    }

    /**
     * One run.
     *
     * @param file which log: a path, an entry of a zip or a stored file's id, depending on who keeps the plan
     * @param index which of that log's runs, from 0
     */
    public record Run(
            String file, int index, ReadOptions read, Scene scene, boolean validation, Map<String, String> conditions) {
        public Run withFile(String other) {
            return new Run(other, index, read, scene, validation, conditions);
        }

        public Run forValidation() {
            return new Run(file, index, read, scene, true, conditions);
        }

        /** This run among those of its log. */
        public Recording in(List<Recording> log) {
            if (index < 0 || index >= log.size()) {
                throw BadInputException.invalid(log.get(0).name() + ": 'index' must be from 0 to " + (log.size() - 1));
            }
            return log.get(index);
        }

        public Run withIndex(int other) {
            return new Run(file, other, read, scene, validation, conditions);
        }
    }

    /** With no title, and the default rules. */
    public static StudyPlan of(List<Group> groups) {
        return new StudyPlan("", Method.DEFAULT, Map.of(), groups);
    }

    /** Those of all groups, in order. */
    public List<Run> runs() {
        return groups.stream().flatMap(group -> group.runs().stream()).toList();
    }

    public StudyPlan withRuns(UnaryOperator<Run> change) {
        return withGroups(groups.stream()
                .map(group -> group.withRuns(group.runs().stream().map(change).toList()))
                .toList());
    }

    public StudyPlan withTitle(String other) {
        return new StudyPlan(other, method, conditions, groups);
    }

    public StudyPlan withGroups(List<Group> others) {
        return new StudyPlan(title, method, conditions, others);
    }

    /** In natural order. A study has none. */
    public List<String> scenes() {
        return groups.stream()
                .map(Group::scene)
                .filter(Objects::nonNull)
                .distinct()
                .sorted(NaturalOrder.by(Function.identity()))
                .toList();
    }

    /** The groups' names, the baseline's first. */
    public List<String> configurations() {
        return groups.stream().map(Group::name).distinct().toList();
    }

    public StudyPlan withBaseline(String name) {
        if (!configurations().contains(name)) {
            throw BadInputException.invalid("there is no configuration '" + name + "' to be the baseline; there are "
                    + String.join(", ", configurations()));
        }
        return withGroups(groups.stream()
                .sorted(Comparator.comparing(group -> !group.name().equals(name)))
                .toList());
    }

    /**
     * A suite of its own for each value of the groups' labels, by {@link Group#table}. Its conditions have the labels,
     * and its configurations keep their order.
     */
    public Map<String, StudyPlan> tables() {
        List<String> order = configurations();
        Map<String, StudyPlan> tables = new LinkedHashMap<>();
        groups.stream()
                .sorted(NaturalOrder.by((Group group) -> inLines(group.table()))
                        .thenComparingInt(group -> order.indexOf(group.name())))
                .collect(Collectors.groupingBy(Group::table, LinkedHashMap::new, Collectors.toList()))
                .forEach((table, members) -> {
                    Map<String, String> labelled = new LinkedHashMap<>(conditions);
                    labelled.putAll(members.get(0).labels());
                    tables.put(table, new StudyPlan(title, method, labelled, members));
                });
        return tables;
    }

    /** 4K is 2160p, and so comes after 1080p. */
    public static String inLines(String table) {
        return KILOPIXELS.matcher(table).replaceAll(width -> 540 * Integer.parseInt(width.group(1)) + "p");
    }

    /** A suite's study of one scene, with its groups in the order of the configurations. */
    public StudyPlan ofScene(String scene) {
        if (groups.stream().map(Group::table).distinct().count() > 1) {
            throw BadInputException.invalid("the values of a further level cannot share one table");
        }
        Map<String, String> withScene = new LinkedHashMap<>(conditions);
        withScene.put(Condition.SCENE.key(), scene);
        List<String> order = configurations();
        return new StudyPlan(
                title,
                method,
                withScene,
                groups.stream()
                        .filter(group -> scene.equals(group.scene()))
                        .sorted(Comparator.comparingInt(group -> order.indexOf(group.name())))
                        .map(group -> new Group(group.name(), group.conditions(), group.runs()))
                        .toList());
    }

    /** Refuses a study, and a suite with a group that has no scene, has no runs, or is there twice. */
    public void requireSuite() {
        if (scenes().isEmpty()) {
            throw BadInputException.invalid(
                    "this is a study, not a suite: open it with 'frametail analyze', or at /lab on a server");
        }
        Set<String> cells = new HashSet<>();
        for (Group group : groups) {
            if (group.scene() == null || group.runs().isEmpty() || !cells.add(group.cell())) {
                throw BadInputException.invalid(
                        "each group of a suite needs a scene, runs, and a name of its own in that scene; '"
                                + group.name() + "' lacks one");
            }
        }
    }

    /** Refuses a suite, whose scenes must never be pooled or compared with each other. */
    public void requireStudy() {
        if (!scenes().isEmpty()) {
            throw BadInputException.invalid(
                    "this is a suite of several scenes: open it with 'frametail suite', or at /suite on a server");
        }
    }

    public Study load(Function<Run, Recording> reader) {
        requireStudy();
        return new Study(
                title,
                method,
                conditions,
                groups.stream()
                        .map(group -> new Study.Group(
                                group.name(),
                                group.conditions(),
                                group.runs().stream()
                                        .map(run -> new Study.Run(
                                                reader.apply(run), run.scene(), run.validation(), run.conditions()))
                                        .toList()))
                        .toList());
    }
}
