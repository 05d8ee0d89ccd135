package dev.frametail.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.frametail.platform.Wine.Program;
import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The built jar on Windows' JDK and PostgreSQL, under Wine, in folders with spaces and letters beyond ASCII. */
@Tag("platform")
class WindowsIT {
    private static final String HEADER = "Application,ProcessID,SwapChainAddress,MsBetweenPresents\r\n";
    private static final String READY = "Frametail is ready at http://127.0.0.1:(\\d+)";
    private static final String RUN_LINK = "Watch the run at \\S+(/runs/\\S+)\\s";

    @TempDir
    static Path temporary;

    private static Path folder;
    private static Wine wine;

    /** Not before all, where a failed assumption would not show each test as skipped. */
    @BeforeEach
    void install() throws IOException {
        Wine.assumeInstalled();
        if (wine == null) {
            folder = Files.createDirectories(temporary.resolve("Jürgen's Spiele (x86)"));
            Files.copy(Path.of("target/frametail.jar"), folder.resolve("frametail.jar"), REPLACE_EXISTING);
            Files.copy(Path.of("frametail.cmd"), folder.resolve("frametail.cmd"), REPLACE_EXISTING);
            Files.writeString(folder.resolve("Größe 1.csv"), HEADER + rows(0, 3000));
            wine = new Wine(temporary.resolve("wine"), folder);
        }
    }

    @AfterAll
    static void uninstall() throws IOException {
        if (wine != null) {
            wine.close();
        }
    }

    @Test
    void aStreamedRunSurvivesAKillOfTheServerAndThenABackupAndARestore() throws IOException {
        bundlePostgres();
        // These letters are not in the code page, so they cannot be an argument.
        Path data = temporary.resolve("游戏 données");
        wine.set("FRAMETAIL_DATA_DIR", Wine.windowsPath(data));
        Program first = frametail("serve", "--port", 0);
        String port = first.awaitOutput(READY).group(1);
        String server = "http://127.0.0.1:" + port;
        first.awaitOutput("PostgreSQL 15.*bundled");
        assertIsPrivateAndSyncs(data);
        assertThat(get(server + "/sdk/recorder.js", data)).isEqualTo(Files.readString(Path.of("web/sdk/recorder.js")));

        Path log = Files.writeString(folder.resolve("läuft noch.csv"), HEADER + rows(0, 500));
        Program stream = frametail("stream", log.getFileName(), "--follow", "--server", server);
        String run = server + "/api/v1" + stream.awaitOutput(RUN_LINK).group(1);
        Wine.await().until(() -> stats(run, data).getLong("frames") == 500);
        first.kill();
        stream.awaitOutput("Lost the server");
        Files.writeString(log, rows(500, 3000), APPEND);

        // From here on the unpacked build plays an installed one.
        wine.set("WINEPATH", Wine.windowsPath(data.resolve("postgres-17-binaries/bin")));
        Program second = frametail("serve", "--port", port);
        second.awaitOutput("PostgreSQL 15.*installed");
        Wine.await().until(() -> stats(run, data).getLong("frames") == 3000);
        stream.pressCtrlC();
        assertThat(stream.succeeds()).contains("Resumed.", "Finished: 3,000 frames");
        JsonObject stats = stats(run, data);
        assertThat(stats).isEqualTo(rawStatsOnThisSystem(log));

        assertThat(script("backup", "Sicherung ä.zip").succeeds()).contains("Saved ");
        second.pressCtrlC();
        second.exitStatus();
        assertThat(data.resolve("postgres/postmaster.pid")).doesNotExist();
        assertThat(data.resolve("postgres.log")).content().contains("fast shutdown", "database system is shut down");

        wine.set("FRAMETAIL_DATA_DIR", Wine.windowsPath(folder.resolve("neue Daten")));
        assertThat(script("restore", "Sicherung ä.zip").succeeds()).contains("Restored ");
        Program third = frametail("serve", "--port", port);
        third.awaitOutput(READY);
        assertThat(stats(run, folder.resolve("neue Daten"))).isEqualTo(stats);
        third.pressCtrlC();
        third.exitStatus();
    }

    @Test
    void theScriptPassesOnArgumentsOutputAndStatus() throws IOException {
        String json = script("analyze", "Größe 1.csv", "--json", "--report", "Bericht ü.html")
                .succeeds();
        Program missing = script("explain", "fehlt.csv");

        assertThat(json).contains("Größe 1.csv");
        assertThat(rawStats(json)).isEqualTo(rawStatsOnThisSystem(folder.resolve("Größe 1.csv")));
        assertThat(folder.resolve("Bericht ü.html")).content(UTF_8).contains("Größe 1");
        assertThat(missing.exitStatus()).isEqualTo(2);
        assertThat(missing.output()).contains("fehlt.csv", "no such file");
    }

    @Test
    void aBudgetInWordsPassesThroughTheScript() throws IOException {
        script("analyze", "Größe 1.csv", "--budget", "averageFps:min=55").succeeds();
        Program missed = script("analyze", "Größe 1.csv", "--budget", "averageFps:min=155");

        assertThat(missed.exitStatus()).as(missed.output()).isEqualTo(1);
    }

    @Test
    void explainSaysWhatItSaysOnThisSystem() throws IOException {
        assertThat(script("explain", "Größe 1.csv").succeeds())
                .contains("Größe 1")
                .isEqualToNormalizingNewlines(onThisSystem("explain", "Größe 1.csv"));
    }

