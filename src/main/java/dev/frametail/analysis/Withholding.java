package dev.frametail.analysis;

import dev.frametail.stats.Gaps;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** No verdict may favour a side whose worst moments are missing from its figures. */
public final class Withholding {
    /** Leaving runs out flatters a side if it raises their average FPS by more than this share of the tolerance. */
    private static final double HARMLESS_SHARE = 0.1;

    /** As many gaps, but this many times as long, are more. */
    private static final double CLEARLY_LONGER = 1.5;

    private Withholding() {}

    /** Makes such an estimate inconclusive, and says why. It was computed from the runs that are {@code judged}. */
    public static Estimate apply(Estimate estimate, Pairs pairs, Predicate<RunSummary> judged) {
        Verdict verdict = estimate.verdict();
        boolean suitsCandidate = verdict != Verdict.WORSE && verdict != Verdict.TOO_FEW_RUNS;
        boolean suitsBaseline = verdict != Verdict.BETTER && verdict != Verdict.TOO_FEW_RUNS;
        for (int scene = 0; scene < pairs.baseline().size(); scene++) {
            RunGroup before = pairs.baseline().get(scene);
            RunGroup after = pairs.candidate().get(scene);
            if (suitsCandidate && hasMoreGaps(after.pooledRuns(), before.pooledRuns())) {
                return estimate.withheld("the candidate has more freezes or pauses, which no figure counts");
            }
            if (suitsCandidate && lacksSlowRuns(after, judged, pairs.method())) {
                return estimate.withheld("the candidate's slowest runs lack this figure");
            }
            if (suitsBaseline && lacksSlowRuns(before, judged, pairs.method())) {
                return estimate.withheld("the baseline's slowest runs lack this figure");
            }
        }
        return estimate;
    }

    /** For each run, since the sides need not have equally many. */
    static boolean hasMoreGaps(List<RunSummary> runs, List<RunSummary> others) {
        Gaps own = RunGroup.gapsOf(runs);
        Gaps other = RunGroup.gapsOf(others);
        return own != null
                && (other == null
                        || own.count() * others.size() > other.count() * runs.size()
                        || own.longestMs() > CLEARLY_LONGER * other.longestMs());
    }

    /** In a recording of fixed length, the runs with too few frames are the slowest. In a fleet they may just be brief. */
    static boolean lacksSlowRuns(RunGroup group, Predicate<RunSummary> judged, Method method) {
        Double kept = averageFps(group.pooledRuns().stream().filter(judged));
        Double all = averageFps(group.pooledRuns().stream());
        return kept != null && all != null && 100 * (kept / all - 1) > HARMLESS_SHARE * method.tolerancePercent();
    }

    /** Of a run that trimming leaves nothing of, such as one that hung, the raw frames tell. */
    private static @Nullable Double averageFps(Stream<RunSummary> runs) {
        return RunGroup.geometricMean(
                runs.map(run -> (run.trimmed().frames() > 0 ? run.trimmed() : run.raw()).averageFps())
                        .filter(Objects::nonNull)
                        .mapToDouble(Double::doubleValue));
    }
}
