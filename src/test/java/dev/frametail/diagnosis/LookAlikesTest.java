package dev.frametail.diagnosis;

import static dev.frametail.diagnosis.TestRuns.bySecond;
import static dev.frametail.diagnosis.TestRuns.codes;
import static dev.frametail.diagnosis.TestRuns.frames;
import static dev.frametail.diagnosis.TestRuns.message;
import static dev.frametail.diagnosis.TestRuns.sensor;
import static dev.frametail.diagnosis.TestRuns.values;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Sensor;
import java.util.Random;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Synthetic runs that resemble one finding and deserve another. */
class LookAlikesTest {
    @ParameterizedTest
    @ValueSource(ints = {35, 50, 117, 141})
    void anyRoundRateThatHoldsIsACapUntilTheCardIsSaturated(int fps) {
        Frames frames = bySecond(30, s -> 1000.0 / fps, 0.003);

        assertThat(diagnose(frames, load(93)).limit()).containsOnlyKeys(Limit.CAPPED);
        assertThat(diagnose(frames, load(99)).limit()).containsOnlyKeys(Limit.GPU);
        assertThat(diagnose(bySecond(30, s -> 1000 / (fps + 0.4), 0.003), load(93))
                        .limit())
                .containsOnlyKeys(Limit.GPU);
    }

    @Test
    void aClockThatFallsUnderACapThatHoldsIsNoThrottling() {
        Diagnosis diagnosis = diagnose(
                bySecond(60, s -> 1000 / 60.0, 0.003),
                load(92),
                sensor(Channel.GPU_CLOCK, s -> 1900 - 5 * s),
                sensor(Channel.GPU_TEMPERATURE, s -> 74 + 0.14 * s));

        assertThat(diagnosis.faults()).isEmpty();
    }

    @Test
    void aClockThatDropsBrieflyAgainAndAgainExplainsTheSlowStretches() {
        Diagnosis diagnosis = withLowClock(s -> s % 10 >= 6);

        assertThat(diagnosis.faults()).containsExactly("clock-drop");
        assertThat(diagnosis.summary()).contains("It was that low for");
        assertThat(codes(withLowClock(s -> s >= 30 && s < 33))).doesNotContain("clock-drop");
    }

    @Test
    void aClockThatIsLowFromTheStartDidNotFall() {
        assertThat(message(withLowClock(s -> s < 20), "clock-drop"))
                .startsWith("For the first")
                .doesNotContain("fell");
    }

    @Test
    void aHeavySceneAfterAMenuIsNoClockDrop() {
        Diagnosis diagnosis = diagnose(
                bySecond(50, s -> wavering(s < 10 ? 4 : 16, s), 0.03),
                load(98),
                sensor(Channel.GPU_CLOCK, s -> s < 10 ? 2500 : 1750),
                sensor(Channel.GPU_POWER, s -> s < 10 ? 70 : 100));

        assertThat(codes(diagnosis)).doesNotContain("clock-drop");
    }

    @Test
    void aHotProcessorIsBlamedIfItLimitsAllAlongButNotForACap() {
        Frames slow = bySecond(40, s -> wavering(25, s), 0.03);
        Frames capped = bySecond(60, s -> s > 20 && s < 35 ? 20 : wavering(10, s), 0.003);

        assertThat(diagnose(slow, load(40), sensor(Channel.CPU_TEMPERATURE, s -> 100))
                        .summary())
                .contains("100 °C", "cooler")
                .doesNotContain("view distance");
        assertThat(diagnose(slow, load(40), sensor(Channel.CPU_TEMPERATURE, s -> 95))
                        .faults())
                .isEmpty();
        assertThat(diagnose(slow, load(98), sensor(Channel.CPU_TEMPERATURE, s -> 100))
                        .faults())
                .isEmpty();
        assertThat(diagnose(capped, load(50), sensor(Channel.CPU_TEMPERATURE, s -> 96))
                        .faults())
                .isEmpty();
    }

