package dev.frametail.cli;

import static dev.frametail.testing.ApiContract.assertDescribed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.frametail.server.settings.Settings;
import dev.frametail.testing.ApiClient;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A baseline that a server keeps, and the token that reads it. The runs are synthetic. */
class StoredBaselineTest {
    private static final String READ_TOKEN = "a-token-that-only-reads";
    private static final String MAIN = "main & more";
    private static final String SECOND = "b".repeat(40);

    @AutoClose
    private static final TestServer SERVER =
            TestServer.start("operator-token=" + ApiClient.OPERATOR_TOKEN, "read-token=" + READ_TOKEN);

    @TempDir
    private static Path folder;

    private static String key;
    private static Path token;
    private static Path log;
    private static List<String> second;
    private static List<String> proposed;

    @BeforeAll
    static void recordCommits() throws IOException {
        key = ApiClient.operator(SERVER).newKey("default", "write");
        token = Files.writeString(folder.resolve("token"), READ_TOKEN + "\n");
        log = Files.writeString(folder.resolve("run.csv"), "intervalMs\n" + "10\n".repeat(600));
        record(MAIN, "first", 2, 10);
        second = record(MAIN, SECOND, 2, 10);
        record(MAIN, "first", 1, 10);
        record(MAIN, "under-way", 1, 10);
        try (StreamProbe unfinished = StreamProbe.connect(SERVER.port())) {
            unfinished.start(JsonObject.of("key", key, "tags", JsonObject.of("branch", MAIN, "commit", "under-way")));
        }
        proposed = record("topic", "proposed", 2, 20);
    }

    @Test
    void theBaselineIsTheLatestCommitWithEnoughRunsThoughAnOlderOneRanAgain() {
        Cli result = compare(token, proposed.get(0), proposed.get(1), "--gate", "stutter", "--markdown");

        assertThat(result.status()).as(result.err()).isEqualTo(1);
        assertThat(result.err())
                .contains("Passed over commit under-way", "The baseline is commit bbbbbbbbbbbb, with 2");
        assertThat(result.out()).contains(second).contains(proposed);
        assertThat(result.out() + result.err()).doesNotContain(READ_TOKEN);
    }

    @Test
    void runsWithoutAKeyThatMayWriteAreNeverTheBaselineUntilTheOperatorMovesThem() throws IOException {
        JsonObject tags = JsonObject.of("branch", MAIN, "commit", "made-up", "scene", "old");
        String ingest = ApiClient.operator(SERVER).newKey("default", "ingest");
        double[] slow = DoubleStream.generate(() -> 100).limit(600).toArray();
        for (int run = 0; run < 2; run++) {
            StreamProbe.record(SERVER.port(), JsonObject.of("tags", tags), slow);
            StreamProbe.record(SERVER.port(), JsonObject.of("tags", tags, "key", ingest), slow);
        }
        Path keyFile = Files.writeString(folder.resolve("key"), key);
        for (Path secret : List.of(token, keyFile)) {
            Cli result = compare(secret, proposed.get(0), proposed.get(1), "--gate", "stutter", "--strict");
            assertThat(result.status()).isEqualTo(1);
            assertThat(result.err()).contains("The baseline is commit bbbbbbbbbbbb");
        }
        compare(keyFile, proposed.get(0), "--baseline-tag", "scene=old")
                .assertRefused("written with a key", "frametail move");

        ApiClient operator = ApiClient.operator(SERVER);
        String archive = operator.newProject("archive");
        Object[] move = {
            "move", "--server", SERVER.uri("/"), "--project", archive, "--tag", "scene=old", "--token-file", keyFile
        };
        Cli.run(move).assertRefused("operator");
        move[move.length - 1] = Files.writeString(folder.resolve("operator"), ApiClient.OPERATOR_TOKEN);
        assertThat(Cli.run(move).out()).contains("2 runs and 0 studies");
        assertThat(compare(token, log, "--candidate-commit", "next", "--baseline-tag", "scene=old")
                        .err())
                .contains("The baseline is commit made-up, with 2");
        compare(token, proposed.get(0)).assertRefused("archive, default");
        operator.get("/fleet/runs?project=" + archive)
                .getJsonArray("runs")
                .forEach(run -> operator.json("DELETE", "/runs/" + ((JsonObject) run).getString("id"), ""));
    }

