package dev.frametail.report;

import static dev.frametail.report.SyntheticStudy.findings;
import static dev.frametail.report.SyntheticStudy.frames;
import static dev.frametail.report.SyntheticStudy.fullGroup;
import static dev.frametail.report.SyntheticStudy.group;
import static dev.frametail.report.SyntheticStudy.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.analysis.Scene;
import dev.frametail.analysis.Study;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TestSpecTest {
    @Test
    void sharedConditionsAreToldOnceOthersByGroupAndAbsentOnesAsMissing() {
        String text = TestSpec.of(findings(fullGroup("High", 8), fullGroup("Ultra", 9)))
                .text()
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
        assertThat(new TestSpec("Harbour", List.of()).text()).isEqualTo("Test spec: Harbour\n");
        assertThat(new TestSpec(" ", List.of()).text()).isEqualTo("Test spec\n");
    }

    @Test
    void aConditionThatOnlySomeRunsHaveNamesThemOnOneLine() {
        Study.Run labelled =
                new Study.Run(run("a", frames(1, 9, 8)).recording(), Scene.WHOLE, false, Map.of("driver", "1.2\nbeta"));

        assertThat(TestSpec.of(findings(group("Mixed", labelled, run("b", frames(2, 9, 8)))))
                        .text())
                .contains("1.2 beta (a); missing (b)");
    }
}
