package dev.frametail.lab;

import static dev.frametail.lab.LabClient.assertProblem;
import static dev.frametail.lab.LabClient.json;
import static dev.frametail.lab.LabClient.log;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.TestServer;
import dev.frametail.testing.Zips;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SuitesTest {
    private static final String SCENE_FIRST = "?layout=scene/configuration";

    private static TestServer server;
    private static LabClient lab;
    private static JsonArray runs;

    @BeforeAll
    static void uploadLogs() {
        server = TestServer.start();
        lab = new LabClient(server.port());
        runs = new JsonArray();
        for (String path : List.of("Doom/a/1", "Doom/a/2", "Doom/b/1", "Doom/b/2", "Hades/a/1", "Hades/b/1", "stray")) {
            runs.addAll(json(upload("games/" + path + ".csv", log(runs.size(), 400)))
                    .getJsonArray("runs"));
        }
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    @Test
    void logsAreArrangedByTheirFoldersAndTheZipBringsTheSuiteBack() {
        JsonObject suite = json(create(SCENE_FIRST, loose(runs)));
        JsonObject findings = suite.getJsonObject("findings");
        String path = "/suites/" + suite.getString("id");

        assertThat(findings.getJsonArray("scenes")).containsExactly("Doom", "Hades");
        assertThat(suite.getJsonArray("misplaced")).containsExactly("games/stray.csv");
        assertThat(lab.get(path + "/chart.svg?scene=Doom&subtitle=1440p").body())
                .contains(">Doom<", ">1440p<");
        assertThat(lab.get(path + "/runs.csv").body()).hasLineCount(7);
        assertThat(json(lab.get(path + "/runs.json")).getJsonArray("rows")).hasSize(6);
        assertThat(lab.get(path + "/report.html").body()).contains("only one run in Hades / a");
        assertThat(json(lab.get(path + "/trace?run=0.1")).getJsonArray("ms")).hasSize(400);

        JsonObject plan =
                json(upload("report.zip", lab.download(path + "/report.zip"))).getJsonObject("plan");
        assertThat(json(create("", plan)).getJsonObject("findings")).isEqualTo(findings);
        assertThat(lab.delete("/suites/", suite).statusCode()).isEqualTo(204);
        assertProblem(lab.get(path + "/chart.svg"), 404, "");
    }

    @Test
    void whatIsWrongIsRefusedWithItsCause() {
        JsonObject suite = json(create(SCENE_FIRST, loose(runs)));
        String id = suite.getString("id");

        assertProblem(create("", loose(runs)), 422, "which folders are the scenes");
        assertProblem(create("", loose(new JsonArray())), 422, "two folders deep");
        assertProblem(create("", loose(new JsonArray(Collections.nCopies(3001, runs.getValue(0))))), 413, "3,000 runs");
        assertProblem(lab.get("/suites/" + id + "/chart.svg?scene=Quake"), 404, "no such scene");
        assertProblem(lab.get("/suites/" + id + "/chart.svg?width=9"), 400, "'width' must be");
        assertProblem(lab.get("/studies/" + id), 422, "this is a suite");
        assertProblem(lab.create(suite.getJsonObject("plan")), 422, "this is a suite");
        assertProblem(
                lab.send(lab.request("/suites/" + id)
                        .header(
                                "Authorization",
                                "Bearer "
                                        + json(create(SCENE_FIRST, loose(runs))).getString("token"))
                        .PUT(BodyPublishers.ofString(suite.getJsonObject("plan").encode()))),
                403,
                "token");
    }

    @Test
    void aThirdLevelIsKeptInTheStoredPlanAndInAReportThatIsUploadedWithANewCard() throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        for (String cell : List.of("1080p/a", "1080p/b", "4K/a", "4K/b")) {
            files.put("games/Doom/" + cell + "/run1.csv", log(files.size(), 400));
            files.put("games/Hades/" + cell + "/run1.csv", log(files.size(), 400));
        }
        JsonObject plan = loose(json(upload("games.zip", Zips.zip(files))).getJsonArray("runs"));
        assertThat(create("", plan).body()).contains("\"layout\":\"scene/resolution/configuration\"");
        String path =
                "/suites/" + json(create("?layout=game/resolution/gpu", plan)).getString("id");
        JsonObject stored = json(lab.get(path));
        assertThat(stored.getJsonObject("findings").getJsonArray("tables")).hasSize(2);

        JsonObject both = json(upload(
                "both.zip",
                Zips.zip(
                        Map.of("report.zip", lab.download(path + "/report.zip"), "Doom/4K/c/run1.csv", log(99, 400)))));
        JsonObject joined = both.getJsonObject("plan");
        joined.getJsonArray("groups").add(JsonObject.of("runs", both.getJsonArray("runs")));
        JsonArray groups = json(create("", joined)).getJsonObject("plan").getJsonArray("groups");

        assertThat(groups).hasSize(9);
        assertThat(groups.getJsonObject(8).getString("name")).isEqualTo("c");
        assertThat(groups.getJsonObject(8).getJsonObject("labels")).isEqualTo(JsonObject.of("resolution", "4K"));
    }

    @Test
    void aLargeAnswerIsTheSameWithGzipAndWithout() throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        for (int cell = 0; cell < 100; cell++) {
            files.put("game" + cell / 10 + "/card" + cell % 10 + "/run1.csv", log(cell, 400));
        }
        JsonObject plan = loose(json(upload("games.zip", Zips.zip(files))).getJsonArray("runs"));
        String path = "/suites/" + json(create(SCENE_FIRST, plan)).getString("id");

        byte[] plain = lab.download(path);
        byte[] packed = LabClient.download(lab.request(path).header("Accept-Encoding", "br, gzip;q=0.8"));

        assertThat(packed.length).isLessThan(plain.length / 4);
        assertThat(new GZIPInputStream(new ByteArrayInputStream(packed))).hasBinaryContent(plain);
        assertThat(LabClient.download(lab.request(path).header("Accept-Encoding", "gzip;q=0")))
                .isEqualTo(plain);
    }

    private static HttpResponse<String> upload(String name, byte[] file) {
        return lab.send(lab.request("/suites/logs?name=" + name).POST(BodyPublishers.ofByteArray(file)));
    }

    private static HttpResponse<String> create(String query, JsonObject plan) {
        return lab.send(lab.request("/suites" + query).POST(BodyPublishers.ofString(plan.encode())));
    }

    private static JsonObject loose(JsonArray runs) {
        return JsonObject.of("groups", JsonArray.of(JsonObject.of("runs", runs)));
    }
}
