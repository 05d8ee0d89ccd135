package dev.frametail.server.watch;

import static dev.frametail.testing.ApiContract.assertDescribed;
import static dev.frametail.testing.ApiContract.assertFitsSchema;
import static dev.frametail.testing.Patience.await;
import static dev.frametail.testing.StreamProbe.distinctIntervals;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.frametail.database.DatabaseUrl;
import dev.frametail.testing.CuttingProxy;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import io.nayuki.qrcodegen.QrCode;
import io.vertx.core.json.JsonObject;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A run streams to one node, and is watched on another that shares only its database. */
@Timeout(60)
class WatchTest {
    /** Outwaits every test, so that no run ends here for lack of a resume. */
    @AutoClose
    private static final TestServer OWNER = TestServer.start("resume-seconds=600");

    @AutoClose
    private static final TestServer OTHER = TestServer.start("database-url=" + OWNER.databaseUrl());

    @AutoClose
    private final StreamProbe client = StreamProbe.connect(OWNER.port());

    @Test
    void watchersFollowARunToItsEndAndAnOldStallLeavesTheLastThirtySeconds() throws Exception {
        JsonObject started = client.start();
        client.batch(0, 16, 900);
        Iterator<JsonObject> early = watch(started);
        assertThat(at(early, 2).getJsonObject("recent").getJsonObject("stats").getDouble("worstMs"))
                .isEqualTo(900);

        client.batch(2, DoubleStream.generate(() -> 20).limit(1500).toArray());
        JsonObject later = at(early, 1502);
        Iterator<JsonObject> late = watch(started);

        assertFitsSchema("WatchEvent", later);
        assertThat(later.getJsonObject("stats").getDouble("worstMs")).isEqualTo(900);
        assertThat(later.getJsonObject("recent").getJsonObject("stats").getMap())
                .containsEntry("worstMs", 20.0)
                .containsEntry("frames", 1500);
        // The diagnosis is renewed on a clock of its own.
        assertThat(late.next().putNull("diagnosis")).isEqualTo(later.copy().putNull("diagnosis"));
        JsonObject result = client.finish();
        for (Iterator<JsonObject> events : List.of(early, late)) {
            JsonObject last = later;
            while (events.hasNext()) {
                last = events.next();
            }
            assertThat(last.getString("state")).isEqualTo("finished");
            assertThat(last.getJsonObject("stats")).isEqualTo(result.getJsonObject("stats"));
        }
        await().until(() -> OTHER.metric("frametail_runs_memory_bytes") == 0);
    }

    @Test
    void theLimitIsThatOfTheLastSecondsAndTheLatestSpikesKeepTheirPlaceInTheRun() throws Exception {
        double[] intervalsMs = DoubleStream.generate(() -> 20).limit(3000).toArray();
        intervalsMs[100] = 220;
        intervalsMs[2000] = 120;
        intervalsMs[2500] = 70;
        JsonObject started = client.start();
        List<Integer> load = IntStream.range(0, 3000)
                .mapToObj(frame -> frame < 2700 ? 40 : 99)
                .toList();
        client.send(JsonObject.of(
                "type",
                "batch",
                "offset",
                0,
                "intervalsMs",
                DoubleStream.of(intervalsMs).boxed().toList(),
                "channels",
                JsonObject.of("gpuLoadPercent", load)));
        client.send(JsonObject.of("type", "longFrame", "offset", 2500, "durationMs", 68, "script", "draw"));
        await().until(() -> OWNER.get(pathOf(started) + "/sections").body().contains("draw"));

        JsonObject event = watch(started).next();
        client.finish();

        assertFitsSchema("WatchEvent", event);
        assertThat(event.getJsonObject("diagnosis").getString("limit")).isEqualTo("gpu");
        assertThat(event.getJsonObject("diagnosis").getJsonArray("spikes").stream()
                        .map(JsonObject.class::cast))
                .extracting(
                        spike -> spike.getInteger("frame"),
                        spike -> Math.round(1000 * spike.getDouble("atSeconds")),
                        spike -> spike.getString("cause"))
                .containsExactly(tuple(2000, 40_320L, "unknown"), tuple(2500, 50_370L, "script"));
    }

