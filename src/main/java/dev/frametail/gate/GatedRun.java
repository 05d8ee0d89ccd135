package dev.frametail.gate;

import dev.frametail.analysis.GroupResult;
import dev.frametail.analysis.RunResult;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import dev.frametail.stats.Gaps;
import dev.frametail.stats.Stats;
import java.util.List;

/**
 * What a gate needs of one run. It holds no frames.
 *
 * @param longestGapMs the longest freeze that the run's rules left out of {@code trimmed}, or 0
 */
public record GatedRun(Stats trimmed, double longestGapMs) {
    static final String GAPS = "freezes or pauses of a second or more";

    /** For a log that only says that it had gaps. */
    private static final double SHORTEST_GAP_MS = 1000;

    public static GatedRun of(RunResult run) {
        Recording recording = run.recording();
        Gaps gaps = recording.frames().rejections().gaps();
        double warnedMs = recording.hasWarning(Warning.Code.GAPS) ? SHORTEST_GAP_MS : 0;
        return new GatedRun(run.stages().trimmed(), gaps == null ? warnedMs : gaps.longestMs());
    }

    /** Without its validation runs. */
    public static List<GatedRun> allOf(GroupResult group) {
        return group.pooledRuns().stream().map(GatedRun::of).toList();
    }

    static long withGaps(List<GatedRun> runs) {
        return runs.stream().filter(run -> run.longestGapMs() > 0).count();
    }

    static String share(long some, List<GatedRun> runs) {
        return some + " of " + runs.size() + (runs.size() == 1 ? " run" : " runs");
    }
}
