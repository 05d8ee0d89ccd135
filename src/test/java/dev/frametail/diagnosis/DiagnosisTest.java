package dev.frametail.diagnosis;

import static dev.frametail.diagnosis.TestRuns.drifting;
import static dev.frametail.diagnosis.TestRuns.frames;
import static dev.frametail.diagnosis.TestRuns.sensor;
import static dev.frametail.diagnosis.TestRuns.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Mark;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Sensor;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Rules;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DiagnosisTest {
    private static final int COUNT = 3000;
    private static final Frames ONE_SPIKE = frames(COUNT, i -> i == 2000 ? 60 : drifting(i));
    private static final Frames CPU_SPIKE =
            ONE_SPIKE.with(Channel.CPU_WAIT, values(COUNT, i -> 0.2)).with(Channel.GPU_BUSY, values(COUNT, i -> 4));

    @Test
    void intervalsAloneGiveSpikesButNoCauseAndNoLimit() {
        Diagnosis diagnosis = Diagnosis.of(TestRuns.of("fraps", ONE_SPIKE));

        assertThat(diagnosis.spikes())
                .extracting(Spike::frame, Spike::ms, Spike::cause)
                .containsExactly(tuple(2000, 60.0, Cause.UNKNOWN));
        assertThat(diagnosis.spikes().get(0).atSeconds()).isEqualTo(ONE_SPIKE.endNanos()[2000] / 1e9);
        assertThat(diagnosis.limit()).isEqualTo(Map.of(Limit.UNKNOWN, 1.0));
        assertThat(diagnosis.summary()).contains("cannot say why", "Record with PresentMon 2");
    }

    @Test
    void aStreamWhichMayBeABrowsersIsNotToldToUsePresentMon() {
        Diagnosis diagnosis = Diagnosis.of(TestRuns.of("frametail", ONE_SPIKE));

        assertThat(diagnosis.summary()).contains("longFrames");
        assertThat(diagnosis.toString()).doesNotContain("PresentMon");
    }

    @Test
    void longFramesJoinTheSpikesEvenWhereTheRulesRejectedTheInterval() {
        Frames frames = frames(100, i -> i == 10 ? 0 : i == 30 || i == 50 ? 80 : 16);
        List<Mark> marks = List.of(
                new Mark(0, "level 1", null),
                new Mark(10, "load (app.js)", 1500.0),
                new Mark(30, "tick (app.js)", 75.0),
                new Mark(50, "", 70.0));

        Diagnosis diagnosis = Diagnosis.of(TestRuns.of("frametail", frames, List.of(), marks));

        assertThat(diagnosis.spikes())
                .extracting(Spike::frame, Spike::ms, Spike::cause, Spike::script)
                .containsExactly(
                        tuple(10, 1500.0, Cause.SCRIPT, "load (app.js)"),
                        tuple(29, 80.0, Cause.SCRIPT, "tick (app.js)"),
                        tuple(49, 80.0, Cause.UNKNOWN, null));
    }

    @Test
    void channelsLineUpAcrossRejectedRows() {
        Frames frames = frames(200, i -> i < 20 ? 0 : i == 100 ? 60 : 10)
                .with(Channel.CPU_WAIT, values(200, i -> i == 100 ? 51 : 1))
                .with(Channel.GPU_BUSY, values(200, i -> 4));

        assertThat(Diagnosis.of(TestRuns.of("frametail", frames)).spikes())
                .extracting(Spike::frame, Spike::cause)
                .containsExactly(tuple(80, Cause.WAIT));
    }

    @Test
    void shaderCompilationIsNamedWhereItAccountsForTheSpike() {
        Frames frames = CPU_SPIKE.with(Channel.SHADER_COMPILE, values(COUNT, i -> i == 2000 ? 45 : 0));

        Diagnosis diagnosis = Diagnosis.of(TestRuns.of("presentmon", frames));

        assertThat(diagnosis.spikes().get(0).evidence().text()).endsWith("compiled shaders for 45.0 ms.");
        assertThat(diagnosis.findings()).extracting(Finding::code).contains("shader-spikes");
    }

    @Test
    void zeroGarbageAndHalfEmptyColumnsGiveUnknown() {
        assertThat(Diagnosis.of(TestRuns.of("presentmon", CPU_SPIKE)).spikeCounts())
                .isEqualTo(Map.of(Cause.CPU, 1));
        List<IntToDoubleFunction> columns =
                List.of(i -> 0, i -> Double.NaN, i -> 500 + i, i -> i % 2 == 0 ? 4 : Double.NaN, i -> i % 2 * 4);
        for (IntToDoubleFunction column : columns) {
            Diagnosis diagnosis =
                    Diagnosis.of(TestRuns.of("presentmon", CPU_SPIKE.with(Channel.GPU_BUSY, values(COUNT, column))));

            assertThat(diagnosis.spikeCounts()).isEqualTo(Map.of(Cause.UNKNOWN, 1));
            assertThat(diagnosis.limit()).isEqualTo(Map.of(Limit.UNKNOWN, 1.0));
        }
    }

    @Test
    void aLoadSensorThatStopsAtZeroDoesNotBlameTheProcessor() {
        Sensor load = Sensor.ofRows(Channel.GPU_LOAD, "load", ONE_SPIKE, values(COUNT, i -> i < 1500 ? 97 : 0));

        Map<Limit, Double> limit =
                Diagnosis.of(TestRuns.of("mangohud", ONE_SPIKE, load)).limit();

        assertThat(limit.get(Limit.GPU)).isCloseTo(0.5, within(0.05));
        assertThat(limit.get(Limit.UNKNOWN)).isCloseTo(0.5, within(0.05));
    }

    @Test
    void aWaitThatTurnsToZerosIsTakenFromTheRestOfTheInterval() {
        Frames frames = CPU_SPIKE
                .with(Channel.CPU_BUSY, values(COUNT, i -> drifting(i) - 0.2))
                .with(Channel.CPU_WAIT, values(COUNT, i -> i < 1500 ? 0.2 : 0));
        Frames withNeither = frames.with(Channel.CPU_BUSY, values(COUNT, i -> i < 1500 ? drifting(i) - 0.2 : 0));

        assertThat(Diagnosis.of(TestRuns.of("frametail", frames)).spikeCounts()).isEqualTo(Map.of(Cause.WAIT, 1));
        assertThat(Diagnosis.of(TestRuns.of("frametail", withNeither)).spikeCounts())
                .isEqualTo(Map.of(Cause.UNKNOWN, 1));
    }

    @Test
    void anyMixOfOddValuesGivesAnAnswerWithoutNaN() throws IOException {
        double[] odd = {0, 0.0001, 1, 8, 16, 16, 16, 200, 900_000, Double.NaN};
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            int count = seed < 40 ? seed / 4 : random.nextInt(400);
            Supplier<IntToDoubleFunction> column = () -> {
                double usual = odd[random.nextInt(odd.length)];
                return i -> random.nextInt(30) == 0 ? odd[random.nextInt(odd.length)] : usual;
            };
            Frames frames = frames(count, column.get());
            List<Sensor> sensors = new ArrayList<>();
            for (Channel channel : Channel.ALL) {
                if (random.nextInt(3) == 0 && channel.kind() == Channel.Kind.SENSOR) {
                    sensors.add(Sensor.ofRows(channel, "s", frames, values(count, column.get())));
                } else if (random.nextBoolean() && channel.kind() != Channel.Kind.SENSOR) {
                    frames = frames.with(channel, values(count, column.get()));
                }
            }
            List<Mark> marks = List.of(new Mark(random.nextInt(count + 2), "f", 60.0));

            String json = new ObjectMapper()
                    .writeValueAsString(Diagnosis.of(TestRuns.of("frametail", frames, sensors, marks)));

            assertThat(json).as("seed %d", seed).doesNotContain("NaN", "Infinity", "()", " null");
        }
    }

    @Test
    void aGameThatACompositorHoldsInsidePresentIsNotCalledGpuLimited() {
        Frames frames = frames(120, i -> 16.7)
                .with(Channel.CPU_WAIT, values(120, i -> 16.5))
                .with(Channel.GPU_DONE, values(120, i -> 16.7));

        assertThat(Diagnosis.of(TestRuns.of("presentmon", frames)).limit()).containsOnlyKeys(Limit.WAITING);
    }

    @Test
    void noSpikesIsNotSaidOfARunWithGapsWithoutNamingThem() {
        long[] nanos = LongStream.range(0, 600)
                .map(i -> (i == 300 ? 2500 : 16) * Nanos.PER_MS)
                .toArray();

        assertThat(Diagnosis.of(TestRuns.of("frametail", Frames.of(nanos, Rules.LIVE)))
                        .summary())
                .contains("No spikes in 599 frames, apart from 1 gap of up to 2500 ms.");
    }

    @Test
    void noSpikesIsNotSaidOfARunWithMissedRefreshesWithoutNamingThem() {
        Frames frames = frames(600, i -> i == 100 || i == 130 || i == 400 ? 33.3 : 16.7);

        assertThat(Diagnosis.of(TestRuns.of("frametail", frames)).summary())
                .contains("No spikes in 600 frames, though 3 took at least 1.5 times as long");
    }

    @Test
    void spotSamplesGiveALimitButNoSpikesOrRhythm() {
        Frames frames = frames(300, i -> i % 20 == 0 ? 80 : 10)
                .sampledAt(
                        LongStream.rangeClosed(1, 300).map(i -> i * 100_000_000).toArray());

        Diagnosis diagnosis = Diagnosis.of(TestRuns.of("mangohud", frames, sensor(Channel.GPU_LOAD, s -> 97)));

        assertThat(diagnosis.spikes()).isNull();
        assertThat(diagnosis.rhythm()).isNull();
        assertThat(diagnosis.limitSpans()).containsExactly(new LimitSpan(0, 30, Limit.GPU, true, null));
        assertThat(diagnosis.summary()).contains("97% GPU load", "cannot show stutter");
    }

    @Test
    void withFrameGenerationBurstsAreNoSpikesAndOnlySensorsGiveTheLimit() {
        Frames frames = frames(COUNT, i -> i == 1002 ? 90 : i % 3 == 0 ? 2 * drifting(i) : 0.4)
                .with(Channel.GENERATED, values(COUNT, i -> i % 3 == 0 ? 0 : 1))
                .with(Channel.CPU_WAIT, values(COUNT, i -> 0.1))
                .with(Channel.GPU_BUSY, values(COUNT, i -> 1));

        Diagnosis diagnosis = Diagnosis.of(TestRuns.of("presentmon", frames, sensor(Channel.GPU_LOAD, s -> 98)));

        assertThat(diagnosis.spikes())
                .extracting(Spike::frame, Spike::cause)
                .containsExactly(tuple(1002, Cause.UNKNOWN));
        assertThat(diagnosis.limit()).isEqualTo(Map.of(Limit.GPU, 1.0));
        assertThat(diagnosis.generatedShare()).isCloseTo(2 / 3.0, within(1e-9));
        assertThat(Diagnosis.of(TestRuns.of("presentmon", frames)).limit()).containsOnlyKeys(Limit.UNKNOWN);
    }

    @Test
    void anEnginesTimersGiveOnlyProbableAnswers() {
        Frames frames = ONE_SPIKE
                .with(Channel.GAME_THREAD, values(COUNT, i -> i == 2001 ? 55 : 5))
                .with(Channel.ENGINE_GPU, values(COUNT, TestRuns::drifting));

        Diagnosis diagnosis = Diagnosis.of(TestRuns.of("unreal", frames));

        assertThat(diagnosis.spikes())
                .extracting(Spike::cause, Spike::certain)
                .containsExactly(tuple(Cause.CPU, false));
        assertThat(diagnosis.limitSpans())
                .extracting(LimitSpan::limit, LimitSpan::certain)
                .containsExactly(tuple(Limit.GPU, false));
    }

    @Test
    void aSlowSceneIsOneStretchWithItsLimitAndNoSpikeAtItsEdges() {
        IntPredicate isSlow = i -> i >= 1000 && i < 1100;
        Frames frames = frames(COUNT, i -> isSlow.test(i) ? 40 : drifting(i))
                .with(Channel.GPU_BUSY, values(COUNT, i -> isSlow.test(i) ? 39 : 4));

        Diagnosis diagnosis = Diagnosis.of(TestRuns.of("presentmon", frames));

        assertThat(diagnosis.spikes()).isEmpty();
        assertThat(diagnosis.slowStretches())
                .extracting(SlowStretch::frames, SlowStretch::averageFps, SlowStretch::limit)
                .containsExactly(tuple(100, 25.0, Limit.GPU));
    }

    @Test
    void allSpikesAreCountedAndTheLongestListedInOrder() {
        Diagnosis diagnosis =
                Diagnosis.of(TestRuns.of("plain", frames(30_000, i -> i % 10 == 5 ? 60 - i / 1000.0 : 10)));

        assertThat(diagnosis.spikeCounts()).isEqualTo(Map.of(Cause.UNKNOWN, 3000));
        assertThat(diagnosis.spikes())
                .extracting(Spike::frame)
                .isEqualTo(IntStream.range(0, 1000).mapToObj(i -> 10 * i + 5).toList());
    }

    @Test
    void reportsDroppedFramesLatencyAnimationErrorAndFramesAJoule() {
        Frames frames = frames(1000, i -> 10)
                .with(Channel.DROPPED, values(1000, i -> i % 4 == 0 ? 1 : 0))
                .with(Channel.PC_LATENCY, values(1000, i -> i % 20 == 0 ? 50 : 30))
                .with(Channel.ANIMATION_ERROR, values(1000, i -> i % 2 == 0 ? 1 : -1));

        Diagnosis diagnosis = Diagnosis.of(TestRuns.of("presentmon", frames, sensor(Channel.GPU_POWER, s -> 200)));

        assertThat(diagnosis.droppedShare()).isEqualTo(0.25);
        assertThat(diagnosis.latencies()).containsExactly(new Latency("pcLatencyMs", "PC latency", 1000, 30, 50.0));
        assertThat(diagnosis.animationErrorShare()).isEqualTo(0.1);
        assertThat(diagnosis.framesPerJoule()).isEqualTo(0.5);
        assertThat(diagnosis.powerSensor()).isEqualTo("GPU power");
    }

    @Test
    void framesAJouleNeedPowerForNearlyAllOfTheRun() {
        Recording twoMinutes = TestRuns.of("mangohud", frames(12_000, i -> 10), sensor(Channel.GPU_POWER, s -> 200));

        assertThat(Diagnosis.of(twoMinutes).framesPerJoule()).isNull();
    }

    @Test
    void anyMapperWritesTheNamesInLowerCase() {
        JsonNode json = new ObjectMapper().valueToTree(Diagnosis.of(TestRuns.of("presentmon", CPU_SPIKE)));

        assertThat(json.at("/limit/cpu").asDouble()).isEqualTo(1);
        assertThat(json.at("/spikes/0/cause").asText()).isEqualTo("cpu");
        assertThat(json.get("channels").toString()).isEqualTo("[\"cpuWaitMs\",\"gpuBusyMs\"]");
        assertThat(json.get("throttling").isNull()).isTrue();
    }
}
