package dev.frametail.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.frametail.analysis.Method;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.Study;
import dev.frametail.analysis.change.RunCauses;
import dev.frametail.diagnosis.SyntheticGame;
import dev.frametail.logs.Logs;
import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.testing.ApiClient;
import dev.frametail.testing.ReviewFolder;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The library's routes, on synthetic logs. Each test has a project of its own. */
class LibraryTest {
    @AutoClose
    private static final TestServer SERVER = TestServer.start("operator-token=" + ApiClient.OPERATOR_TOKEN);

    private static final ApiClient API = ApiClient.operator(SERVER);
    private static final String GAMES =
            "{\"rows\": \"game\", \"columns\": \"gpu\", \"tabs\": \"resolution\", \"baseline\": null}";

    private final String id = API.newProject("p" + UUID.randomUUID().toString().substring(0, 8));
    private final String project = "/projects/" + id;

    @TempDir
    Path root;

    @Test
    void aViewHasATabForEachResolutionAndFollowsNewCardsAndRetests() throws IOException {
        ReviewFolder logs = new ReviewFolder(root, 6).addTwoCards();
        addFolder();
        String view = view(GAMES);
        assertThat(API.get(view).getJsonArray("tabs").stream().map(tab -> ((JsonObject) tab).getString("name")))
                .containsExactly("1080p", "4K");
        assertThat(change(tab(view), "RTX 4080")).isCloseTo(20, within(0.5));

        logs.add("Doom/1080p/RTX 5090", 200, 500, ReviewFolder.LAST_YEAR)
                .add("Doom/1080p/RTX 4080", 150, 300, Instant.parse("2025-06-01T23:35:00Z"));
        addFolder();

        JsonObject tab = tab(view);
        assertThat(change(tab, "RTX 5090")).isCloseTo(100, within(0.5));
        assertThat(change(tab, "RTX 4080")).isCloseTo(100 * (Math.sqrt(1.2 * 1.5) - 1), within(0.5));
        assertThat(cell(tab, "Doom", "RTX 4080").getString("testedOn")).isEqualTo("2025-06-02");
        assertThat(cell(tab, "Doom", "RTX 4080").getJsonArray("runs"))
                .as("midnight does not split a session")
                .hasSize(3);
        assertThat(cell(tab, "Doom", "RTX 4070").getString("testedOn")).isEqualTo("2025-03-04");
        assertThat(found("label.gpu=RTX+4080&label.game=Doom&label.resolution=1080p"))
                .hasSize(6);
    }

    @Test
    void powerCostAndChartsAreThoseOfTheLogs() throws IOException {
        new ReviewFolder(root, 6).addTwoCards();
        addFolder();
        String view = view(GAMES);
        assertThat(patch(view, 1, "{\"prices\": {\"RTX 4070\": 500}, \"currency\": \"€\"}")
                        .statusCode())
                .isEqualTo(200);

        JsonObject cell = cell(tab(view), "Doom", "RTX 4070");
        assertThat(cell.getDouble("powerW")).isCloseTo(200, within(0.5));
        assertThat(cell.getDouble("framesPerJoule")).isCloseTo(0.5, within(0.005));
        assertThat(cell.getDouble("costPerFrame")).isCloseTo(5, within(0.02));
        assertThat(text(view + "/chart.svg?figure=relative")).contains("Percent of RTX 4070", "RTX 4070: 100.0, 100.0");
        assertThat(text(view + "/chart.svg?figure=power&tab=4K"))
                .contains("less is better", "RTX 4070: 200. RTX 4080: 300.");
        assertThat(text(view + "/chart.svg?figure=cost&scene=Doom")).contains("Not known for RTX 4080");
        assertThat(text(view + "/document")).contains("2025-03-04", "Cost per frame, €");
        assertThat(text(view + "/report.html")).contains("Frames a joule", "Café, 4K");
        assertThat(text(view + "/runs.csv"))
                .startsWith("\uFEFFscene,")
                .contains("Café,RTX 4070,", ",4K,2025-03-04,")
                .hasLineCount(25);
    }

