package dev.frametail.server.access;

import static dev.frametail.testing.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.ApiClient;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.Submissions;
import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import dev.frametail.testing.WatchedGame;
import dev.frametail.testing.Zips;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What leaves a project or a visitor's hands, and what is left after a deletion. The logs are synthetic. */
class PrivacyTest {
    private static final String SECRET = "hunter2";
    private static final String LOG =
            "intervalMs,login\n" + ("16.5," + SECRET + "\n17.25," + SECRET + "\n").repeat(200);

    private static final String PROGRAM = "diary_sync";
    private static final String CAPFRAMEX = JsonObject.of(
                    "Info",
                    JsonObject.of("ProcessName", "game"),
                    "Runs",
                    new JsonArray(Stream.of(20.125, 10.5)
                            .map(ms -> JsonObject.of(
                                    "CaptureData",
                                    JsonObject.of("MsBetweenPresents", new JsonArray(Collections.nCopies(600, ms)))))
                            .toList()))
            .encode();

    private TestServer server;
    private ApiClient operator;
    private ApiClient visitor;

    private void start(String... settings) {
        server = TestServer.start(
                Stream.concat(Stream.of("operator-token=" + ApiClient.OPERATOR_TOKEN), Stream.of(settings))
                        .toArray(String[]::new));
        operator = ApiClient.operator(server);
        visitor = ApiClient.visitor(server);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void deletingARunErasesItsFramesItsLogAndEveryCopyAndStudiesSaySo() {
        start();
        JsonObject run = upload(visitor);
        JsonObject own = study(visitor, run.getString("file"), "run:" + run.getString("id"));
        JsonObject readers = study(visitor, run.getString("file"), "run:" + run.getString("id"));

        ApiClient.bearing(server, run.getString("token")).json("DELETE", "/runs/" + run.getString("id"), "");

        for (String table : List.of("run", "run_chunk", "run_channel", "run_origin", "log", "log_part")) {
            assertThat(TestDatabase.sql(server.databaseUrl(), "SELECT 1 FROM " + table))
                    .as(table)
                    .isEmpty();
        }
        for (JsonObject study : List.of(own, readers)) {
            String path = "/studies/" + study.getString("id");
            assertThat(visitor.get(path).getInteger("deletedRuns")).isEqualTo(2);
        }

        JsonObject second = upload(visitor);
        String mixed = study(visitor, second.getString("file"), upload(visitor).getString("file"))
                .getString("id");
        operator.json("DELETE", "/runs/" + second.getString("id"), "");
        assertThat(visitor.call("GET", "/studies/" + mixed + "/report.html", "").body())
                .contains("1 of 2, which the figures leave out");
    }

    @Test
    void deletingOneRunOfALogErasesTheLogAndItsTagsWhileStudiesKeepTheOtherRun() {
        start();

        JsonArray runs =
                visitor.json("POST", "/captures?name=two.json", CAPFRAMEX).getJsonArray("runs");
        String file = runs.getJsonObject(0).getString("file");
        JsonObject plan = JsonObject.of(
                "groups",
                JsonArray.of(JsonObject.of(
                        "name",
                        "A",
                        "runs",
                        JsonArray.of(
                                JsonObject.of(
                                        "file", file, "index", 0, "conditions", JsonObject.of("build", "Unannounced")),
                                JsonObject.of("file", file, "index", 1)))));
        List<String> studies = Stream.generate(() ->
                        "/studies/" + visitor.json("POST", "/studies", plan).getString("id"))
                .limit(2)
                .toList();

        operator.json("DELETE", "/runs/" + runs.getJsonObject(0).getString("id"), "");

        assertThat(TestDatabase.sql(server.databaseUrl(), "SELECT 'log:' || id FROM log"))
                .doesNotContain(file);
        assertThat(TestDatabase.sql(server.databaseUrl(), "SELECT plan FROM study")
                        .toString())
                .doesNotContain("Unannounced");
        for (String study : studies) {
            assertThat(visitor.get(study).getInteger("deletedRuns")).isEqualTo(1);
            assertThat(visitor.get(study).encode()).contains("10.5").doesNotContain("20.125");
        }
        operator.json("DELETE", "/runs/" + runs.getJsonObject(1).getString("id"), "");
        assertThat(TestDatabase.sql(server.databaseUrl(), "SELECT 1 FROM log_part"))
                .isEmpty();
        assertThat(visitor.get(studies.get(0)).getInteger("deletedRuns")).isEqualTo(2);
    }

    @Test
    void noAnswerOfAShareLinkNamesTheOwnersOtherPrograms() throws IOException {
        start();
        JsonObject run = operator.json("POST", "/captures?name=a.json", WatchedGame.file(12))
                .getJsonArray("runs")
                .getJsonObject(0);
        String calm = operator.json("POST", "/captures?name=b.json", WatchedGame.file(0))
                .getJsonArray("runs")
                .getJsonObject(0)
                .getString("file");
        JsonObject plan = JsonObject.of(
                "groups",
                JsonArray.of(
                        JsonObject.of("name", "A", "runs", JsonArray.of(JsonObject.of("file", calm))),
                        JsonObject.of(
                                "name", "B", "runs", JsonArray.of(JsonObject.of("file", run.getString("file"))))));
        Map<String, List<String>> answers = Map.of(
                "/runs/" + run.getString("id"),
                List.of("/diagnosis", "/trace?tracks=true", "/recording.json", "/answer.txt?shareNames=true"),
                "/studies/" + operator.json("POST", "/studies", plan).getString("id"),
                List.of(
                        "",
                        "/diagnosis?run=1.0",
                        "/trace?run=1.0&tracks=true",
                        "/answer.txt?shareNames=true",
                        "/report.html?shareNames=true"));

        for (String path : answers.keySet()) {
            String link = operator.json("PATCH", path + "/sharing", JsonObject.of("shared", true))
                    .getString("link");
            for (String answer : answers.get(path)) {
                assertThat(operator.call("GET", path + answer, "").body())
                        .as(answer)
                        .contains(PROGRAM);
                HttpResponse<String> readers = visitor.call("GET", link + answer, "");
                assertThat(readers.statusCode()).isEqualTo(200);
                assertThat(readers.body()).as(answer).doesNotContain(PROGRAM);
            }
        }
    }

    @Test
    void aRecordingInAVisitorsZipIsStoredWithoutTheNamesOfOtherPrograms() throws IOException {
        start();
        byte[] zip = Zips.zip(Map.of("a.json", WatchedGame.file(12).getBytes(UTF_8)));
        JsonObject run = new JsonObject(TestServer.send(
                                visitor.request("/api/v1/captures?name=a.zip").POST(BodyPublishers.ofByteArray(zip)))
                        .body())
                .getJsonArray("runs")
                .getJsonObject(0);
        JsonObject study = visitor.json(
                "POST",
                "/studies",
                JsonObject.of(
                        "groups",
                        JsonArray.of(JsonObject.of(
                                "name", "A", "runs", JsonArray.of(JsonObject.of("file", run.getString("file")))))));
        String path = "/studies/" + study.getString("id");
        byte[] originals = HttpClient.newHttpClient()
                .sendAsync(
                        ApiClient.bearing(server, study.getString("token"))
                                .request("/api/v1" + path + "/report.zip?logs=original")
                                .build(),
                        HttpResponse.BodyHandlers.ofByteArray())
                .join()
                .body();

        assertThat(List.of(
                        visitor.get("/runs/" + run.getString("id") + "/recording.json")
                                .encode(),
                        visitor.get(path + "/diagnosis?run=0.0").encode(),
                        Zips.allText(originals)))
                .allSatisfy(text -> assertThat(text).contains("program").doesNotContain(PROGRAM));
    }

    @Test
    void aVisitorsStreamStopsSoonAfterTheCapAlsoWhenResumedAndCanStillFinish() {
        start("max-visitor-mb=1");
        try (StreamProbe filler = StreamProbe.connect(server.port());
                StreamProbe again = StreamProbe.connect(server.port());
                StreamProbe keyed = StreamProbe.connect(server.port())) {
            JsonObject started = filler.start();
            keyed.start(JsonObject.of("key", ApiClient.OPERATOR_TOKEN));
            for (int offset = 0; offset < 400_000; offset += 100_000) {
                filler.batch(offset, new Random(offset).doubles(100_000, 1, 100).toArray());
            }
            again.sendResume(started).expect("resumed");

            await().untilAsserted(() ->
                    assertThat(again.sendBinary(0, 16).expectError("too-large")).contains("max-visitor-mb"));
            keyed.batch(0, 16);
            again.finish();
        }
    }

    @Test
    void expiryErasesAReadersCopyAndLeavesTheOwners() {
        start();
        JsonObject run = StreamProbe.record(server.port(), new JsonObject(), 16, 17);
        JsonObject plan = plan("run:" + run.getString("run"));
        String readers = visitor.json("POST", "/studies", plan).getString("id");
        String own = visitor.json("POST", "/studies", plan.put("tokens", JsonArray.of(run.getString("token"))))
                .getString("id");
        TestDatabase.sql(server.databaseUrl(), "UPDATE run SET started_at = now() - interval '2 days'");

        try (TestServer expiring = TestServer.start("database-url=" + server.databaseUrl(), "retention-days=1")) {
            // A request that is under way as the copy is erased may be refused.
            await().until(() ->
                    visitor.call("GET", "/studies/" + readers, "").body().contains("deletedRuns"));
        }
        assertThat(visitor.get("/studies/" + own).encode()).doesNotContain("deletedRuns", run.getString("token"));
    }

    @Test
    void aReadersZipHasRecordingsUntilTheOriginalsArePublishedAlsoThroughAStudyOfTheirOwn() throws IOException {
        start();
        String file = upload(visitor).getString("file");
        JsonObject study = study(visitor, file);
        String path = "/studies/" + study.getString("id");
        ApiClient owner = ApiClient.bearing(server, study.getString("token"));
        JsonObject second = study(visitor, file);
        ApiClient reader = ApiClient.bearing(server, second.getString("token"));
        reader.json("PATCH", "/studies/" + second.getString("id") + "/sharing", JsonObject.of("originals", true));

        assertThat(zipText(visitor, path)).contains("frametailRecording").doesNotContain(SECRET);
        assertThat(zipText(reader, "/studies/" + second.getString("id"))).doesNotContain(SECRET);
        assertThat(visitor.call("GET", path + "/report.zip?logs=original", "").body())
                .contains("403", "not published");
        assertThat(zipText(owner, path)).contains(SECRET);
        owner.json("PATCH", path + "/sharing", JsonObject.of("originals", true));
        assertThat(zipText(visitor, path)).contains(SECRET);
    }

    @Test
    void aProjectsRunIsInNoPreviewMetricOrForeignStudyAndItsLinkCanBeWithdrawn() {
        start("metric-tags=game");
        JsonObject run = StreamProbe.record(
                server.port(),
                JsonObject.of(
                        "key",
                        ApiClient.OPERATOR_TOKEN,
                        "label",
                        "Unannounced",
                        "tags",
                        JsonObject.of("game", "Unannounced")),
                16,
                17);
        StreamProbe.record(server.port(), JsonObject.of("tags", JsonObject.of("game", "Public")), 16);
        String path = "/runs/" + run.getString("run");

        assertThat(server.get(path).statusCode()).isEqualTo(404);
        assertThat(server.get(path).body() + server.get("/metrics").body())
                .contains("Public")
                .doesNotContain("Unannounced");
        assertThat(TestServer.send(server.request("/metrics").header("X-Forwarded-For", "192.0.2.1"))
                        .body())
                .contains("frametail_frame_interval_seconds_count{game=\"\"} 3")
                .doesNotContain("Public");
        assertThat(TestServer.send(operator.request("/metrics")).body()).contains("Public", "Unannounced");
        assertThat(ApiClient.bearing(server, run.getString("token")).status("DELETE", path))
                .isEqualTo(404);

        String link = operator.json("PATCH", path + "/sharing", JsonObject.of("shared", true))
                .getString("link");
        assertThat(server.get(link).body()).contains("Unannounced");
        assertThat("/runs/" + visitor.get(link).getString("id")).isEqualTo(link);
        assertThat(visitor.status("DELETE", link)).isEqualTo(403);
        for (String file : List.of(
                path.replace("/runs/", "run:"),
                link.replace("/runs/", "run:"),
                upload(operator).getString("file"))) {
            assertThat(visitor.call("POST", "/studies", plan(file)).statusCode())
                    .isEqualTo(422);
        }
        operator.json("PATCH", path + "/sharing", JsonObject.of("shared", false));
        assertThat(visitor.status("GET", link)).isEqualTo(404);
    }

    @Test
    void aKeyThatIsRevokedOnAnotherNodeEndsItsStreamAndItsWatcherAndBatchesNeverAskForIt() throws Exception {
        start();
        JsonObject key = operator.json("POST", "/projects/default/keys", JsonObject.of("role", "write"));
        try (TestServer other = TestServer.start("database-url=" + server.databaseUrl());
                StreamProbe stream = StreamProbe.connect(other.port());
                StreamProbe again = StreamProbe.connect(other.port())) {
            JsonObject started = stream.start(JsonObject.of("key", key.getString("key")));
            var watching = HttpClient.newHttpClient()
                    .send(
                            ApiClient.bearing(server, key.getString("key"))
                                    .request("/api/v1/runs/" + started.getString("run") + "/watch")
                                    .build(),
                            HttpResponse.BodyHandlers.ofInputStream());
            var watched = CompletableFuture.runAsync(
                    () -> new Scanner(watching.body(), UTF_8).tokens().forEach(word -> {}));

            // With its table gone, any look-up of the key would fail.
            TestDatabase.sql(server.databaseUrl(), "ALTER TABLE project_key RENAME TO away");
            stream.sendBinary(0, 16, 17).awaitDurable(2);
            TestDatabase.sql(server.databaseUrl(), "ALTER TABLE away RENAME TO project_key");
            assertThat(watched).isNotDone();

            operator.json("DELETE", "/projects/default/keys/" + key.getString("id"), "");
            assertThat(stream.expectError("forbidden")).contains("revoked");
            assertThat(stream.expect("closed").getInteger("code")).isEqualTo(1008);
            assertThat(again.sendResume(started).expectError("forbidden")).contains("revoked");
            assertThat(ApiClient.bearing(server, started.getString("token"))
                            .call("PUT", "/runs/" + started.getString("run") + "/system", "{}")
                            .body())
                    .contains("403", "revoked");
            watched.get(30, TimeUnit.SECONDS);
        }
    }

    @Test
    void anIngestKeyStreamsOnlyFromItsOriginsAndItsRunsStayApart() {
        start();
        String key = operator.json(
                        "POST",
                        "/projects/default/keys",
                        JsonObject.of("role", "ingest", "origins", JsonArray.of("https://game.test")))
                .getString("key");
        try (StreamProbe page = StreamProbe.connect(server.port(), "https://game.test");
                StreamProbe program = StreamProbe.connect(server.port())) {
            assertThat(page.send(JsonObject.of("type", "start")).expectError("forbidden"))
                    .contains("ingest key");
            assertThat(program.send(JsonObject.of("type", "start", "key", key)).expectError("forbidden"))
                    .contains("origins");
            page.start(JsonObject.of("key", key));
            page.batch(0, 16);
            page.finish();
        }
        assertThat(server.get("/metrics").body())
                .contains(
                        "frametail_frame_interval_seconds_count{frametail_trust=\"unverified\"} 1",
                        "frametail_frame_interval_seconds_count 0");
        assertThat(operator.get("/fleet/runs").getJsonArray("runs")).isEmpty();
        assertThat(operator.get("/fleet/runs?unverified=true").getJsonArray("runs"))
                .hasSize(1);
    }

    @Test
    void visitorsFillOnlyTheirOwnCapAndTheOperatorFindsAndMovesWhatTheyStored() {
        start("max-visitor-mb=1");
        String small = study(visitor).getString("id");
        String large;
        try (StreamProbe filler = StreamProbe.connect(server.port())) {
            large = filler.start().getString("run");
            for (int offset = 0; offset < 400_000; offset += 100_000) {
                filler.batch(offset, new Random(offset).doubles(100_000, 1, 100).toArray());
            }
            filler.finish();
        }
        await().untilAsserted(() ->
                assertThat(visitor.call("POST", "/captures", "").body()).contains("503", "max-visitor-mb"));
        assertThat(Submissions.post(server, Submissions.of("phone", 50)).statusCode())
                .isEqualTo(200);
        upload(operator);

        JsonObject first = operator.get("/stored?limit=1");
        assertThat(first.getJsonArray("items").getJsonObject(0).getString("id")).isEqualTo(large);
        assertThat(operator.get("/stored?after=" + first.getString("next")).encode())
                .contains(small)
                .doesNotContain(large);
        assertThat(operator.json("POST", "/projects/default/moves", JsonObject.of("all", true)))
                .isEqualTo(JsonObject.of("runs", 1, "studies", 1));
        assertThat(visitor.status("GET", "/studies/" + small)).isEqualTo(404);
        operator.json(
                "POST", "/projects/default/views", JsonObject.of("title", "Cards", "rows", "game", "columns", "gpu"));
        assertThat(operator.get("/stored").encode()).contains("\"view\"", "Cards");
        await().until(() -> visitor.call("POST", "/studies", "{}").statusCode() == 201);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tests", "none"})
    void theSettingVisitorsClosesRoutesStreamsAndTheirLinks(String setting) {
        start("visitors=" + setting);
        boolean testsAreOn = setting.equals("tests");
        try (StreamProbe page = StreamProbe.connect(server.port(), "http://127.0.0.1:" + server.port());
                StreamProbe program = StreamProbe.connect(server.port())) {
            page.send(JsonObject.of("type", "start")).expect(testsAreOn ? "started" : "error");
            assertThat(program.send(JsonObject.of("type", "start")).expectError("forbidden"))
                    .contains("visitors");
        }
        assertThat(visitor.call("POST", "/captures", LOG).body()).contains("401", "visitors");
        assertThat(Submissions.post(server, Submissions.of("phone", 50)).statusCode())
                .isEqualTo(testsAreOn ? 200 : 401);
        assertThat(server.get("/help").body())
                .contains("href=\"/lab\" hidden", "href=\"/device\"" + (testsAreOn ? ">" : " hidden"));
        upload(operator);
    }

    @Test
    void oneAddressAddsThreeDevicesADayAndNoneWithTimingsThatNoClockGives() {
        start("trusted-proxies=127.0.0.1");
        JsonObject even = Submissions.of("phone", 50);
        even.getJsonObject("cpu").put("passes", Submissions.times(3, Submissions.times(2, Submissions.even(50, 5000))));
        assertThat(Submissions.post(server, even).body()).contains("422", "no real clock");

        ApiClient first = new ApiClient(server, Map.of("X-Forwarded-For", "192.0.2.1"));
        List<JsonObject> devices =
                Stream.generate(() -> Submissions.of("phone", 50)).limit(4).toList();
        assertThat(Stream.of(0, 1, 2, 3, 0)
                        .map(device -> first.call("POST", "/devices", devices.get(device))
                                .statusCode()))
                .containsExactly(200, 200, 200, 429, 200);
        new ApiClient(server, Map.of("X-Forwarded-For", "192.0.2.2")).json("POST", "/devices", devices.get(3));
    }

    private static JsonObject upload(ApiClient client) {
        return client.json("POST", "/captures?name=a.csv&column=1&unit=ms", LOG)
                .getJsonArray("runs")
                .getJsonObject(0);
    }

    private static JsonObject study(ApiClient client, String... files) {
        return client.json("POST", "/studies", plan(files));
    }

    private static JsonObject plan(String... files) {
        JsonArray runs = new JsonArray(Stream.of(files)
                .map(file -> JsonObject.of("file", file, "read", JsonObject.of("column", "1", "unit", "ms")))
                .toList());
        return JsonObject.of("groups", JsonArray.of(JsonObject.of("name", "A", "runs", runs)));
    }

    private static String zipText(ApiClient client, String path) throws IOException {
        byte[] zip = HttpClient.newHttpClient()
                .sendAsync(
                        client.request("/api/v1" + path + "/report.zip").build(),
                        HttpResponse.BodyHandlers.ofByteArray())
                .join()
                .body();
        return Zips.unzip(zip).values().stream()
                .map(file -> new String(file, UTF_8))
                .collect(Collectors.joining());
    }
}
