package dev.frametail.logs;

import static dev.frametail.logs.Samples.read;
import static dev.frametail.logs.Samples.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.Study;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that invite a wrong figure: each gives the right one, a warning, or a refusal that names the cause. */
class AwkwardLogsTest {
    @ParameterizedTest
    @CsvSource({
        "comment-says-fps.txt, 300, 59.565, ''",
        "unit-in-cells.txt, 300, 59.565, ''",
        "one-reading-a-second.csv, 180, 37.34, sampled",
        "date-time-clock.csv, 300, 100, sampled",
        "repeated-presents.csv, 300, 50, frame-generation",
        "ocat-two-gpus.csv, 300, 100, ''",
        "ocat-vr.csv, 300, 90.09, ''",
        "comma-in-program-name.csv, 300, 100, ''",
        "mangohud-junk-first-row.csv, 3000, 100, ''",
        "mangohud-bursts.csv, 400, 119.9, frame-generation",
        "unreal-fps-chart.csv, 400, 57.751, ''"
    })
    void givesItsFramesAndItsWarning(String file, int frames, double fps, String warning) throws IOException {
        Recording recording = recording(file);

        assertThat(recording.samplesNanos()).hasSize(frames);
        assertThat(1e9 * frames / Arrays.stream(recording.samplesNanos()).sum()).isCloseTo(fps, within(fps / 1000));
        assertThat(codes(recording)).isEqualTo(warning);
    }

