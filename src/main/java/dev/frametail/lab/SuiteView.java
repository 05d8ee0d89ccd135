package dev.frametail.lab;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.report.SuiteFindings;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A suite as anyone who has its id may see it. Only its maker is given the {@code token}, and only once.
 *
 * @param misplaced likewise: the logs that were left out, as they lie less than two folders deep
 */
public record SuiteView(
        UUID id,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String token,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> misplaced,
        String revision,
        StudyPlan plan,
        SuiteFindings findings) {}
