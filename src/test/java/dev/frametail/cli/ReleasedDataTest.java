package dev.frametail.cli;

import static dev.frametail.testing.StreamProbe.distinctIntervals;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.frametail.testing.ReleasedAnswers;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.Submissions;
import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What each release stored opens whole in this build. The README beside the files says what they hold. */
class ReleasedDataTest {
    private static final Path RELEASED = Path.of("src/test/resources/released");
    private static final Path FIRST = RELEASED.resolve("e6c1a45");
    private static final Path SECOND = RELEASED.resolve("cb08325");
    private static final String OPERATOR_TOKEN = "synthetic-operator-token";
    private static final ObjectMapper JSON = new ObjectMapper();

    @ParameterizedTest
    @ValueSource(strings = {"e6c1a45", "cb08325"})
    void everyReleasedFieldOfEveryAnswerKeepsItsValue(String release) throws IOException {
        JsonNode answers = read(RELEASED.resolve(release), "answers.json");
        List<String> changes = new ArrayList<>();
        try (TestServer server = restored(RELEASED.resolve(release))) {
            for (Map.Entry<String, JsonNode> released : answers.properties()) {
                String path = released.getKey();
                HttpResponse<String> response = send(server.request(path), OPERATOR_TOKEN);
                assertThat(response.statusCode()).as(path).isEqualTo(200);
                JsonNode answer = released.getValue().isTextual()
                        ? JSON.valueToTree(response.body())
                        : JSON.readTree(response.body());
                ReleasedAnswers.collectChanges(path + " ", released.getValue(), answer, changes);
            }
        }
        assertThat(answers).isNotEmpty();
        assertThat(changes).isEmpty();
    }

    @Test
    void unfinishedRunsResumeTokensStillWorkAndARetriedSubmissionCountsOnce() throws IOException {
        JsonObject tokens = new JsonObject(Files.readString(FIRST.resolve("tokens.json")));
        JsonObject runs = tokens.getJsonObject("runs");
        JsonObject studies = tokens.getJsonObject("studies");
        try (TestServer server = restored(FIRST)) {
            assertResumes(server, runs.getJsonObject("interrupted"));
            assertResumes(server, runs.getJsonObject("streaming"));

            for (String name : runs.fieldNames()) {
                JsonObject run = runs.getJsonObject(name);
                assertOnlyItsTokenDeletes(server, "/api/v1/runs/" + run.getString("run"), run.getString("token"));
            }
            for (String name : studies.fieldNames()) {
                JsonObject study = studies.getJsonObject(name);
                String path = "/api/v1/studies/" + study.getString("id");
                String plan = server.getJson(path).getJsonObject("plan").encode();
                HttpResponse<String> saved =
                        send(server.request(path).PUT(BodyPublishers.ofString(plan)), study.getString("token"));
                assertThat(saved.statusCode()).as(saved.body()).isEqualTo(200);
                assertOnlyItsTokenDeletes(server, path, study.getString("token"));
            }

            Submissions.post(
                    server, Submissions.of("phone", 50).put("submission", "00000000-0000-4000-8000-000000000001"));
            Submissions.post(server, Submissions.of("phone", 40));
            assertThat(server.get("/api/v1/population/phone/measurements.csv").body())
                    .as("the header, two restored devices and the new one")
                    .hasLineCount(4);
        }
    }

    @Test
    void aReleasedUploadIsDiagnosedFromItsLogIfThatGivesTheSameSamples() throws IOException {
        JsonNode runs = read(FIRST, "tokens.json").get("runs");
        try (TestServer server = restored(FIRST)) {
            Function<String, JsonObject> diagnosis = name ->
                    server.getJson("/api/v1/runs/" + runs.get(name).get("run").asText() + "/diagnosis");

            assertThat(diagnosis.apply("synthetic-presentmon.csv").getJsonArray("channels"))
                    .contains("gpuBusyMs");
            assertThat(diagnosis.apply("synthetic-spot-samples.csv").getString("summary"))
                    .contains("only spot samples");
            assertThat(diagnosis.apply("synthetic-displayed.csv").getJsonArray("channels"))
                    .isEmpty();
        }
    }

    @Test
    void aReleasedReportIsRecomputedToTheSameFindings() throws IOException {
        String study = read(FIRST, "tokens.json").at("/studies/logs/id").asText();
        JsonNode released =
                read(FIRST, "answers.json").get("/api/v1/studies/" + study).get("findings");

        JsonObject recomputed =
                Cli.run("analyze", FIRST.resolve("report.zip"), "--json").json();

        List<String> changes = new ArrayList<>();
        ReleasedAnswers.collectChanges(
                "findings ", released, JSON.readTree(recomputed.encode()).path("study"), changes);
        assertThat(changes).isEmpty();
    }