    @Test
    void watchingEndsWhenTheRunIsDeleted() throws Exception {
        JsonObject started = client.start();
        Iterator<JsonObject> events = watch(started);
        events.next();

        TestServer.send(OWNER.request(pathOf(started))
                .DELETE()
                .header("Authorization", "Bearer " + started.getString("token")));
        events.forEachRemaining(event -> assertThat(event.getLong("received")).isZero());

        assertThat(assertDescribed(OTHER.get(pathOf(started) + "/watch")).statusCode())
                .isEqualTo(404);
    }

    @Test
    void aRunReadsInterruptedAsSoonAsItsSenderHasGone() throws Exception {
        Iterator<JsonObject> events = watch(OWNER, client.start());
        assertThat(events.next().getString("state")).isEqualTo("streaming");

        client.close();

        await().until(() -> events.next().getString("state").equals("interrupted"));
    }

    @Test
    void watchingEndsWhenTheRunCannotBeReadAnyMore() throws Exception {
        try (CuttingProxy proxy =
                        CuttingProxy.to(DatabaseUrl.parse(OWNER.databaseUrl()).port());
                TestServer cutOff =
                        TestServer.start("database-url=" + TestDatabase.through(proxy, OWNER.databaseUrl()))) {
            Iterator<JsonObject> events = watch(cutOff, client.start());
            events.next();

            proxy.refuse(true);
            proxy.cut();

            await().until(() -> !events.hasNext() || events.next() == null);
        }
    }

    @Test
    void theSharedSectionsOfALongRunDoNotOutliveItsEnd() {
        JsonObject started = client.start();
        client.send(mark(0, "first")).batch(0, distinctIntervals(0, 21_000));
        String path = pathOf(started) + "/sections";
        JsonObject live = OWNER.getJson(path);

        client.send(mark(21_000, "second")).finish();

        assertThat(live.getJsonArray("sections")).hasSize(1);
        assertThat(OWNER.getJson(path).getJsonArray("sections")).hasSize(2);
    }

    @Test
    void marksCutARunIntoSectionsAndCountOnceAcrossAResumeOnAnotherNode() {
        JsonObject started = client.start();
        client.batch(0, 500, 500, 5000, 10, 20, 120);
        client.send(mark(2, "menu")).send(mark(7, "too soon")).expectError("gap");
        assertThat(OWNER.getJson(pathOf(started) + "/sections").getJsonArray("sections"))
                .hasSize(2);

        try (StreamProbe moved = StreamProbe.connect(OTHER.port())) {
            moved.resume(started);
            moved.send(mark(2, "menu")).send(mark(5, "<boss>"));
            moved.send(JsonObject.of("type", "longFrame", "offset", 5, "durationMs", 118, "script", "draw"))
                    .finish();
        }

        JsonObject cut = new JsonObject(
                assertDescribed(OWNER.get(pathOf(started) + "/sections")).body());
        assertThat(cut.getJsonArray("sections").stream().map(JsonObject.class::cast))
                .extracting(
                        section -> section.getString("name"),
                        section -> section.getDouble("startSeconds"),
                        section -> section.getJsonObject("stats").getDouble("durationMs"),
                        section -> section.getJsonObject("stats").getInteger("rejected"))
                .containsExactly(
                        tuple(null, 0.0, 1000.0, 0), tuple("menu", 1.0, 30.0, 1), tuple("<boss>", 1.03, 120.0, 0));
        assertThat(cut.getJsonArray("longFrames"))
                .containsExactly(JsonObject.of("offset", 5, "seconds", 1.03, "durationMs", 118.0, "script", "draw"));
    }

