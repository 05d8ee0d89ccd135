package dev.frametail.diagnosis.system;

import static dev.frametail.recording.Signal.GAME_FAULTS;
import static dev.frametail.recording.Signal.GAME_GPU;
import static dev.frametail.recording.Signal.GAME_READ;
import static dev.frametail.recording.Signal.PROGRAM_DISK;
import static dev.frametail.recording.Signal.PROGRAM_GPU;
import static dev.frametail.recording.Signal.PROGRAM_RUNNING;
import static dev.frametail.recording.Signal.RENDER_DISK_WAIT;
import static dev.frametail.recording.Signal.RENDER_QUEUED;
import static dev.frametail.recording.Signal.RENDER_RUNNING;
import static dev.frametail.recording.Signal.SHADER_WRITES;
import static dev.frametail.recording.Signal.SWAP_IN;
import static dev.frametail.recording.Signal.THREAD_RUNNING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.diagnosis.Finding;
import dev.frametail.diagnosis.Spike;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Signal;
import dev.frametail.recording.SystemEvidence;
import dev.frametail.recording.SystemEvidence.Stall;
import dev.frametail.recording.SystemEvidence.Track;
import dev.frametail.recording.SystemEvidence.Usage;
import dev.frametail.stats.Rules;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Synthetic counters for one spike of 116 ms among frames of about 16 ms, chosen to mislead. */
class StallRuleTest {
    private static final Usage WORKS = new Usage(RENDER_RUNNING, "game", 110, 30);
    private static final Usage WAITS = new Usage(RENDER_QUEUED, "game", 100, 2);

    private List<Signal> signals = List.of(Signal.values());
    private List<Track> tracks = List.of();

    @Test
    void aBusyProgramOrReadIsNotBlamedWhileTheGameHasAProcessor() {
        assertThat(answer(WORKS, program("xz", 110, 0))).isEqualTo("cpu game");
        assertThat(answer(WORKS, new Usage(GAME_READ, "", 80, 0))).isEqualTo("cpu game");
        assertThat(answer(program("xz", 110, 0))).isEqualTo("blocked");
    }

    @Test
    void aProgramIsJudgedAgainstItsUsualLevel() {
        tracks = List.of(track(PROGRAM_RUNNING, "steady", 1000, 1000), track(PROGRAM_RUNNING, "xz", 0, 1000));

        assertThat(answer(WAITS, program("steady", 116, 116), program("indexer", 70, 0)))
                .isEqualTo("program indexer");
        assertThat(answer(WAITS, program("steady", 116, 116))).isEqualTo("program?");
        assertThat(answer(WAITS, program("xz", 116, 116))).isEqualTo("program? xz");
        assertThat(answer(WAITS, program("xz", 116, 116), program("brief", 10, 0)))
                .isEqualTo("program?");
    }

    @Test
    void aCulpritWithACloseRivalIsNotNamed() {
        assertThat(answer(WAITS, program("one", 100, 0), program("other", 70, 0)))
                .isEqualTo("program");
        assertThat(answer(WORKS, thread("physics", 100, 0))).isEqualTo("cpu");
        assertThat(answer(thread("ai", 100, 0), thread("physics", 90, 0))).isEqualTo("cpu");
        assertThat(answer(thread("Worker 1", 100, 0), thread("Worker 2", 90, 0)))
                .isEqualTo("cpu Worker 1");
    }

    @Test
    void theGamesOwnThreadsCanCrowdItOut() {
        assertThat(answer(WAITS, thread("loader", 110, 0), program("shell", 20, 0)))
                .isEqualTo("cpu loader");
    }

    @Test
    void workThatHadToWaitItsTurnIsStillTheCause() {
        Usage half = new Usage(RENDER_RUNNING, "game", 45, 10);
        Usage otherHalf = new Usage(RENDER_QUEUED, "game", 65, 10);

        assertThat(answer(half, otherHalf, program("steady", 116, 116))).isEqualTo("cpu game");
        assertThat(answer(thread("ai", 20, 0), new Usage(Signal.THREAD_QUEUED, "ai", 80, 0)))
                .isEqualTo("cpu ai");
    }

    @Test
    void aDriversThreadsThatAProgramCrowdedOutAreNotBlamed() {
        Usage waits = new Usage(Signal.THREAD_QUEUED, "driver", 30, 0);
        Usage alsoWaits = new Usage(Signal.THREAD_QUEUED, "presenter", 30, 0);

        assertThat(answer(waits, alsoWaits, program("xz", 200, 0))).isEqualTo("program? xz");
        assertThat(answer(waits)).isEqualTo("blocked?");
    }

    @Test
    void anAlwaysBusyThreadLeavesASleepUncertain() {
        assertThat(answer(thread("spinner", 116, 116))).isEqualTo("blocked?");
    }