    @Test
    void theCandidatesOwnCommitIsNeverItsBaseline() {
        assertThat(compare(token, second.get(0)).err()).startsWith("The baseline is commit first, with 3");
        assertThat(compare(token, log, "--candidate-commit", "bbbbbbb").err())
                .startsWith("The baseline is commit first");
        compare(token, log, "--candidate-commit", "first")
                .assertRefused("no commit before the candidate's", "branch=" + MAIN);
        compare(token, log).assertRefused("--candidate-commit");
    }

    @Test
    void aBaselineThatIsMissingOrGivenTwiceIsRefused() {
        compare(token, proposed.get(0), "--baseline-tag", "scene=none").assertRefused("has no baseline", "scene=none");
        compare(token, log, "--baseline", log).assertRefused("either --baseline or --baseline-server");
        Cli.run("compare", "--candidate", log).assertRefused("--baseline");
    }

    @Test
    void aWrongTokenIsRefusedWithoutBeingPrinted() throws IOException {
        for (Path file : List.of(
                Files.writeString(folder.resolve("wrong"), "a-wrong-secret"),
                Files.writeString(folder.resolve("two-lines"), "a-wrong-secret\nand more"),
                Path.of("a-wrong-secret"))) {
            Cli result = compare(file, proposed.get(0));

            result.assertRefused("token");
            assertThat(result.err()).doesNotContain("a-wrong-secret");
        }
    }

    @Test
    void theReadTokenReadsTheFleetAndChangesNothing() {
        String run = "/api/v1/runs/" + second.get(0).replaceFirst(".*/", "");
        String study = "/api/v1/studies/"
                + ApiClient.visitor(SERVER).json("POST", "/studies/example", "").getString("id");
        String plan = SERVER.getJson(study)
                .getJsonObject("plan")
                .put("title", "Changed")
                .encode();

        assertThat(assertDescribed(send("GET", "/api/v1/fleet/latest?by=commit&project=default", ""))
                        .statusCode())
                .isEqualTo(200);
        assertThat(List.of(
                        send("DELETE", run, ""),
                        send("POST", "/api/v1/studies/example", ""),
                        send("DELETE", study, ""),
                        send("PUT", study, plan),
                        send("DELETE", "/api/v1/population/phone?id=1", "")))
                .allSatisfy(answer -> {
                    assertThat(answer.statusCode()).isEqualTo(403);
                    assertThat(answer.body()).containsAnyOf("token", "only read");
                });
        try (StreamProbe client = StreamProbe.connect(SERVER.port())) {
            client.sendResume(JsonObject.of("run", run.replaceFirst(".*/", ""), "token", READ_TOKEN))
                    .expectError("forbidden");
        }
        assertThat(send("GET", run, "").statusCode()).isEqualTo(200);
        assertThat(SERVER.get(study).body()).doesNotContain("Changed");
    }

    @Test
    void theReadTokenAloneOpensTheFleetAndCannotBeTheOperators() {
        try (TestServer alone = TestServer.start("read-token=" + READ_TOKEN)) {
            assertThat(Stream.of(READ_TOKEN, "another"))
                    .map(given -> TestServer.send(
                                    alone.request("/api/v1/fleet/tags").header("Authorization", "Bearer " + given))
                            .statusCode())
                    .containsExactly(200, 403);
        }
        assertThatThrownBy(() -> Settings.resolve(
                        Map.of("read-token", READ_TOKEN, "operator-token", READ_TOKEN), Map.of(), null))
                .hasMessageContaining("must differ")
                .hasMessageNotContaining(READ_TOKEN);
    }

    private static HttpResponse<String> send(String method, String path, String body) {
        return TestServer.send(SERVER.request(path)
                .header("Authorization", "Bearer " + READ_TOKEN)
                .method(method, BodyPublishers.ofString(body)));
    }

    private static Cli compare(Path tokenFile, Object... candidateAndFlags) {
        return Cli.run(Stream.concat(
                        Stream.of(
                                "compare",
                                "--baseline-server",
                                SERVER.uri("/"),
                                "--baseline-tag",
                                "branch=" + MAIN,
                                "--token-file",
                                tokenFile,
                                "--candidate"),
                        Stream.of(candidateAndFlags))
                .toArray());
    }

    private static List<String> record(String branch, String commit, int runs, double intervalMs) {
        JsonObject options = JsonObject.of("key", key, "tags", JsonObject.of("branch", branch, "commit", commit));
        return IntStream.rangeClosed(1, runs)
                .mapToObj(run -> StreamProbe.record(
                        SERVER.port(),
                        options,
                        DoubleStream.generate(() -> intervalMs + run / 1000.0)
                                .limit(600)
                                .toArray()))
                .map(started -> SERVER.uri("/runs/" + started.getString("run")).toString())
                .toList();
    }
}
