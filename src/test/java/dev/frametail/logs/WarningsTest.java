package dev.frametail.logs;

import static dev.frametail.logs.Samples.FRAMEVIEW;
import static dev.frametail.logs.Samples.FRAPS;
import static dev.frametail.logs.Samples.NANOS;
import static dev.frametail.logs.Samples.PRESENTMON;
import static dev.frametail.logs.Samples.read;
import static dev.frametail.logs.Samples.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.recording.Choice;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WarningsTest {
    private static final String DESKTOP = """
            Application,ProcessID,SwapChainAddress,MsBetweenPresents
            dwm.exe,1,0x01,8
            ,7,0x0A,16
            dwm.exe,1,0x01,8
            game.exe,7,0x0B,99
            dwm.exe,1,0x01,8
            game.exe,7,0x0A,17
            """;

    @Test
    void theBusiestStreamThatIsNotTheCompositorIsTaken() {
        Recording recording = read(DESKTOP);

        assertThat(recording.samplesNanos()).containsExactly(16_000_000, 17_000_000);
        assertThat(recording.reading().stream()).isEqualTo("game.exe (process 7, swap chain 0x0A)");
        assertThat(only(recording, Warning.Code.SEVERAL_STREAMS)).doesNotContain("dwm.exe");
        assertThat(recording.choices())
                .map(choice -> choice.options().get("process"))
                .containsExactly("0x0B", "dwm.exe");
    }

    @Test
    void aStreamIsPickedByNameIdOrSwapChain() {
        assertThat(read(DESKTOP, "process", "DWM").samplesNanos()).hasSize(3);
        assertThat(read(DESKTOP, "process", "1").warnings()).isEmpty();
        assertThat(read(DESKTOP, "process", "0xb").samplesNanos()).containsExactly(99_000_000);
        assertThat(refusal(DESKTOP, "process", "other").choices())
                .map(Choice::label)
                .anyMatch(label -> label.startsWith("game.exe"));
    }

    @Test
    void aStoredWarningLosesItsListOfOtherPrograms() {
        Warning stored = new Warning(
                Warning.Code.SEVERAL_STREAMS, "Took a.exe with 9 rows; --process picks another by name: firefox.exe.");

        assertThat(stored.message()).isEqualTo("Took a.exe with 9 rows.");
    }

    @Test
    void swapChainsThatFollowEachOtherAreOneRunAndOtherWindowsAreNot() {
        String header = "Application,ProcessID,SwapChainAddress,MsBetweenPresents\n";
        String first = "game.exe,7,0xA,10\n".repeat(400);
        String second = "game.exe,7,0xB,20\n".repeat(350);

        Recording inTurn = read(header + first + second + "browser.exe,8,0xC,5\n".repeat(500));
        assertThat(inTurn.samplesNanos()).hasSize(750).startsWith(10_000_000).endsWith(20_000_000);
        assertThat(inTurn.choices())
                .singleElement()
                .isEqualTo(
                        Choice.of("browser.exe (process 8, swap chain 0xC) with 500 rows", "process", "browser.exe"));
        assertThat(read(header + first + second + "game.exe,7,0xA,7010\n" + first)
                        .samplesNanos())
                .hasSize(1150)
                .containsOnly(10_000_000, 20_000_000);
        assertThat(read(header + first + second, "process", "0xB").samplesNanos())
                .hasSize(350);
        assertThat(read(header + "game.exe,7,0xA,10\ngame.exe,7,0xB,20\ngame.exe,7,0xA,10\n".repeat(400))
                        .samplesNanos())
                .hasSize(800)
                .containsOnly(10_000_000);
    }

    @Test
    void noDifferenceIsTakenAcrossStreams() {
        String log = "SwapChainAddress,TimeInSeconds\n0xA,1\n0xB,1.1\n0xA,1.5\n0xB,1.7\n0xA,2\n";

        assertThat(read(log, "column", "TimeInSeconds").samplesNanos()).containsExactly(500_000_000, 500_000_000);
    }

    @Test
    void damagedRowsAreSkippedAndNamedByLine() {
        Recording recording = read(PRESENTMON + "game.exe,7,0x00A0,0,1.1,oops,0\ngame.exe,7,0x00A0,0,1.1,5,0,9\n"
                + "x".repeat(900_000) + "\ngame.exe,7,0x00A0,0,1.1,1");

        assertThat(recording.samplesNanos()).containsExactly(NANOS);
        assertThat(only(recording, Warning.Code.DAMAGED))
                .contains(
                        "no readable frame time (line 6)",
                        "than the header (line 7)",
                        "too long to be a row (line 8)",
                        "cut off (line 9)");
    }

    @Test
    void aClockThatGoesBackwardsIsDamage() {
        assertThat(only(read(PRESENTMON + PRESENTMON), Warning.Code.DAMAGED)).contains("backwards", "line 7");
        assertThat(only(read(FRAPS + "6, 80\n"), Warning.Code.DAMAGED)).contains("backwards", "line 7");
    }

    @Test
    void spotSamplesKeepTheLogsOwnClock() {
        Recording recording = read("fps,frametime,elapsed\n100,10,100000000\n0,0,200000000\n100,10,300000000\n");

        assertThat(only(recording, Warning.Code.SAMPLED)).contains("log_interval=0");
        assertThat(recording.frames().sampledAtNanos()).containsExactly(100_000_000, 300_000_000);
    }

    @Test
    void framesThatDoNotFillTheClockAreMissed() {
        String log = IntStream.range(0, 200)
                .filter(frame -> frame < 50 || frame >= 70)
                .mapToObj(frame -> frame / 100.0 + ",10\n")
                .collect(Collectors.joining("", "TimeInSeconds,MsBetweenPresents\n", ""));

        assertThat(only(read(log), Warning.Code.FRAME_COUNT)).contains("1.80 s", "1.99 s", "missing");
    }

    @Test
    void generatedFramesAreToldByBurstsOrByMarks() {
        String bursts = "MsBetweenPresents,MsBetweenDisplayChange\n" + ("0.2,3.5\n".repeat(5) + "20,3.5\n").repeat(20);

        assertThat(only(read(bursts), Warning.Code.FRAME_GENERATION)).contains("the displayed timing");
        for (String log :
                List.of("FrameType,MsBetweenPresents\nApplication,8\nAMD AFMF,8\n", FRAMEVIEW.replace(",1,", ",3,"))) {
            assertThat(only(read(log), Warning.Code.FRAME_GENERATION)).contains("does not have the displayed times");
        }
        assertThat(read(bursts, "timing", "displayed").warnings()).isEmpty();
    }

    private static String only(Recording recording, Warning.Code code) {
        assertThat(recording.warnings()).map(Warning::code).containsExactly(code);
        return recording.warnings().get(0).message();
    }
}
