package dev.frametail.lab;

import dev.frametail.analysis.StudyPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an upload for a suite held.
 *
 * @param runs ready for a plan
 * @param plan null unless the upload is a suite's report, whose runs are then in here
 */
public record SuiteUpload(
        List<StudyPlan.Run> runs,
        List<Imported.Skipped> skipped,
        @Nullable StudyPlan plan) {}
