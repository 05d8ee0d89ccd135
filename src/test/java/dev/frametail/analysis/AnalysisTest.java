package dev.frametail.analysis;

import static dev.frametail.analysis.Runs.even;
import static dev.frametail.analysis.Runs.findings;
import static dev.frametail.analysis.Runs.recording;
import static dev.frametail.analysis.Runs.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import dev.frametail.recording.Warning.Code;
import dev.frametail.testing.Recordings;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AnalysisTest {
    private static final Method NO_SKIP = new Method(0, 3, null, 3, Low.PERCENTILE);

    @Test
    void trimmedKeepsTheFramesThatLieWhollyInTheSceneAfterTheWarmUp() {
        Study.Run run = new Study.Run(recording(999, 1001, 1000, 10, 20, 970, 1), new Scene(1, 4.0), false, Map.of());

        RunSummary result = RunSummary.of(run, Map.of(), Method.DEFAULT);

        assertThat(run.recording()
                        .trimmed(result.trim().from(), result.trim().to())
                        .samplesNanos())
                .containsExactly(10_000_000, 20_000_000, 970_000_000);
        assertThat(result.raw().frames()).isEqualTo(7);
    }

    @Test
    void exactlyThreeMediansIsNoOutlier() {
        RunSummary result = RunSummary.of(run(10, 10, 10, 30, 30.000001), Map.of(), NO_SKIP);

        assertThat(result.outliers()).isEqualTo(1);
        assertThat(result.cleaned().worstMs()).isEqualTo(30);
    }

    @Test
    void aSampledLogIsTrimmedByItsOwnClock() {
        Recording frames = recording(5, 6, 7);
        Recording sampled = Recordings.of(
                "",
                "",
                frames.samplesNanos(),
                0,
                new long[] {1_000_000_000L, 2_100_000_000L, 3_000_000_000L},
                frames.reading(),
                Map.of(),
                List.of());

        RunSummary result =
                RunSummary.of(new Study.Run(sampled, Scene.WHOLE, false, Map.of()), Map.of(), Method.DEFAULT);

        assertThat(result.trimmed().durationMs()).isEqualTo(13);
    }

    @Test
    void aRunWarnsWhenTrimmingCostsAFigureOrTheSceneIsNotFilled() {
        assertThat(codes(RunSummary.of(run(even(10, 299)), Map.of(), Method.DEFAULT)
                        .warnings()))
                .containsExactly(Code.TOO_SHORT);
        assertThat(RunSummary.of(run(even(10, 300)), Map.of(), new Method(2, 3, 3.0, 3, Low.PERCENTILE))
                        .warnings())
                .isEmpty();
        assertThat(codes(RunSummary.of(run(even(10, 300)), Map.of(), new Method(2, 3, 3.2, 3, Low.PERCENTILE))
                        .warnings()))
                .containsExactly(Code.FRAME_COUNT);
    }

    @Test
    void aRunWarnsWhenTrimmingRemovesItsWorstFrames() {
        double[] frames = even(10, 1500);
        frames[20] = 80;
        assertThat(RunSummary.of(run(frames), Map.of(), Method.DEFAULT).warnings())
                .singleElement()
                .satisfies(warning -> assertThat(warning.code()).isEqualTo(Code.WORST_TRIMMED))
                .satisfies(warning -> assertThat(warning.message()).contains("from 80.0 to 10.0 ms", "from 1 to 0"));

        frames[1000] = 79;
        assertThat(RunSummary.of(run(frames), Map.of(), Method.DEFAULT).warnings())
                .isEmpty();
    }

    @Test
    void aDuplicateInAnotherGroupIsNamedWithThatGroup() {
        Study.Run run = run(even(10, 500));
        Study study = new Study(
                "",
                NO_SKIP,
                Map.of(),
                List.of(
                        new Study.Group("Ultra", Map.of(), List.of(run)),
                        new Study.Group("High", Map.of(), List.of(run))));

        assertThat(Analysis.of(study, Analysis.Depth.CAUSES)
                        .result()
                        .groups()
                        .get(1)
                        .runs()
                        .get(0)
                        .warnings())
                .singleElement()
                .satisfies(warning ->
                        assertThat(warning.message()).contains(run.recording().name() + " in Ultra"));
    }

    @Test
    void aGroupPoolsFramesAndNotFigures() {
        RunGroup group = findings(NO_SKIP, List.of(run(even(10, 300)), run(even(50, 100))))
                .groups()
                .get(0);

        assertThat(group.pooled().trimmed().averageFps()).isEqualTo(50);
        assertThat(group.pooled().cleaned().low1Fps().percentile()).isEqualTo(20);
    }

    @Test
    void aGroupNamesItsOddRunItsDuplicateAndItsMixedConditions() {
        Study.Run at1080 =
                new Study.Run(recording(even(10, 200)), Scene.WHOLE, false, Map.of("resolution", "1080p", "cpu", "a"));
        Study.Run at1440 = new Study.Run(
                recording(even(10.2, 200)), Scene.WHOLE, false, Map.of("resolution", "1440p", "cpu", "b"));

        RunGroup group = findings(NO_SKIP, List.of(at1080, at1440, run(even(10.6, 200)), at1080))
                .groups()
                .get(0);

        assertThat(group.runs().stream().map(run -> codes(run.warnings())))
                .containsExactly(List.of(), List.of(), List.of(Code.ODD_RUN), List.of(Code.DUPLICATE));
        assertThat(codes(group.warnings())).containsExactly(Code.FEW_RUNS, Code.MIXED_CONDITIONS);
        assertThat(group.warnings().get(1).message()).contains("1080p, 1440p");
    }

    @Test
    void aValidationRunIsCheckedAgainstThePoolAndNotAddedToIt() {
        Study.Run close = new Study.Run(recording(even(10.2, 200)), Scene.WHOLE, true, Map.of());
        Study.Run far = new Study.Run(recording(even(11, 200)), Scene.WHOLE, true, Map.of());

        RunGroup group = findings(NO_SKIP, List.of(run(even(10, 200)), run(even(10.1, 200)), close, far))
                .groups()
                .get(0);

        assertThat(group.pooled().raw().frames()).isEqualTo(400);
        assertThat(group.runs().get(2).validation().agrees()).isTrue();
        assertThat(group.runs().get(3).validation().agrees()).isFalse();
    }

    @Test
    void anEmptyGroupHasNoFiguresAndNoVerdict() {
        StudyResult findings = findings(NO_SKIP, List.of(), List.of(run(even(10, 200))));

        assertThat(findings.groups().get(0).pooled().trimmed().averageFps()).isNull();
        assertThat(findings.comparisons().get(0).figures().values())
                .allMatch(one -> one.verdict() == Verdict.TOO_FEW_RUNS);
    }

    private static List<Code> codes(List<Warning> warnings) {
        return warnings.stream().map(Warning::code).toList();
    }
}
