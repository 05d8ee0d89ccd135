package dev.frametail.report.plot;

import static dev.frametail.report.SyntheticStudy.frames;
import static dev.frametail.report.SyntheticStudy.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.capture.Capture;
import dev.frametail.capture.study.Method;
import dev.frametail.capture.study.RunResult;
import dev.frametail.capture.study.Scene;
import dev.frametail.capture.study.Study;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TraceTest {
    private static final long MS = 1_000_000;

    @Test
    void oneSpikeAndOneDipSurviveTheThinningOfAMillionFrames() {
        long[] nanos = steady(1_000_000);
        nanos[654_321] = 25 * MS;
        nanos[123_456] = MS;

        Trace trace = Trace.of(result(run("long", nanos)), 0, Double.POSITIVE_INFINITY, 500);

        assertThat(trace.ms()).hasSizeLessThanOrEqualTo(500).contains(25, 1);
        assertThat(trace.seconds()).isSorted().hasSameSizeAs(trace.ms());
    }

    @Test
    void aShortStretchHasEveryFrameAndStillTellsOfTheWholeRun() {
        Study.Run run = new Study.Run(run("a", steady(1000)).capture(), new Scene(1, 8.0), false, Map.of());

        Trace trace = Trace.of(result(run), 5, 5.03, 100);

        assertThat(trace.seconds()).containsExactly(5, 5.01, 5.02, 5.03);
        assertThat(List.of(trace.trimmedFromSeconds(), trace.trimmedToSeconds(), trace.durationSeconds()))
                .containsExactly(3.0, 8.0, 10.0);
        assertThat(Trace.of(result(run), 20, 30, 100).ms()).isEmpty();
    }

    @Test
    void onlyTheWorstOutliersAreMarkedAndNoneInTheWarmUp() {
        long[] nanos = steady(10_000);
        nanos[0] = 900 * MS;
        for (int i = 0; i < 400; i++) {
            nanos[1000 + 20 * i] = (100 + i) * MS;
        }

        double[] marked =
                Trace.of(result(run("a", nanos)), 0, 1e9, 100).outliers().ms();

        assertThat(marked).hasSize(Trace.MOST_OUTLIERS).startsWith(200).endsWith(499);
    }

    @Test
    void aSampledLogIsDrawnOnItsOwnClock() {
        long[] clock = {1000 * MS, 2000 * MS, 3000 * MS};
        Capture.Reading reading = new Capture.Reading("frametime", "ms", null, List.of());
        Capture sampled = new Capture("a", "mangohud", steady(3), 0, clock, reading, Map.of(), List.of());

        Trace trace = Trace.of(result(new Study.Run(sampled, Scene.WHOLE, false, Map.of())), 0, 10, 100);

        assertThat(trace.seconds()).containsExactly(1, 2, 3);
    }

    private static long[] steady(int frames) {
        return LongStream.generate(() -> 10 * MS).limit(frames).toArray();
    }

    private static RunResult result(Study.Run run) {
        return RunResult.of(run, Map.of(), Method.DEFAULT);
    }
}
