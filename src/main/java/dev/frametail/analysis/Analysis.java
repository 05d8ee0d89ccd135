package dev.frametail.analysis;

import static java.util.Objects.requireNonNull;

import dev.frametail.analysis.change.RunCauses;
import dev.frametail.diagnosis.ReturningSpike;
import dev.frametail.recording.Recording;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A study, summarised. It still has the frames, for whatever draws them; {@link #result} has none. */
public final class Analysis {
    /** Up to here, all of a study's distributions may be in memory at once, so that every core can work. */
    private static final long MOST_FRAMES_IN_PARALLEL = 500_000;

    /** How much to find out. Each costs more than the one before, and includes it. */
    public enum Depth {
        FIGURES,
        RETURNING_SPIKES,
        /** Diagnoses each run, if there is a comparison to explain. */
        CAUSES
    }

    private final Study study;
    private final Depth depth;
    private final Grid grid;
    private final IdentityHashMap<RunSummary, Recording> recordings = new IdentityHashMap<>();
    private @Nullable StudyResult result;

    private Analysis(Study study, Depth depth, List<RunGroup> groups) {
        this.study = study;
        this.depth = depth;
        Set<String> asked = new HashSet<>();
        for (int index = 0; index < groups.size(); index++) {
            asked.addAll(study.groups().get(index).conditions().keySet());
            recordings.putAll(
                    recordingsOf(study.groups().get(index), groups.get(index).runs()));
        }
        this.grid = Grid.ofOneRow(study.method(), groups, asked);
    }

    public static Analysis of(Study study, Depth depth) {
        List<RunGroup> groups = GroupChecks.withDuplicatesMarked(
                map(study, study.groups(), group -> groupOf(study, group, depth != Depth.FIGURES)));
        if (depth != Depth.CAUSES || groups.size() == 1) {
            return new Analysis(study, depth, groups);
        }
        // One run after another, since a diagnosis takes more memory than the figures do.
        return new Analysis(
                study,
                depth,
                IntStream.range(0, groups.size())
                        .mapToObj(index -> diagnosed(study.groups().get(index), groups.get(index)))
                        .toList());
    }

    /** Each run by itself, with no pool and no check against the others. */
    public static List<RunSummary> summarise(Study study, Study.Group group) {
        return map(study, group.runs(), run -> RunSummary.of(run, study.conditionsOf(group, run), study.method()));
    }

    /** What may leave the machine without the user's consent. It is this very analysis if no run names a program. */
    public Analysis withoutProgramNames() {
        boolean hasNames =
                recordings.values().stream().anyMatch(run -> run.system().namesPrograms());
        return hasNames ? of(study.withoutProgramNames(), depth) : this;
    }

    public Grid grid() {
        return grid;
    }

    public StudyResult result() {
        if (result == null) {
            result = StudyResult.of(study.title(), grid, Grid.ONLY_ROW);
        }
        return result;
    }

    /** The run must be one of this analysis's own. */
    public Recording recording(RunSummary run) {
        return requireNonNull(recordings.get(run), run.name());
    }

    /** The frames of all groups together. */
    public Stages pooled() {
        List<RunGroup> groups = grid.row(Grid.ONLY_ROW);
        return groups.size() == 1
                ? groups.get(0).pooled()
                : Stages.pooled(
                        groups.stream()
                                .flatMap(group -> group.pooledRuns().stream())
                                .toList(),
                        this::recording);
    }

    private static RunGroup groupOf(Study study, Study.Group group, boolean withSpikes) {
        RunGroup alone = RunGroup.unpooled(group.name(), summarise(study, group));
        IdentityHashMap<RunSummary, Recording> frames = recordingsOf(group, alone.runs());
        Function<RunSummary, Recording> recording = run -> requireNonNull(frames.get(run));
        Stages pooled = Stages.pooled(alone.pooledRuns(), recording);
        List<ReturningSpike> spikes = ReturningSpike.allIn(alone.pooledRuns().stream()
                .filter(run -> withSpikes)
                .map(run -> new ReturningSpike.Run(
                        recording.apply(run),
                        run.trim().from(),
                        run.trim().to(),
                        run.scene().startSeconds(),
                        run.trimmed()))
                .toList());
        List<RunSummary> checked = alone.runs().stream()
                .map(run -> run.isValidation()
                        ? run.with(List.of(), Validation.of(run, alone, pooled.trimmed(), study.method()), null)
                        : run.with(GroupChecks.oddRun(run, alone)))
                .toList();
        return new RunGroup(group.name(), checked, pooled, GroupChecks.fewRuns(alone), spikes);
    }

    private static RunGroup diagnosed(Study.Group frames, RunGroup group) {
        List<RunSummary> runs = new ArrayList<>();
        for (RunSummary run : group.runs()) {
            Recording recording = frames.runs().get(runs.size()).recording();
            runs.add(run.isValidation() ? run : run.with(List.of(), null, RunCauses.of(recording, run)));
        }
        return group.withRuns(runs);
    }

    private static IdentityHashMap<RunSummary, Recording> recordingsOf(Study.Group group, List<RunSummary> runs) {
        IdentityHashMap<RunSummary, Recording> recordings = new IdentityHashMap<>();
        runs.forEach(
                run -> recordings.put(run, group.runs().get(recordings.size()).recording()));
        return recordings;
    }

    private static <A, B> List<B> map(Study study, List<A> items, Function<A, B> work) {
        long frames = study.groups().stream()
                .flatMap(group -> group.runs().stream())
                .mapToLong(run -> run.recording().samplesNanos().length)
                .sum();
        return (items.size() > 1 && frames <= MOST_FRAMES_IN_PARALLEL ? items.parallelStream() : items.stream())
                .map(work)
                .toList();
    }
}
