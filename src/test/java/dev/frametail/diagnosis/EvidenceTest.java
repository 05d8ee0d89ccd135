package dev.frametail.diagnosis;

import static dev.frametail.diagnosis.TestRuns.bySecond;
import static dev.frametail.diagnosis.TestRuns.codes;
import static dev.frametail.diagnosis.TestRuns.drifting;
import static dev.frametail.diagnosis.TestRuns.frames;
import static dev.frametail.diagnosis.TestRuns.message;
import static dev.frametail.diagnosis.TestRuns.sensor;
import static dev.frametail.diagnosis.TestRuns.values;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import dev.frametail.recording.PresentMode;
import dev.frametail.recording.Sensor;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each claim with its reading, and the same log with a reading that contradicts it. */
class EvidenceTest {
    private static final int COUNT = 2400;
    private static final Sensor LOADED = sensor(Channel.GPU_LOAD, s -> 98);
    private static final Frames DRIFTING = frames(COUNT, TestRuns::drifting);
    private static final Frames SPIKING = frames(COUNT, i -> i % 700 == 300 ? 70 : drifting(i));

    @Test
    void aUsualCapThatHoldsExactlyIsACapEvenAtAHighLoad() {
        Diagnosis capped = diagnose(bySecond(30, s -> 1000 / 30.0, 0.002), sensor(Channel.GPU_LOAD, s -> 92));

        assertThat(capped.limit()).containsOnlyKeys(Limit.CAPPED);
        assertThat(capped.summary()).contains("Capped at 30.0 FPS", "little headroom");
        assertThat(diagnose(bySecond(30, s -> 1000 / 30.0, 0.04), LOADED).limit())
                .containsOnlyKeys(Limit.GPU);
        assertThat(diagnose(bySecond(30, s -> 1000 / 53.0, 0.002), LOADED).limit())
                .containsOnlyKeys(Limit.GPU);
    }

    @ParameterizedTest
    @CsvSource({"144, 120, 60, 30, 6", "30, 60, 90, 165, 5", "141, 117, 58, 97, 8"})
    void eachStretchHasItsOwnCap(int first, int second, int third, int fourth, int seconds) {
        int[] caps = {first, second, third, fourth};

        Diagnosis diagnosis = diagnose(
                bySecond(4 * seconds, s -> 1000.0 / caps[s / seconds], 0.007), sensor(Channel.GPU_LOAD, s -> 30));

        assertThat(diagnosis.limit()).containsOnlyKeys(Limit.CAPPED);
        assertThat(diagnosis.limitSpans())
                .extracting(span -> (int) Math.round(span.capFps()))
                .containsExactly(first, second, third, fourth);
        assertThat(diagnosis.summary()).contains(first + ", " + second + ", " + third + " and " + fourth + " FPS");
        assertThat(diagnosis.faults()).isEmpty();
    }

    @Test
    void gpuBusyFarAboveTheLoadIsSettledByAThirdReadingOrNotAtAll() {
        Sensor low = sensor(Channel.GPU_LOAD, s -> 35);
        Frames busy = DRIFTING.with(Channel.GPU_BUSY, values(COUNT, i -> 0.98 * drifting(i)));

        Diagnosis capped = diagnose(frames(COUNT, i -> 16.667).with(Channel.GPU_BUSY, values(COUNT, i -> 16.4)), low);
        Diagnosis queued = diagnose(busy.with(Channel.GPU_DONE, values(COUNT, i -> 25)), low);
        Diagnosis open = diagnose(busy, low);

        assertThat(capped.limit()).containsOnlyKeys(Limit.CAPPED);
        assertThat(message(capped, "capped")).contains("35% GPU load").doesNotContain("headroom");
        assertThat(queued.limit()).containsOnlyKeys(Limit.GPU);
        assertThat(open.limit()).containsOnlyKeys(Limit.UNKNOWN);
        assertThat(List.of(capped, queued, open)).allMatch(each -> codes(each).contains("doubtful-reading"));
    }

