package dev.frametail.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.Study;
import dev.frametail.recording.Recording;
import dev.frametail.testing.Recordings;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReturningSpikeTest {
    private static final int FPS = 20;
    private static final int SECONDS = 60;
    private static final long FRAME_NANOS = 1_000_000_000 / FPS;

    private final Random random = new Random(1);

    @Test
    void aSpikeInMostRunsIsNamedByItsTimeFromTheScenesStart() {
        List<ReturningSpike> found =
                among(run(0, 0, 30.0), run(0, 0, 30.2), run(5, 0, 35.1), run(5, 0, 34.9, 50), run(0, 0, 45));

        assertThat(found).singleElement().satisfies(spike -> {
            assertThat(spike.atSeconds()).isCloseTo(30.5, within(0.2));
            assertThat(spike)
                    .extracting(ReturningSpike::ms, ReturningSpike::runs, ReturningSpike::ofRuns)
                    .containsExactly(500.0, 4, 5);
        });
    }

    @Test
    void spikesInTheWarmUpOrInHalfOfTheRunsAreNotNamed() {
        assertThat(among(run(0, 0, 1, 30), run(0, 0, 1, 30), run(0, 0, 1), run(0, 0, 1)))
                .isEmpty();
    }

    @Test
    void aLongSpikeIsFoundAmongManyShortOnes() {
        assertThat(among(run(0, 40, 10), run(0, 40, 10), run(0, 40, 10))).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"2, 1", "3, 2", "5, 2", "5, 8", "5, 40"})
    void spikesAtRandomTimesAreRarelyNamed(int runs, int spikes) {
        long named = IntStream.range(0, 100)
                .filter(i -> !among(Stream.generate(() -> run(0, spikes))
                                .limit(runs)
                                .toArray(Study.Run[]::new))
                        .isEmpty())
                .count();

        assertThat(named).isLessThanOrEqualTo(5);
    }

    private Study.Run run(double sceneStartSeconds, int shortSpikes, double... longSpikesAtSeconds) {
        long[] nanos = random.longs(FPS * SECONDS, FRAME_NANOS - 1000, FRAME_NANOS + 1000)
                .toArray();
        random.ints(shortSpikes, 0, nanos.length).forEach(frame -> nanos[frame] = 110_000_000);
        for (double seconds : longSpikesAtSeconds) {
            int frame = 0;
            for (long elapsed = 0; elapsed < seconds * 1e9; frame++) {
                elapsed += nanos[frame];
            }
            nanos[frame] = 500_000_000;
        }
        Recording.Reading reading = new Recording.Reading("ms", "ms", null, List.of());
        Recording recording = Recordings.of("run", "plain", nanos, 0, null, reading, Map.of(), List.of());
        return new Study.Run(recording, new Scene(sceneStartSeconds, null), false, Map.of());
    }

    private static List<ReturningSpike> among(Study.Run... runs) {
        Study study = new Study("", Method.DEFAULT, Map.of(), List.of(new Study.Group("", Map.of(), List.of(runs))));
        return Analysis.of(study, Analysis.Depth.CAUSES)
                .result()
                .groups()
                .get(0)
                .returningSpikes();
    }
}
