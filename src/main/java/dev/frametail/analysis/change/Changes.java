package dev.frametail.analysis.change;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.frametail.analysis.Pairs;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.RunSummary;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.recording.Recording;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How the diagnoses of two groups differ, on their trimmed frames. What either group cannot show is left out.
 *
 * @param headline where the screen's verdict differs from that of the presents, or each group has one run
 * @param newSpikes the candidate's longest spikes that no run of the baseline has a match for, the longest first
 * @param notes sentences on what both groups measure, but has no figure here
 */
public record Changes(
        @Nullable String headline,
        List<FindingChange> findings,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<CulpritChange> culprits,
        @Nullable LimitChange limit,
        List<FigureChange> figures,
        List<NewSpike> newSpikes,
        List<String> notes) {

    /** Null unless the runs were diagnosed. The causes of different scenes are never put together. */
    public static @Nullable Changes of(Pairs pairs) {
        List<RunCauses> baseline = causesOf(pairs.baseline().get(0));
        List<RunCauses> candidate = causesOf(pairs.candidate().get(0));
        if (pairs.baseline().size() > 1 || (baseline.isEmpty() && candidate.isEmpty())) {
            return null;
        }
        Sides sides = new Sides(baseline, candidate);
        FigureChanges figures = new FigureChanges(sides, pairs);
        return new Changes(
                new Headline(sides, pairs, figures.all()).text(),
                FindingChange.between(baseline, candidate),
                CulpritChange.between(sides),
                LimitChange.between(
                        pairs.baseline().get(0).name(),
                        baseline,
                        pairs.candidate().get(0).name(),
                        candidate),
                figures.all(),
                NewSpikes.between(baseline, candidate),
                figures.notes());
    }

    /** The most heap that it takes to diagnose a run's trimmed frames, which are a copy. */
    public static long workingBytes(Recording recording) {
        return recording.heapBytes() + Diagnosis.workingBytes(recording.frames().rows());
    }

    private static List<RunCauses> causesOf(RunGroup group) {
        return group.runs().stream()
                .map(RunSummary::causes)
                .filter(Objects::nonNull)
                .toList();
    }
}
