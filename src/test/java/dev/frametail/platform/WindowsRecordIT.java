package dev.frametail.platform;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.logs.Logs;
import dev.frametail.platform.Wine.Program;
import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Signal;
import dev.frametail.recording.SystemEvidence.Stall;
import dev.frametail.stats.Nanos;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code record} under Wine, with Windows' own list of processes and clock, and a stand-in for PresentMon. */
@Tag("platform")
class WindowsRecordIT {
    private static final String STAND_IN = PresentMonStandIn.class.getName();
    private static final Path GAME = Wine.JDK.resolve("bin/game.exe");

    @TempDir
    static Path temporary;

    private static Path folder;
    private static Wine wine;

    @BeforeEach
    void install() throws Exception {
        Wine.assumeInstalled();
        if (wine == null) {
            folder = Files.createDirectories(temporary.resolve("My games"));
            Files.copy(Path.of("target/frametail.jar"), folder.resolve("frametail.jar"));
            Files.copy(GAME.resolveSibling("java.exe"), GAME, REPLACE_EXISTING);
            Files.copy(GAME, GAME.resolveSibling("updater.exe"), REPLACE_EXISTING);
            Files.write(folder.resolve("replay.csv"), log());
            Files.writeString(folder.resolve("standin.cmd"), "@\"%JAVA_HOME%\\bin\\java.exe\" " + STAND_IN + " %*\r\n");
            Files.writeString(folder.resolve("denied.cmd"), "@echo error: access denied. 1>&2\r\n@exit 6\r\n");
            wine = new Wine(temporary.resolve("wine"), folder);
            var classes = PresentMonStandIn.class.getProtectionDomain().getCodeSource();
            wine.set("CLASSPATH", Wine.windowsPath(Path.of(classes.getLocation().toURI())));
        }
        Files.deleteIfExists(folder.resolve("game.id"));
    }

    @AfterAll
    static void uninstall() throws IOException {
        if (wine != null) {
            wine.close();
        }
    }

    @Test
    void aGameBehindALauncherIsRecordedWithTheProgramThatWorkedDuringItsSpikes() throws IOException {
        Files.writeString(
                folder.resolve("launcher.cmd"),
                "@\"%JAVA_HOME%\\bin\\game.exe\" " + STAND_IN + " game 12 5\r\n@exit %errorlevel%\r\n");
        Program record = record("--presentmon", "standin.cmd", "--out", "a.json", "--", ".\\launcher.cmd");

        assertThat(record.exitStatus()).as(record.output()).isEqualTo(5);
        assertThat(record.output()).contains("The game says hello", "The game ended with status 5.");
        assertThat(folder.resolve("session")).doesNotExist();
        assertThat(folder.resolve("a.json")).content().doesNotContain("private.exe");
        Recording recording = read("a.json");
        assertThat(recording.conditions()).containsValue("game.exe");
        List<Stall> planted = recording.system().stalls().stream()
                .filter(stall -> recording.frames().intervalsNanos(stall.row(), stall.row() + 1)[0]
                        == PresentMonStandIn.SPIKE_MS * Nanos.PER_MS)
                .toList();
        assertThat(planted).isNotEmpty();
        assertThat(planted.get(planted.size() - 1).usages()).anySatisfy(usage -> {
            assertThat(usage.signal()).isEqualTo(Signal.PROGRAM_RUNNING);
            assertThat(usage.name()).isEqualTo("updater.exe");
            assertThat(usage.excess()).isPositive();
        });
    }

    @Test
    void aRunningGameRunsOnAndTheSessionEndsWithTheTimeOrCtrlC() throws IOException {
        Program game = wine.start("wine", GAME, STAND_IN, "game", 600, 0);
        Program record = record("--presentmon", "standin.cmd", "--process", "Game", "--seconds", 4, "--out", "b.json");
        record.succeeds();
        assertThat(read("b.json").frames().rows()).isGreaterThan(100);
        assertThat(folder.resolve("session")).doesNotExist();

        Program stopped = record("--presentmon", "standin.cmd", "--process", "game.exe", "--out", "c.json");
        stopped.awaitOutput("Recording game.exe");
        Wine.await().until(() -> Files.exists(folder.resolve("session")));
        assertThat(folder.resolve("session"))
                .content()
                .contains("--qpc_time", "--process_name game.exe", "--session_name frametail");
        stopped.pressCtrlC();
        stopped.exitStatus();

        assertThat(folder.resolve("session")).doesNotExist();
        assertThat(game.process().isAlive()).isTrue();
        game.kill();
    }

    @Test
    void aMissingToolOrRightIsExplainedAndTheGameStillStarts() throws IOException {
        Program missing = record("--process", "game.exe");
        assertThat(missing.exitStatus()).isEqualTo(3);
        assertThat(missing.output()).contains("winget install Intel.PresentMon.Console");

        assertThat(record("--presentmon", "denied.cmd", "--", Wine.windowsPath(GAME), STAND_IN, "game", 0, 0)
                        .succeeds())
                .contains("(access denied)", "Performance Log Users", "The game says hello");
    }

    /** A real log's busiest program, or else synthetic rows. */
    private static List<String> log() throws IOException {
        Path real = Path.of(System.getProperty("frametail.captures", ""), "presentmon/gold5-default.csv");
        if (!Files.exists(real)) {
            return List.of(
                    "Application,ProcessID,SwapChainAddress,TimeInQPC,MsBetweenPresents",
                    "a.exe,1,0xA0,0,11.0",
                    "a.exe,1,0xA0,0,11.3");
        }
        return Files.readAllLines(real).stream()
                .filter(line -> line.contains("ProcessID") || line.startsWith("PresentBench.exe"))
                .toList();
    }

    private static Program record(Object... arguments) throws IOException {
        return wine.java(Stream.concat(Stream.of("-jar", "frametail.jar", "record"), Stream.of(arguments))
                .toArray());
    }

    private static Recording read(String name) throws IOException {
        try (InputStream in = Files.newInputStream(folder.resolve(name))) {
            return Logs.recordings(name, in, ReadOptions.AUTOMATIC, Channel.ALL, Long.MAX_VALUE, Integer.MAX_VALUE)
                    .get(0);
        }
    }
}
