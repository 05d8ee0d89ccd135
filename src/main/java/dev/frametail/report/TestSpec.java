package dev.frametail.report;

import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.Scene;
import dev.frametail.recording.Condition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What a reader needs in order to repeat a study. Whatever neither the logs nor the user told is listed as missing. */
public record TestSpec(String title, List<Section> sections) {
    private static final String MISSING = "missing";

    public record Section(String heading, List<Line> lines) {}

    public record Line(String label, String value) {
        public boolean missing() {
            return value.equals(MISSING);
        }
    }

    /** A condition that all runs share is listed once, and any other under each group. */
    public static TestSpec of(Analysis findings) {
        List<RunSummary> all = findings.result().groups().stream()
                .flatMap(group -> group.runs().stream())
                .toList();
        List<Line> shared = new ArrayList<>();
        Map<String, Function<RunSummary, String>> differing = new LinkedHashMap<>();
        facts(all).forEach((label, fact) -> {
            if (all.stream().map(fact).distinct().count() <= 1) {
                shared.add(line(label, fact, all));
            } else {
                differing.put(label, fact);
            }
        });

        List<Section> sections = new ArrayList<>(List.of(new Section("All runs", shared)));
        for (RunGroup group : findings.result().groups()) {
            List<Line> lines = new ArrayList<>(List.of(new Line("Runs", runCount(group))));
            differing.forEach((label, fact) -> lines.add(line(label, fact, group.runs())));
            sections.add(new Section("Group: " + group.name(), lines));
        }
        sections.add(new Section("Method", rules(findings.result().method())));
        return new TestSpec(findings.result().title(), sections);
    }

    public String text() {
        StringBuilder text = new StringBuilder("Test spec" + (title.isBlank() ? "" : ": " + oneLine(title)) + "\n");
        for (Section section : sections) {
            text.append('\n').append(oneLine(section.heading())).append('\n');
            for (Line line : section.lines()) {
                text.append("  %-19s %s".formatted(oneLine(line.label()) + ":", oneLine(line.value())))
                        .append('\n');
            }
        }
        return text.toString();
    }

    private static Map<String, Function<RunSummary, String>> facts(List<RunSummary> runs) {
        Map<String, String> labels = new LinkedHashMap<>();
        for (Condition condition : Condition.values()) {
            labels.put(condition.key(), condition.label());
        }
        runs.stream()
                .flatMap(run -> run.conditions().keySet().stream())
                .sorted()
                .forEach(key -> labels.putIfAbsent(key, key));

        Map<String, Function<RunSummary, String>> facts = new LinkedHashMap<>();
        labels.forEach(
                (key, label) -> facts.putIfAbsent(label, run -> run.conditions().getOrDefault(key, MISSING)));
        facts.put("Log format", run -> run.format());
        facts.put("Frame time", run -> run.reading().column());
        facts.put("Scene start and end", run -> span(run.scene()));
        return facts;
    }

    /** Where runs differ, each value names the runs that have it. */
    private static Line line(String label, Function<RunSummary, String> fact, List<RunSummary> runs) {
        Map<String, String> namesByValue = runs.stream()
                .collect(Collectors.groupingBy(
                        fact, LinkedHashMap::new, Collectors.mapping(run -> run.name(), Collectors.joining(", "))));
        if (namesByValue.size() <= 1) {
            return new Line(label, runs.isEmpty() ? MISSING : fact.apply(runs.get(0)));
        }
        return new Line(
                label,
                namesByValue.entrySet().stream()
                        .map(entry -> entry.getKey() + " (" + entry.getValue() + ")")
                        .collect(Collectors.joining("; ")));
    }

    private static String span(Scene scene) {
        Double end = scene.endSeconds();
        return Wording.plain(scene.startSeconds()) + " s to "
                + (end == null ? "the end of the log" : Wording.plain(end) + " s");
    }

    private static String runCount(RunGroup group) {
        int pooled = group.pooledRuns().size();
        int validating = group.runs().size() - pooled;
        return pooled + " pooled, " + (validating == 0 ? "none" : validating) + " for validation";
    }

    private static List<Line> rules(Method method) {
        Double sceneSeconds = method.sceneSeconds();
        return List.of(
                new Line("Expected duration", sceneSeconds == null ? MISSING : Wording.plain(sceneSeconds) + " s"),
                new Line(
                        "Trimmed",
                        "the scene less its first " + Wording.plain(method.skipSeconds())
                                + " s; the headline, and what is compared"),
                new Line(
                        "Cleaned",
                        "trimmed, less frames longer than " + Wording.plain(method.outlierFactor())
                                + " times their run's median"),
                new Line("1% low", method.low().meaning() + " (" + method.low() + "); the 0.1% low likewise"),
                new Line(
                        "Comparison",
                        "Welch's t on the logarithm of each run's figure, 95% interval, against the first group"),
                new Line("Tolerance", Wording.plain(method.tolerancePercent()) + "%"));
    }

    private static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " ");
    }
}