    @Test
    void aLoadThatIsStuckNearZeroDoesNotBlameTheProcessor() {
        Diagnosis diagnosis =
                diagnose(DRIFTING, sensor(Channel.GPU_LOAD, s -> s % 2), sensor(Channel.GPU_POWER, s -> 250));

        assertThat(diagnosis.limit()).containsOnlyKeys(Limit.UNKNOWN);
        assertThat(message(diagnosis, "doubtful-reading")).contains("250 W");
    }

    @Test
    void aLatencyWithAClocksOffsetIsLeftOut() {
        Diagnosis diagnosis = diagnose(DRIFTING.with(Channel.PC_LATENCY, values(COUNT, i -> 459_989))
                .with(Channel.GPU_DONE, values(COUNT, i -> 1)));

        assertThat(diagnosis.latencies()).isEmpty();
        assertThat(diagnosis.frameGeneration()).isNull();
        assertThat(codes(diagnosis)).contains("doubtful-reading");
    }

    @Test
    void aCardThatAnotherProgramFillsIsNotTheProcessorsFault() {
        Diagnosis diagnosis = diagnose(
                DRIFTING.with(Channel.GPU_BUSY, values(COUNT, i -> 0.45 * drifting(i))),
                sensor(Channel.GPU_LOAD, s -> 99));

        assertThat(codes(diagnosis)).startsWith("gpu-shared").doesNotContain("cpu-limited", "gpu-limited");
        assertThat(diagnosis.summary()).contains("99%", "45%");
    }

    @Test
    void aClockThatCollapsesIsNoAllClearAndHeatIsBlamedOnlyIfItWasHot() {
        Frames frames = bySecond(60, s -> s < 30 ? 19 : 75, 0.04);
        Sensor clock = sensor(Channel.GPU_CLOCK, s -> s < 30 ? 1600 : 400);

        Diagnosis cool = diagnose(frames, LOADED, clock, sensor(Channel.GPU_TEMPERATURE, s -> s < 30 ? 68 : 55));
        Diagnosis hot = diagnose(frames, LOADED, clock, sensor(Channel.GPU_TEMPERATURE, s -> s < 30 ? 94 : 70));

        assertThat(codes(cool)).startsWith("clock-drop").doesNotContain("no-throttling");
        assertThat(cool.summary())
                .contains("At 30.", "from 1600 to 400 MHz", "does not explain")
                .doesNotContain("dust");
        assertThat(cool.throttling()).isNull();
        assertThat(hot.summary()).contains("Heat probably explains it");
        assertThat(hot.throttling()).isEqualTo(Throttling.THERMAL);
        assertThat(codes(diagnose(bySecond(60, s -> 19, 0.04), LOADED, clock))).doesNotContain("clock-drop");
        assertThat(codes(diagnose(frames, sensor(Channel.GPU_LOAD, s -> s < 30 ? 98 : 40), clock)))
                .doesNotContain("clock-drop");
    }

    @Test
    void anAllClearIsGivenOnlyForTheWholeRun() {
        Sensor clock = sensor(Channel.GPU_CLOCK, s -> 1900);
        Sensor cool = sensor(Channel.GPU_TEMPERATURE, s -> 60);
        Frames frames = bySecond(60, s -> 19, 0.04);

        assertThat(codes(diagnose(frames, LOADED, clock, cool))).contains("no-throttling");
        assertThat(codes(diagnose(frames, sensor(Channel.GPU_LOAD, s -> s < 30 ? 98 : 50), clock, cool)))
                .doesNotContain("no-throttling");
    }