    @Test
    void aProgramThatTakesTheCardForAFewSecondsExplainsTheSlowStretch() {
        Frames frames = bySecond(60, s -> s >= 30 && s < 37 ? 23 : 10 + 0.2 * Math.sin(s), 0.02);

        Diagnosis diagnosis = diagnose(frames.with(Channel.GPU_BUSY, values(frames.rows(), i -> 9.7)), load(99));

        assertThat(diagnosis.faults()).containsExactly("gpu-shared");
        assertThat(diagnosis.findings().toString()).doesNotContain("time to spare");
    }

    @Test
    void swapThatCreepsUpAllAlongExplainsNoSpike() {
        Frames frames = frames(5900, i -> i % 1700 == 300 ? 120 : TestRuns.drifting(i));

        assertThat(codes(diagnose(frames, sensor(Channel.SWAP_USED, s -> 0.5 + 0.004 * s))))
                .doesNotContain("swapping");
        assertThat(codes(diagnose(frames, sensor(Channel.SWAP_USED, s -> 0.5 + 0.05 * s))))
                .contains("swapping");
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 6, 7})
    void aLongFrameEveryFewIsNoTimerAtAMultipleOfThat(int period) {
        Diagnosis diagnosis = diagnose(frames(2400, i -> i % period == 0 ? 28 : 10), load(98));

        assertThat(diagnosis.faults()).containsExactly("uneven-pacing");
    }

    @Test
    void anUnevenRunThatIsCappedIsNotToldToSetACap() {
        assertThat(diagnose(frames(1200, i -> i % 2 == 0 ? 25 : 8.333), load(50))
                        .summary())
                .contains("another frame limiter");
    }

    @ParameterizedTest
    @CsvSource({"141, 144, 333", "58, 60, 500", "117, 120, 333"})
    void aCapJustBelowAFixedRefreshRateSlipsAndNoOverlayIsBlamed(int fps, int hz, int everyMs) {
        Random random = new Random(1);
        double[] shownMs = new double[20 * fps + 1];
        for (int i = 0; i < shownMs.length; i++) {
            shownMs[i] = Math.ceil((i + 0.03 * random.nextGaussian()) * hz / fps) * 1000 / hz;
        }
        Frames frames = frames(20 * fps, i -> 1000.0 / fps)
                .with(Channel.DISPLAYED, values(20 * fps, i -> shownMs[i + 1] - shownMs[i]));

        assertThat(diagnose(frames).summary())
                .contains("every " + everyMs + " ms", "variable refresh")
                .doesNotContain("overlays");
    }

    @Test
    void aLogOfSensorsIsToldOnceWhatItLacks() {
        Diagnosis diagnosis = Diagnosis.of(
                TestRuns.of("afterburner", frames(0, i -> 0), sensor(Channel.FRAME_RATE, s -> wavering(60, s))));

        assertThat(diagnosis.summary()).containsOnlyOnce("cannot show");
        assertThat(diagnosis.findings().toString())
                .contains("it lacks the GPU's load.", "Tick GPU usage on")
                .doesNotContain("Framerate");
    }

    private static Diagnosis withLowClock(IntPredicate isLow) {
        return diagnose(
                bySecond(60, s -> wavering(isLow.test(s) ? 45 : 16, s), 0.03),
                load(98),
                sensor(Channel.GPU_CLOCK, s -> isLow.test(s) ? 500 : 1600));
    }

    private static double wavering(double value, int second) {
        return value * (1 + 0.08 * Math.sin(second / 2.0));
    }

    private static Sensor load(int percent) {
        return sensor(Channel.GPU_LOAD, s -> percent);
    }

    private static Diagnosis diagnose(Frames frames, Sensor... sensors) {
        return Diagnosis.of(TestRuns.of("mangohud", frames, sensors));
    }
}
