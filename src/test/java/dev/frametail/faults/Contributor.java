package dev.frametail.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.faults.Counts.Event;
import dev.frametail.testing.Submissions;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;

/** A client that contributes device after device, and sends each until it is answered and never after. */
final class Contributor implements Client {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Node node;
    private final Counts counts;
    private final Random random;
    private final List<Double> answered = new CopyOnWriteArrayList<>();
    private volatile boolean woundUp;

    Contributor(Node node, Counts counts, long seed) {
        this.node = node;
        this.counts = counts;
        this.random = new Random(seed);
    }

    /** The processor rate of each answered device. It is random, and so tells them apart. */
    List<Double> answered() {
        return answered;
    }

    @Override
    public long promises() {
        return answered.size();
    }

    @Override
    public void windUp() {
        woundUp = true;
    }

    @Override
    public Void call() throws InterruptedException {
        while (!woundUp) {
            JsonObject device = Submissions.of("laptop", random.nextDouble(50, 500));
            while (!deliver(device)) {
                counts.add(Event.CONTRIBUTIONS_RETRIED, 1);
                Thread.sleep(random.nextInt(50, 300));
            }
            Thread.sleep(random.nextInt(50, 300));
        }
        return null;
    }

    private boolean deliver(JsonObject device) throws InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + node.proxy().port() + "/api/v1/devices"))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(device.encode()))
                .build();
        try {
            HttpResponse<String> response = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
            assertThat(response.statusCode()).as(response.body()).isIn(200, 503);
            if (response.statusCode() == 503) {
                return false;
            }
            JsonObject verdict = new JsonObject(response.body());
            assertThat(verdict.getBoolean("contributed")).isTrue();
            answered.add(verdict.getJsonObject("measurements").getDouble("cpuOpsPerSecond"));
            return true;
        } catch (IOException lost) {
            return false;
        }
    }
}
