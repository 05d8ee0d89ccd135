package dev.frametail.fleet;

import static dev.frametail.testing.ApiContract.assertDescribed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.frametail.load.SyntheticFrames;
import dev.frametail.server.http.Json;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Rules;
import dev.frametail.stats.Tally;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The fleet's API, over synthetic runs. */
class FleetTest {
    private static final String TOKEN = "the-operators-own-token";

    @AutoClose
    private static final TestServer SERVER = TestServer.start("operator-token=" + TOKEN);

    @BeforeEach
    void forgetAllRuns() {
        sql("DELETE FROM run");
    }

    @Test
    void aPoolHasTheFiguresOfAllItsFramesAsOneRun() {
        double[] browser = SyntheticFrames.browser(new Random(1), 3000);
        double[] allDistinct = new Random(2).doubles(5000, 4, 40).toArray();
        double[] withPauses = {16, 5000, -1, 17};
        record(release("1"), browser);
        record(release("1"), allDistinct);
        record(release("1"), withPauses);
        record(release("1"));
        record(new JsonObject(), browser);
        record(release("2"), allDistinct);

        List<JsonObject> pools = list(ask("pools?by=release"), "pools");

        assertThat(pools).extracting(pool -> pool.getString("value")).containsExactly("2", "1", null);
        assertThat(pools).extracting(pool -> pool.getInteger("runs")).containsExactly(1, 3, 1);
        assertThat(pools.get(1).getJsonObject("stats")).isEqualTo(statsOf(browser, allDistinct, withPauses));
        assertThat(list(ask("pools"), "pools"))
                .extracting(pool -> pool.getJsonObject("stats"))
                .containsExactly(statsOf(browser, allDistinct, withPauses, browser, allDistinct));
    }

    @Test
    void theNewestReleaseComesFirstAlsoWhenAnOlderOneIsSeenLaterInTheRange() {
        insertRuns(2, "timestamptz '2026-01-01Z' + (n - 1) * interval '20 days'", "'{\"release\": \"old\"}'");
        insertRuns(1, "'2026-01-11Z'", "'{\"release\": \"new\"}'");

        assertThat(list(ask("pools?by=release&from=2026-01-10T00:00:00Z"), "pools"))
                .extracting(pool -> pool.getString("value"))
                .containsExactly("new", "old");
    }

    @Test
    void aRunTooLargeForABatchIsPooledWhileItStillStreams() {
        double[] part = new Random(3).doubles(100_000, 4, 40).toArray();
        record(release("1"), 16, 17);
        try (StreamProbe probe = StreamProbe.connect(SERVER.port())) {
            probe.start(JsonObject.of("tags", release("1")));
            probe.batch(0, part);
            probe.sendBinary(part.length, part).awaitDurable(2L * part.length);

            assertThat(list(ask("pools?by=release"), "pools").get(0).getJsonObject("stats"))
                    .isEqualTo(statsOf(part, part, new double[] {16, 17}));
        }
    }

    @Test
    void theWorstRunsAreThoseThatStutterMostHoweverShortAndHaveBothLows() {
        List<String> steady = IntStream.range(0, 11)
                .mapToObj(i -> record(release("1"), even(200, 30 - i)))
                .toList();
        double[] stalling = even(1000, 10);
        stalling[500] = 900;
        String stalled = record(release("1"), stalling);
        String crawling = record(release("1"), even(99, 500));

        JsonObject pool = list(ask("pools"), "pools").get(0);

        assertThat(ids(pool, "worst")).hasSize(10).startsWith(crawling, stalled, steady.get(0), steady.get(1));
        JsonObject lows = list(pool, "worst").get(1).getJsonObject("stats").getJsonObject("low1Fps");
        assertThat(lows.getDouble("percentile")).isEqualTo(100);
        assertThat(lows.getDouble("meanOfSlowest")).isCloseTo(1000 / 99.0, withinPercentage(1e-6));
    }

    @Test
    void pagesGiveEachRunOnceEvenWhenManyStartedAtTheSameTime() {
        insertRuns(1203, "'2026-01-01Z'", "'{}'");

        List<String> seen = new ArrayList<>();
        for (String after = ""; after != null; ) {
            JsonObject page = ask("runs?limit=401" + after);
            assertThat(ids(page, "runs")).hasSize(401);
            seen.addAll(ids(page, "runs"));
            record(release("newer"), 16);
            after = page.getString("next") == null ? null : "&after=" + page.getString("next");
        }

        assertThat(seen).hasSize(1203).doesNotHaveDuplicates();
        assertThat(list(ask("pools"), "pools").get(0).getInteger("runs")).isEqualTo(1206);
    }

