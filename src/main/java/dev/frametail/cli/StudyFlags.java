package dev.frametail.cli;

import static java.util.Objects.requireNonNullElse;

import dev.frametail.analysis.Low;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Condition;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags that say how runs are judged and described. */
final class StudyFlags {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--skip-seconds",
            paramLabel = "S",
            description = "Warm-up to leave out after the scene's start. Default: 2.")
    private @Nullable Double skipSeconds;

    @Option(
            names = "--outlier-factor",
            paramLabel = "X",
            description = "A frame over this many medians is an outlier. Default: 3.")
    private @Nullable Double outlierFactor;

    @Option(names = "--scene-start", paramLabel = "S", description = "When the scene starts in each log. Default: 0.")
    private @Nullable Double sceneStart;

    @Option(names = "--scene-end", paramLabel = "S", description = "When it ends. Default: with the log.")
    private @Nullable Double sceneEnd;

    @Option(
            names = "--scene-seconds",
            paramLabel = "S",
            description = "How long the scene should last; a shorter run gets a warning.")
    private @Nullable Double sceneSeconds;

    @Option(
            names = "--tolerance",
            paramLabel = "PERCENT",
            description = "The largest change that does not matter. Default: 3.")
    private @Nullable Double tolerance;

    @Option(
            names = "--low",
            paramLabel = "KIND",
            description = "The meaning of a low: percentile (default), meanOfSlowest or timeWeighted.")
    private @Nullable String low;

    @Option(names = "--title", paramLabel = "TEXT", description = "The report's title.")
    private @Nullable String title;

    @Option(
            names = "--condition",
            paramLabel = "NAME=TEXT",
            description = "A line of the test spec, such as resolution=1440p or preset=Ultra.")
    private Map<String, String> conditions = new LinkedHashMap<>();

    /** A plan for these groups, by the default rules and these flags. */
    StudyPlan plan(List<StudyPlan.Group> groups) {
        return over(StudyPlan.of(groups));
    }

    /** The same plan, but for what a flag changes. */
    StudyPlan over(StudyPlan plan) {
        List<String> known =
                Arrays.stream(Condition.values()).map(Condition::key).toList();
        conditions.keySet().stream().filter(name -> !known.contains(name)).forEach(name -> {
            throw BadInputException.invalid(
                    "there is no condition '" + name + "'; the conditions are " + String.join(", ", known));
        });
        Map<String, String> allConditions = new LinkedHashMap<>(plan.conditions());
        allConditions.putAll(conditions);
        return new StudyPlan(requireNonNullElse(title, plan.title()), over(plan.method()), allConditions, plan.groups())
                .withRuns(this::over);
    }

    private Method over(Method method) {
        // A section has no warm-up, and its first frames are often its worst.
        boolean isSection = command.commandLine().getParseResult().hasMatchedOption("--section");
        return new Method(
                requireNonNullElse(skipSeconds, isSection ? 0 : method.skipSeconds()),
                requireNonNullElse(outlierFactor, method.outlierFactor()),
                sceneSeconds == null ? method.sceneSeconds() : sceneSeconds,
                requireNonNullElse(tolerance, method.tolerancePercent()),
                low == null ? method.low() : Low.named(low));
    }

    private StudyPlan.Run over(StudyPlan.Run run) {
        Scene scene = new Scene(
                requireNonNullElse(sceneStart, run.scene().startSeconds()),
                sceneEnd == null ? run.scene().endSeconds() : sceneEnd);
        return new StudyPlan.Run(run.file(), run.index(), run.read(), scene, run.validation(), run.conditions());
    }
}