    @Test
    void aStoredSuiteIsRecomputedFromItsLogsAndItsZipGivesTheSameFindings() throws IOException {
        JsonNode suite = read(SECOND, "tokens.json").get("suite");
        String path = "/api/v1/suites/" + suite.get("id").asText();
        String token = suite.get("token").asText();
        JsonNode released = read(SECOND, "answers.json").get(path);
        List<String> changes = new ArrayList<>();

        Cli zip = Cli.run("suite", SECOND.resolve("suite.zip"), "--json");
        ReleasedAnswers.collectChanges("zip ", released.get("findings"), JSON.readTree(zip.out()), changes);
        try (TestServer server = restored(SECOND)) {
            String plan = released.get("plan").toString();
            HttpResponse<String> saved = send(server.request(path).PUT(BodyPublishers.ofString(plan)), token);
            assertThat(saved.statusCode()).as(saved.body()).isEqualTo(200);
            ReleasedAnswers.collectChanges(
                    "saved ",
                    released.get("findings"),
                    JSON.readTree(saved.body()).path("findings"),
                    changes);
            assertThat(server.get(path + "/report.html").body()).contains("Synthetic suite", "Alpha", "card2");
            assertOnlyItsTokenDeletes(server, path, token);
        }

        assertThat(changes).isEmpty();
    }

    @Test
    void aRecordingFileHasTheFiguresChannelsAndMarksOfItsRun() throws IOException {
        Path file = SECOND.resolve("recording.json");
        String run = read(SECOND, "tokens.json").at("/runs/streamed/run").asText();
        JsonNode released = read(SECOND, "answers.json").get("/api/v1/runs/" + run);
        List<String> changes = new ArrayList<>();

        JsonNode analysed = JSON.readTree(Cli.run("analyze", file, "--json").out());
        ReleasedAnswers.collectChanges("stats ", released.get("stats"), analysed.findPath("raw"), changes);

        assertThat(changes).isEmpty();
        assertThat(Cli.run("explain", file, "--json").out()).contains("cpuBusyMs", "gpuBusyMs", "gpuLoadPercent");
        try (TestServer server = TestServer.start()) {
            String upload = TestServer.send(server.request("/api/v1/captures").POST(BodyPublishers.ofFile(file)))
                    .body();
            String id = JSON.readTree(upload).at("/runs/0/id").asText();
            JsonNode again = JSON.readTree(
                    server.get("/api/v1/runs/" + id + "/recording.json").body());
            assertThat(again.at("/run/marks"))
                    .isEqualTo(read(SECOND, "recording.json").at("/run/marks"));
        }
    }

    private static void assertResumes(TestServer server, JsonObject run) {
        double[] stored = server.storedIntervals(run);
        double[] more = distinctIntervals(0, 20);
        try (StreamProbe client = StreamProbe.connect(server.port())) {
            assertThat(client.resume(run).getLong("received")).isEqualTo(180);
            client.batch(180, more);
            assertThat(client.finish().getJsonObject("stats").getInteger("frames"))
                    .isEqualTo(stored.length + more.length);
        }
        assertThat(server.run(run).getString("state")).isEqualTo("finished");
        assertThat(server.storedIntervals(run))
                .isEqualTo(DoubleStream.concat(Arrays.stream(stored), Arrays.stream(more))
                        .toArray());
    }

    private static void assertOnlyItsTokenDeletes(TestServer server, String path, String token) {
        assertThat(send(server.request(path).DELETE(), "another-token").statusCode())
                .isEqualTo(403);
        assertThat(send(server.request(path).DELETE(), token).statusCode()).isEqualTo(204);
        assertThat(server.get(path).statusCode()).isEqualTo(404);
    }

    private static TestServer restored(Path release) {
        String database = TestDatabase.fresh();
        Cli restore = Cli.run("restore", release.resolve("backup.zip"), "--database-url", database);
        assertThat(restore.status()).as(restore.err()).isZero();
        return TestServer.start("database-url=" + database, "operator-token=" + OPERATOR_TOKEN);
    }

    private static HttpResponse<String> send(HttpRequest.Builder request, String token) {
        return TestServer.send(request.header("Authorization", "Bearer " + token));
    }

    private static JsonNode read(Path release, String file) throws IOException {
        // A released warning went on to list the user's other programs, which no answer may do.
        return JSON.readTree(
                Files.readString(release.resolve(file)).replaceAll("; --process picks another[^\"]*", "."));
    }
}