    @ParameterizedTest
    @CsvSource({
        "ocat-unquoted-decimal-commas.csv, INVALID, commas separate both cells and decimals",
        "old-mangohud.csv, NO_FRAMES, old MangoHud log",
        "capture-stats.csv, NO_FRAMES, summary of runs"
    })
    void isRefusedForItsCause(String file, BadInputException.Kind kind, String cause) {
        assertThatThrownBy(() -> recording(file))
                .hasMessageContaining(cause)
                .isInstanceOfSatisfying(
                        BadInputException.class, e -> assertThat(e.kind()).isEqualTo(kind));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# fps test",
                "// in seconds",
                "Doom at 60 fps",
                "; fps log",
                "% time in s",
                "Bob's run",
                "A run of the us version",
                "run_60fps",
                "1.s6"
            })
    void aLineAboveAListThatIsNoHeaderNamesNoUnit(String line) {
        assertThat(read(line + "\n" + Samples.BARE).samplesNanos()).isEqualTo(Samples.NANOS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"# frametime_us", "Frame time in microseconds", "us", "frametime\nus"})
    void aHeaderOrARowOfUnitsNamesTheUnit(String header) {
        assertThat(read(header + "\n16500\n17250\n40125\n8000\n").samplesNanos())
                .isEqualTo(Samples.NANOS);
    }

    @Test
    void aLineThatMayBeATitleOrNameFrameRatesIsAskedAbout() {
        assertThat(refusal("Doom FPS\n" + Samples.BARE).options()).contains("unit");
        assertThat(read("Doom FPS\n" + Samples.BARE, "unit", "ms").samplesNanos())
                .isEqualTo(Samples.NANOS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "16.5ms\n17250 µs\n0.040125 s\n8 ms\n",
                "16,5 ms\n17,25 ms\n40,125 ms\n8 ms\n",
                "frame;frametime\n1;16500 us\n2;17250 us\n3;40125 us\n4;8000 us\n",
                "Frametime 16500 us\nFrametime 17250 us\nFrametime 40125 us\nFrametime 8000 us\n",
                "[16.5, 17.25,\n 40.125, 8]",
                "{\"frameTimes\": [16.5, 17.25, 40.125, 8]}",
                "# frame  time (s)  frametime (ms)\n  1  0.0165  16.5\n  2  0.0338  17.25\n  3  0.0739  40.125\n  4  0.0819  8\n",
                "t_ms,frame_ms,fps\n16.5,16.5,60.6\n33.75,17.25,58\n73.875,40.125,24.9\n81.875,8,125\n",
                "time,dt,x\n0.0165,0.0165,3\n0.03375,0.01725,1\n0.073875,0.040125,2\n0.081875,0.008,1\n",
                "frame,timestamp_ms\n0,0\n1,16.5\n2,33.75\n3,73.875\n4,81.875\n",
                "frame, frametime, load\n1, 16.5, 3\n2, 17.25, 1\n3, 40.125, 2\n4, 8, 1\n",
                "frametime,scene\n16.5,Level 1 2\n17.25,Level 1 2\n40.125,Level 1 2\n8,Level 1 2\n",
                "frame,scene,dt\n1,a,16.5\n2,a,17.25\n3,b,40.125\n4,b,8\n"
            })
    void whatCanBeReadOnlyOneWayNeedsNoFlag(String log) {
        assertThat(read(log).samplesNanos()).isEqualTo(Samples.NANOS);
    }

    @ParameterizedTest
    @CsvSource({
        "time_s, 0.02, ' s', frametime_ms, 20, 0",
        "time_s, 0.02, s, frametime, 20 ms, 0",
        "time_ms, 20, ' ms', frametime_s, 0.02, 0",
        "time_us, 20000, ' us', frametime, 20000 us, 0",
        "time_s, 0.02, '', frametime, 20 ms, 0",
        "time, 1, ' s', frametime_ms, 20, 1"
    })
    void aClockWithUnitsInItsCellsKeepsItsScale(
            String clock, BigDecimal step, String unit, String column, String frame, int warnings) {
        String log = IntStream.rangeClosed(1, 300)
                .mapToObj(row -> step.multiply(BigDecimal.valueOf(row)) + unit + "," + frame + "\n")
                .collect(Collectors.joining("", clock + "," + column + "\n", ""));

        assertThat(read(log).samplesNanos()).hasSize(300).containsOnly(20_000_000);
        assertThat(read(log).warnings())
                .hasSize(warnings)
                .allMatch(warning -> warning.toString().contains("spot samples"));
    }

    @Test
    void frameRatesBesideSuchAClockAreRefused() {
        assertThatThrownBy(() -> read("time,fps\n0.02 s,50\n0.04 s,50\n0.06 s,50\n", "column", "fps"))
                .hasMessageContaining("units in the cells of its clock 'time'");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "when|2026-01-05T23:59:%02d.000Z",
                "when|1/5/2026 9:00:%02d PM",
                "when|00:%02d.0",
                "when|[10:00:%02d]",
                "when|05/Jan/2026:10:00:%02d +0100 CET",
                "when|2026.01.05-10.00.%02d:000",
                "when|2026-01-05_10-00-%02d",
                "when|20260105T1000%02d",
                "Time (s)|%d",
                "elapsed_ms|%d000",
                "timestamp|17000000%02d",
                "timestamp|17000000%02d000000"
            })
    void aClockInAnySpellingShowsUpReadingsAndPassesFrames(String name, String spelling) {
        String header = name + ",frametime_ms\n";

        assertThat(codes(read(header + rows(50, i -> String.format(Locale.ROOT, spelling, i) + ",8"))))
                .isEqualTo("sampled");
        assertThat(codes(read(header + rows(260, i -> String.format(Locale.ROOT, spelling, (i + 45) / 50) + ",20"))))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x,frametime_ms,load",
                "realtimeSinceStartup,frametime_ms,load",
                "Time,FrameTime,GameThreadTime",
                "Timestamp,FrameTime,ProcessID",
                "elapsed,frametime,fps"
            })
    void readingsShowUnderAnyNameOfTheClockAndInAKnownToolsColumns(String header) {
        assertThat(codes(read(header + "\n" + rows(20, i -> i + ".5,20,50")))).isEqualTo("sampled");
        assertThat(codes(read(header + "\n" + rows(200, i -> i / 50.0 + ",20,50"))))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"distance", "total_gpu_time", "gc_total_ms"})
    void notEveryRisingColumnIsAClock(String name) {
        assertThat(codes(read(name + ",frametime_ms\n" + rows(200, i -> i + ".5,20"))))
                .isEmpty();
    }

    @Test
    void neitherAStartTimeNorARisingGpuClockHidesOrPassesForTheClock() {
        assertThat(codes(read("started,elapsed,frametime\n" + rows(20, i -> "2026-01-05 10:00:00," + i + ",8"))))
                .isEqualTo("sampled");
        assertThat(codes(read("frametime,gpu_clock\n" + rows(200, i -> "8," + (1500 + i / 10 * 15)))))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "frame,frametime\\n60,16\\n120,17\\n180,15|a monitoring log",
                "Time,FPS\\n1,60\\n2,59\\n3,61|a monitoring log",
                "Time,Interval (ms),FPS\\n1,1000,60\\n2,1000,59\\n3,1000,61|a monitoring log",
                "frame,timestamp_ms\\n1,1000\\n2,2000\\n3,3000|a monitoring log",
                "frametime_ms,count\\n15,3\\n16,90\\n17,7|a table of statistics",
                "Percentile,Frametime\\n50,16\\n95,20\\n99,30|a table of statistics",
                "Metric,Frametime\\nMin,3\\nAvg,16\\nMax,40|a table of statistics",
                "Draw,Prepare,Process,Execute\\n1.5,0.5,3,2|gfxinfo",
                "os,cpu,gpu\\nLinux,A,B\\n60,20,99,50,60,100140|old MangoHud",
                "os,cpu,gpu\\nLinux,A,B\\nfps,cpu_load,elapsed\\n60,20,100140|old MangoHud"
            })
    void aTableThatIsNoListOfFramesIsRefusedAsWhatItIs(String table, String name) {
        assertThatThrownBy(() -> read(table.translateEscapes() + "\n"))
                .hasMessageContaining(name)
                .hasMessageNotContaining("--");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Among Us", "Physics us", "gpu_ms", "fps_test_run", "Benchmark (FPS)", "Framerate"})
    void aUnitThatMayBeAWordOfATitleIsAskedAbout(String line) {
        assertThat(refusal(line + "\n" + Samples.BARE).options()).contains("unit");
    }

    @Test
    void aFrameRateAmongTimesIsNoFrame() {
        assertThat(read("48.9 fps\n16.5 ms\n17.25 ms\n40.125 ms\n8 ms\n48.9 fps\n")
                        .samplesNanos())
                .isEqualTo(Samples.NANOS);
    }

    @ParameterizedTest
    @ValueSource(strings = {",", ", ", " ", ";", "\t"})
    void aListInOneLineIsReadHoweverLong(String separator) {
        String line = ("16.5" + separator).repeat(60_000) + "16.5\n";

        assertThat(read(line).samplesNanos()).hasSize(60_001).containsOnly(16_500_000);
        assertThatThrownBy(() -> read(line + line)).hasMessageContaining("goes on after its list");
    }

    @Test
    void spacesPartColumnsButNotThousandsOrNames() {
        assertThat(read("frametime_us\n16 500\n17 250\n40 125\n8 000\n").samplesNanos())
                .isEqualTo(Samples.NANOS);
        assertThatThrownBy(() -> read("1 116.5 3\n2 117.5 4\n3 115.5 3\n")).hasMessageContaining("column 1, column 2");
        assertThatThrownBy(() -> read("frame number frametime gpu\n1 16.5 3\n2 17.5 4\n3 16 3\n"))
                .hasMessageContaining("column 1, column 2, column 3");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"ProcessID|1|Papers, Please", "GPU,ProcessID|Card,1|Papers, Please.exe"})
    void aCommaInAProgramsNameIsToldByTheAddressThatItMoves(String names, String cells, String program) {
        Recording recording = read("Application," + names + ",SwapChainAddress,MsBetweenPresents\n"
                + rows(3, i -> program + "," + cells + ",0x1,10"));

        assertThat(recording.samplesNanos()).hasSize(3).containsOnly(10_000_000);
        assertThat(recording.conditions()).containsEntry("application", program);
    }

    @Test
    void mangoHudsJunkRowIsFoundAfterAnEmptyOne() {
        String log = "fps,frametime,cpu_load,elapsed\n0,0,1,40000\n0.05,20000,1,90000\n"
                + rows(5, i -> "100,10,1," + (90_000 + (i + 1) * 10_000_000));

        assertThat(read(log).samplesNanos()).hasSize(5).containsOnly(10_000_000);
    }

    @Test
    void aRunThatIsAllWarmUpSaysHowToKeepItsFrames() {
        Study.Run run = new Study.Run(read(Samples.BARE), Scene.WHOLE, false, Map.of());

        assertThat(RunSummary.of(run, Map.of(), Method.DEFAULT).warnings())
                .singleElement()
                .satisfies(warning ->
                        assertThat(warning.message()).contains("Skip 0 seconds").doesNotContain("--"));
    }

    @Test
    void aClockThatPassesMidnightDoesNotGoBackwards() {
        String log = "time,frametime_ms\n23:59:59.960,20\n23:59:59.980,20\n00:00:00.000,20\n00:00:00.020,20\n";

        assertThat(read(log).warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Timestamp (Elapsed time in seconds),FPS,Render Latency(MSec)|NVIDIA App",
                "TIME STAMP,FPS,GPU SCLK|AMD Adrenalin",
                "Date,Time,Core Clock [MHz]|HWiNFO",
                "Time (s),FPS,Load|a monitoring log",
                "25-12-2026, 10:00:00 game.exe benchmark completed, 1200 frames rendered in 20.000 s|RTSS"
            })
    void aMonitoringLogIsRefusedByNameAndNoFlagIsAdvised(String header, String name) {
        assertThatThrownBy(() -> read(header + "\n" + rows(20, i -> i + "," + (60 - i % 2) + "," + (9 - i % 3))))
                .hasMessageContaining(name)
                .hasMessageContaining("PresentMon")
                .hasMessageNotContaining("--");
    }

    @Test
    void aRepeatedPresentKeepsItsShareOfGeneratedFrames() throws IOException {
        Map<Channel, float[]> channels =
                recording("repeated-presents.csv").frames().channels();

        assertThat(channels.get(Channel.GENERATED)).containsOnly(0.5f);
        assertThat(channels.get(Channel.DISPLAYED)).containsOnly(20);
    }

    @Test
    void conditionsSayNoMoreThanTheLogSupports() throws IOException {
        assertThat(recording("ocat-two-gpus.csv").conditions())
                .containsEntry("gpu", "Gpu A")
                .containsEntry("resolution", "1920x1080");
        assertThat(recording("comma-in-program-name.csv").conditions())
                .containsEntry("application", "Papers, Please.exe");
        assertThat(read("MsBetweenPresents,MsUntilRenderComplete,MsUntilDisplayed,MsActualPresent\n16.5,0,0,0\n")
                        .conditions())
                .containsEntry("tool", "CapFrameX for Linux");
        assertThat(
                        read("Application,GPU,MsBetweenPresents,GPU0Clk(MHz),NV Pwr(W) (API)\ng.exe,Intel(R) UHD Graphics,8,1900,80\n")
                                .conditions()
                                .get("gpu"))
                .startsWith("An NVIDIA card");
        assertThat(read(Samples.PRESENTMON).reading().notes())
                .singleElement()
                .asString()
                .contains("1 of 4 frames (25.0%) were dropped");
    }

    @Test
    void groupsThatAreTimedByDifferentColumnsAreWarnedOf() throws IOException {
        Study study = new Study("", Method.DEFAULT, Map.of(), List.of(group("frametime"), group("presents")));

        assertThat(Analysis.of(study, Analysis.Depth.CAUSES)
                        .result()
                        .groups()
                        .get(1)
                        .warnings())
                .filteredOn(warning -> warning.code() == Warning.Code.MIXED_CONDITIONS)
                .singleElement()
                .satisfies(warning -> assertThat(warning.message())
                        .contains("timed by different columns", "FrameTime", "MsBetweenPresents"));
    }

    private static Study.Group group(String name) throws IOException {
        Recording recording = recording("mixed-timing/" + name + "/r0.csv");
        return new Study.Group(name, Map.of(), List.of(new Study.Run(recording, Scene.WHOLE, false, Map.of())));
    }

    private static Recording recording(String file) throws IOException {
        try (InputStream in = AwkwardLogsTest.class.getResourceAsStream("/logs/" + file)) {
            return Logs.recordings(file, in, ReadOptions.AUTOMATIC, Channel.ALL, 1 << 20, 10_000)
                    .get(0);
        }
    }

    private static String rows(int count, IntFunction<String> row) {
        return IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("\n", "", "\n"));
    }

    private static String codes(Recording recording) {
        return recording.warnings().stream()
                .map(warning -> warning.code().toString())
                .collect(Collectors.joining(" "));
    }
}
