package dev.frametail.analysis;

import dev.frametail.diagnosis.ReturningSpike;
import dev.frametail.recording.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The figures and warnings of one group. {@code runs} are in the study's order, validation runs included. */
public record GroupResult(String name, List<RunResult> runs, Stages pooled, List<Warning> warnings) {
    static GroupResult of(Study study, int index) {
        Study.Group group = study.groups().get(index);
        List<RunResult> alone = SideBySide.map(study, group.runs().size(), place -> {
            Study.Run run = group.runs().get(place);
            return RunResult.of(run, study.conditionsOf(group, run), study.method());
        });
        List<RunResult> inPool = withoutValidation(alone);
        Stages pooled = Stages.pooled(inPool);

        List<RunResult> runs = new ArrayList<>();
        for (RunResult run : alone) {
            RunResult checked =
                    run.with(GroupChecks.duplicates(study, index, runs.size())).with(GroupChecks.ofRun(run, inPool));
            runs.add(
                    run.run().validation()
                            ? checked.with(Validation.of(run, inPool, pooled.trimmed(), study.method()))
                            : checked);
        }
        return new GroupResult(
                group.name(),
                runs,
                pooled,
                Stream.of(
                                GroupChecks.mixedApplications(study, index),
                                GroupChecks.ofGroup(inPool),
                                GroupChecks.mixedTiming(study, index))
                        .flatMap(List::stream)
                        .toList());
    }

    public List<RunResult> pooledRuns() {
        return withoutValidation(runs);
    }

    public List<ReturningSpike> returningSpikes() {
        return ReturningSpike.allIn(pooledRuns().stream()
                .map(run -> new ReturningSpike.Run(
                        run.recording(),
                        run.trim().from(),
                        run.trim().to(),
                        run.run().scene().startSeconds(),
                        run.stages().trimmed()))
                .toList());
    }

    public Sample sample() {
        return new Sample(
                pooled.trimmed(),
                pooledRuns().stream().map(run -> run.stages().trimmed()).toList(),
                pooledRuns().stream()
                        .mapToLong(run -> Sample.clockStepOf(run.recording().samplesNanos()))
                        .max()
                        .orElse(1));
    }

    private static List<RunResult> withoutValidation(List<RunResult> runs) {
        return runs.stream().filter(run -> !run.run().validation()).toList();
    }
}
