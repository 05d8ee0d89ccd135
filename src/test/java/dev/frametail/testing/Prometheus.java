package dev.frametail.testing;

import static dev.frametail.testing.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The Prometheus on the PATH, on a free loopback port. It runs conf/prometheus.yml, faster and at a test's server. */
public record Prometheus(Process process, URI uri) implements AutoCloseable {
    private static final Pattern ADDRESS = Pattern.compile("Listening on.*address=(127\\.0\\.0\\.1:\\d+)");

    public static Prometheus scraping(int port, Path folder) throws IOException {
        String shipped = Files.readString(Path.of("conf/prometheus.yml"));
        assertThat(shipped).contains("[frametail:9464]");
        Path config = Files.writeString(
                folder.resolve("prometheus.yml"),
                shipped.replace("frametail:9464", "'127.0.0.1:" + port + "'").replace("15s", "1s"));
        Files.copy(Path.of("conf/prometheus-rules.yml"), folder.resolve("prometheus-rules.yml"));
        Path log = folder.resolve("log");
        Process process = new ProcessBuilder(
                        "prometheus",
                        "--config.file=" + config,
                        "--storage.tsdb.path=" + folder.resolve("data"),
                        "--web.listen-address=127.0.0.1:0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            await().untilAsserted(() ->
                    assertThat(log).content().contains("Server is ready").containsPattern(ADDRESS));
            Matcher address = ADDRESS.matcher(Files.readString(log));
            return new Prometheus(
                    process,
                    URI.create("http://"
                            + address.results().findFirst().orElseThrow().group(1)));
        } catch (IOException | RuntimeException e) {
            process.destroyForcibly();
            throw e;
        }
    }

    /** The values of an instant query, by their series' labels. */
    public Map<Map<String, Object>, Double> query(String promql) {
        HttpResponse<String> response = TestServer.send(
                HttpRequest.newBuilder(uri.resolve("/api/v1/query?query=" + URLEncoder.encode(promql, UTF_8))));
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return new JsonObject(response.body())
                .getJsonObject("data").getJsonArray("result").stream()
                        .map(JsonObject.class::cast)
                        .collect(Collectors.toMap(
                                series -> series.getJsonObject("metric").getMap(),
                                series -> Double.valueOf(
                                        series.getJsonArray("value").getString(1))));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