    @Test
    void runsAndColumnsAreLeftOutAndOneRowIsTrimmedForEveryColumn() throws IOException {
        new ReviewFolder(root, 6).addTwoCards().add("Doom/1080p/RTX 5090", 200, 500, ReviewFolder.LAST_YEAR);
        addFolder();
        String view = view(GAMES);
        String run = cell(tab(view), "Doom", "RTX 4070").getJsonArray("runs").getString(0);

        patch(view, 1, """
                {"leftOutRuns": ["%s"], "leftOutColumns": ["RTX 5090"], "scenes": {"Doom": {"startSeconds": 1, "endSeconds": 5}}}
                """.formatted(run));

        JsonObject tab = tab(view);
        assertThat(tab.getJsonObject("findings").getJsonArray("configurations"))
                .containsExactly("RTX 4070", "RTX 4080");
        assertThat(cell(tab, "Doom", "RTX 4070").getJsonArray("runs"))
                .hasSize(2)
                .doesNotContain(run);
        assertThat(seconds(tab, "Doom")).hasSize(5).containsOnly(2L);
        assertThat(seconds(tab, "Café")).containsOnly(4L);
    }

    @Test
    void anEditorCannotOverwriteAnotherAndAPublishedViewStaysAsItWas() throws IOException {
        ReviewFolder logs = new ReviewFolder(root, 6).addTwoCards();
        addFolder();
        String view = view(GAMES);
        String published =
                "/views/" + API.json("POST", view + "/publications", "").getString("id");
        JsonObject before = API.get(published);
        assertThat(before.getJsonArray("tabs")).isEqualTo(API.get(view).getJsonArray("tabs"));

        assertThat(patch(view, 1, "{\"title\": \"Mine\"}").statusCode()).isEqualTo(200);
        assertThat(patch(view, 1, "{\"title\": \"Theirs\"}").statusCode()).isEqualTo(412);
        assertThat(API.call("PATCH", view, "{}").statusCode()).isEqualTo(428);
        assertThat(patch(view, 2, "{\"fliter\": {}}").body()).contains("no field 'fliter'");
        assertThat(patch(view, 2, "{\"rows\": \"gpu\"}").body()).contains("other ones");
        assertThat(patch(published, 1, "{}").statusCode()).isEqualTo(409);
        logs.add("Doom/1080p/RTX 5090", 200, 500, ReviewFolder.LAST_YEAR);
        addFolder();
        List<JsonObject> runs = found("q=4070");
        API.json("PATCH", "/runs/" + runs.get(0).getString("id"), "{\"labels\": {\"gpu\": \"other\"}}");
        API.json("DELETE", "/runs/" + runs.get(1).getString("id"), "");

        assertThat(API.get(published)).isEqualTo(before);
        assertThat(API.get(view).getJsonObject("view").getString("title")).isEqualTo("Mine");
        assertThat(ApiClient.visitor(SERVER).status("GET", published)).isEqualTo(404);
        String link =
                API.json("PATCH", published + "/sharing", "{\"shared\": true}").getString("link");
        assertThat(ApiClient.visitor(SERVER).get(link).getString("project")).isNull();
        assertThat(API.get(project + "/views").getJsonArray("views")).hasSize(2);
    }

    @Test
    void aRunIsFoundByAWordOfItsCommentAndIsNotAddedAgainUnderANewOne() {
        String log = """
                {"Info": {"GameName": "Doom", "Comment": "%s", "CreationDate": "2025-02-03T10:00:00.000Z"},
                 "Runs": [{"CaptureData": {"MsBetweenPresents": [10, 11, 12, 10]}}]}""";
        add("name=a.json", log.formatted("Überhitzt, driver 560.70"));
        add("name=b.csv&label.game=Hades", "intervalMs\n16\n17\n");

        assertThat(add("name=copy.json", log.formatted("another")).getJsonArray("alreadyThere"))
                .hasSize(1);
        assertThat(found("q=%C3%BCberh+DOOM+560.70")).singleElement().satisfies(run -> {
            assertThat(run.getString("capturedAt")).isEqualTo("2025-02-03T10:00:00Z");
            assertThat(run.getJsonObject("labels").getString("game")).isEqualTo("Doom");
        });
        assertThat(found("q=doom+hades")).isEmpty();
        assertThat(found("q=%27%26%21%3A*")).hasSize(2);
        assertThat(API.call("GET", project + "/runs?gpu=x", "").body()).contains("label.NAME");
    }

