package dev.frametail.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a reader is shown, in the terminal and in reports. */
class PresentationTest {
    private static final char RIGHT_TO_LEFT = 0x202E;

    @TempDir
    Path folder;

    @Test
    void theTwoNumbersBesideAChangeAreItsOwnInEveryOutput() throws IOException {
        // Pooled, the baseline would be 62.5 FPS.
        Object[] compare = {
            "compare", "--baseline", runs("a", 100, 25), "--candidate", runs("b", 40, 40), "--report", report()
        };

        assertThat(Cli.run(compare).out()).containsPattern("Average FPS +50.00 +40.00 +-20.0%");
        assertThat(report()).content().contains("50.00 → 40.00 FPS");
    }

    @Test
    void theLimitsAreToldUnderTheGroupsNames() throws IOException {
        String out = Cli.run(
                        "compare",
                        "--baseline",
                        runs("a", 100, 100),
                        "--candidate",
                        runs("b", 50, 50),
                        "--baseline-name",
                        "Low",
                        "--candidate-name",
                        "Ultra")
                .out();

        assertThat(out).contains("Low: a cap", "Ultra: a cap").doesNotContain("Before:", "After:");
    }

    @Test
    void aWarningOnTheSidesStandsWithTheVerdicts() throws IOException {
        for (String cpu : List.of("Ryzen", "Core")) {
            String head = "os,cpu,gpu,ram,kernel,driver,cpuscheduler\nLinux," + cpu + "," + cpu + " GPU,16000000,6,"
                    + cpu + ",\nfps,frametime,elapsed\n";
            Files.writeString(
                    folder.resolve(cpu + ".csv"),
                    IntStream.rangeClosed(1, 800)
                            .mapToObj(row -> "100,10," + row * 10_000_000L)
                            .collect(joining("\n", head, "\n")));
        }

        String out = Cli.run(
                        "compare",
                        "--baseline",
                        folder.resolve("Ryzen.csv"),
                        "--candidate",
                        folder.resolve("Core.csv"),
                        "--report",
                        report())
                .out();

        assertThat(out)
                .containsSubsequence("against", "[mixed-conditions]", "Ryzen", "Change (95% interval)")
                .containsOnlyOnce("two runs a side");
        assertThat(report()).content().containsSubsequence("id=\"verdicts\"", "mixed-conditions", "id=\"figures\"");
    }

    @Test
    void everyCommandNamesBothLowsAlikeAndTooFewRunsOnce() throws IOException {
        for (String cell : List.of("Doom/A", "Doom/B", "Hades/A", "Hades/B")) {
            runs("suite/" + cell, 100, 50);
        }
        Path doom = folder.resolve("suite/Doom");
        Cli suite = Cli.run("suite", folder.resolve("suite"), "--layout", "scene/configuration");

        for (Cli cli : List.of(suite, Cli.run("analyze", doom), Cli.run("explain", doom), Cli.run("history", doom))) {
            assertThat(cli.out()).contains("1% low (percentile)", "1% low (mean of slowest)");
        }
        assertThat(suite.out()).containsOnlyOnce("few-runs");
        assertThat(Cli.run("analyze", doom, "--low", "timeWeighted").out()).contains("1% low (time-weighted)");
    }

    @Test
    void oneLogsReportIsItsDiagnosisWithTheUntrimmedFigures() throws IOException {
        Path log =
                Files.writeString(folder.resolve("game.csv"), "intervalMs\n" + "20\n".repeat(100) + "10\n".repeat(600));

        Cli.run("analyze", log, "--report", report());

        assertThat(report())
                .content()
                .containsSubsequence("<h1>game.csv</h1>", "class=\"summary\"", ">87.50<", "untrimmed")
                .doesNotContain("Untitled", "Is the difference real?");
    }

    @Test
    void aNameNeitherReversesWordsNorSteersATerminal() throws IOException {
        String name = "a" + RIGHT_TO_LEFT + "b\u001b[2J";
        for (String form : List.of("--csv", "--markdown", "--theme=light")) {
            Cli cli = Cli.run(
                    "compare",
                    "--baseline",
                    runs("a", 100),
                    "--candidate",
                    runs("b", 50),
                    "--candidate-name",
                    name,
                    "--title",
                    name,
                    "--report",
                    report(),
                    form);

            assertThat(List.of(cli.out(), Files.readString(report())))
                    .allSatisfy(text ->
                            assertThat(text).contains("a b").doesNotContain(String.valueOf(RIGHT_TO_LEFT), "\u001b"));
        }
    }

    /** A chart that was opened for writing would be cut short by a full disk, under each of its names. */
    @Test
    void aChartReplacesAnEarlierOneWholeOrNotAtAll() throws IOException {
        Path charts = Files.createDirectory(folder.resolve("charts"));
        Path earlier = Files.createLink(
                folder.resolve("earlier.svg"), Files.writeString(charts.resolve("chart.svg"), "earlier"));

        Cli.run("analyze", runs("a", 100), "--charts", charts);

        assertThat(earlier).hasContent("earlier");
        assertThat(charts.resolve("chart.svg")).content().contains("</svg>");
        assertThat(charts.toFile().list()).hasSize(1);
    }

    private Path report() {
        return folder.resolve("report.html");
    }

    private Path runs(String name, int... fps) throws IOException {
        Path group = Files.createDirectories(folder.resolve(name));
        for (int run = 0; run < fps.length; run++) {
            Files.writeString(
                    group.resolve(run + ".csv"), "intervalMs\n" + (1000.0 / fps[run] + "\n").repeat(10 * fps[run]));
        }
        return group;
    }
}
