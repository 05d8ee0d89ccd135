package dev.frametail.report;

import dev.frametail.analysis.Difference;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Findings;
import dev.frametail.analysis.GroupResult;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.Overall;
import dev.frametail.analysis.Sample;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.recording.BadInputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * A suite's results, without frames: the JSON of the command line, the API and the report's zip alike.
 *
 * @param configurations the baseline first
 * @param overallScenes those that count overall; see {@link Overall}, also for {@code means} and {@code overall}
 * @param overallStutter for each later configuration, the 1% low as the mean of the slowest frames
 * @param notes what a reader must know before quoting the overall figures
 * @param results each scene as a study of the configurations that it has. Without the baseline it has no comparisons.
 */
public record SuiteFindings(
        String title,
        Method method,
        List<String> scenes,
        List<String> configurations,
        List<String> overallScenes,
        Map<String, Map<Figure, Double>> means,
        Map<String, Map<Figure, Difference>> overall,
        Map<String, Difference> overallStutter,
        List<String> notes,
        Map<String, FindingsView> results) {

    /** The figures of the matrix and the charts. */
    public static final List<Figure> HEADLINE = List.of(Figure.AVERAGE_FPS, Figure.LOW_1_FPS);

    /**
     * Works through the scenes one at a time, and keeps no frames of those before.
     *
     * @param analyse is given a scene's name and its study. It may leave out a group that turns out to have no frames.
     */
    public static SuiteFindings of(StudyPlan plan, BiFunction<String, StudyPlan, Findings> analyse) {
        plan.requireSuite();
        String baseline = plan.configurations().get(0);
        Map<String, Map<String, Sample>> samples = new LinkedHashMap<>();
        Map<String, FindingsView> results = new LinkedHashMap<>();
        for (String scene : plan.scenes()) {
            Findings findings = analyse.apply(scene, plan.ofScene(scene));
            for (GroupResult group : findings.groups()) {
                samples.computeIfAbsent(scene, name -> new LinkedHashMap<>()).put(group.name(), group.sample());
            }
            if (!findings.groups().isEmpty()) {
                results.put(scene, viewOf(findings, baseline));
            }
        }
        List<String> configurations = plan.configurations().stream()
                .filter(name -> samples.values().stream().anyMatch(scene -> scene.containsKey(name)))
                .toList();
        if (!configurations.contains(baseline)) {
            throw BadInputException.invalid("the baseline, " + baseline + ", has no logs with frames");
        }
        Overall overall = Overall.of(configurations, samples, plan.method());
        Map<String, Map<Figure, Difference>> figures = new LinkedHashMap<>();
        Map<String, Difference> stutter = new LinkedHashMap<>();
        overall.comparisons().forEach((name, comparison) -> {
            figures.put(name, comparison.figures());
            stutter.put(name, comparison.stutter());
        });
        return new SuiteFindings(
                plan.title(),
                plan.method(),
                List.copyOf(results.keySet()),
                configurations,
                overall.scenes(),
                overall.means(),
                figures,
                stutter,
                SuiteNotes.of(configurations, results, overall),
                results);
    }

    private static FindingsView viewOf(Findings findings, String baseline) {
        return new FindingsView(
                findings.study().title(),
                findings.study().method(),
                findings.groups().stream().map(FindingsView.Group::of).toList(),
                findings.comparisons().stream()
                        .filter(comparison -> comparison.baseline().name().equals(baseline))
                        .map(FindingsView.Comparison::of)
                        .toList());
    }

    public String baseline() {
        return configurations.get(0);
    }

    public FindingsView resultOf(String scene) {
        return Objects.requireNonNull(results.get(scene), scene);
    }

    public Optional<FindingsView.Group> cell(String scene, String configuration) {
        return resultOf(scene).groups().stream()
                .filter(group -> group.name().equals(configuration))
                .findFirst();
    }

    /** Empty for the baseline itself, and where either side is missing. */
    public Optional<Difference> difference(String scene, String configuration, Figure figure) {
        return resultOf(scene).comparisons().stream()
                .filter(comparison -> comparison.candidate().equals(configuration))
                .findFirst()
                .map(comparison -> comparison.figures().get(figure.toString()));
    }

    public Optional<Double> mean(String configuration, Figure figure) {
        return Optional.ofNullable(means.get(configuration)).map(figures -> figures.get(figure));
    }

    public Optional<Difference> overallDifference(String configuration, Figure figure) {
        return Optional.ofNullable(overall.get(configuration)).map(figures -> figures.get(figure));
    }

    public long runCount() {
        return results.values().stream()
                .flatMap(scene -> scene.groups().stream())
                .mapToLong(group -> group.runs().size())
                .sum();
    }

    /** "4 scenes × 3 configurations, 60 runs". */
    public String extent() {
        return Wording.counted(scenes.size(), "scene") + " × " + Wording.counted(configurations.size(), "configuration")
                + ", " + Wording.counted(runCount(), "run");
    }
}
