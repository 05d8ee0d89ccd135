package dev.frametail.population;

import static dev.frametail.testing.ApiContract.assertDescribed;
import static dev.frametail.testing.Submissions.even;
import static dev.frametail.testing.Submissions.times;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.frametail.database.DatabaseUrl;
import dev.frametail.testing.CuttingProxy;
import dev.frametail.testing.ServerProcess;
import dev.frametail.testing.Submissions;
import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PopulationsTest {
    private static final String OPERATOR = "a-secret-of-some-length";

    private final String database = TestDatabase.fresh();

    @Test
    void theThirtiethDeviceOfATypeTurnsItsBasisAndNoOtherTypesOrWorkloads() {
        try (TestServer server = start()) {
            assertThat(population(server, "phone").getJsonArray("distribution")).isEmpty();
            contribute(server, Submissions.of("tablet", 50));
            contribute(server, shortTest());
            IntStream.range(0, 28).forEach(i -> contribute(server, Submissions.of("phone", 60 + i)));

            JsonObject twentyNinth = contribute(server, Submissions.of("phone", 100));
            JsonObject onlooker = contribute(server, Submissions.of("phone", 50).put("contribute", false));
            JsonObject thirtieth = contribute(server, Submissions.of("phone", 50));

            assertThat(twentyNinth.getMap())
                    .containsEntry("basis", "estimate")
                    .containsEntry("devices", 29)
                    .containsEntry("percentile", null);
            assertThat(onlooker.getMap()).containsEntry("basis", "estimate").containsEntry("devices", 29);
            assertThat(thirtieth.getMap())
                    .containsEntry("basis", "population")
                    .containsEntry("devices", 30)
                    .containsEntry("tier", "Flagship");
            assertThat(thirtieth.getDouble("percentile")).isCloseTo(100 * 29.5 / 30, within(1e-9));
            assertThat(population(server, "tablet").getMap())
                    .containsEntry("basis", "estimate")
                    .containsEntry("devices", 1);
            assertThat(population(server, "phone?workload=1001").getLong("devices"))
                    .isEqualTo(1);
            assertThat(server.metric("frametail_population_devices{type=\"phone\"}"))
                    .isEqualTo(30);
            assertThat(assertDescribed(server.get("/api/v1/population/phone/measurements.csv"))
                            .body()
                            .lines())
                    .hasSize(31)
                    .last()
                    .asString()
                    .contains("," + thirtieth.getDouble("score") + ",40000000,25.0,");
            assertThat(assertDescribed(server.get("/api/v1/population/toaster")).statusCode())
                    .isEqualTo(404);
        }
    }

    @Test
    void triesThatArriveTogetherCountOnceAlsoOnTwoServers() {
        try (TestServer one = start();
                TestServer other = start()) {
            JsonObject submission = Submissions.of("laptop", 50);

            List<CompletableFuture<JsonObject>> tries = IntStream.range(0, 12)
                    .mapToObj(i -> CompletableFuture.supplyAsync(
                            () -> contribute(i % 2 == 0 ? one : other, submission), task -> new Thread(task).start()))
                    .toList();

            assertThat(tries)
                    .allSatisfy(answer -> assertThat(answer.join().getMap())
                            .containsEntry("contributed", true)
                            .containsEntry("devices", 1));
            assertThat(TestDatabase.sql(database, "SELECT id FROM device")).hasSize(1);
        }
    }

    @Test
    void withoutTheDatabaseADeviceIsScoredButNoContributionIsAcknowledged() {
        try (CuttingProxy proxy = CuttingProxy.to(DatabaseUrl.parse(database).port());
                TestServer server = TestServer.start("database-url=" + TestDatabase.through(proxy, database))) {
            JsonObject submission = Submissions.of("laptop", 50);
            proxy.refuse(true);
            proxy.cut();

            assertThat(Submissions.post(server, submission).statusCode()).isEqualTo(503);
            assertThat(contribute(server, submission.copy().put("contribute", false))
                            .getLong("devices"))
                    .isZero();

            proxy.refuse(false);
            assertThat(contribute(server, submission).getLong("devices")).isEqualTo(1);
        }
    }

    @Test
    void aNewYardstickRescoresStoredDevicesAtTheNextStart(@TempDir Path folder) throws IOException {
        try (TestServer server = start()) {
            assertThat(contribute(server, Submissions.of("desktop", 50)).getDouble("score"))
                    .isLessThan(90);
        }
        Path scale = Files.writeString(
                folder.resolve("scale.properties"),
                "yardstick.cpu-ops-per-second=8e7\nyardstick.average-fps=1\nyardstick.low1-fps=1\nyardstick.refresh-hz=1");

        try (TestServer server = TestServer.start("database-url=" + database, "scale=" + scale)) {
            assertThat(population(server, "desktop").getJsonArray("distribution"))
                    .containsExactly(JsonObject.of("score", 75.0, "devices", 1));
        }
    }

    @Test
    void onlyTheOperatorRemovesContributionsAndEveryServerForgetsThem() {
        try (TestServer guarded = TestServer.start("database-url=" + database, "operator-token=" + OPERATOR);
                TestServer plain = start()) {
            List.of("phone", "phone", "phone", "tablet").forEach(type -> contribute(plain, Submissions.of(type, 50)));

            assertThat(remove(plain, "?id=1", OPERATOR).body()).contains("403", "operator-token");
            assertThat(remove(guarded, "?id=1", "guess").statusCode()).isEqualTo(403);
            for (String query : List.of("", "?id=one", "?from=2020-01-01&too=2020-01-02")) {
                assertThat(remove(guarded, query, OPERATOR).statusCode()).isEqualTo(400);
            }
            assertThat(new JsonObject(remove(guarded, "?id=1,4", OPERATOR).body()))
                    .isEqualTo(JsonObject.of("removed", 1, "devices", 2));
            assertThat(population(plain, "phone").getLong("devices")).isEqualTo(2);
            assertThat(remove(guarded, "?to=2020-01-01", OPERATOR).body()).contains("\"removed\":0");
            assertThat(remove(guarded, "?from=2020-01-01", OPERATOR).body()).contains("\"removed\":2");
            assertThat(population(plain, "tablet").getLong("devices")).isEqualTo(1);
        }
    }

    @Test
    void neitherTheDatabaseNorTheMostTalkativeLogLearnsWhoContributed() throws IOException {
        try (ServerProcess server = ServerProcess.serve("--database-url", database, "--log-level", "debug")
                .start()) {
            HttpResponse<String> answer = TestServer.send(HttpRequest.newBuilder(
                            URI.create("http://127.0.0.1:" + server.port() + "/api/v1/devices"))
                    .headers("User-Agent", "Telltale/1.0", "X-Forwarded-For", "203.0.113.9", "Cookie", "id=Telltale")
                    .POST(HttpRequest.BodyPublishers.ofString(Submissions.of("phone", 50)
                            .put("submission", "Telltale")
                            .encode())));
            server.terminate();

            assertThat(answer.body()).contains("\"contributed\":true");
            String stored = String.join(
                    "",
                    TestDatabase.sql(
                            database,
                            "SELECT query_to_xml('TABLE ' || tablename, true, false, '') FROM pg_tables WHERE schemaname = 'public'"));
            assertThat(stored).contains("<type>phone</type>");
            assertThat(stored + server.stderr()).doesNotContain("Telltale", "203.0.113.9", "127.0.0.1");
            assertThat(server.stdout().lines()).hasSize(3);
        }
    }

    private TestServer start() {
        return TestServer.start("database-url=" + database);
    }

    private static JsonObject shortTest() {
        JsonObject submission =
                Submissions.of("phone", 50).put("workload", 1001).put("refreshGapsMs", even(16.7, 500));
        submission.getJsonObject("cpu").put("passes", times(3, times(1, Submissions.blocks(50, 1000))));
        submission.getJsonObject("render").put("passes", times(3, even(40, 1000)));
        return submission;
    }

    private static JsonObject contribute(TestServer server, JsonObject submission) {
        HttpResponse<String> response = Submissions.post(server, submission);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return new JsonObject(response.body());
    }

    private static JsonObject population(TestServer server, String type) {
        return new JsonObject(
                assertDescribed(server.get("/api/v1/population/" + type)).body());
    }

    private static HttpResponse<String> remove(TestServer server, String query, String token) {
        return assertDescribed(TestServer.send(server.request("/api/v1/population/phone" + query)
                .DELETE()
                .header("Authorization", "Bearer " + token)));
    }
}
