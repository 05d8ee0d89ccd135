package dev.frametail.report.sections;

import static dev.frametail.analysis.Phrases.plain;
import static dev.frametail.report.document.Block.Section.Kind.GROUP;
import static dev.frametail.report.document.Block.Section.Kind.PART;
import static java.util.stream.Collectors.joining;

import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.StudyResult;
import dev.frametail.recording.Condition;
import dev.frametail.report.Measure;
import dev.frametail.report.document.Block;
import dev.frametail.report.document.Block.Bullets;
import dev.frametail.report.document.Block.Facts;
import dev.frametail.report.document.Block.Facts.Fact;
import dev.frametail.report.document.Block.Section;
import dev.frametail.report.document.Cell;
import dev.frametail.report.document.Document;
import dev.frametail.report.render.TextRenderer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a reader needs in order to repeat a study. Whatever neither the logs nor the user told is listed as missing. */
public final class SpecSection {
    private static final String MISSING = "missing";

    private SpecSection() {}

    /** A condition that all runs share is listed once, and any other under each group. */
    public static Block of(StudyResult study) {
        return of(study, "");
    }

    private static Block of(StudyResult study, String afterName) {
        List<RunSummary> all = study.runs();
        List<Fact> shared = new ArrayList<>();
        Map<String, Function<RunSummary, String>> differing = new LinkedHashMap<>();
        conditions(all).forEach((label, condition) -> {
            if (all.stream().map(condition).distinct().count() <= 1) {
                shared.add(fact(label, condition, all));
            } else {
                differing.put(label, condition);
            }
        });
        List<Block> lists = new ArrayList<>(List.of(list("All runs", shared, afterName)));
        for (RunGroup group : study.groups()) {
            int pooled = group.pooledRuns().size();
            int validating = group.runs().size() - pooled;
            List<Fact> facts = new ArrayList<>(List.of(
                    fact("Runs", pooled + " pooled, " + (validating == 0 ? "none" : validating) + " for validation")));
            differing.forEach((label, condition) -> facts.add(fact(label, condition, group.runs())));
            lists.add(list("Group: " + group.name(), facts, afterName));
        }
        lists.add(list("Method", rules(study.method()), afterName));
        return Section.of(lists.stream());
    }

    /** The zip's test-spec.txt, in which a colon ends each name, so that a script can split the lines. */
    public static String text(String title, StudyResult study) {
        return new TextRenderer()
                .render(Document.of(PART.of("", "Test spec" + (title.isBlank() ? "" : ": " + title), of(study, ":"))));
    }

    /** The method in a few lines, for a terminal. */
    static Block method(Method method) {
        return Bullets.of(Stream.of(
                "Trimmed, the headline, leaves out the first " + plain(method.skipSeconds()) + " s of the scene.",
                "Cleaned also leaves out frames over " + plain(method.outlierFactor())
                        + " times the median, and real stutter with them.",
                lows(method.low())));
    }

    static String lows(Low low) {
        return Stream.of(low, Low.MEAN_OF_SLOWEST, Measure.headline(low).get(2).low())
                .distinct()
                .map(each -> "The " + new Measure(Figure.LOW_1_FPS, each).name() + " is " + each.meaning()
                        + (each == Low.MEAN_OF_SLOWEST ? ": rare freezes move it, so it measures stutter." : "."))
                .collect(joining(" "));
    }

    private static Map<String, Function<RunSummary, String>> conditions(List<RunSummary> runs) {
        Map<String, String> labels = new LinkedHashMap<>();
        for (Condition condition : Condition.values()) {
            labels.put(condition.key(), condition.label());
        }
        runs.stream()
                .flatMap(run -> run.conditions().keySet().stream())
                .sorted()
                .forEach(key -> labels.putIfAbsent(key, key));
        Map<String, Function<RunSummary, String>> conditions = new LinkedHashMap<>();
        labels.forEach((key, label) ->
                conditions.putIfAbsent(label, run -> run.conditions().getOrDefault(key, MISSING)));
        conditions.put("Log format", RunSummary::format);
        conditions.put("Frame time", run -> run.reading().column());
        conditions.put("Scene start and end", run -> span(run.scene()));
        return conditions;
    }

    /** Where runs differ, each value names the runs that have it. */
    private static Fact fact(String label, Function<RunSummary, String> condition, List<RunSummary> runs) {
        Map<String, String> namesByValue = runs.stream()
                .collect(Collectors.groupingBy(
                        condition, LinkedHashMap::new, Collectors.mapping(RunSummary::name, joining(", "))));
        if (namesByValue.size() <= 1) {
            return fact(label, runs.isEmpty() ? MISSING : condition.apply(runs.get(0)));
        }
        return fact(
                label,
                namesByValue.entrySet().stream()
                        .map(entry -> entry.getKey() + " (" + entry.getValue() + ")")
                        .collect(joining("; ")));
    }

    private static Fact fact(String label, String value) {
        return new Fact(label, value.equals(MISSING) ? Cell.lacking(value) : Cell.of(value), "", List.of());
    }

    private static Block list(String heading, List<Fact> facts, String afterName) {
        return GROUP.of(
                "spec",
                heading,
                new Facts(
                        "",
                        facts.stream()
                                .map(fact -> new Fact(fact.name() + afterName, fact.value(), "", List.of()))
                                .toList()));
    }

    private static String span(Scene scene) {
        Double end = scene.endSeconds();
        return plain(scene.startSeconds()) + " s to " + (end == null ? "the end of the log" : plain(end) + " s");
    }

    private static List<Fact> rules(Method method) {
        Double sceneSeconds = method.sceneSeconds();
        return List.of(
                fact("Expected duration", sceneSeconds == null ? MISSING : plain(sceneSeconds) + " s"),
                fact(
                        "Trimmed",
                        "the scene less its first " + plain(method.skipSeconds())
                                + " s; the headline, and what is compared"),
                fact(
                        "Cleaned",
                        "trimmed, less frames longer than " + plain(method.outlierFactor())
                                + " times their run's median"),
                fact("1% low", method.low().meaning() + " (" + method.low() + "); the 0.1% low likewise"),
                fact(
                        "Comparison",
                        "Welch's t on the logarithm of each run's figure, 95% interval, against the first group"),
                fact("Tolerance", plain(method.tolerancePercent()) + "%"));
    }
}
