package dev.frametail.testing;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.Collections;
import java.util.UUID;

/** Synthetic device tests, all but perfectly even. */
public final class Submissions {
    private Submissions() {}

    /** A contribution whose score falls as its block time rises. */
    public static JsonObject of(String type, double blockMs) {
        return JsonObject.of(
                "submission", UUID.randomUUID().toString(),
                "contribute", true,
                "type", type,
                "workload", 1,
                "refreshGapsMs", even(16.7, 2500),
                "cpu",
                        JsonObject.of(
                                "operationsPerBlock", 1_000_000, "passes", times(3, times(2, blocks(blockMs, 5000)))),
                "render", JsonObject.of("passes", times(3, even(40, 5000))));
    }

    /** The first two differ, as on a real clock, and still add up to the same. */
    public static JsonArray blocks(double blockMs, double totalMs) {
        return even(blockMs, totalMs).set(0, blockMs - 0.25).set(1, blockMs + 0.25);
    }

    public static JsonArray even(double itemMs, double totalMs) {
        return times((int) Math.ceil(totalMs / itemMs), itemMs);
    }

    public static JsonArray times(int count, Object item) {
        return new JsonArray(Collections.nCopies(count, item)).copy();
    }

    public static HttpResponse<String> post(TestServer server, Object body) {
        return ApiContract.assertDescribed(
                TestServer.send(server.request("/api/v1/devices").POST(BodyPublishers.ofString(body.toString()))));
    }
}