    @Test
    void aShaderTakesWorkAndACacheWriteOrElseOnlyAName() {
        Usage write = new Usage(SHADER_WRITES, "", 2, 0);

        assertThat(answer(WORKS, write)).isEqualTo("shader");
        assertThat(answer(write)).isEqualTo("blocked");
        assertThat(answer(thread("dxvk-shader-h", 100, 0))).isEqualTo("shader?");
    }

    @Test
    void anUninterruptibleWaitIsTheDisksOnlyIfSomethingUsedIt() {
        Usage wait = new Usage(RENDER_DISK_WAIT, "game", 90, 0);
        Usage read = new Usage(GAME_READ, "", 8, 0);

        assertThat(answer(wait)).isEqualTo("blocked");
        assertThat(answer(wait, read)).isEqualTo("disk");
        assertThat(answer(wait, read, new Usage(PROGRAM_DISK, "backup", 90, 0))).isEqualTo("disk? backup");
        assertThat(answer(wait, read, new Usage(GAME_FAULTS, "", 900, 0), new Usage(SWAP_IN, "", 7, 0)))
                .isEqualTo("memory");
    }

    @Test
    void aWaitForAProcessorIsNotTheDisksBecauseAnotherThreadRead() {
        Usage longWait = new Usage(RENDER_QUEUED, "game", 114, 2);

        assertThat(answer(longWait, program("xz", 200, 0), new Usage(GAME_READ, "", 0.5f, 0)))
                .isEqualTo("program xz");
    }

    @Test
    void theGraphicsCardsTimeSaysWhatASleepWasFor() {
        assertThat(answer(new Usage(GAME_GPU, "", 110, 60))).isEqualTo("gpu?");
        assertThat(answer(new Usage(PROGRAM_GPU, "obs", 90, 5))).isEqualTo("program? obs");
    }

    @Test
    void withoutRunQueueTimesAProgramIsOnlyProbableAndMustFillTheProcessors() {
        signals = List.of(THREAD_RUNNING, PROGRAM_RUNNING);

        assertThat(answer(program("scan.exe", 400, 0))).isEqualTo("program? scan.exe");
        assertThat(answer(program("scan.exe", 110, 0))).isEqualTo("blocked?");
    }

    @Test
    void theRecorderOwnsUpToASpike() {
        assertThat(diagnose(WAITS, program(Signal.RECORDER, 110, 1)).summary())
                .contains("Frametail's recorder had the processor", "the recording itself");
    }

    @Test
    void aThreadThatFillsACoreIsTheLimit() {
        tracks = List.of(track(THREAD_RUNNING, "GameThread", 980, 990));
        assertThat(diagnose().findings())
                .extracting(Finding::message)
                .anyMatch(text -> text.matches(".*limited by one core.*GameThread.*"));

        tracks = List.of(track(THREAD_RUNNING, "GameThread", 600, 700));
        assertThat(diagnose().findings()).extracting(Finding::code).doesNotContain("one-core-limited");
    }

    @Test
    void aProgramThatAlwaysTakesTheProcessorsIsAFindingOfItsOwn() {
        tracks = List.of(track(RENDER_QUEUED, "game", 400, 400), track(PROGRAM_RUNNING, "xz", 1800, 1800));

        assertThat(diagnose().summary()).contains("40% of the time, while \"xz\" kept 1.8 cores busy");
    }

    private static Usage program(String name, float ms, float usualMs) {
        return new Usage(PROGRAM_RUNNING, name, ms, usualMs);
    }

    private static Usage thread(String name, float ms, float usualMs) {
        return new Usage(THREAD_RUNNING, name, ms, usualMs);
    }

    private static Track track(Signal signal, String name, float firstHalf, float secondHalf) {
        float[] perSecond = new float[32];
        Arrays.fill(perSecond, 0, 16, firstHalf);
        Arrays.fill(perSecond, 16, 32, secondHalf);
        return new Track(signal, name, 0, 1_000_000_000, perSecond);
    }

    /** The cause, a question mark if it is only probable, and the culprit. */
    private String answer(Usage... usages) {
        Spike spike = Objects.requireNonNull(diagnose(usages).spikes()).get(0);
        return spike.cause() + (spike.certain() ? "" : "?") + (spike.culprit() == null ? "" : " " + spike.culprit());
    }

    private Diagnosis diagnose(Usage... usages) {
        Random random = new Random(1);
        long[] nanos = new long[2000];
        Arrays.setAll(nanos, row -> 16_000_000 + Math.round(2e6 * Math.sin(row / 100.0)) + random.nextInt(1_000_000));
        nanos[1257] = 116_000_000;
        return Diagnosis.of(new Recording(
                        "synthetic",
                        "mangohud",
                        Frames.of(nanos, Rules.CAPTURE),
                        List.of(),
                        List.of(),
                        new Recording.Reading("frametime", "ms", null, List.of()),
                        Map.of(),
                        List.of())
                .with(new SystemEvidence(4, signals, tracks, List.of(new Stall(1257, List.of(usages))))));
    }
}
