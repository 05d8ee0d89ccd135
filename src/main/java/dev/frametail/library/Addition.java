package dev.frametail.library;

import dev.frametail.intake.Skipped;
import dev.frametail.recording.ReadOptions;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A file on its way into a project's library.
 *
 * @param layout see {@link FolderLabels#named}; null to guess it
 * @param labels laid over those of the log and of its folders
 * @param modifiedAt the file's, which is the time of capture unless the log or its name tells
 * @param zone of the times in logs and names
 */
public record Addition(
        String project,
        String path,
        @Nullable String layout,
        Map<String, String> labels,
        @Nullable Instant modifiedAt,
        ZoneId zone,
        ReadOptions options) {

    /** What became of it. A zip may hold many runs. */
    public record Outcome(List<Run> added, List<Run> alreadyThere, List<Skipped> skipped) {}

    /** {@code finding} is the diagnosis's weightiest sentence, for a run that was added. */
    public record Run(UUID id, String label, @Nullable String finding) {}
}
