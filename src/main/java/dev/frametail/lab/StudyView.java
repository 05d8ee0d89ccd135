package dev.frametail.lab;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.intake.Skipped;
import dev.frametail.report.chart.Plots;
import dev.frametail.report.document.Document;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A study or a suite as its readers see it. Only its maker is given the {@code token} and what was left out,
 * and only once.
 *
 * @param name the plan's title, or else one made from its files
 * @param findings a study's or a suite's
 * @param plots null for a suite
 * @param document the findings in words; null for a suite, whose page asks for a part at a time
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record StudyView(
        UUID id,
        @Nullable String token,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> misplaced,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Skipped> skipped,
        String revision,
        String name,
        StudyPlan plan,
        Object findings,
        @Nullable Plots plots,
        @Nullable Document document,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) int deletedRuns) {
    StudyView forMaker(String secret, List<String> misplacedLogs, List<Skipped> leftOut) {
        return new StudyView(
                id, secret, misplacedLogs, leftOut, revision, name, plan, findings, plots, document, deletedRuns);
    }

    /** {@code linkId} is the id that it was asked for by, which a page goes on to use. */
    StudyView forReader(UUID linkId, int deleted) {
        return new StudyView(
                linkId, null, misplaced, skipped, revision, name, plan, findings, plots, document, deleted);
    }
}
