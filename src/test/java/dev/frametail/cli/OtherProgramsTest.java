package dev.frametail.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.logs.Samples;
import dev.frametail.testing.TestServer;
import dev.frametail.testing.Zips;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A log of the whole desktop names every program that drew. Only whoever brought it is told of the others. */
class OtherProgramsTest {
    private static final String OTHER = "firefox";

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "analyze Doom/old",
                "compare --baseline Doom/old --candidate Doom/new",
                "suite .",
                "history Doom",
                "explain Doom/old/1.csv"
            })
    void noOutputNamesThem(String command) throws IOException {
        Path games = writeGames();
        List<String> words = List.of(command.split(" "));
        List<Object> arguments = new ArrayList<>(words.subList(0, 1));
        words.stream()
                .skip(1)
                .forEach(path -> arguments.add(
                        path.startsWith("--") ? path : games.resolve(path).normalize()));

        Cli text = Cli.run(arguments.toArray());
        arguments.add("--json");

        assertThat(text.out()).isNotEmpty().doesNotContain(OTHER);
        assertThat(Cli.run(arguments.toArray()).json().encode()).doesNotContain(OTHER);
    }

    @Test
    void noEntryOfAReportsZipNamesThem() throws IOException {
        Path games = writeGames();
        Path study = folder.resolve("study.zip");
        Path suite = folder.resolve("suite.zip");

        Cli compared = Cli.run(
                "compare",
                "--baseline",
                games.resolve("Doom/old"),
                "--candidate",
                games.resolve("Doom/new"),
                "--report",
                study);
        Cli.run("suite", games, "--json", "--report", suite).json();

        assertThat(compared.err()).contains("--process firefox.exe");
        for (Path zip : List.of(study, suite)) {
            assertThat(Zips.unzip(Files.readAllBytes(zip)))
                    .containsKeys("report.html", "figures.json")
                    .allSatisfy((entry, bytes) -> assertThat(new String(bytes, UTF_8).contains(OTHER))
                            .as(entry)
                            .isFalse());
        }
    }

    @Test
    void onlyTheAnswerToAnUploadDoes() {
        try (TestServer server = TestServer.start()) {
            String upload = TestServer.send(
                            server.request("/api/v1/captures").POST(BodyPublishers.ofByteArray(log("Doom", 10))))
                    .body();
            String run = "/api/v1/runs/"
                    + new JsonObject(upload)
                            .getJsonArray("runs")
                            .getJsonObject(0)
                            .getString("id");

            assertThat(upload).contains(OTHER);
            for (String part : List.of("", "/diagnosis", "/recording.json")) {
                assertThat(server.getJson(run + part).encode()).doesNotContain(OTHER);
            }
        }
    }

    @Test
    void aZipsLogGivesTheSameFiguresUnderAliasesAndIsUntouchedIfNamesAreShared() throws IOException {
        String text = "//Comment=one\r\nApplication,ProcessID,SwapChainAddress,MsBetweenPresents\r\n"
                + ("Doom.exe,1,0x1,10\r\nbusy, " + OTHER + ".exe,2,0x2,4\r\n" + OTHER
                                + ",3,0x3,NA\r\ndwm.exe,4,0x4,9\r\n")
                        .repeat(900)
                + OTHER + ".exe,2";
        Path log = Files.write(folder.resolve("run.csv.gz"), Samples.gzip(text.getBytes(UTF_16)));
        Path hidden = folder.resolve("hidden.zip");
        Path shared = folder.resolve("shared.zip");

        JsonObject first = Cli.run("analyze", log, "--process", "doom", "--json", "--report", hidden)
                .json();
        Cli.run("analyze", log, "--process", "doom", "--json", "--share-names", "--report", shared)
                .json();

        assertThat(new String(Zips.unzip(Files.readAllBytes(hidden)).get("logs/run.csv"), UTF_8))
                .contains(
                        "//Comment=one\nApplication,",
                        "Doom.exe,1,0x1,10\nprogram1.exe,2,0x2,4\nprogram2.exe,3,0x3,NA\ndwm.exe,4")
                .doesNotContain(OTHER, "busy");
        assertThat(Cli.run("analyze", hidden, "--json").json().getJsonArray("runs"))
                .isEqualTo(first.getJsonArray("runs"));
        assertThat(Zips.unzip(Files.readAllBytes(shared)).get("logs/run.csv.gz"))
                .isEqualTo(Files.readAllBytes(log));
    }

    private Path writeGames() throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        for (String game : List.of("Doom", "Hades")) {
            for (String run : List.of("old/1", "old/2", "new/1", "new/2")) {
                files.put(game + "/" + run + ".csv", log(game, 10 + files.size() / 10.0));
            }
        }
        return Zips.write(folder.resolve("games"), files);
    }

    private static byte[] log(String game, double frameMs) {
        return ("Application,ProcessID,SwapChainAddress,MsBetweenPresents\n"
                        + ((game + ".exe,1,0x1," + frameMs + "\n").repeat(2) + OTHER + ".exe,2,0x2,20\n").repeat(300))
                .getBytes(UTF_8);
    }
}
