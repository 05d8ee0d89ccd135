package dev.frametail.analysis;

import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import dev.frametail.stats.Distribution;
import dev.frametail.stats.Rejections;
import dev.frametail.stats.Stats;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The figures and warnings of one run.
 *
 * @param conditions the log's, with the user's laid over them
 * @param otherTools what other tools would print for the raw frames
 * @param validation null unless this is a validation run with a pool to be checked against
 */
public record RunResult(
        Study.Run run,
        Map<String, String> conditions,
        Trim trim,
        Stages stages,
        List<OtherTools.Row> otherTools,
        List<Warning> warnings,
        @Nullable Validation validation) {

    public static RunResult of(Study.Run run, Map<String, String> conditions, Method method) {
        Recording recording = run.recording();
        Trim byTime = Trim.byTime(recording, run.scene(), method);

        // Most raw frames are also trimmed ones, so the trimmed pool is extended to the raw one, not built twice.
        Pool pool = new Pool();
        Distribution frames = pool.add(recording, byTime);
        Rejections rejected = recording.frames().rejections();
        Stats trimmed = Stats.of(frames, rejected);
        Trim trim = byTime.withOutliersOf(frames, method);
        boolean hasOutliers = frames.countAbove(trim.longestKeptNanos()) > 0;
        pool.addTrimmedOff(recording, trim);
        Stats raw = Stats.of(frames, rejected);
        List<OtherTools.Row> otherTools = OtherTools.of(frames);

        Stats cleaned = hasOutliers ? Stats.of(new Pool().add(recording, trim), rejected) : trimmed;
        Stages stages = new Stages(raw, trimmed, cleaned);
        return new RunResult(run, conditions, trim, stages, otherTools, recording.warnings(), null)
                .with(RunChecks.of(run, stages, method));
    }

    public Recording recording() {
        return run.recording();
    }

    public long outliers() {
        return stages.trimmed().frames() - stages.cleaned().frames();
    }

    public RunResult with(List<Warning> more) {
        return new RunResult(
                run,
                conditions,
                trim,
                stages,
                otherTools,
                Stream.concat(warnings.stream(), more.stream()).toList(),
                validation);
    }

    RunResult with(@Nullable Validation outcome) {
        return new RunResult(run, conditions, trim, stages, otherTools, warnings, outcome);
    }
}
