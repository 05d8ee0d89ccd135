package dev.frametail.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.SuiteFolder;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryCommandTest {
    @TempDir
    private Path folder;

    @TempDir
    private Path elsewhere;

    @Test
    void aStepIsNamedInNaturalOrderInEveryOutput() throws IOException {
        for (int commit = 1; commit <= 14; commit++) {
            add("c" + commit, "game.exe", commit < 10 ? 100 : 88, 2);
        }
        Path report = elsewhere.resolve("history.html");

        JsonObject json =
                Cli.run("history", folder, "--json", "--report", report).json();

        assertThat(json.getJsonArray("points").getJsonObject(1))
                .isEqualTo(JsonObject.of("name", "c2", "runs", 2, "gaps", null));
        JsonObject average = json.getJsonObject("figures").getJsonObject("averageFps");
        assertThat(average.getJsonArray("steps")).hasSize(1);
        assertThat(average.getJsonArray("steps").getJsonObject(0).getDouble("changePercent"))
                .isBetween(-12.5, -11.5);
        assertThat(average.getValue("driftPercent")).isNull();
        assertThat(json.getJsonArray("warnings")).isEmpty();
        assertThat(report).content().contains("worse at c10").containsPattern("<title>c14: 8\\d\\.\\d+ FPS");
        assertThat(Cli.run("history", folder).out()).contains("14 commits, 28 runs", "Average FPS:\n- worse at c10");
        assertThat(Cli.run("history", folder, "--markdown").out()).contains("| c9 | 2 |");
        assertThat(Cli.run("history", folder, "--csv").out()).hasLineCount(29).startsWith("scene,commit,run,");
    }

    @Test
    void anOddCommitIsNamedAndHidesNoStep() throws IOException {
        for (int commit = 1; commit <= 20; commit++) {
            add("c" + commit, "game.exe", commit == 5 ? 60 : commit < 13 ? 100 : 93, 1);
        }
        Path report = elsewhere.resolve("history.html");

        JsonObject json =
                Cli.run("history", folder, "--json", "--report", report).json();

        JsonObject average = json.getJsonObject("figures").getJsonObject("averageFps");
        assertThat(average.getJsonArray("steps").getJsonObject(0).getString("at"))
                .isEqualTo("c13");
        assertThat(average.getJsonArray("oddCommits").getJsonObject(0).getString("name"))
                .isEqualTo("c5");
        assertThat(report).content().containsPattern("c5.*odd commit|odd commit.*c5");
        assertThat(Cli.run("history", folder).out()).containsPattern("c5.*odd commit|odd commit.*c5");
    }

    @Test
    void rareFreezesThatLeaveThePercentileAloneAreAStepInStutter() throws IOException {
        for (int commit = 1; commit <= 10; commit++) {
            String twoSeconds = ("10." + commit % 3 + "01\n").repeat(199) + (commit < 7 ? "10\n" : "100\n");
            Files.writeString(
                    Files.createDirectory(folder.resolve("c" + commit)).resolve("run.csv"),
                    "intervalMs\n" + twoSeconds.repeat(5 + commit));
        }

        assertThat(Cli.run("history", folder).out())
                .contains(
                        "1% low (percentile) FPS:\n- no step or drift found",
                        "1% low (mean of slowest) FPS:\n- worse at c7");
    }

    @Test
    void oneRunOfOneCommitHasItsFiguresAndANote() throws IOException {
        add("only", "game.exe", 100, 1);

        Cli result = Cli.run("history", folder, "--report", elsewhere.resolve("one.html"));

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out()).contains("1 commit, 1 run", "too few commits to tell", "only one point");
    }

    @Test
    void mixedGamesCommitsWithoutLogsAndCopiedLogsAreNamed() throws IOException {
        add("c1", "doom.exe", 100, 1);
        add("c2", "hades.exe", 300, 1);
        Files.createDirectory(folder.resolve("c3"));
        Files.writeString(Files.createDirectory(folder.resolve("c4")).resolve("build.txt"), "The build failed.\n");
        Files.copy(folder.resolve("c1/doom.exe-1.csv"), folder.resolve("c2/copy.csv"));
        Files.writeString(folder.resolve("stray.csv"), "16\n");

        Cli result = Cli.run("history", folder);

        assertThat(result.out())
                .contains("different programs: doom.exe (c1), hades.exe (c2)")
                .contains("for want of a log with frames: c3, c4")
                .contains("c2/copy.csv: It has the very same frames");
        assertThat(result.err()).contains("c4/build.txt", "stray.csv");
        assertThat(Cli.run("history", folder, "--csv").err()).contains("different programs");
    }

    @Test
    void foldersNamedByHashesGetAWarningOfTheirOrder() throws IOException {
        add("a1b2c3d", "game.exe", 100, 1);
        add("0f9e8d7", "game.exe", 100, 1);

        assertThat(Cli.run("history", folder).out()).contains("look like hashes");
    }

    @Test
    void namesStayTextInTheReportAndInASpreadsheet() throws IOException {
        add("=1+1<b>", "game.exe", 100, 1);
        Path report = elsewhere.resolve("history.html");

        assertThat(Cli.run("history", folder, "--csv", "--report", report).out())
                .contains(",'=1+1<b>,");
        assertThat(report).content().contains("1+1&lt;b&gt;").doesNotContain("1+1<b>");
    }

    @Test
    void whatIsNoHistoryIsRefusedWithTheReason() throws IOException {
        Cli.run("history", folder).assertRefused(folder.toString(), "the folder has no files");
        Cli.run("history", folder.resolve("missing")).assertRefused("missing");
        Path log = Files.writeString(elsewhere.resolve("run.csv"), "16\n");
        Cli.run("history", elsewhere).assertRefused("no sub-folders");
        Cli.run("history", log).assertRefused("takes a folder or zip");
        Files.createDirectory(folder.resolve("c1"));
        Cli.run("history", folder).assertRefused("none of its sub-folders has a log");
        Cli.run("history", folder, "--report", "out.zip").assertRefused("must end in .html");
    }

    private void add(String commit, String program, double fps, int runs) throws IOException {
        new SuiteFolder(folder).add(commit, program, fps, runs);
    }
}