    @Test
    void aHotProcessorIsBlamedForSlowStretchesUnlessTheGpuMadeThem() {
        IntPredicate isSlow = s -> s > 20 && s % 10 < 4;
        Frames frames = bySecond(60, s -> isSlow.test(s) ? 34 : 12, 0.04);
        Sensor idleGpu = sensor(Channel.GPU_LOAD, s -> isSlow.test(s) ? 35 : 98);
        Sensor hot = sensor(Channel.CPU_TEMPERATURE, s -> Math.min(100, 80 + s));

        assertThat(codes(diagnose(frames, idleGpu, hot))).startsWith("cpu-hot");
        assertThat(codes(diagnose(frames, LOADED, hot))).doesNotContain("cpu-hot");
        assertThat(codes(diagnose(frames, idleGpu, sensor(Channel.CPU_TEMPERATURE, s -> 85))))
                .doesNotContain("cpu-hot");
    }

    @Test
    void swapIsBlamedOnlyForSpikesThatBeginAsItGrows() {
        Random random = new Random(1);
        Frames late = frames(2800, i -> i > 1600 && random.nextInt(60) == 0 ? 160 : 19);
        Frames always = frames(2800, i -> random.nextInt(60) == 0 ? 160 : 19);
        Sensor growing = sensor(Channel.SWAP_USED, s -> Math.max(0, 0.1 * (s - 30)));

        assertThat(codes(diagnose(late, growing))).startsWith("swapping").doesNotContain("unexplained-spikes");
        assertThat(codes(diagnose(always, growing))).doesNotContain("swapping");
        assertThat(codes(diagnose(late, sensor(Channel.SWAP_USED, s -> 3)))).doesNotContain("swapping");
    }

    @Test
    void videoMemoryIsMentionedOnlyWhenItIsNearlyFull() {
        Frames frames = SPIKING.with(Channel.GPU_BUSY, values(COUNT, i -> i % 700 == 299 ? 69 : 9));
        Sensor size = sensor(Channel.VIDEO_MEMORY_SIZE, s -> 6);

        assertThat(diagnose(frames, size, sensor(Channel.VIDEO_MEMORY, s -> 5.8))
                        .summary())
                .contains("5.8 of 6.0 GiB", "texture");
        assertThat(diagnose(frames, size, sensor(Channel.VIDEO_MEMORY, s -> 2.3))
                        .findings()
                        .toString())
                .contains("gpu-spikes")
                .doesNotContain("memory", "texture");
        assertThat(diagnose(frames).findings().toString()).doesNotContain("memory", "texture");
    }

    @Test
    void zerosForTheTimeInsidePresentGiveNoCauseThatRestsOnIt() {
        Diagnosis diagnosis = read("MsInPresentAPI,MsCPUBusy,MsCPUWait,MsGPUBusy", "0,10,0,3", "0,70,0,3");

        assertThat(diagnosis.spikeCounts()).isEqualTo(Map.of(Cause.UNKNOWN, 1));
        assertThat(diagnosis.summary()).contains("Vulkan");
    }

    @Test
    void gpuWorkInsideTheSpikesOwnIntervalIsTheGpusButWorkAfterItIsNot() {
        String columns = "MsInPresentAPI,MsRenderPresentLatency,MsGPUBusy";

        assertThat(read(columns, "0.2,2,6", "0.2,0.5,65").spikeCounts()).isEqualTo(Map.of(Cause.GPU, 1));
        assertThat(read(columns, "0.2,2,6", "0.2,64,65").spikeCounts()).isEqualTo(Map.of(Cause.CPU, 1));
    }

    @Test
    void shadersAreBlamedByTheirElapsedShareAndNotByTheirThreadsSum() {
        String columns = "MsInPresentAPI,MsGPUBusy,MsPSOCompileTime,PSOCompileBusyPercent";

        assertThat(read(columns, "0.2,6,0,0", "0.2,6,56,10").toString())
                .doesNotContain("compiled shaders", "shader-spikes");
        assertThat(read(columns, "0.2,6,0,0", "0.2,6,300,80")
                        .spikes()
                        .get(0)
                        .evidence()
                        .text())
                .endsWith("compiled shaders for 56.0 ms.");
    }