    @Test
    void pagesGiveEachRunOnceAndManyAreRelabelledButNoneOfAnotherProject() throws IOException {
        new ReviewFolder(root, 3).addTwoCards();
        addFolder();
        Set<String> ids = new HashSet<>();
        for (String after = ""; after != null; ) {
            JsonObject page = API.get(project + "/runs?limit=5" + after);
            page.getJsonArray("runs")
                    .forEach(run -> assertThat(ids.add(((JsonObject) run).getString("id")))
                            .isTrue());
            after = page.getString("next") == null ? null : "&after=" + page.getString("next");
        }
        JsonObject change = JsonObject.of(
                "runs", List.copyOf(ids), "labels", new JsonObject("{\"driver\": \"560.70\", \"tool\": null}"));

        assertThat(API.json("PATCH", "/projects/default/runs", change).getInteger("changed"))
                .isZero();
        assertThat(API.json("PATCH", project + "/runs", change).getInteger("changed"))
                .isEqualTo(24);
        assertThat(found("label.driver=560.70")).hasSize(24);
        assertThat(API.get(project + "/labels").encode()).contains("560.70").doesNotContain("tool");
    }

    @Test
    void aLogThatHasGrownReplacesItsBeginningAndOneThatWasCutOffIsAddedAgain() {
        String log = new ReviewFolder(root, 6).log("a", 100, 200);
        add("name=a.csv", log.substring(0, log.indexOf('\n', 5000) + 1));
        add("name=a.csv", log);
        assertThat(found(""))
                .singleElement()
                .satisfies(run -> assertThat(run.getJsonObject("stats").getInteger("frames"))
                        .isGreaterThan(390));

        sql("UPDATE run SET summary_version = NULL, started_at = now() - interval '1 day' WHERE project = '" + id
                + "'");
        assertThat(found("")).isEmpty();
        assertThat(add("name=a.csv", log).getJsonArray("added")).hasSize(1);
        assertThat(add("name=notes.txt", "Remember the fans.")
                        .getJsonArray("skipped")
                        .encode())
                .contains("notes.txt: ");
    }

    @Test
    void streamsAndOutdatedSummariesAreMadeInTheBackgroundAndThenNoFrameIsRead() {
        String key = API.newKey(id, "write");
        for (int commit = 0; commit < 8; commit++) {
            double ms = (commit < 5 ? 10 : 12.5) + 0.001;
            StreamProbe.record(
                    SERVER.port(),
                    JsonObject.of("key", key, "tags", JsonObject.of("commit", "c" + commit)),
                    DoubleStream.generate(() -> ms).limit(500).toArray());
        }
        StreamProbe.record(
                SERVER.port(),
                JsonObject.of("key", API.newKey(id, "ingest"), "tags", JsonObject.of("commit", "forged")),
                1,
                1);
        awaitSummaries();
        sql("UPDATE run_summary SET version = 0, summary = '' FROM run WHERE id = run_id AND project = '" + id
                + "'; UPDATE run SET summary_version = 0");
        awaitSummaries();
        sql("UPDATE run_chunk SET data = '\\x09' FROM run WHERE id = run_id AND NOT unverified AND project = '" + id
                + "'");

        String fleet = "?project=" + id + "&by=commit";
        assertThat(API.get("/fleet/history" + fleet).encode()).contains("\"at\":\"c5\"");
        assertThat(API.get("/fleet/comparison" + fleet + "&baseline=c0&candidate=c7&verdictsOnly=true")
                        .getJsonObject("figures")
                        .getJsonObject("averageFps")
                        .getDouble("changePercent"))
                .isCloseTo(-20, within(0.1));
        assertThat(API.get("/fleet/runs?project=" + id).getJsonArray("runs")).hasSize(8);
        assertThat(tab(view("{\"columns\": \"commit\"}"))
                        .getJsonObject("history")
                        .encode())
                .contains("\"at\":\"c5\"")
                .doesNotContain("forged");
    }