    @Test
    void runsAreChosenByTimeAndByEveryTagGiven() {
        insertRuns(4, "timestamptz '2026-01-01Z' + n * interval '24 hours'", "'{}'");
        String wanted = record(JsonObject.of("os", "it's 100% \"é\"", "OS", "b"), even(100, 20));
        record(JsonObject.of("os", "it's 100% \"é\"", "OS", "c"), 16);

        assertThat(list(ask("runs?from=2026-01-03&to=2026-01-05T01:00:00%2B01:00"), "runs"))
                .extracting(run -> run.getString("startedAt"))
                .containsExactly("2026-01-04T00:00:00Z", "2026-01-03T00:00:00Z");
        JsonObject page = ask("runs?tag.os=it's+100%25+%22%C3%A9%22&tag.OS=b");
        assertThat(ids(page, "runs")).containsExactly(wanted);
        assertThat(list(page, "runs").get(0).getJsonObject("stats")).isEqualTo(statsOf(even(100, 20)));
        assertThat(list(ask("tags"), "tags"))
                .containsExactlyInAnyOrder(
                        JsonObject.of("name", "os", "runs", 2, "values", 1),
                        JsonObject.of("name", "OS", "runs", 2, "values", 2));
    }

    @Test
    void onlyTheCommonestValuesArePooledAndTheRestAreCounted() {
        insertRuns(130, "now()", "jsonb_build_object('user', least(n, 120)::text)");

        JsonObject answer = ask("pools?by=user");

        assertThat(list(answer, "pools")).hasSize(100).anyMatch(pool -> pool.getInteger("runs") == 11);
        assertThat(answer.getInteger("valuesLeftOut")).isEqualTo(20);
    }

    @Test
    void aComparisonEqualsTheLabsStudyOfTheSameRuns() {
        JsonArray groups = new JsonArray();
        for (int side = 0; side < 2; side++) {
            JsonArray runs = new JsonArray();
            for (int run = 0; run < 4; run++) {
                double[] intervalsMs = new Random(10L * side + run)
                        .ints(1500, 100, 200 + 40 * side)
                        .mapToDouble(tenths -> tenths / 10.0)
                        .toArray();
                runs.add(JsonObject.of("file", "run:" + record(release("v" + side), intervalsMs)));
            }
            groups.add(JsonObject.of("name", "v" + side, "runs", runs));
        }
        HttpResponse<String> study = TestServer.send(SERVER.request("/api/v1/studies")
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofString(JsonObject.of("groups", groups).encode())));
        JsonObject lab = list(new JsonObject(study.body()).getJsonObject("findings"), "comparisons")
                .get(0)
                .getJsonObject("figures");

        JsonObject fleet = ask("comparison?by=release&baseline=v0&candidate=v1").getJsonObject("figures");

