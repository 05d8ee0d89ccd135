package dev.frametail.diagnosis;

import static dev.frametail.diagnosis.TestRuns.codes;
import static dev.frametail.diagnosis.TestRuns.drifting;
import static dev.frametail.diagnosis.TestRuns.frames;
import static dev.frametail.diagnosis.TestRuns.message;
import static dev.frametail.diagnosis.TestRuns.sensor;
import static dev.frametail.diagnosis.TestRuns.values;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.diagnosis.SyntheticDisplay.Kind;
import dev.frametail.diagnosis.SyntheticGame.Stall;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import dev.frametail.recording.PresentMode;
import dev.frametail.recording.ReadOptions;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the player saw, where that differs from the game's side of Present. */
class ScreenTest {
    private static final int COUNT = 2400;

    @Test
    void framesThatAlternateAreUnevenPacingAndNeitherSpikesNorARhythm() {
        for (double[] pattern : new double[][] {{8, 25}, {10, 10, 30}, {12, 12, 12, 36}}) {
            Diagnosis diagnosis = Diagnosis.of(TestRuns.of(
                    "mangohud", frames(COUNT, i -> pattern[i % pattern.length]), sensor(Channel.GPU_LOAD, s -> 98)));

            assertThat(codes(diagnosis))
                    .startsWith("uneven-pacing")
                    .doesNotContain("rhythm", "no-spikes", "slow-stretches");
            assertThat(diagnosis.unevenShare()).isEqualTo(1);
            assertThat(diagnosis.spikes()).isEmpty();
            assertThat(diagnosis.summary()).startsWith("Frames came unevenly").doesNotContain("resolution");
        }
    }

    @Test
    void presentsThatAlternateAreNoFaultIfTheScreenIsEven() {
        Frames frames = frames(COUNT, i -> i % 2 == 0 ? 8 : 24).with(Channel.DISPLAYED, values(COUNT, i -> 16));

        Diagnosis diagnosis = Diagnosis.of(TestRuns.of("presentmon", frames));

        assertThat(diagnosis.unevenShare()).isZero();
        assertThat(diagnosis.faults()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"60, 144, 48, 72", "80, 120, 60, 120", "45, 60, 30, 60", "100, 165, 82.5, 165", "60, 75, 37.5, 75"})
    void aCapThatDoesNotDivideTheRefreshRateIsToldTheCapsThatDo(int fps, int hz, String lower, int higher) {
        Diagnosis diagnosis = diagnose(1000.0 / fps, SyntheticDisplay.of(Kind.VSYNC, hz), Map.of());

        assertThat(codes(diagnosis))
                .startsWith("uneven-pacing")
                .contains("capped")
                .doesNotContain("rhythm");
        assertThat(diagnosis.summary())
                .startsWith("On screen")
                .contains(
                        fps + " FPS do not divide the display's " + hz + " Hz",
                        "variable refresh",
                        "at " + lower + " FPS, or at " + higher);
        assertThat(diagnose(1000.0 / fps, SyntheticDisplay.of(Kind.VARIABLE, hz), Map.of())
                        .faults())
                .isEmpty();
    }

    @Test
    void aRateJustBelowTheRefreshRateIsNotCalledEven() {
        Diagnosis diagnosis = diagnose(1000 / 115.0, SyntheticDisplay.of(Kind.COMPOSED, 120), Map.of());

        assertThat(diagnosis.summary())
                .contains("one more refresh about every 200 ms", "do not quite fit its 120 Hz")
                .doesNotContain("No spikes");
    }

    @Test
    void spurtsOfMissedRefreshesAreStretchesWithNoCauseClaimed() {
        Frames frames = frames(1800, i -> i % 600 >= 300 && i % 600 < 390 && i % 3 == 0 ? 33.333 : 16.667);

        Diagnosis diagnosis = Diagnosis.of(TestRuns.of("mangohud", frames, sensor(Channel.GPU_LOAD, s -> 55)));

        assertThat(diagnosis.summary()).startsWith("Frames came unevenly in 3 stretches");
        assertThat(diagnosis.limit()).doesNotContainKey(Limit.CPU);
        assertThat(diagnosis.findings().toString()).doesNotContain("processor", "view distance");
    }

    @Test
    void aSpikeAtASwitchOfThePresentModeIsTheDisplaysAndNotTheGpus() {
        Stall notification = new Stall(Cause.DISPLAY, 90);
        Diagnosis diagnosis = diagnose(
                0, SyntheticDisplay.TEARING, Map.of(900, notification, 1400, notification, 2000, notification));

        assertThat(diagnosis.spikeCounts()).isEqualTo(Map.of(Cause.DISPLAY, 3));
        assertThat(diagnosis.spikes()).noneMatch(Spike::certain);
        assertThat(diagnosis.faults()).containsExactly("present-mode-switch");
        assertThat(diagnosis.summary()).contains("notification").doesNotContain("graphics card");
        assertThat(diagnosis.presentModes()).containsOnlyKeys(PresentMode.INDEPENDENT_FLIP, PresentMode.COMPOSED_FLIP);
        assertThat(diagnose(0, SyntheticDisplay.TEARING, Map.of(100, notification))
                        .summary())
                .contains("capture tool's own notice");
    }

    @Test
    void aChangeOfTheSyncIntervalCountsTooUnlessItChangesAllTheTime() {
        Frames frames = frames(COUNT, i -> i == 1003 ? 80 : drifting(i));

        Diagnosis once = Diagnosis.of(TestRuns.of(
                "presentmon", frames.with(Channel.SYNC_INTERVAL, values(COUNT, i -> i < 1000 ? 0 : 1))));
        Diagnosis adaptive = Diagnosis.of(TestRuns.of(
                "presentmon", frames.with(Channel.SYNC_INTERVAL, values(COUNT, i -> i % 20 < 10 ? 0 : 1))));

        assertThat(once.spikeCounts()).isEqualTo(Map.of(Cause.DISPLAY, 1));
        assertThat(adaptive.spikeCounts()).isEqualTo(Map.of(Cause.UNKNOWN, 1));
    }

