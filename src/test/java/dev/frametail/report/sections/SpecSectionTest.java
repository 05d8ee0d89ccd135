package dev.frametail.report.sections;

import static dev.frametail.report.SyntheticStudy.findings;
import static dev.frametail.report.SyntheticStudy.frames;
import static dev.frametail.report.SyntheticStudy.fullGroup;
import static dev.frametail.report.SyntheticStudy.group;
import static dev.frametail.report.SyntheticStudy.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.analysis.Scene;
import dev.frametail.analysis.Study;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SpecSectionTest {
    @Test
    void sharedConditionsAreToldOnceOthersByGroupAndAbsentOnesAsMissing() {
        String text = SpecSection.text(
                        "",
                        findings(fullGroup("High", 8), fullGroup("Ultra", 9)).result())
                .replaceAll(" +", " ");

        assertThat(text)
                .containsOnlyOnce("Graphics card: Synthetic GPU")
                .containsSubsequence(
                        "Driver: missing",
                        "0 s to the end of the log",
                        "Group: High",
                        "5 pooled, 1 for validation",
                        "Preset: High",
                        "Group: Ultra",
                        "Preset: Ultra",
                        "first 2 s",
                        "3 times",
                        "(percentile)");
    }

    @Test
    void theHeadingHasAColonOnlyBeforeATitle() {
        assertThat(SpecSection.text("Harbour", findings().result())).startsWith("Test spec: Harbour\n");
        assertThat(SpecSection.text(" ", findings().result())).startsWith("Test spec\n");
    }

    @Test
    void aConditionThatOnlySomeRunsHaveNamesThemOnOneLine() {
        Study.Run labelled =
                new Study.Run(run("a", frames(1, 9, 8)).recording(), Scene.WHOLE, false, Map.of("driver", "1.2\nbeta"));

        assertThat(SpecSection.text(
                        "",
                        findings(group("Mixed", labelled, run("b", frames(2, 9, 8))))
                                .result()))
                .contains("1.2 beta (a); missing (b)");
    }
}