    @Test
    void aSummaryAndItsCausesComeBackWhole() throws IOException {
        String log =
                new SyntheticGame(5.5, 11, 1, true, 0, SyntheticGame.scatteredStalls(1, 2000)).presentMonLog(1, 2000);
        Recording recording = Logs.recordings(
                        "a",
                        new ByteArrayInputStream(log.getBytes(StandardCharsets.UTF_8)),
                        ReadOptions.AUTOMATIC,
                        Channel.ALL,
                        Long.MAX_VALUE,
                        Long.MAX_VALUE)
                .get(0);
        RunSummary run =
                RunSummary.of(new Study.Run(recording, Scene.WHOLE, false, Map.of()), Map.of(), Method.DEFAULT);
        RunCauses causes = RunCauses.of(recording, run);

        assertThat(StoredSummary.parse(StoredSummary.write(StoredSummary.of(recording, run, causes)))
                        .run())
                .isEqualTo(run.labelled("", Map.of()));
    }

    private void awaitSummaries() {
        await().until(() ->
                found("").stream().filter(run -> run.getValue("stats") != null).count() == 8);
    }

    private void addFolder() throws IOException {
        try (Stream<Path> tree = Files.walk(root)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                add(
                        "layout=game/resolution/gpu&modified=" + Files.getLastModifiedTime(file) + "&name="
                                + URLEncoder.encode(root.relativize(file).toString(), StandardCharsets.UTF_8),
                        Files.readString(file));
            }
        }
    }

    private JsonObject add(String query, String log) {
        return API.json("POST", project + "/runs?" + query, log);
    }

    private List<JsonObject> found(String query) {
        return objects(API.get(project + "/runs?" + query).getJsonArray("runs"));
    }

    private String view(String question) {
        return "/views/" + API.json("POST", project + "/views", question).getString("id");
    }

    private static HttpResponse<String> patch(String view, int revision, String changes) {
        return new ApiClient(
                        SERVER,
                        Map.of(
                                "Authorization",
                                "Bearer " + ApiClient.OPERATOR_TOKEN,
                                "If-Match",
                                "\"" + revision + "\""))
                .call("PATCH", view, changes);
    }

    private static String text(String path) {
        HttpResponse<String> answer = API.call("GET", path, "");
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        return answer.body();
    }

    private static JsonObject tab(String view) {
        return API.get(view).getJsonArray("tabs").getJsonObject(0);
    }

    private static JsonObject cell(JsonObject tab, String row, String column) {
        return objects(tab.getJsonArray("cells")).stream()
                .filter(cell -> cell.getString("row").equals(row)
                        && cell.getString("column").equals(column))
                .findFirst()
                .orElseThrow();
    }

    private static double change(JsonObject tab, String column) {
        return tab.getJsonObject("findings")
                .getJsonObject("overall")
                .getJsonObject(column)
                .getJsonObject("averageFps")
                .getDouble("changePercent");
    }

    private static List<Long> seconds(JsonObject tab, String row) {
        return objects(tab.getJsonObject("findings")
                        .getJsonObject("results")
                        .getJsonObject(row)
                        .getJsonArray("groups"))
                .stream()
                .flatMap(group -> objects(group.getJsonArray("runs")).stream())
                .map(run -> Math.round(run.getJsonObject("trimmed").getDouble("durationMs") / 1000))
                .toList();
    }

    private static List<JsonObject> objects(JsonArray all) {
        return all.stream().map(JsonObject.class::cast).toList();
    }

    private static void sql(String statement) {
        TestDatabase.sql(SERVER.databaseUrl(), statement);
    }
}