    @Test
    void aCompositorThatStallsLeadsAndItsDroppedFramesAreNotCalledUsual() {
        Map<Integer, Double> stalls =
                IntStream.range(1, COUNT / 17).boxed().collect(Collectors.toMap(i -> 17 * i, i -> 62.0));

        Diagnosis diagnosis =
                diagnose(1000 / 144.0, new SyntheticDisplay(Kind.COMPOSED, 1000 / 144.0, stalls), Map.of());

        assertThat(diagnosis.spikes()).isEmpty();
        assertThat(diagnosis.faults()).containsExactly("display-stalls");
        assertThat(diagnosis.summary())
                .startsWith("The screen stood still")
                .contains("after the game")
                .doesNotContain("dwm.exe");
        assertThat(message(diagnosis, "dropped-frames")).doesNotContain("usual");
        assertThat(message(diagnose(0, SyntheticDisplay.of(Kind.COMPOSED, 60), Map.of()), "dropped-frames"))
                .contains("usual", "60 Hz");
    }

    @Test
    void theCompositorsOwnStallsAreCitedIfTheLogHasThem() {
        StringBuilder log =
                new StringBuilder("Application,ProcessID,SwapChainAddress,MsBetweenPresents,MsBetweenDisplayChange\n");
        for (int i = 0; i < 1000; i++) {
            String displayed = i % 100 > 90 ? "NA" : i % 100 == 0 && i > 0 ? "100" : "10";
            log.append(displayed.equals("NA") ? "" : "dwm.exe,2,0x2," + displayed + "," + displayed + "\n");
            log.append("game.exe,7,0x7,10," + displayed + "\n");
        }

        assertThat(Diagnosis.of(TestRuns.read(log.toString())).summary()).contains("9 times", "dwm.exe");
    }

    @Test
    void aLongRunOfDroppedFramesIsAStallAlsoWithoutDisplayedTimes() {
        Frames frames = frames(COUNT, TestRuns::drifting)
                .with(Channel.DROPPED, values(COUNT, i -> i >= 500 && i < 530 ? 1 : 0));

        assertThat(Diagnosis.of(TestRuns.of("presentmon", frames)).faults()).containsExactly("display-stalls");
    }

    @Test
    void aStallThatFollowsASlowGpuFrameIsNotPutAfterTheGame() {
        Frames frames = frames(COUNT, i -> 10)
                .with(Channel.DISPLAYED, values(COUNT, i -> i == 500 ? 60 : 10))
                .with(Channel.GPU_BUSY, values(COUNT, i -> i == 500 ? 55 : 4));

        assertThat(message(Diagnosis.of(TestRuns.of("presentmon", frames)), "display-stalls"))
                .contains("graphics card")
                .doesNotContain("after the game");
    }

    @Test
    void onlyAModeThatCopiesIsCalledComposed() {
        for (PresentMode mode : PresentMode.values()) {
            String log = "SwapChainAddress,PresentMode,MsBetweenPresents\n" + ("0x1," + mode + ",10\n").repeat(600);

            Diagnosis diagnosis = Diagnosis.of(TestRuns.read(log));

            assertThat(diagnosis.presentModes()).isEqualTo(Map.of(mode, 1.0));
            assertThat(codes(diagnosis).contains("composed"))
                    .isEqualTo(mode.toString().startsWith("Composed: Copy"));
        }
    }

    @Test
    void frameGenerationShowsInItsLatencyAndTheUserHasTheLastWord() {
        Diagnosis generated = withLatency(45, 1, null);

        assertThat(generated.frameGeneration()).isEqualTo(FrameGeneration.PROBABLY);
        assertThat(generated.spikeCounts()).containsOnlyKeys(Cause.UNKNOWN);
        assertThat(generated.latencies()).extracting(Latency::channel).containsExactly("pcLatencyMs");
        assertThat(withLatency(45, 12, null).frameGeneration()).isNull();
        assertThat(withLatency(20, 1, null).frameGeneration()).isNull();
        assertThat(withLatency(20, 1, "on").frameGeneration()).isEqualTo(FrameGeneration.YES);
        assertThat(withLatency(45, 1, "off").frameGeneration()).isNull();
        assertThat(withLatency(45, 1, "off").spikeCounts()).containsOnlyKeys(Cause.CPU);
    }

    private static Diagnosis withLatency(int pcMs, int renderMs, String said) {
        String log = IntStream.range(0, 600)
                .mapToObj(i -> "0x1," + (i == 300 ? 70 : 10) + ",0.2," + renderMs + ",14," + pcMs + "\n")
                .collect(Collectors.joining(
                        "",
                        "SwapChainAddress,MsBetweenPresents,MsInPresentAPI,MsRenderPresentLatency,MsUntilDisplayed,MsPCLatency\n",
                        ""));
        return Diagnosis.of(TestRuns.read(log, new ReadOptions(null, null, null, null, null, null, said, null)));
    }

    private static Diagnosis diagnose(double capMs, SyntheticDisplay display, Map<Integer, Stall> stalls) {
        SyntheticGame game = new SyntheticGame(3, capMs == 0 ? 9 : 4, 2, true, capMs, display, stalls);
        return Diagnosis.of(TestRuns.read(game.presentMonLog(1, COUNT)));
    }
}
