package dev.frametail.lab;

import static dev.frametail.lab.LabClient.assertProblem;
import static dev.frametail.lab.LabClient.firstRun;
import static dev.frametail.lab.LabClient.gzip;
import static dev.frametail.lab.LabClient.json;
import static dev.frametail.lab.LabClient.log;
import static dev.frametail.lab.LabClient.plan;
import static dev.frametail.testing.Patience.await;
import static dev.frametail.testing.Zips.unzip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StudiesTest {
    private static final String OPERATOR_TOKEN = "the-operator-of-this-test";

    @TempDir
    private static Path temporary;

    @AutoClose
    private static TestServer server;

    private static LabClient lab;

    @BeforeAll
    static void start() {
        server = TestServer.start("temp-dir=" + temporary, "operator-token=" + OPERATOR_TOKEN);
        lab = new LabClient(server.port());
    }

    @AfterEach
    void noTemporaryFileIsLeft() {
        await().untilAsserted(() -> assertThat(temporary).isEmptyDirectory());
    }

    @Test
    void theExampleSaysThatItIsSyntheticAndShowsStutterThatTheAverageHides() {
        JsonObject study = example();

        JsonObject findings = study.getJsonObject("findings");
        JsonObject figures =
                findings.getJsonArray("comparisons").getJsonObject(0).getJsonObject("figures");
        assertThat(findings.getString("title")).containsIgnoringCase("synthetic");
        assertThat(firstRun(findings).getString("name")).contains("synthetic");
        assertThat(figures.getJsonObject("averageFps").getString("verdict")).isEqualTo("equivalent");
        assertThat(figures.getJsonObject("low1Fps").getString("verdict")).isEqualTo("worse");
        assertThat(json(lab.get(pathOf(study) + "/trace?run=1.4&points=100")).getJsonArray("ms"))
                .hasSizeBetween(50, 100);
        assertThat(json(lab.get(pathOf(study) + "/alignment?first=0.0&second=0.0"))
                        .getDouble("offsetSeconds"))
                .isZero();
        assertThat(lab.get(pathOf(study) + "/report.html")
                        .headers()
                        .firstValue("Content-Disposition")
                        .orElseThrow())
                .startsWith("attachment");
        assertProblem(lab.get(pathOf(study) + "/trace?run=2.0"), 422, "2.0");
        assertProblem(lab.get(pathOf(study) + "/trace?run=0.0&from=NaN"), 400, "'from'");
        assertProblem(lab.get(pathOf(study) + "/alignment?first=0.0"), 400, "'second'");
    }

    @Test
    void anyoneReadsAStudyAndOnlyItsMakerChangesIt() {
        JsonObject study = json(lab.create(plan(upload(log(1, 600)).getString("file"))));
        JsonObject stranger = study.copy().put("token", "guess");
        JsonObject noWarmUp = study.getJsonObject("plan").copy().put("method", JsonObject.of("skipSeconds", 0));

        assertProblem(lab.replace(stranger, noWarmUp), 403, "token");
        assertProblem(lab.delete("/studies/", stranger), 403, "token");
        assertThat(json(lab.get(pathOf(study))).put("token", study.getString("token")))
                .isEqualTo(study);

        JsonObject changed = json(lab.replace(study, noWarmUp));
        assertThat(firstRun(changed.getJsonObject("findings"))
                        .getJsonObject("trimmed")
                        .getInteger("frames"))
                .isEqualTo(600);
        assertThat(json(lab.get(pathOf(study)))).isEqualTo(changed);
        assertThat(changed.containsKey("token")).isFalse();

        assertThat(lab.delete("/studies/", study).statusCode()).isEqualTo(204);
        assertProblem(lab.get(pathOf(study)), 404, "study");
        assertProblem(lab.get(pathOf(study) + "/report.zip"), 404, "study");
    }

    @Test
    void aChangeMeantForAnOlderRevisionIsRefusedUnlessItIsAlreadyStored() {
        JsonObject study = json(lab.create(plan()));
        String first = lab.get(pathOf(study)).headers().firstValue("ETag").orElseThrow();
        assertThat(first).isEqualTo('"' + study.getString("revision") + '"');

        JsonObject changed = json(lab.replaceIfMatch(study, "\"other\", " + first, plan().put("title", "One")));
        assertProblem(lab.replaceIfMatch(study, first, plan().put("title", "Two")), 412, "has changed");
        assertThat(json(lab.get(pathOf(study)))).isEqualTo(changed);
        assertThat(json(lab.replaceIfMatch(study, first, plan().put("title", "One"))))
                .isEqualTo(changed);
        assertThat(json(lab.replaceIfMatch(study, "*", plan()))).isNotEqualTo(changed);
    }

    @Test
    void ofChangesMadeAtOnceToOneRevisionOneIsStored() {
        JsonObject study = json(lab.create(plan()));
        String tag = '"' + study.getString("revision") + '"';

        List<CompletableFuture<Integer>> statuses = Stream.of("One", "Two", "Three")
                .map(title ->
                        CompletableFuture.supplyAsync(() -> lab.replaceIfMatch(study, tag, plan().put("title", title))
                                .statusCode()))
                .toList();

        assertThat(statuses).map(CompletableFuture::join).containsExactlyInAnyOrder(200, 412, 412);
    }

    @Test
    void theOperatorDeletesAnyStudyButCannotChangeIt() {
        JsonObject study = json(lab.create(plan())).put("token", OPERATOR_TOKEN);

        assertProblem(lab.replace(study, plan().put("title", "Mine")), 403, "token");
        assertThat(lab.delete("/studies/", study).statusCode()).isEqualTo(204);
        assertProblem(lab.delete("/studies/", study), 404, "study");
    }

    @Test
    void aRunThatIsDeletedWhileItIsCopiedIsRefusedAsMissing() {
        String id = upload(log(1, 100)).getString("id");
        // Summarising a run reads frames too, and would end the wait below.
        await().until(() -> TestDatabase.sql(
                        server.databaseUrl(), "SELECT 1 FROM run WHERE packed AND summary_version = 0")
                .isEmpty());
        // The lock holds the copy between finding the run and reading its frames, until the run is gone.
        var deletion = CompletableFuture.runAsync(() -> TestDatabase.sql(server.databaseUrl(), """
                DO $$ BEGIN
                    LOCK run_chunk;
                    FOR attempt IN 1..3000 LOOP
                        EXIT WHEN EXISTS (SELECT FROM pg_locks WHERE relation = 'run_chunk'::regclass AND NOT granted);
                        PERFORM pg_sleep(0.01);
                    END LOOP;
                    DELETE FROM run WHERE id = '%s';
                END $$
                """.formatted(id)));
        String lock = "SELECT mode FROM pg_locks WHERE relation = 'run_chunk'::regclass";
        await().untilAsserted(() ->
                assertThat(TestDatabase.sql(server.databaseUrl(), lock)).contains("AccessExclusiveLock"));

        assertProblem(lab.create(plan("run:" + id)), 422, "no such run");
        deletion.join();
    }

    @Test
    void aRemovedLogStaysForOneMoreChange() {
        JsonObject removed = upload(log(1, 100));
        JsonObject unused = upload(log(2, 100));
        JsonObject study = json(lab.create(plan(removed.getString("file"))));
        json(lab.replace(study, plan()));
        expire(removed.getString("id"), unused.getString("id"));

        await().untilAsserted(() -> assertThat(logs()).doesNotContain(unused.getString("file")));
        assertThat(logs()).contains(removed.getString("file"));

        json(lab.replace(study, plan().put("title", "Next")));
        await().untilAsserted(() -> assertThat(logs()).doesNotContain(removed.getString("file")));
    }

    @Test
    void aBadPlanIsRefusedAndChangesNothing() {
        String file = upload(log(1, 100)).getString("file");
        JsonObject study = json(lab.create(plan()));
        JsonObject secondRun = plan(file);
        firstRun(secondRun).put("index", 1);

        assertProblem(lab.replace(study, plan(file).put("title", "a\0")), 400, "NUL");
        assertProblem(lab.replace(study, plan(file).put("title", "a".repeat(201))), 413, "max-label-chars");
        assertProblem(
                lab.replace(study, plan(file).put("method", JsonObject.of("skipSeconds", "2"))), 400, "skipSeconds");
        assertProblem(
                lab.replace(study, plan(Stream.generate(() -> file).limit(201).toArray(String[]::new))),
                413,
                "200 runs");
        assertProblem(lab.replace(study, plan("a.csv")), 400, "'file'");
        assertProblem(lab.replace(study, plan("log:" + UUID.randomUUID())), 422, "no such log");
        assertProblem(lab.replace(study, plan("run:" + UUID.randomUUID())), 422, "no such run");
        assertProblem(lab.replace(study, secondRun), 422, "'index'");

        assertThat(json(lab.get(pathOf(study))).getJsonObject("plan")).isEqualTo(study.getJsonObject("plan"));
    }

    @Test
    void aStudyOutlivesTheExpiryOfItsRunsAndALogGoesWithItsLastUser() {
        JsonObject started = StreamProbe.record(
                server.port(),
                JsonObject.of("label", "Phone", "tags", JsonObject.of("os", "Android")),
                16,
                17,
                5000,
                18);
        JsonObject imported = upload(log(1, 100));
        JsonObject unused = upload(log(2, 100));
        JsonObject study = json(lab.create(plan("run:" + started.getString("run"), imported.getString("file"))));
        String copy = firstRun(study.getJsonObject("plan")).getString("file");

        expire(started.getString("run"), imported.getString("id"), unused.getString("id"));
        await().untilAsserted(() -> assertThat(logs()).doesNotContain(unused.getString("file")));

        JsonObject run = firstRun(json(lab.get(pathOf(study))).getJsonObject("findings"));
        assertThat(run.getString("name")).isEqualTo("Phone");
        assertThat(run.getJsonObject("conditions").getString("os")).isEqualTo("Android");
        assertThat(run.getJsonObject("raw").getDouble("durationMs")).isEqualTo(51);

        json(lab.replace(study, plan(copy)));
        lab.delete("/studies/", study);
        await().untilAsserted(() -> assertThat(logs()).doesNotContain(copy, imported.getString("file")));
    }

    @Test
    void aReportsZipHoldsTheLogsUntouchedAndImportsAsTheSameStudy() throws IOException {
        byte[] severalParts = log(1, 120_000);
        byte[] gzipped = gzip(log(2, 900), 1);
        JsonObject plan = plan(
                        upload(severalParts).getString("file"),
                        firstRun(json(lab.upload("name=b.csv.gz", gzipped))).getString("file"))
                .put("title", "Round trip");
        firstRun(plan)
                .put("scene", JsonObject.of("startSeconds", 1, "endSeconds", 20))
                .put("read", JsonObject.of("unit", "ms"));
        JsonObject study = json(lab.create(plan));

        byte[] report = lab.ownersZip("/studies/", study);
        JsonObject again =
                json(lab.create(json(lab.upload("name=report.zip", report)).getJsonObject("plan")));

        assertThat(unzip(report).values()).contains(severalParts, gzipped);
        assertThat(again.getJsonObject("findings")).isEqualTo(study.getJsonObject("findings"));
    }

    /** Takes away the runs' rows alone, as retention does. */
    private static void expire(String... runs) {
        TestDatabase.sql(server.databaseUrl(), "DELETE FROM run WHERE id IN ('" + String.join("', '", runs) + "')");
    }

    private static JsonObject example() {
        return json(lab.send(lab.request("/studies/example").POST(BodyPublishers.noBody())));
    }

    private static JsonObject upload(byte[] file) {
        return firstRun(json(lab.upload("name=a.csv", file)));
    }

    private static String pathOf(JsonObject study) {
        return "/studies/" + study.getString("id");
    }

    private static List<String> logs() {
        return TestDatabase.sql(server.databaseUrl(), "SELECT 'log:' || id FROM log");
    }
}
