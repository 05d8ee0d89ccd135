package dev.frametail.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.frametail.analysis.Difference;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Findings;
import dev.frametail.analysis.GroupResult;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.OtherTools;
import dev.frametail.analysis.RunResult;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.Stages;
import dev.frametail.analysis.Validation;
import dev.frametail.analysis.change.Changes;
import dev.frametail.diagnosis.ReturningSpike;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Stats;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@link Findings} without their frames: the JSON of the command line, the API and the report's zip alike. */
public record FindingsView(String title, Method method, List<Group> groups, List<Comparison> comparisons) {
    public record Group(
            String name,
            List<Run> runs,
            Stages pooled,
            List<Warning> warnings,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<ReturningSpike> returningSpikes) {
        public Group(String name, List<Run> runs, Stages pooled, List<Warning> warnings) {
            this(name, runs, pooled, warnings, List.of());
        }

        public static Group of(GroupResult group) {
            return new Group(
                    group.name(),
                    group.runs().stream().map(Run::of).toList(),
                    group.pooled(),
                    group.warnings(),
                    group.returningSpikes());
        }
    }

    public record Run(
            String name,
            String format,
            Recording.Reading reading,
            Map<String, String> conditions,
            Scene scene,
            Stats raw,
            Stats trimmed,
            Stats cleaned,
            long outliers,
            @Nullable Double outlierAboveMs,
            List<OtherTools.Row> otherTools,
            List<Warning> warnings,
            boolean isValidation,
            @Nullable Validation validation) {

        public static Run of(RunResult run) {
            Stages stages = run.stages();
            return new Run(
                    run.recording().name(),
                    run.recording().format(),
                    run.recording().reading(),
                    new TreeMap<>(run.conditions()),
                    run.run().scene(),
                    stages.raw(),
                    stages.trimmed(),
                    stages.cleaned(),
                    run.outliers(),
                    stages.trimmed().frames() == 0
                            ? null
                            : Nanos.toMs((double) run.trim().longestKeptNanos()),
                    run.otherTools(),
                    run.warnings(),
                    run.run().validation(),
                    run.validation());
        }
    }

    /**
     * {@code baseline} and {@code candidate} are the groups' names.
     *
     * @param changes absent where the runs were not diagnosed
     */
    public record Comparison(
            String baseline,
            String candidate,
            Map<String, Difference> figures,
            @Nullable Difference stutter,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Changes changes) {
        public Comparison(String baseline, String candidate, Map<String, Difference> figures) {
            this(baseline, candidate, figures, null, null);
        }

        public static Comparison of(Findings.Comparison comparison) {
            return of(comparison, null);
        }

        private static Comparison of(Findings.Comparison comparison, @Nullable Changes changes) {
            Map<String, Difference> figures = new LinkedHashMap<>();
            for (Map.Entry<Figure, Difference> figure : comparison.figures().entrySet()) {
                figures.put(figure.getKey().toString(), figure.getValue());
            }
            return new Comparison(
                    comparison.baseline().name(),
                    comparison.candidate().name(),
                    figures,
                    comparison.stutter(),
                    changes);
        }
    }

    public static FindingsView of(Findings findings) {
        List<Changes> changes = Changes.of(findings);
        return new FindingsView(
                findings.study().title(),
                findings.study().method(),
                findings.groups().stream().map(Group::of).toList(),
                IntStream.range(0, changes.size())
                        .mapToObj(index -> Comparison.of(findings.comparisons().get(index), changes.get(index)))
                        .toList());
    }
}
