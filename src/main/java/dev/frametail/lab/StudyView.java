package dev.frametail.lab;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.report.FindingsView;
import dev.frametail.report.plot.Plots;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A study as anyone who has its id may see it. Only its maker is given the {@code token}, and only once. */
public record StudyView(
        UUID id,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String token,
        String revision,
        StudyPlan plan,
        FindingsView findings,
        Plots plots) {}
