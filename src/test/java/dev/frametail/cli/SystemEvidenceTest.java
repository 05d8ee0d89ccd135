package dev.frametail.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.frametail.client.ServerAddress;
import dev.frametail.testing.ApiClient;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * On two real recordings of {@code record/planted.c} under MangoHud 0.7.2, on a busy machine. In {@code planted.json.gz} it stalls in each
 * way once, and then for "indexer" nine more times; in {@code calm.json.gz}, only for its worker. The machine's other
 * programs were renamed to "other" and a number.
 */
class SystemEvidenceTest {
    private static final Path PLANTED = Path.of("src/test/resources/record/planted.json.gz");
    private static final Path CALM = Path.of("src/test/resources/record/calm.json.gz");

    @TempDir
    private Path folder;

    @Test
    void eachPlantedStallIsNamed() {
        JsonObject run = explain(PLANTED);

        assertThat(causes(run).subList(0, 8))
                .containsExactly(
                        "cpu renderer",
                        "cpu pathfinder",
                        "shader null",
                        "disk null",
                        "disk null",
                        "program indexer",
                        "program null",
                        "blocked null");
        assertThat(run.getString("summary"))
                .contains("8 spikes came while \"indexer\" had the processor", "Pause or close \"indexer\"");
    }

    @Test
    void aComparisonSaysWhoseSpikesAreGoneUnlessANameIsOnlyWithheld() throws IOException {
        assertThat(Cli.run("compare", "--baseline", PLANTED, "--candidate", CALM)
                        .out())
                .contains("The spikes from \"indexer\" are gone", "\"pathfinder\" are still there");

        assertThat(Cli.run("compare", "--baseline", PLANTED, "--candidate", sharedCopy())
                        .out())
                .contains("The spikes from other programs are still there")
                .doesNotContain("gone");
    }

    @Test
    void aReportHasProgramsNamesOnlyIfTheyAreShared() throws IOException {
        Path page = folder.resolve("page.html");

        assertThat(Cli.run("explain", PLANTED, "--report", page).out()).contains("indexer");
        assertThat(page).content().contains("pathfinder").doesNotContain("indexer");
        Cli.run("explain", PLANTED, "--report", page, "--share-names");
        assertThat(page).content().contains("indexer");

        Path zip = folder.resolve("report.zip");
        Cli.run("compare", "--baseline", PLANTED, "--candidate", CALM, "--report", zip);
        assertThat(textOf(zip)).contains("pathfinder").doesNotContain("indexer");
        Cli.run("compare", "--baseline", PLANTED, "--candidate", CALM, "--report", zip, "--share-names");
        assertThat(textOf(zip)).contains("indexer");
        assertThat(explain(sharedCopy()).getJsonObject("spikeCounts"))
                .isEqualTo(explain(PLANTED).getJsonObject("spikeCounts"));
    }

    @Test
    void theEvidenceSurvivesAStreamAnUploadADownloadAndABackup() throws IOException {
        List<String> expected = causes(explain(PLANTED));
        Path data = folder.resolve("restored");
        String streamed;
        try (TestServer server = TestServer.start()) {
            streamed = Cli.run("stream", PLANTED, "--server", server.uri(""), "--json")
                    .json()
                    .getString("run");
            JsonObject imported = new JsonObject(TestServer.send(server.request("/api/v1/captures?name=planted.json.gz")
                            .POST(BodyPublishers.ofFile(PLANTED)))
                    .body());
            for (String id : List.of(
                    streamed, imported.getJsonArray("runs").getJsonObject(0).getString("id"))) {
                assertThat(causes(server.getJson("/api/v1/runs/" + id + "/diagnosis")))
                        .isEqualTo(expected);
                assertThat(causes(explain(server.uri("/runs/" + id)))).isEqualTo(expected);
            }
            JsonObject plan = JsonObject.of(
                    "groups",
                    JsonArray.of(JsonObject.of(
                            "name", "a", "runs", JsonArray.of(JsonObject.of("file", "run:" + streamed)))));
            String study = new JsonObject(TestServer.send(
                                    server.request("/api/v1/studies").POST(BodyPublishers.ofString(plan.encode())))
                            .body())
                    .getString("id");
            assertThat(server.get("/api/v1/studies/" + study + "/report.html").body())
                    .contains("pathfinder")
                    .doesNotContain("indexer");
            assertThat(Cli.run("backup", folder.resolve("all.zip"), "--database-url", server.databaseUrl())
                            .status())
                    .isZero();
        }
        assertThat(Cli.run("restore", folder.resolve("all.zip"), "--data-dir", data)
                        .status())
                .isZero();
        try (TestServer server = TestServer.start("database-url=", "data-dir=" + data)) {
            assertThat(causes(server.getJson("/api/v1/runs/" + streamed + "/diagnosis")))
                    .isEqualTo(expected);
        }
    }