        assertThat(fleet.getJsonObject("low1Fps").getString("verdict")).isEqualTo("worse");
        assertThat(fleet.fieldNames()).isEqualTo(lab.fieldNames());
        for (String figure : lab.fieldNames()) {
            JsonObject ours = fleet.getJsonObject(figure);
            JsonObject theirs = lab.getJsonObject(figure);
            for (String field : List.of("baseline", "candidate", "verdict")) {
                assertThat(ours.getValue(field)).isEqualTo(theirs.getValue(field));
            }
            for (int end = 0; end < 2; end++) {
                assertThat(ours.getJsonArray("interval").getDouble(end))
                        .isCloseTo(theirs.getJsonArray("interval").getDouble(end), withinPercentage(1e-6));
            }
        }
    }

    @Test
    void aHistoryFollowsOneBranchInTheOrderOfFirstRunsAndFindsWhereItBeganToStutter() {
        List<String> commits = List.of("f3", "a9", "c1", "07", "e5", "b2", "d8", "44");
        for (String commit : commits) {
            double[] intervalsMs = even(1200, 10.001);
            if (commits.indexOf(commit) >= 5) {
                intervalsMs[600] = 100;
            }
            record(JsonObject.of("commit", commit, "branch", "main"), intervalsMs);
        }
        record(JsonObject.of("commit", "f3", "branch", "main"), 16, 1500);
        record(JsonObject.of("commit", "99", "branch", "other"), even(1200, 30));
        record(JsonObject.of("branch", "main"), even(1200, 30));

        JsonObject history = ask("history?by=commit&tag.branch=main");

        assertThat(list(history, "points"))
                .extracting(point -> point.getString("name"))
                .isEqualTo(commits);
        JsonObject figures = history.getJsonObject("figures");
        assertThat(list(figures.getJsonObject("low1Fps"), "steps")).isEmpty();
        assertThat(list(figures.getJsonObject("stutter"), "steps"))
                .extracting(step -> step.getString("before") + " " + step.getString("at"))
                .containsExactly("e5 b2");
        assertThat(history.getJsonArray("warnings").encode())
                .contains("which no figure counts, at f3")
                .doesNotContain("mixed-conditions");
        assertThat(ask("history?by=commit").getJsonArray("warnings").encode())
                .contains("branch: main (first at f3), other (first at 99)");
        assertThat(list(ask("history?by=nothing"), "points")).isEmpty();
    }

    @Test
    void releasesThatWereSentNewestFirstShowTheirLossWhenOrderedByName() {
        for (int minor = 14; minor >= 5; minor--) {
            record(release("1." + minor), even(600, minor >= 10 ? 12.001 : 10.001));
        }

        JsonObject byName = ask("history?by=release&order=name");

        assertThat(list(byName.getJsonObject("figures").getJsonObject("averageFps"), "steps"))
                .extracting(step -> step.getString("at") + " " + step.getString("verdict"))
                .containsExactly("1.10 worse");
        assertThat(byName.getJsonArray("warnings")).isEmpty();
        assertThat(ask("history?by=release").getJsonArray("warnings").encode()).contains("order by name");
    }

    @Test
    void sidesThatDifferInAnotherTagGetAWarningThatNamesIt() {
        record(JsonObject.of("release", "1", "device", "phone", "app", "shop"), even(300, 30));
        record(JsonObject.of("release", "2", "device", "desktop", "app", "shop"), even(300, 10));

        assertThat(list(ask("comparison?by=release&baseline=1&candidate=2"), "warnings"))
                .singleElement()
                .returns("mixed-conditions", warning -> warning.getString("code"))
                .extracting(warning -> warning.getString("message"))
                .asString()
                .contains("phone (1), desktop (2)")
                .doesNotContain("shop", "release");
    }

    @Test
    void aCandidateWithMoreGapsIsNeitherBetterNorEquivalent() {
        for (int run = 0; run < 3; run++) {
            record(release("old"), even(600, 20.001));
            for (double ms : new double[] {10.001, 20.001}) {
                double[] freezing = even(600, ms);
                freezing[400] = 1500;
                record(release("freezing at " + (int) ms), freezing);
            }
        }

        for (String candidate : List.of("freezing+at+10", "freezing+at+20")) {
            JsonObject answer = ask("comparison?by=release&baseline=old&candidate=" + candidate);
            assertThat(answer.encode()).doesNotContain("\"better\"", "\"equivalent\"");
            assertThat(answer.getJsonObject("stutter").getString("withheld")).contains("more freezes");
        }
        assertThat(ask("comparison?by=release&baseline=freezing+at+20&candidate=freezing+at+10")
                        .getJsonObject("stutter")
                        .getString("verdict"))
                .isEqualTo("better");
    }

    @Test
    void aHistoryHasTheNewestValuesAndCountsTheRest() {
        insertRuns(2003, "timestamptz '2026-01-01Z' + n * interval '1 minute'", "jsonb_build_object('build', n::text)");

        JsonObject history = ask("history?by=build&skipSeconds=0");

        assertThat(list(history, "points")).hasSize(2000).first().returns("4", point -> point.getString("name"));
        assertThat(history.getInteger("valuesLeftOut")).isEqualTo(3);
        assertThat(list(ask("history?by=build&to=2026-01-01T00:03:00Z"), "points"))
                .hasSize(2);
    }

    @Test
    void freezesAreCountedForEachRunPoolAndSide() {
        record(release("smooth"), 16, 17, -1);
        record(release("freezing"), 16, 1200, 17, 1500);
        record(release("freezing"), 1000, 16);
        JsonObject all = JsonObject.of("count", 3, "longestMs", 1500.0);
        Function<JsonObject, JsonObject> gaps = of -> of.getJsonObject("stats").getJsonObject("gaps");

        JsonObject comparison = ask("comparison?by=release&baseline=smooth&candidate=freezing");

        assertThat(gaps.apply(comparison.getJsonObject("baseline"))).isNull();
        assertThat(gaps.apply(comparison.getJsonObject("candidate"))).isEqualTo(all);
        assertThat(list(ask("pools?by=release"), "pools")).map(gaps).containsExactlyInAnyOrder(all, null);
        assertThat(list(ask("runs?tag.release=freezing"), "runs"))
                .map(run -> gaps.apply(run).getInteger("count"))
                .containsExactlyInAnyOrder(1, 2);
    }

    @Test
    void theOperatorDeletesAnyRunEvenOneThatStreams() {
        try (StreamProbe client = StreamProbe.connect(SERVER.port())) {
            for (String id : List.of(record(release("1"), 16), client.start().getString("run"))) {
                HttpResponse<String> response = TestServer.send(SERVER.request("/api/v1/runs/" + id)
                        .header("Authorization", "Bearer " + TOKEN)
                        .DELETE());

                assertThat(response.statusCode()).isEqualTo(204);
            }
            assertThat(client.expectError("forbidden")).contains("deleted");
        }
        assertThat(list(ask("runs"), "runs")).isEmpty();
    }

    @Test
    void aValueWithoutRunsGivesNoVerdict() {
        record(release("1"), even(500, 16));

        JsonObject answer = ask("comparison?by=release&baseline=1&candidate=none");

        assertThat(answer.getJsonObject("candidate").getInteger("runs")).isZero();
        assertThat(answer.getJsonObject("figures").getJsonObject("averageFps").getString("verdict"))
                .isEqualTo("too-few-runs");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "runs?release=1|tag.NAME",
                "runs?limit=501|from 1 to 500",
                "runs?after=yesterday|the 'next' of a page",
                "runs?from=soon|a day or a time",
                "tags?from=2026-02-01&to=2026-01-01|must not be after",
                "pools?tag.a=1&tag.a=2|more than once",
                "pools?tag.a=%00|NUL",
                "pools?low=lowest|meanOfSlowest",
                "history|'by' is missing",
                "history?by=a&order=date|arrival or name",
                "history?by=a&tag.a=1|cannot be a filter too",
                "comparison?by=a&baseline=1|'candidate' is missing",
                "comparison?by=a&baseline=1&candidate=2&tag.a=1|cannot be a filter too",
                "comparison?by=a&baseline=1&candidate=2&skipSeconds=NaN|a number from 0 up"
            },
            quoteCharacter = '"')
    void aBadQuestionIsRefusedWithItsCause(String question, String cause) {
        HttpResponse<String> response = send(SERVER, question, TOKEN);

        assertThat(response.statusCode()).isEqualTo(400);
        assertThat(response.body()).contains(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tags", "runs", "latest", "pools", "comparison", "history"})
    void everyRouteNeedsTheOperatorsToken(String route) {
        assertThat(SERVER.get("/api/v1/fleet/" + route).statusCode()).isEqualTo(401);
        assertThat(send(SERVER, route, "another-token").statusCode()).isEqualTo(403);
    }

    private static JsonObject release(String value) {
        return JsonObject.of("release", value);
    }

    private static double[] even(int frames, double ms) {
        return DoubleStream.generate(() -> ms).limit(frames).toArray();
    }

    private static String record(JsonObject tags, double... intervalsMs) {
        return StreamProbe.record(SERVER.port(), JsonObject.of("tags", tags), intervalsMs)
                .getString("run");
    }

    /** Copies of a run of one frame. The start and the tags are SQL, in which {@code n} counts from 1. */
    private static void insertRuns(int count, String startedAt, String tags) {
        String original = record(new JsonObject(), 16);
        sql("""
                WITH copies AS (
                    INSERT INTO run (id, started_at, finished, packed, token_hash, rules, tags)
                    SELECT gen_random_uuid(), %s, true, true, '', 'live', %s FROM generate_series(1, %d) AS n
                    RETURNING id
                )
                INSERT INTO run_chunk SELECT id, 0, intervals, data FROM copies, run_chunk WHERE run_id = '%s'
                """.formatted(startedAt, tags, count, original));
        sql("DELETE FROM run WHERE id = '" + original + "'");
    }

    private static void sql(String statement) {
        TestDatabase.sql(SERVER.databaseUrl(), statement);
    }

    private static JsonObject statsOf(double[]... runs) {
        Tally tally = new Tally(Rules.LIVE, null);
        Arrays.stream(runs)
                .flatMapToDouble(Arrays::stream)
                .mapToLong(Nanos::fromMs)
                .forEach(tally::add);
        return new JsonObject(Json.encode(tally.stats()));
    }

    private static HttpResponse<String> send(TestServer server, String question, String token) {
        return assertDescribed(TestServer.send(
                server.request("/api/v1/fleet/" + question).header("Authorization", "Bearer " + token)));
    }

    private static JsonObject ask(String question) {
        HttpResponse<String> response = send(SERVER, question, TOKEN);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return new JsonObject(response.body());
    }

    private static List<JsonObject> list(JsonObject parent, String field) {
        return parent.getJsonArray(field).stream().map(JsonObject.class::cast).toList();
    }

    private static List<String> ids(JsonObject parent, String field) {
        return list(parent, field).stream().map(run -> run.getString("id")).toList();
    }
}
