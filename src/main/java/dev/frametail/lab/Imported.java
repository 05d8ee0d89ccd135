package dev.frametail.lab;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.report.FindingsView;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What an upload held.
 *
 * @param skipped the files of a zip that gave no run
 * @param plan null unless the upload is a report's zip
 */
public record Imported(
        List<ImportedRun> runs,
        List<Skipped> skipped,
        @Nullable StudyPlan plan) {
    /** {@code file} and {@code index} name the run in a plan. */
    public record ImportedRun(
            UUID id,
            String token,
            String file,
            int index,
            @JsonUnwrapped FindingsView.Run findings) {}

    public record Skipped(String name, String reason) {
        static Skipped because(String name, String cause) {
            return new Skipped(name, name + ": " + cause);
        }
    }
}
