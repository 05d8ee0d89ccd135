package dev.frametail.logs;

import static java.lang.Float.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Sensor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ChannelsTest {
    private static final String VERSION_1 = """
            Application,SwapChainAddress,Dropped,MsBetweenPresents,MsInPresentAPI,MsUntilRenderComplete,MsUntilDisplayed,msGPUActive
            game.exe,0xA,0,10,1,6,20,5
            dwm.exe,0xD,0,16,9,9,9,9
            game.exe,0xA,1,12,2,7,0,0
            game.exe,0xA,0,NA,3,8,22,6
            game.exe,0xA,0,14,4,9,23,1e9
            """;

    @Test
    void aWaitInPresentBelongsToTheNextIntervalOfItsOwnSwapChain() throws IOException {
        Map<Channel, float[]> channels = read(VERSION_1).frames().channels();

        assertThat(channels.get(Channel.CPU_WAIT)).containsExactly(NaN, 1, 2, 3);
        assertThat(channels.get(Channel.CPU_BUSY)).containsExactly(NaN, 11, NaN, 11);
        assertThat(channels.get(Channel.GPU_DONE)).containsExactly(6, 7, 8, 9);
        assertThat(channels.get(Channel.DISPLAY_LATENCY)).containsExactly(NaN, NaN, NaN, 34);
        assertThat(channels.get(Channel.DROPPED)).containsExactly(0, 1, 0, 0);
    }

    @Test
    void aRejectedRowKeepsItsPlaceAndZeroOrGarbageIsNoValue() throws IOException {
        Recording recording = read(VERSION_1);

        assertThat(recording.frames().intervalsNanos(0, 4)).containsExactly(10_000_000, 12_000_000, 0, 14_000_000);
        assertThat(recording.frames().channels().get(Channel.GPU_BUSY)).containsExactly(5, NaN, 6, NaN);
        assertThat(recording.valid().frames().channels().get(Channel.GPU_DONE)).containsExactly(6, 7, 9);
    }

    @Test
    void betweenCpuStartsTheWaitIsTheRowsOwnAndTheGpuIsDoneFromItsEnd() throws IOException {
        Map<Channel, float[]> channels = read("""
                Application,FrameTime,CPUBusy,CPUWait,GPULatency,GPUBusy,GPUWait,DisplayedTime,FrameType,AnimationError
                game.exe,10,7,3,8,9,1,16,Application,-1.5
                game.exe,12,8,4,2,3,0,NA,AMD AFMF,0
                """).frames().channels();

        assertThat(channels.get(Channel.CPU_WAIT)).containsExactly(3, 4);
        assertThat(channels.get(Channel.GPU_DONE)).containsExactly(8, -7);
        assertThat(channels.get(Channel.DROPPED)).containsExactly(0, 1);
        assertThat(channels.get(Channel.GENERATED)).containsExactly(0, 1);
        assertThat(channels.get(Channel.ANIMATION_ERROR)).containsExactly(-1.5f, 0);
    }

    @Test
    void aColumnOfZerosIsAbsentAndSoIsADisplayThatShowedNothing() throws IOException {
        Recording recording = read("Application,MsBetweenPresents,MsInPresentAPI,MsGPUBusy,MsUntilDisplayed,GPUPower\n"
                + "game.exe,10,0,0,NA,0\n".repeat(5));

        assertThat(recording.frames().channels()).isEmpty();
        assertThat(recording.sensors()).isEmpty();
    }

    @Test
    void onlyTheChannelsThatWereAskedForAreRead() throws IOException {
        assertThat(read(Samples.bytes(VERSION_1), Set.of(Channel.GPU_BUSY))
                        .frames()
                        .channels())
                .containsOnlyKeys(Channel.GPU_BUSY);
        assertThat(Samples.read(VERSION_1).frames().channels()).isEmpty();
    }

    @Test
    void anIntervalOfTheDisplayIsNotTakenApart() throws IOException {
        assertThat(read(Samples.bytes(VERSION_1), Channel.ALL, "column", "MsUntilDisplayed")
                        .frames()
                        .channels())
                .isEmpty();
    }

    @Test
    void aSensorIsThinnedToItsOwnClockAndComesFromTheFirstColumnWithValues() throws IOException {
        Recording recording = read("Application,MsBetweenPresents,GPU0Clk(MHz),PCAT Power Total(W),NV Pwr(W) (API)\n"
                + "game.exe,10,1900,NA,200\n".repeat(21));

        Sensor power = recording.sensor(Channel.GPU_POWER).orElseThrow();
        assertThat(power.source()).isEqualTo("NV Pwr(W) (API)");
        assertThat(power.atNanos()).containsExactly(10_000_000, 110_000_000, 210_000_000);
        assertThat(power.values()).containsOnly(200);
        assertThat(power.at(60_000_000_000L)).isNaN();
    }

    @Test
    void capFrameXHasItsChannelsInArraysAndItsSensorsApart() throws IOException {
        Recording recording = read("""
                {"Runs": [{"CaptureData": {"MsBetweenPresents": [10, 12], "MsInPresentAPI": [0, 0], "CpuActive": [7, 8],
                  "GpuActive": [5, null], "PcLatency": null}, "SensorData2": {
                  "a": {"Values": [97, 98], "Name": "GPU Core", "Type": "Load"},
                  "b": {"Name": "GPU Core", "Type": "Clock", "Values": [300, 300]},
                  "c": {"Name": "GPU Core", "Type": "Clock", "Values": [2700, 2700]},
                  "MeasureTime": {"Name": "MeasureTime", "Type": "Time", "Values": [0.02, 0.3]}}}]}
                """);

        assertThat(recording.frames().channels())
                .containsOnlyKeys(Channel.CPU_BUSY, Channel.CPU_WAIT, Channel.GPU_BUSY);
        assertThat(recording.frames().channels().get(Channel.CPU_WAIT)).containsExactly(3, 4);
        assertThat(recording.sensors()).singleElement().satisfies(load -> {
            assertThat(load.channel()).isEqualTo(Channel.GPU_LOAD);
            assertThat(load.atNanos()).containsExactly(20_000_000, 300_000_000);
            assertThat(load.values()).containsExactly(97, 98);
        });
    }

    @Test
    void mangoHudAndUnrealGiveWhatTheyHave() throws IOException {
        assertThat(read(Samples.MANGOHUD).sensor(Channel.CPU_LOAD).orElseThrow().values())
                .containsOnly(50);
        assertThat(read(Samples.UNREAL).frames().channels().get(Channel.GAME_THREAD))
                .containsExactly(3, 3, 3, 3);
    }

    @Test
    void anEightBitEncodingKeepsItsUnitItsThousandsAndItsProcess() {
        Charset windows = Charset.forName("windows-1252");
        for (String log : new String[] {"Frame time (µs)\n16\u00A0500\n", "frametime_µs\n16’500\n"}) {
            assertThat(Samples.readAll(log.getBytes(windows)).get(0).samplesNanos())
                    .containsExactly(16_500_000);
        }
        byte[] twoGames = "Application,MsBetweenPresents\nCafé.exe,5\nother.exe,9\nother.exe,9\n".getBytes(windows);
        assertThat(Samples.readAll(twoGames, "process", "café").get(0).samplesNanos())
                .containsExactly(5_000_000);
    }

    @Test
    void aRefusalListsTheOptionsThatMaySettleIt() {
        assertThatThrownBy(() -> Samples.read("59.5\n60.2\n"))
                .isInstanceOfSatisfying(
                        BadInputException.class, e -> assertThat(e.options()).containsExactly("unit"));
    }

    private static Recording read(String log) throws IOException {
        return read(Samples.bytes(log), Channel.ALL);
    }

    private static Recording read(byte[] log, Set<Channel> channels, String... flags) throws IOException {
        return Logs.recordings("run", new ByteArrayInputStream(log), Samples.options(flags), channels, 1 << 20, 1000)
                .get(0);
    }
}
