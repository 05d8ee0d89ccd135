package dev.frametail.logs;

import static dev.frametail.logs.Samples.BARE;
import static dev.frametail.logs.Samples.CAPFRAMEX_CSV;
import static dev.frametail.logs.Samples.CAPFRAMEX_JSON;
import static dev.frametail.logs.Samples.EXPORT;
import static dev.frametail.logs.Samples.FRAMEVIEW;
import static dev.frametail.logs.Samples.FRAPS;
import static dev.frametail.logs.Samples.MANGOHUD;
import static dev.frametail.logs.Samples.MANGOHUD_0_6;
import static dev.frametail.logs.Samples.NANOS;
import static dev.frametail.logs.Samples.OCAT;
import static dev.frametail.logs.Samples.PRESENTMON;
import static dev.frametail.logs.Samples.PRESENTMON_2_0;
import static dev.frametail.logs.Samples.TABLE;
import static dev.frametail.logs.Samples.UNREAL;
import static dev.frametail.logs.Samples.bytes;
import static dev.frametail.logs.Samples.read;
import static dev.frametail.logs.Samples.readAll;
import static dev.frametail.logs.Samples.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Recording;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class FormatsTest {
    @TestFactory
    Stream<DynamicTest> everyFormatIsToldByItsContent() {
        return Stream.of(
                        List.of(PRESENTMON, "presentmon", "MsBetweenPresents", "ms"),
                        List.of(PRESENTMON_2_0, "presentmon", "CPUBusy + CPUWait", "ms"),
                        List.of(PRESENTMON.replace("MsBetweenPresents", "FrameTime"), "presentmon", "FrameTime", "ms"),
                        List.of(OCAT, "ocat", "MsBetweenPresents", "ms"),
                        List.of(FRAMEVIEW, "frameview", "MsBetweenPresents", "ms"),
                        List.of("//GPU=x,,,\n" + FRAMEVIEW, "frameview", "MsBetweenPresents", "ms"),
                        List.of(CAPFRAMEX_CSV, "capframex-csv", "MsBetweenPresents", "ms"),
                        List.of(CAPFRAMEX_JSON, "capframex-json", "MsBetweenPresents", "ms"),
                        List.of(MANGOHUD, "mangohud", "frametime", "ms"),
                        List.of(MANGOHUD_0_6, "mangohud", "frametime", "us"),
                        List.of(FRAPS, "fraps", "Time (ms)", "ms"),
                        List.of(UNREAL, "unreal", "FrameTime", "ms"),
                        List.of(Samples.METAL_HUD, "metal-hud", "present interval", "ms"),
                        List.of(EXPORT, "plain", "intervalMs", "ms"),
                        List.of(BARE, "plain", "column 1", "ms"),
                        List.of(TABLE, "plain", "frame_time_us", "us"))
                .map(log -> DynamicTest.dynamicTest(log.subList(1, 4).toString(), () -> {
                    Recording recording = read(log.get(0));

                    assertThat(recording.samplesNanos()).containsExactly(NANOS);
                    assertThat(List.of(
                                    recording.format(),
                                    recording.reading().column(),
                                    recording.reading().unit()))
                            .isEqualTo(log.subList(1, 4));
                    assertThat(recording.warnings()).isEmpty();
                    assertThat(recording.conditions()).containsKey("tool");
                }));
    }

    @Test
    void hardwareBecomesConditions() {
        for (String log : List.of(OCAT, FRAMEVIEW, CAPFRAMEX_CSV, CAPFRAMEX_JSON, MANGOHUD, MANGOHUD_0_6)) {
            assertThat(read(log).conditions()).contains(entry("cpu", "Some CPU"), entry("gpu", "Some GPU"));
        }
        assertThat(read(FRAMEVIEW).conditions())
                .contains(entry("resolution", "2560x1440"), entry("application", "game.exe"));
        assertThat(read(MANGOHUD).conditions()).contains(entry("ram", "16.0 GiB"), entry("driver", "Mesa 24"));
    }

    @Test
    void displayedTimingTakesOnlyTheFramesThatWereShown() {
        for (String log : List.of(PRESENTMON, PRESENTMON_2_0, CAPFRAMEX_JSON)) {
            Recording recording = read(log, "timing", "displayed");

            assertThat(recording.samplesNanos()).containsExactly(16_600_000, 57_300_000, 8_300_000);
            assertThat(recording.frames().rejected()).isZero();
            assertThat(recording.reading().notes()).contains("Left out 1 frame that never reached the screen.");
        }
        assertThat(refusal(MANGOHUD, "timing", "displayed").options()).contains("timing");
    }

    @Test
    void eachRunOfAJsonFileIsACapture() {
        String run = "{\"CaptureData\": {\"MsBetweenPresents\": [5, \"NaN\", null, 6]}}";

        List<Recording> recordings = readAll(bytes("\uFEFF {\"Runs\": [" + run + ", " + run + "]}"));

        assertThat(recordings).map(Recording::name).containsExactly("run.csv, run 1", "run.csv, run 2");
        assertThat(recordings.get(1).samplesNanos()).containsExactly(5_000_000, 6_000_000);
        assertThat(recordings.get(1).frames().rejected()).isEqualTo(2);
    }

    @Test
    void unrealsLoginIdIsNeverRepeated() {
        assertThat(read(UNREAL).toString()).doesNotContain("private-id");
    }

    @Test
    void anyTableIsReadByTheOptions() {
        String table = "a,b\n1,50\n2,100\n";

        assertThat(read(table, "column", "B", "unit", "fps").samplesNanos()).containsExactly(20_000_000, 10_000_000);
        assertThat(read(table, "column", "1", "unit", "s", "values", "timestamps")
                        .samplesNanos())
                .containsExactly(1_000_000_000);
        assertThatThrownBy(() -> read(table)).hasMessageContainingAll("run.csv", "a, b");
        assertThatThrownBy(() -> read(table, "column", "c")).hasMessageContainingAll("no column 'c'", "a, b");
    }

    @Test
    void timestampsSince1970KeepEveryNanosecond() {
        Recording recording = read("timestamp_ns\n1790000000000000001\n1790000000016666668\n1790000000016666668\n");

        assertThat(recording.samplesNanos()).containsExactly(16_666_667);
        assertThat(recording.frames().rejected()).isEqualTo(1);
    }

    @Test
    void aRisingListIsTakenAsTimestampsAndSaysSo() {
        Recording recording = read("0\n10\n20\n30\n40\n50\n60\n70\n");

        assertThat(recording.samplesNanos()).hasSize(7).containsOnly(10_000_000);
        assertThat(recording.reading().notes()).anyMatch(note -> note.contains("taken as timestamps"));
    }

    @Test
    void whatIsAmbiguousNamesTheOptionThatSettlesIt() {
        assertThat(refusal("1650\n1725\n").options()).contains("unit");
        assertThat(refusal("0.00065\n0.00072\n").options()).contains("unit");
        assertThat(refusal("16,500\n17,250\n", "unit", "us").options()).contains("decimal");
        assertThat(refusal("Frame, Time (ms)\n1,17\n2,16\n3,18\n4,15\n5,14\n").options())
                .contains("values");
        assertThat(read("16,500\n17,250\n", "unit", "us", "decimal", "point").samplesNanos())
                .containsExactly(16_500_000, 17_250_000);
    }

    @Test
    void aListOfBenchmarkResultsIsRefusedWithWhatToBring() {
        assertThatThrownBy(() -> read(
                        "2020-01-01 10:00:00 - game\nFrames: 600 - Time: 10000ms - Avg: 60.000 - Min: 50 - Max: 70\n"))
                .hasMessageContainingAll("FRAPS", "frametimes file");
        assertThatThrownBy(() -> read("demofile,fps,totaltime,numframes,width,\na.dem,100.0, 20.0,2000,1280,\n"))
                .hasMessageContainingAll("summary of timedemos", "PresentMon")
                .hasMessageNotContaining("--column");
    }

    @Test
    void aFileWithoutFramesIsRefusedWithWhatItIs() {
        Map.of(
                        "", "is empty",
                        "Notes on the runs\nAll went well.\n", "not a frame log",
                        "0.1% Min FPS,1% Min FPS\n60,70\n", "MangoHud's summary",
                        "Frames, Time (ms), Min, Max, Avg\n600, 10000, 50, 70, 60\n", "FRAPS",
                        "FPS\n60\n61\n", "frametimes file",
                        "00, 01-01-2020 10:00:00, Hardware monitoring log v1.6\n", "Afterburner",
                        "Application,MsBetweenPresents\n", "header but no frames",
                        "{\"name\": 1}", "not a CapFrameX capture",
                        "PNG\r\n\0\0\0", "not text")
                .forEach((file, words) -> assertThatExceptionOfType(BadInputException.class)
                        .isThrownBy(() -> read(file))
                        .withMessageContaining(words)
                        .matches(refusal -> refusal.kind() == BadInputException.Kind.NO_FRAMES));
    }
}