    @Test
    void aConsoleShowsRulesAndAccentsInItsOwnCodePage() throws IOException {
        // script(1) provides a terminal, and Wine puts a console with code page 437 on it.
        Files.copy(folder.resolve("Größe 1.csv"), folder.resolve("é.csv"));
        String screen = wine.start(
                        "script",
                        "-qec",
                        "stty cols 150 rows 100; wine cmd /c frametail.cmd analyze é.csv",
                        "/dev/null")
                .succeeds();

        assertThat(screen).contains("────", "é.csv").doesNotContain("Γö");
    }

    @Test
    void streamWaitsForAHeldLogAndCanStartTheCaptureProgramItself() throws IOException {
        try (TestServer server = TestServer.start()) {
            Program writer = wine.java(
                    "-cp",
                    Wine.windowsPath(Path.of("target/test-classes")),
                    ExclusiveWriter.class.getName(),
                    "Größe 1.csv",
                    "held.csv");
            writer.awaitOutput("holding");
            Program follow = frametail("stream", "held.csv", "--follow", "--server", server.uri("/"));
            String run = server.uri("/api/v1") + follow.awaitOutput(RUN_LINK).group(1);
            follow.awaitOutput("Another program holds held.csv.*--exec");
            writer.input().close();
            Wine.await().until(() -> stats(run, null).getLong("frames") == 3000);
            follow.pressCtrlC();
            assertThat(follow.succeeds()).contains("Finished: 3,000 frames").doesNotContain("\u001b");

            Program exec = script("stream", "--server", server.uri("/"), "--exec", "cmd", "/c", "type", "Größe 1.csv");
            assertThat(exec.succeeds()).contains("Finished: 3,000 frames");
        }
    }

    /** Wine 8 lacks a function that PostgreSQL 17 needs, so 15 takes its place in the jar. */
    private static void bundlePostgres() throws IOException {
        Path postgres = Wine.TOOLS.resolve("embedded-postgres-binaries-windows-amd64.jar");
        assumeTrue(Files.exists(postgres), "Windows' PostgreSQL is not in " + postgres);
        String archive = "postgres-windows-x86_64.txz";
        try (FileSystem from = FileSystems.newFileSystem(postgres);
                FileSystem to = FileSystems.newFileSystem(folder.resolve("frametail.jar"))) {
            Files.copy(from.getPath(archive), to.getPath(archive), REPLACE_EXISTING);
        }
    }

    private static void assertIsPrivateAndSyncs(Path data) throws IOException {
        Path password = data.resolve("postgres.password");
        // Wine keeps an access control list as Unix permissions, and gives the user's rights to the group too.
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(password)))
                .endsWith("---");
        String url = "postgres://frametail:%s@127.0.0.1:%s/postgres?sslmode=disable&connect_timeout=60"
                .formatted(
                        Files.readString(password).strip(),
                        Files.readAllLines(data.resolve("postgres/postmaster.pid"))
                                .get(3));
        assertThat(TestDatabase.sql(url, "SHOW fsync")).containsExactly("on");
        assertThat(TestDatabase.sql(url, "SHOW listen_addresses")).containsExactly("127.0.0.1");
        assertThat(TestDatabase.sql(url, "SELECT DISTINCT auth_method FROM pg_hba_file_rules"))
                .containsExactly("scram-sha-256");
    }

    private static Program frametail(Object... arguments) throws IOException {
        return wine.java(after(List.of("-jar", "frametail.jar"), arguments));
    }

    private static Program script(Object... arguments) throws IOException {
        return wine.start(after(List.of("wine", "cmd", "/c", "frametail.cmd"), arguments));
    }

    private static String onThisSystem(Object... arguments) throws IOException {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        return wine.start(after(List.of(java, "-jar", "frametail.jar"), arguments))
                .succeeds();
    }

    private static Object[] after(List<?> first, Object... rest) {
        return Stream.concat(first.stream(), Stream.of(rest)).toArray();
    }

    private static JsonObject rawStatsOnThisSystem(Path log) throws IOException {
        return rawStats(onThisSystem("analyze", log, "--json"));
    }

    private static JsonObject rawStats(String analysis) {
        return new JsonObject(analysis).getJsonObject("pooled").getJsonObject("raw");
    }

    /** Tries again, since a busy machine can be slow enough with a new database connection for an answer of 503. */
    /** A command that finds the operator's token in a data directory makes a private run. For a visitor's, that is null. */
    private static JsonObject stats(String run, Path data) {
        String body = Wine.await()
                .ignoreExceptionsInstanceOf(IOException.class)
                .until(() -> get(run, data), Objects::nonNull);
        return new JsonObject(body).getJsonObject("stats");
    }

    private static String get(String url, Path data) throws IOException {
        URLConnection request = URI.create(url).toURL().openConnection();
        if (data != null) {
            request.setRequestProperty(
                    "Authorization",
                    "Bearer " + Files.readString(data.resolve("operator-token")).strip());
        }
        try (InputStream body = request.getInputStream()) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }

    /** Synthetic frames, with a spike now and then. */
    private static String rows(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(i -> "game.exe,7,0xA0," + (i % 700 == 699 ? 90 : 14 + i * 7 % 5) + "." + i + "\r\n")
                .collect(Collectors.joining());
    }
}
