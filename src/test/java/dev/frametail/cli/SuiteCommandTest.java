package dev.frametail.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.frametail.testing.SuiteFolder;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuiteCommandTest {
    @TempDir
    private Path folder;

    private Path games;
    private SuiteFolder logs;

    @BeforeEach
    void writeLogs() throws IOException {
        games = folder.resolve("games");
        logs = SuiteFolder.ofTwoDrivers(games);
    }

    @Test
    void aDriverThatIsFasterInEveryGameIsBetterOverall() {
        JsonObject suite = Cli.run("suite", games, "--json").json();

        assertThat(suite.getJsonArray("scenes")).containsExactly("Doom", "Hades");
        assertThat(suite.getJsonArray("configurations")).containsExactly("551.23", "560.70");
        JsonObject average = overallAverage(suite, "560.70");
        assertThat(average.getDouble("baseline")).isCloseTo(Math.sqrt(100 * 300), within(0.5));
        assertThat(average.getDouble("changePercent")).isCloseTo(9, within(0.3));
        assertThat(average.getString("verdict")).isEqualTo("better");
        assertThat(Cli.run("suite", games, "--markdown").out()).contains("### Overall", "| better |");
    }

    @Test
    void eachSceneIsComparedAsCompareDoesIt() {
        JsonObject scene = Cli.run("suite", games, "--json")
                .json()
                .getJsonObject("results")
                .getJsonObject("Doom");
        JsonObject compared = Cli.run(
                        "compare",
                        "--json",
                        "--baseline",
                        games.resolve("Doom/551.23"),
                        "--candidate",
                        games.resolve("Doom/560.70"))
                .json();

        assertThat(scene.getJsonArray("comparisons").getJsonObject(0).getJsonObject("figures"))
                .isEqualTo(compared.getJsonObject("figures"));
    }

    @Test
    void theProgramsTellWhichFoldersAreTheScenesOrElseTheLayoutIsAskedFor() throws IOException {
        Path turned = new SuiteFolder(folder.resolve("turned"))
                .add("card10/Doom", "doom.exe", 90, 1)
                .add("card10/Hades", "hades.exe", 90, 1)
                .add("card9/Doom", "doom.exe", 90, 1)
                .root();
        assertThat(Cli.run("suite", turned, "--json").json().getJsonArray("configurations"))
                .containsExactly("card9", "card10");

        Path unclear = new SuiteFolder(folder.resolve("unclear"))
                .add("a/x", "game.exe", 90, 1)
                .add("b/x", "game.exe", 90, 1)
                .root();
        Cli.run("suite", unclear)
                .assertOffers(
                        "which folders are the scenes", "--layout scene/configuration", "--layout configuration/scene");
        assertThat(Cli.run("suite", unclear, "--layout", "configuration/scene", "--json")
                        .json()
                        .getJsonArray("scenes"))
                .containsExactly("x");
    }

    @Test
    void whatLimitsTheOverallFigureIsNamed() throws IOException {
        logs.add("Quake/560.70", "quake.exe", 200, 1).add("Hades/551.23", "doom.exe", 300, 1);
        Files.createDirectories(games.resolve("Quake/551.23"));
        Files.writeString(games.resolve("Doom/551.23/notes.txt"), "Recorded on a Tuesday.\n");
        Files.writeString(games.resolve("README"), "Logs.\n");

        Cli suite = Cli.run("suite", games, "--layout", "scene/configuration");

        assertThat(suite.out())
                .contains(
                        "geometric mean of 2 scenes",
                        "Quake has no logs for 551.23, so it does not count overall, and without the baseline it has no verdicts",
                        "only one run in Quake / 560.70",
                        "different programs in Hades / 551.23");
        assertThat(suite.err())
                .contains("551.23: the folder has no files", "Skipped README", "Skipped Doom/551.23/notes.txt");
    }

    @Test
    void whatIsNoSuiteIsRefusedWithItsCause() throws IOException {
        Cli.run("suite", Files.createDirectory(folder.resolve("empty")))
                .assertRefused("empty: the folder has no files");
        Cli.run("suite", folder.resolve("absent")).assertRefused("absent");
        Cli.run("suite", games.resolve("Doom")).assertRefused("two folders deep", "551.23/doom.exe-1.csv");
        Cli.run("suite", games, "--baseline", "999").assertRefused("'999'", "551.23, 560.70");
        Cli.run("suite", games, "--highlight", "999").assertRefused("'999'", "551.23, 560.70");
        Cli.run("suite", games, "--layout", "up").assertRefused("layout must be");
        Cli.run("suite", games, "--budget", "fast").assertRefused("fast");
        Cli.run("suite", games, "--csv", "--json").assertRefused("only one of");
    }

    @Test
    void aGateFailsOnOneSceneThatTheMeanWouldHide() throws IOException {
        logs.add("Quake/551.23", "quake.exe", 200, 3).add("Quake/560.70", "quake.exe", 180, 3);

        Cli gated = Cli.run("suite", games, "--gate", "averageFps");

        assertThat(gated.status()).isEqualTo(1);
        assertThat(gated.err()).hasLineCount(1).contains("averageFps in Quake / 560.70 is worse");
    }

    @Test
    void theZipReproducesTheSuiteAndItsCharts() throws IOException {
        Path zip = folder.resolve("report.zip");
        Path charts = folder.resolve("charts");
        JsonObject first = Cli.run(
                        "suite",
                        games,
                        "--json",
                        "--baseline",
                        "560.70",
                        "--skip-seconds",
                        1,
                        "--report",
                        zip,
                        "--charts",
                        charts)
                .json();

        assertThat(overallAverage(first, "551.23").getString("verdict")).isEqualTo("worse");
        assertThat(Cli.run("suite", zip, "--json").json()).isEqualTo(first);
        try (ZipFile files = new ZipFile(zip.toFile())) {
            assertThat(files.stream().map(ZipEntry::getName))
                    .contains("report.html", "runs.csv", "comparisons.csv", "logs/Doom/551.23/doom.exe-1.csv");
            assertThat(files.getInputStream(files.getEntry("charts/Overall.svg")))
                    .hasBinaryContent(Files.readAllBytes(charts.resolve("Overall.svg")));
        }
        Cli.run("analyze", zip).assertRefused("frametail suite");
    }

    @Test
    void theCsvHasARowForEachRunAndNoFormula() throws IOException {
        logs.add("=1+1/551.23", "sum.exe", 100, 1);

        assertThat(Cli.run("suite", games, "--csv").out().lines())
                .hasSize(14)
                .anyMatch(row -> row.startsWith("'=1+1,551.23,'=1+1/551.23/sum.exe-1.csv,run,percentile,"))
                .first()
                .asString()
                .startsWith("scene,configuration,run,");
        assertThat(Cli.run("analyze", games.resolve("Doom"), "--csv").out()).hasLineCount(7);
    }

    @Test
    void poolingOrComparingTwoGamesWarnsAndPointsToASuite() {
        assertThat(Cli.run("analyze", games).out())
                .contains("mixed-applications", "doom.exe, hades.exe", "frametail suite");
        assertThat(Cli.run(
                                "compare",
                                "--baseline",
                                games.resolve("Doom/551.23"),
                                "--candidate",
                                games.resolve("Hades/551.23"))
                        .out())
                .contains("mixed-applications");
        assertThat(Cli.run("analyze", games.resolve("Doom")).out()).doesNotContain("mixed-applications");
    }

    private static JsonObject overallAverage(JsonObject suite, String configuration) {
        return suite.getJsonObject("overall").getJsonObject(configuration).getJsonObject("averageFps");
    }
}