    @Test
    void aRunTakesFiveHundredMarksAndNoMore() {
        JsonObject started = client.start();
        client.batch(0, distinctIntervals(0, 10));
        for (int i = 0; i < 500; i++) {
            client.send(mark(0, "mark " + i));
        }

        assertThat(client.send(mark(0, "one more")).expectError("too-large")).contains("500 marks");
        client.finish();

        assertThat(OWNER.getJson(pathOf(started) + "/sections")
                        .getJsonArray("sections")
                        .getJsonObject(499)
                        .getString("name"))
                .isEqualTo("mark 499");
    }

    @Test
    void theQrCodeHoldsTheRunsLinkAndNoOtherSitesAddress() {
        String page = "/runs/" + UUID.randomUUID();
        String behindTls = "https://" + OWNER.uri("/").getAuthority();
        QrCode expected = QrCode.encodeText(behindTls + page, QrCode.Ecc.LOW);

        String svg = OWNER.get(page + "/qr.svg?origin=" + behindTls).body();
        for (int y = 0; y < expected.size; y++) {
            for (int x = 0; x < expected.size; x++) {
                assertThat(svg.contains("M" + (x + 4) + " " + (y + 4) + "h")).isEqualTo(expected.getModule(x, y));
            }
        }
        assertThat(OWNER.get(page + "/qr.svg?origin=https://other.example").body())
                .contains("400", "allow-origin");
    }

    @Test
    void spotSamplesShowNoSpikes() throws Exception {
        double[] samplesMs = DoubleStream.generate(() -> 10).limit(200).toArray();
        samplesMs[100] = 220;
        JsonObject started = client.start();
        client.send(StreamProbe.jsonBatch(0, samplesMs)
                        .put("channels", JsonObject.of("sampleStepMs", Collections.nCopies(200, 250))))
                .awaitDurable(200);

        JsonObject diagnosis = at(watch(started), 200).getJsonObject("diagnosis");

        assertThat(diagnosis.getInteger("spikeCount")).isZero();
        client.finish();
    }

    @Test
    void theLastSecondsGetTheFindingsOfAStoredRunAtTheRunsOwnTimes() throws Exception {
        double[] intervalsMs = DoubleStream.generate(() -> 20).limit(2000).toArray();
        intervalsMs[1752] = 120;
        List<Integer> modes =
                IntStream.range(0, 2000).mapToObj(i -> i < 1750 ? 3 : 4).toList();
        JsonObject started = client.start();
        client.send(StreamProbe.jsonBatch(0, intervalsMs).put("channels", JsonObject.of("presentMode", modes)))
                .awaitDurable(2000);

        JsonObject live = at(watch(started), 2000).getJsonObject("diagnosis");
        client.finish();
        JsonObject stored =
                new JsonObject(OWNER.get(pathOf(started) + "/diagnosis").body());

        assertThat(live.getString("summary")).contains("120 ms at 35.2 s", "present mode changed");
        assertThat(live.getJsonArray("findings").getJsonObject(0))
                .isEqualTo(stored.getJsonArray("findings").getJsonObject(0));
        assertThat(stored.getJsonObject("presentModes").getDouble("Composed: Flip"))
                .isEqualTo(0.125);
    }

    private static JsonObject mark(int offset, String name) {
        return JsonObject.of("type", "mark", "offset", offset, "name", name);
    }

    private static String pathOf(JsonObject started) {
        return "/api/v1/runs/" + started.getString("run");
    }

    private static Iterator<JsonObject> watch(JsonObject started) throws Exception {
        return watch(OTHER, started);
    }

    private static Iterator<JsonObject> watch(TestServer node, JsonObject started) throws Exception {
        return HttpClient.newHttpClient()
                .send(
                        node.request(pathOf(started) + "/watch")
                                .version(HttpClient.Version.HTTP_1_1)
                                .build(),
                        HttpResponse.BodyHandlers.ofLines())
                .body()
                .filter(line -> line.startsWith("data: "))
                .map(line -> new JsonObject(line.substring(6)))
                .iterator();
    }

    private static JsonObject at(Iterator<JsonObject> events, long received) {
        JsonObject event = events.next();
        while (event.getLong("received") < received) {
            event = events.next();
        }
        return event;
    }
}
