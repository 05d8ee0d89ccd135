package dev.frametail.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The ranking of culprits, over synthetic runs that each have one spike. */
public class FleetCulpritsTest {
    private static final String TOKEN = "the-operators-own-token";

    @AutoClose
    private static final TestServer SERVER = TestServer.start("operator-token=" + TOKEN);

    @Test
    void culpritsAreRankedByLostTimeAndNewOnlyIfOlderRunsWouldHaveShownThem() {
        for (int run = 0; run < 10; run++) {
            record(SERVER, "1.3", 116, "draw (main-B3xk_9aQ.js)");
        }
        for (int run = 0; run < 5; run++) {
            record(SERVER, "1.4", 416, "save (main.3f2a91bc.js)");
            record(SERVER, "1.4", 66, "timer.ai");
        }
        record(SERVER, "1.4", 116, "draw (main.3f2a91bc.js)");
        record(SERVER, "1.4", 76, "rare (user-settings.js)");
        StreamProbe.record(SERVER.port(), JsonObject.of("tags", JsonObject.of("release", "1.4")), 16, 900, 16);

        JsonObject answer = ask("?by=release");

        assertThat(answer.getInteger("runs")).isEqualTo(22);
        assertThat(lines(answer))
                .containsExactly(
                        "save (main.js): 2000.0 in 5 since 1.4, new true",
                        "draw (main.js): 1100.0 in 11 since 1.3, new false",
                        "ai: 250.0 in 5 since 1.4, new false",
                        "rare (user-settings.js): 60.0 in 1 since 1.4, new false");
        assertThat(answer.getJsonObject("document").encode()).contains("New in 1.4: save (main.js), which cost 2.00 s");
        assertThat(lines(ask("?tag.release=1.3")))
                .containsExactly("draw (main.js): 1000.0 in 10 since null, new false");
        assertThat(lines(ask("?by=absent"))).isEmpty();
    }

    /** The culprit is a script, or a timer's key. */
    public static void record(TestServer server, String release, double spikeMs, String culprit) {
        double[] intervalsMs = new double[300];
        Arrays.fill(intervalsMs, 16);
        intervalsMs[200] = spikeMs;
        try (StreamProbe probe = StreamProbe.connect(server.port())) {
            probe.start(JsonObject.of("tags", JsonObject.of("release", release)));
            JsonObject batch = StreamProbe.jsonBatch(0, intervalsMs);
            if (culprit.startsWith("timer.")) {
                List<Double> timerMs =
                        Arrays.stream(intervalsMs).map(ms -> ms - 15).boxed().toList();
                probe.send(batch.put("channels", new JsonObject(Collections.singletonMap(culprit, timerMs))));
            } else {
                probe.send(batch)
                        .send(JsonObject.of(
                                "type", "longFrame", "offset", 200, "durationMs", spikeMs, "script", culprit));
            }
            probe.finish();
        }
    }

    private static JsonObject ask(String query) {
        var response = TestServer.send(
                SERVER.request("/api/v1/fleet/culprits" + query).header("Authorization", "Bearer " + TOKEN));
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return new JsonObject(response.body());
    }

    private static List<String> lines(JsonObject answer) {
        return answer.getJsonArray("culprits").stream()
                .map(JsonObject.class::cast)
                .map(each ->
                        each.getString("culprit") + ": " + each.getDouble("lostMs") + " in " + each.getInteger("runs")
                                + " since " + each.getString("firstSeen") + ", new " + each.getBoolean("isNew"))
                .toList();
    }
}
