package dev.frametail.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.frametail.diagnosis.SyntheticGame.Stall;
import dev.frametail.diagnosis.TestRuns.Layout;
import dev.frametail.recording.ReadOptions;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logs of a simulated CPU and GPU, whose limit and stalls are known. */
class PipelineTest {
    private static final int FRAMES = 3000;

    @ParameterizedTest
    @CsvSource({"4, 10, 0, GPU", "10, 4, 0, CPU", "5, 8, 16.667, CAPPED"})
    void findsTheLimitAndEachCauseAtAnyQueueDepthAndInEachLayout(
            double cpuMs, double gpuMs, double refreshMs, Limit limit) {
        int seed = 0;
        for (int depth : new int[] {1, 2, 3, 5}) {
            for (boolean waitsInPresent : new boolean[] {true, false}) {
                TreeMap<Integer, Stall> stalls = new TreeMap<>(SyntheticGame.scatteredStalls(++seed, FRAMES));
                SyntheticGame game = new SyntheticGame(cpuMs, gpuMs, depth, waitsInPresent, refreshMs, stalls);
                List<SyntheticGame.Frame> frames = game.play(seed, FRAMES);
                for (String log :
                        List.of(Layout.V1.log(frames), Layout.V2.log(frames), game.presentMonLog(seed, FRAMES))) {
                    Diagnosis diagnosis = Diagnosis.of(TestRuns.read(log));

                    assertThat(diagnosis.limit().get(limit)).as("%s", game).isGreaterThan(0.95);
                    assertThat(diagnosis.rhythm()).isNull();
                    assertThat(diagnosis.spikes())
                            .hasSizeGreaterThan(stalls.size() / 2)
                            .allMatch(spike -> spike.certain() && spike.cause() == causeBefore(spike, stalls));
                }
            }
        }
    }

    @Test
    void withoutGpuBusyTheGpuIsOnlyProbableAndACpuStallBehindAFullQueueIsNotBlamedOnIt() {
        TreeMap<Integer, Stall> stalls = new TreeMap<>(SyntheticGame.scatteredStalls(3, 2 * FRAMES));
        SyntheticGame game = new SyntheticGame(4, 14, 3, true, 0, stalls);

        Diagnosis diagnosis = Diagnosis.of(TestRuns.read(Layout.WITHOUT_GPU_BUSY.log(game.play(3, 2 * FRAMES))));

        assertThat(diagnosis.spikes())
                .hasSameSizeAs(stalls.values())
                .allMatch(spike -> spike.cause() == causeBefore(spike, stalls))
                .noneMatch(spike -> spike.cause() == Cause.GPU && spike.certain());
        assertThat(diagnosis.limitSpans()).allMatch(span -> span.limit() == Limit.GPU && !span.certain());
        assertThat(diagnosis.findings())
                .anyMatch(finding -> finding.message().startsWith("Probably limited by the graphics card"));
    }

    @Test
    void aSlowGpuFrameIsFoundRowsBeforeItsSpike() {
        SyntheticGame game = new SyntheticGame(4, 10, 2, true, 0, Map.of(500, new Stall(Cause.GPU, 60)));

        Diagnosis diagnosis = Diagnosis.of(TestRuns.read(game.presentMonLog(1, FRAMES)));

        assertThat(diagnosis.spikes()).singleElement().satisfies(spike -> {
            assertThat(spike.frame()).isEqualTo(503);
            assertThat(spike.evidence().gpuExtraMs()).isCloseTo(60, within(2.0));
            assertThat(spike.evidence().text()).startsWith("The graphics card worked for 7");
        });
        assertThat(diagnosis.summary())
                .containsSubsequence(
                        "The screen showed", "with one spike, of 7", "The cause of the spike was the graphics card")
                .endsWith("try lighter effects there.");
    }

    @Test
    void vsyncIsNamedWithItsRate() {
        SyntheticGame game = new SyntheticGame(5, 8, 2, true, 1000 / 60.0, Map.of());

        Diagnosis diagnosis = Diagnosis.of(TestRuns.read(game.presentMonLog(1, 1000)));

        assertThat(diagnosis.capFps()).isCloseTo(60, within(0.05));
        assertThat(diagnosis.summary()).contains("No spikes", "Capped at 60.0 FPS for the whole run, with VSync on");
    }

    @Test
    void readByItsDisplayedTimesALogIsNotSaidToLackCpuAndGpuTimes() {
        String log = "SwapChainAddress,MsBetweenPresents,MsBetweenDisplayChange,MsInPresentAPI,MsGPUBusy\n"
                + IntStream.range(0, 100)
                        .mapToObj(i -> i == 50 ? "0x1,50,50,1,5\n" : "0x1,10,10,1,5\n")
                        .collect(Collectors.joining());

        Diagnosis diagnosis = Diagnosis.of(
                TestRuns.read(log, new ReadOptions(null, "displayed", null, null, null, null, null, null)));

        assertThat(diagnosis.spikeCounts()).isEqualTo(Map.of(Cause.UNKNOWN, 1));
        assertThat(diagnosis.summary()).contains("read the log by its presents").doesNotContain("lacks", "has no");
    }

    private static Cause causeBefore(Spike spike, NavigableMap<Integer, Stall> stalls) {
        return stalls.floorEntry(spike.frame()).getValue().cause();
    }
}