    @Test
    void capFrameXsZerosAreDroppedFramesAndItsNumbersArePresentModes() {
        String data = array("MsBetweenPresents", 1000, i -> 8) + "," + array("MsUntilDisplayed", 1000, i -> i % 2 * 12)
                + "," + array("MsBetweenDisplayChange", 1000, i -> i % 2 * 16) + "," + array("Dropped", 1000, i -> 0)
                + "," + array("PresentMode", 1000, i -> 8);

        Diagnosis diagnosis = Diagnosis.of(TestRuns.read("{\"Runs\":[{\"CaptureData\":{" + data + "}}]}"));

        assertThat(diagnosis.droppedShare()).isEqualTo(0.5);
        assertThat(diagnosis.presentModes()).containsOnlyKeys(PresentMode.OVERLAY_FLIP);
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "80, 80", "80, 0"})
    void capFrameXsSensorsAreReadUnderEachNameWhereverItsClocksStart(int framesFrom, int sensorsFrom) {
        String sensors = String.join(
                ",",
                series("MeasureTime", "Time", i -> sensorsFrom + 0.25 * (i + 1)),
                series("GPU Core", "Load", i -> 99),
                series("GPU Thermal Limit", "Factor", i -> 1),
                series("GPU Total", "Power", i -> 300),
                series("CPU Package (Tctl/Tdie)", "Temperature", i -> 88));
        String data = array("TimeInSeconds", 2000, i -> framesFrom + 0.02 * i) + ","
                + array("MsBetweenPresents", 2000, i -> 20);

        Diagnosis diagnosis = Diagnosis.of(
                TestRuns.read("{\"Runs\":[{\"CaptureData\":{" + data + "},\"SensorData2\":{" + sensors + "}}]}"));

        assertThat(diagnosis.throttling()).isEqualTo(Throttling.THERMAL);
        assertThat(diagnosis.powerSensor()).isEqualTo("GPU Total");
        assertThat(diagnosis.channels()).contains("cpuTemperatureC");
    }

    @Test
    void aMonitoringLogIsJudgedOnTheSecondsInWhichAGameRan() {
        String log = IntStream.range(0, 180)
                .mapToObj(s -> "80, 01-02-2026 10:%02d:%02d, %s\n"
                        .formatted(s / 60, s % 60, s / 60 == 1 ? "98, " + (65 + s % 11) : "1, N/A"))
                .collect(Collectors.joining(
                        "",
                        "00, 01-02-2026 10:00:00, Hardware monitoring log v1.6\n02, 01-02-2026 10:00:00, GPU usage, Framerate\n",
                        ""));

        Diagnosis diagnosis = Diagnosis.of(TestRuns.read(log));

        assertThat(diagnosis.limit()).containsOnlyKeys(Limit.GPU);
        assertThat(diagnosis.summary()).contains("the 60 s in which a game ran").doesNotContain("Tick");
    }

    private static String series(String name, String type, IntToDoubleFunction value) {
        return "\"%s\":{\"Name\":\"%1$s\",\"Type\":\"%s\",%s}".formatted(name, type, array("Values", 160, value));
    }

    private static String array(String name, int count, IntToDoubleFunction value) {
        return "\"" + name + "\":"
                + Arrays.toString(IntStream.range(0, count).mapToDouble(value).toArray());
    }

    /** A log of frames of 10 ms with one of 70. */
    private static Diagnosis read(String columns, String usual, String spike) {
        String rows = ("0x1,10," + usual + "\n").repeat(300);
        return Diagnosis.of(TestRuns.read(
                "SwapChainAddress,MsBetweenPresents," + columns + "\n" + rows + "0x1,70," + spike + "\n" + rows));
    }

    private static Diagnosis diagnose(Frames frames, Sensor... sensors) {
        return Diagnosis.of(TestRuns.of("presentmon", frames, sensors));
    }
}