    @Test
    void aServerThatIsNotOnLoopbackGetsProgramsNamesOnlyIfTheyAreShared() throws IOException {
        List<URI> own = LanAddresses.of(URI.create("http://0.0.0.0:1"));
        assumeFalse(own.isEmpty(), "needs a network address besides loopback");
        try (TestServer server =
                TestServer.start("host=" + own.get(0).getHost(), "operator-token=" + ApiClient.OPERATOR_TOKEN)) {
            ApiClient api = ApiClient.operator(server);
            Path logs = Files.createDirectories(folder.resolve("logs"));
            Files.copy(PLANTED, logs.resolve("planted.json.gz"));
            for (String command : List.of("stream", "import")) {
                Object source = command.equals("stream") ? PLANTED : logs;

                assertThat(storedAfter(server, api, command + "-private", command, source))
                        .contains("pathfinder", "programRunning")
                        .doesNotContain("indexer", "updater")
                        .doesNotContainPattern("other\\d");
                assertThat(storedAfter(server, api, command + "-shared", command, source, "--share-names"))
                        .contains("indexer");
            }
        }
    }

    /** The recording as the server holds it, after a command has sent it into a new project. */
    private String storedAfter(TestServer server, ApiClient api, String name, Object... command) throws IOException {
        String project = api.newProject(name);
        Path key = Files.writeString(folder.resolve("key"), api.newKey(project, "write"));
        Cli sent = Cli.run(Stream.concat(Stream.of(command), Stream.of("--server", server.uri(""), "--token-file", key))
                .toArray());
        assertThat(sent.status()).as(sent.err()).isZero();
        String run = api.get("/projects/" + project + "/runs")
                .getJsonArray("runs")
                .getJsonObject(0)
                .getString("id");
        return api.get("/runs/" + run + "/recording.json").encode();
    }

    @Test
    void onlyThisMachineCountsAsLoopback() {
        assertThat(List.of("localhost:8080", "127.0.0.1", "http://[::1]:1/lab"))
                .allMatch(name -> ServerAddress.parse(name).isLoopback());
        assertThat(List.of("127.0.0.1.example", "localhost.example", "lab.example/localhost"))
                .noneMatch(name -> ServerAddress.parse(name).isLoopback());
    }

    @Test
    void theRouteTakesOnlyValidEvidenceAndOnlyWithTheRunsToken() {
        String valid =
                "{\"cores\":2,\"signals\":[\"swapIn\",\"ofALaterRelease\"],\"tracks\":[],\"stalls\":[{\"row\":99,\"usages\":[]}]}";
        try (TestServer server = TestServer.start();
                StreamProbe client = StreamProbe.connect(server.port())) {
            JsonObject started = client.start();
            String run = "/api/v1/runs/" + started.getString("run");
            String token = started.getString("token");

            assertThat(put(server, run, "another", valid)).startsWith("404");
            assertThat(put(server, run, token, valid.replace("99", "-1")))
                    .startsWith("400")
                    .contains("'row' is negative");
            assertThat(put(server, run, token, "{\"cores\":2}"))
                    .startsWith("400")
                    .contains("missing");
            assertThat(put(server, run, token, valid)).startsWith("204");
            assertThat(server.getJson(run + "/recording.json")
                            .getJsonObject("system")
                            .encode())
                    .isEqualTo("{\"cores\":2,\"signals\":[\"swapIn\"],\"tracks\":[],\"stalls\":[]}");
        }
    }

    @Test
    void damagedEvidenceInAFileIsRefusedWithItsReason() throws IOException {
        String text;
        try (InputStream in = new GZIPInputStream(Files.newInputStream(PLANTED))) {
            text = new String(in.readAllBytes(), UTF_8);
        }
        Path file = Files.writeString(
                folder.resolve("damaged.json"), text.replaceFirst("\"stepNanos\":\\d+", "\"stepNanos\":0"));

        Cli.run("explain", file).assertRefused("in 'system', a track's step is out of range");
    }

    private static String put(TestServer server, String run, String token, String body) {
        var answer = TestServer.send(server.request(run + "/system")
                .header("Authorization", "Bearer " + token)
                .PUT(BodyPublishers.ofString(body)));
        return answer.statusCode() + " " + answer.body();
    }

    /** The recording as a report's zip holds it. */
    private Path sharedCopy() throws IOException {
        Path zip = folder.resolve("shared.zip");
        Cli.run("analyze", PLANTED, "--report", zip);
        try (ZipFile report = new ZipFile(zip.toFile())) {
            return Files.write(
                    folder.resolve("shared.json.gz"),
                    report.getInputStream(report.getEntry("logs/planted.json.gz"))
                            .readAllBytes());
        }
    }

    private static String textOf(Path zip) throws IOException {
        StringBuilder text = new StringBuilder();
        try (ZipFile report = new ZipFile(zip.toFile())) {
            for (ZipEntry entry : report.stream().toList()) {
                InputStream in = report.getInputStream(entry);
                text.append(new String(
                        (entry.getName().endsWith(".gz") ? new GZIPInputStream(in) : in).readAllBytes(), UTF_8));
            }
        }
        return text.toString();
    }

    private static JsonObject explain(Object log) {
        return Cli.run("explain", log, "--json").json().getJsonArray("runs").getJsonObject(0);
    }

    private static List<String> causes(JsonObject diagnosis) {
        JsonArray spikes = diagnosis.getJsonArray("spikes");
        return IntStream.range(0, spikes.size())
                .mapToObj(spikes::getJsonObject)
                .map(spike -> spike.getString("cause") + " " + spike.getString("culprit"))
                .toList();
    }
}
