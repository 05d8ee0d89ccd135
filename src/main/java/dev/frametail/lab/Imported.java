package dev.frametail.lab;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.intake.Skipped;
import dev.frametail.recording.Choice;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What an upload held.
 *
 * @param runs {@link ImportedRun}s for a study. For a suite they are ready for a plan, and a report's are in its plan alone.
 * @param skipped the files of a zip that gave no run
 * @param plan null unless the upload is a report's zip, or for a suite holds one
 */
public record Imported(
        List<?> runs, List<Skipped> skipped, @Nullable StudyPlan plan) {
    /** {@code file} and {@code index} name the run in a plan. */
    public record ImportedRun(
            UUID id,
            String token,
            String file,
            int index,
            List<Choice> choices,
            @JsonUnwrapped RunSummary findings) {}
}
