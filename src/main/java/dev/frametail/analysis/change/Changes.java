package dev.frametail.analysis.change;

import dev.frametail.analysis.Findings;
import dev.frametail.analysis.Method;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.recording.Recording;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the diagnoses of two groups differ, on their trimmed frames. What either group cannot show is left out.
 *
 * @param newSpikes the candidate's longest spikes that no run of the baseline has a match for, the longest first
 * @param notes sentences on what both groups measure, but has no figure here
 */
public record Changes(
        @Nullable LimitChange limit, List<FigureChange> figures, List<NewSpike> newSpikes, List<String> notes) {

    /** One for each of the findings' comparisons. It diagnoses every pooled run, unless there is only one group. */
    public static List<Changes> of(Findings findings) {
        if (findings.comparisons().isEmpty()) {
            return List.of();
        }
        List<DiagnosedRun> baseline = DiagnosedRun.allOf(findings.groups().get(0));
        return findings.comparisons().stream()
                .map(comparison -> between(
                        baseline,
                        DiagnosedRun.allOf(comparison.candidate()),
                        findings.study().method()))
                .toList();
    }

    /** The most heap that it takes to diagnose a run's trimmed frames, which are a copy. */
    public static long workingBytes(Recording recording) {
        return recording.heapBytes() + Diagnosis.workingBytes(recording.frames().rows());
    }

    private static Changes between(List<DiagnosedRun> baseline, List<DiagnosedRun> candidate, Method method) {
        FigureChanges figures = new FigureChanges(new Sides(baseline, candidate), method);
        return new Changes(
                LimitChange.between(baseline, candidate),
                figures.all(),
                NewSpikes.between(baseline, candidate),
                figures.notes());
    }
}
