package dev.frametail.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.SuiteFolder;
import dev.frametail.testing.Zips;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Trees of logs as people make them. */
class FolderTreesTest {
    private static final List<String> CELLS = List.of("Doom 4070 2", "Doom 4080 2", "Hades 4070 2", "Hades 4080 2");

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GAME/CARD/runN.csv",
                "CARD/GAME/RUN N.CSV",
                "review/2026/GAME/CARD/N.csv",
                "GAME/CARD/logs/runN.csv",
                "GAME/CARD/pass N/frames.csv",
                "GAME/CARD/PresentMon-2026-03-04T10150N.csv",
                "GAME/CARD/pmcap-GAME.exe-260304-10150N.csv",
                "GAME/CARD/GAME 2026-03-04 10-15-0N-5N frametimes.csv",
                "GAME/CARD/Profile(20260304_10150N).csv",
                "GAME/CARD/FrameView_GAME.exe_2026_03_04T10150N_Log.csv",
                "GAME/CARD/04.03.2026 10h15m0Ns.csv",
                "GAME/CARD/177261930N.csv",
                "GAME/CARD/GAME_CARD_N.csv",
                "GAME/CARD runN.csv",
                "games/GAME/CARD-N.csv"
            })
    void everyUsualTreeGivesTheSameCellsAsAFolderAndAsAZip(String pattern) throws IOException {
        Map<String, byte[]> files = tree(pattern);
        assertThat(cellsOf(Cli.run("suite", write("clean", files), "--json"))).isEqualTo(CELLS);

        for (String log : List.copyOf(files.keySet())) {
            String parent = log.substring(0, log.lastIndexOf('/') + 1);
            files.put("__MACOSX/" + log, new byte[] {0, 5, 22, 7});
            files.put(parent + ".DS_Store", new byte[] {0, 0, 0, 1});
            files.put(parent + "notes.txt", "Recorded on a Tuesday.\n".getBytes(UTF_8));
            files.put(parent + "screenshots/menu.png", new byte[] {(byte) 0x89, 'P', 'N', 'G', 0, 0, 0, 0});
        }
        Path zip = Files.write(folder.resolve("littered.ZIP"), Zips.zip(files));
        for (Path given : List.of(write("littered", files), zip)) {
            Cli suite = Cli.run("suite", given, "--json");
            assertThat(cellsOf(suite)).isEqualTo(CELLS);
            assertThat(suite.err()).contains("notes.txt").doesNotContain("MACOSX", "DS_Store");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "GAME/SIZE/CARD/runN.csv, game/resolution/gpu",
        "CARD/GAME/SIZE/runN.csv, gpu/game/resolution",
        "GAME/SIZE/GAME_CARD_SIZE_N.csv, game/resolution/gpu",
        "GAME/SIZE/CARD-N.csv, game/resolution/gpu"
    })
    void aThirdLevelIsALabelWithOrWithoutALayoutAndSurvivesTheReport(String pattern, String layout) throws IOException {
        Map<String, byte[]> files = tree(pattern.replace("SIZE", "1080p"));
        files.putAll(tree(pattern.replace("SIZE", "4K")));
        Path games = write("games", files);
        Path report = folder.resolve("report.zip");

        JsonObject suite = Cli.run("suite", games, "--json", "--layout", layout, "--report", report)
                .json();

        assertThat(suite.getJsonArray("configurations")).containsExactly("4070", "4080");
        assertThat(suite.getJsonArray("tables"))
                .map(table -> ((JsonObject) table).getString("name"))
                .containsExactly("1080p", "4K");
        assertThat(Cli.run("suite", games, "--json").json()).isEqualTo(suite);
        assertThat(Cli.run("suite", report, "--json").json()).isEqualTo(suite);
        try (ZipFile zip = new ZipFile(report.toFile())) {
            assertThat(zip.stream()).anyMatch(entry -> entry.getName().startsWith("logs/Doom/4K/4070/"));
        }
        Cli.run("suite", games, "--layout", "scene/configuration").assertOffers("does not fit the 3 levels");
    }

    @Test
    void aThirdLevelThatCouldBeAnythingIsPooledOnlyIfTheUserSaysSo() throws IOException {
        Map<String, byte[]> files = tree("GAME/CARD/DX11/runN.csv");
        files.putAll(tree("GAME/CARD/DX12/runN.csv"));
        Path games = write("games", files);

        Cli.run("suite", games)
                .assertOffers(
                        "to be compared", "--layout scene/configuration/level3", "--layout scene/configuration/run");
        assertThat(cellsOf(Cli.run("suite", games, "--json", "--layout", "game/gpu/run")))
                .contains("Doom 4070 4");
    }

    @Test
    void filesWithNamesOfTheirOwnAreNeverPooledUnasked() throws IOException {
        Map<String, byte[]> files = new LinkedHashMap<>();
        for (String path : List.of("Doom/1080p/4070", "Doom/1080p/4080", "Doom/4K/4070", "Hades/1080p/4070")) {
            files.put(path + ".csv", log(path.substring(0, 4), 20.25 + files.size()));
        }
        files.put("Hades/4K/4070.csv", log("Hade", 30.5));
        Path uneven = write("uneven", files);
        Cli.run("suite", uneven).assertOffers("to be compared", "--layout scene/resolution/configuration");
        assertThat(cellsOf(Cli.run("suite", uneven, "--json", "--layout", "scene/configuration")))
                .contains("Doom 1080p 2");

        files.clear();
        for (String path : List.of("Doom/Card 1", "Doom/Card 2", "Hades/Card 1", "Hades/Card 2")) {
            files.put("games/" + path + ".csv", log(path.substring(0, 4), 20.25 + files.size()));
        }
        assertThat(cellsOf(Cli.run("suite", write("numbered", files), "--json")))
                .containsExactly("Doom Card 1 1", "Doom Card 2 1", "Hades Card 1 1", "Hades Card 2 1");
    }

    @ParameterizedTest
    @CsvSource({"RTX 4070 1080p, RTX 4080 1080p", "31.0.101.5186, 31.0.101.5333", "2026-03-04 4070, 2026-03-04 4080"})
    void aCardsOrADriversNumberIsNotTakenForTheTimeOfARun(String one, String other) throws IOException {
        Map<String, byte[]> files = new LinkedHashMap<>();
        for (String game : List.of("Doom", "Hades")) {
            files.put(game + "/" + one + ".csv", log(game, 20.25));
            files.put(game + "/" + other + ".csv", log(game, 10.25));
        }

        assertThat(cellsOf(Cli.run("suite", write("games", files), "--json")))
                .hasSize(4)
                .allMatch(cell -> cell.endsWith(" 1"));
    }

    @Test
    void beforeIsTheBaselineOfAfter() throws IOException {
        Path games = new SuiteFolder(folder)
                .add("Doom/after", "doom.exe", 110, 1)
                .add("Doom/before", "doom.exe", 100, 1)
                .add("Hades/after", "hades.exe", 110, 1)
                .root();

        assertThat(Cli.run("suite", games, "--json").json().getJsonArray("configurations"))
                .containsExactly("before", "after");
    }

    @Test
    void aSuitesReportTakesANewCardAndAnEarlierReportOfTheSameLogsDoesNotCountTwice() throws IOException {
        Path games = write("games", tree("GAME/CARD/runN.csv"));
        Path report = games.resolve("report.zip");
        Cli.run("suite", games, "--json", "--baseline", "4080", "--report", report)
                .json();
        Cli again = Cli.run("suite", games, "--json", "--baseline", "4080", "--report", report);
        assertThat(cellsOf(again)).containsExactlyInAnyOrderElementsOf(CELLS);
        assertThat(again.err()).contains("an earlier report");

        Path later = new SuiteFolder(folder.resolve("later"))
                .add("Doom/3060", "Doom.exe", 80, 1)
                .add("Hades/3060", "Hades.exe", 80, 1)
                .root();
        Files.copy(report, later.resolve("report.zip"));

        assertThat(cellsOf(Cli.run("suite", later, "--json")))
                .containsExactly(
                        "Doom 4080 2", "Doom 4070 2", "Doom 3060 1", "Hades 4080 2", "Hades 4070 2", "Hades 3060 1");
    }

    @Test
    void aReportInAZipOfLogsGivesItsLogs() throws IOException {
        Path report = folder.resolve("report.zip");
        Cli.run("analyze", write("first", tree("GAME-CARD-N.csv")), "--json", "--report", report)
                .json();
        Path both = Files.write(
                folder.resolve("both.zip"),
                Zips.zip(Map.of("report.zip", Files.readAllBytes(report), "new.csv", log("Doom", 12.5))));

        assertThat(Cli.run("analyze", both, "--json").json().getJsonArray("runs"))
                .hasSize(9);
    }

    @Test
    void aHistoryIsTheSameFromAFolderAZipOfItAndAZipForEachCommit() throws IOException {
        Map<String, byte[]> plain = new LinkedHashMap<>();
        Map<String, byte[]> wrapped = new LinkedHashMap<>();
        Map<String, byte[]> zips = new LinkedHashMap<>();
        for (int commit = 8; commit < 12; commit++) {
            byte[] log = log("Doom", commit + 0.5);
            plain.put("c" + commit + "/run.csv", log);
            wrapped.put("builds/c" + commit + "/run.csv", log);
            zips.put("c" + commit + ".zip", Zips.zip(Map.of("run.csv", log)));
        }
        String expected = Cli.run("history", write("plain", plain), "--csv").out();

        assertThat(expected).hasLineCount(5).contains(",c8,run.csv,");
        assertThat(Cli.run("history", Files.write(folder.resolve("all.zip"), Zips.zip(wrapped)), "--csv")
                        .out())
                .isEqualTo(expected);
        assertThat(Cli.run("history", write("zips", zips), "--csv").out()).isEqualTo(expected);
    }

    private static Map<String, byte[]> tree(String pattern) {
        Map<String, byte[]> files = new LinkedHashMap<>();
        for (String game : List.of("Doom", "Hades")) {
            for (String card : List.of("4070", "4080")) {
                for (int run = 1; run <= 2; run++) {
                    files.put(
                            pattern.replace("GAME", game)
                                    .replace("CARD", card)
                                    .replaceAll("(?<!RU)N(?=[-./_ )s])", "" + run),
                            log(game, 20.25 + files.size()));
                }
            }
        }
        return files;
    }

    private static byte[] log(String game, double frameMs) {
        return ("Application,ProcessID,SwapChainAddress,MsBetweenPresents,MsInPresentAPI\n"
                        + (game + ".exe,1,0x1," + frameMs + ",0.1\n").repeat(400))
                .getBytes(UTF_8);
    }

    private Path write(String name, Map<String, byte[]> files) throws IOException {
        return Zips.write(folder.resolve(name), files);
    }

    /** Each cell's scene, configuration and number of runs. */
    private static List<String> cellsOf(Cli suite) {
        return suite.json().getJsonObject("results").stream()
                .flatMap(scene -> ((JsonObject) scene.getValue())
                        .getJsonArray("groups").stream()
                                .map(JsonObject.class::cast)
                                .map(group -> scene.getKey() + " " + group.getString("name") + " "
                                        + group.getJsonArray("runs").size()))
                .toList();
    }
}
