package dev.frametail.server;

import static dev.frametail.testing.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.frametail.testing.Prometheus;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules and the dashboard in conf/, against a real Prometheus. */
class MonitoringTest {
    private static final Map<String, Object> STEADY = Map.of("release", "steady");
    private static final Map<String, Object> JERKY = Map.of("release", "jerky");

    @Test
    void theRulesPassTheirOwnTests() throws Exception {
        Process promtool = new ProcessBuilder(
                        "promtool", "test", "rules", "src/test/resources/prometheus/rules-test.yml")
                .redirectErrorStream(true)
                .start();
        String output = new String(promtool.getInputStream().readAllBytes(), UTF_8);

        assertThat(promtool.waitFor()).as(output).isZero();
    }

    @Test
    void everyPanelAndRuleFindsItsSeriesAndTellsSyntheticReleasesApart(@TempDir Path folder) throws IOException {
        Map<String, String> panels = queriesByPanel();
        try (TestServer server = TestServer.start("metric-tags=release");
                Prometheus prometheus = Prometheus.scraping(server.port(), folder);
                StreamProbe steady = StreamProbe.connect(server.port());
                StreamProbe jerky = StreamProbe.connect(server.port())) {
            steady.start(JsonObject.of("tags", STEADY));
            jerky.start(JsonObject.of("tags", JERKY));
            // A rate needs a sample from before the frames.
            eventually(() -> assertThat(prometheus.query("frametail_hitches_total{release='jerky'}"))
                    .hasSize(1));

            steady.batch(0, IntStream.range(0, 1000).mapToDouble(i -> 16).toArray());
            jerky.batch(
                    0,
                    IntStream.range(0, 1000)
                            .mapToDouble(i -> i % 20 == 0 ? 96 : 16)
                            .toArray());

            eventually(() -> {
                panels.forEach(
                        (title, query) -> assertThat(prometheus.query(query).values())
                                .as(title)
                                .isNotEmpty()
                                .allMatch(Double::isFinite));
                assertThat(prometheus.query(panels.get("Hitches by $tag")))
                        .containsEntry(STEADY, 0.0)
                        .hasEntrySatisfying(JERKY, share -> assertThat(share).isCloseTo(0.05, within(1e-9)));
            });
            Map<Map<String, Object>, Double> fps = prometheus.query(panels.get("Average FPS by $tag"));
            assertThat(fps.get(STEADY)).isCloseTo(62.5, within(1e-6));
            assertThat(fps.get(JERKY)).isCloseTo(50, within(1e-6));
            Map<Map<String, Object>, Double> p99 = prometheus.query(panels.get("P99 frame time by $tag"));
            assertThat(p99.get(STEADY)).isBetween(0.0143, 0.0185);
            assertThat(p99.get(JERKY)).isBetween(0.058, 0.108);

            Pattern.compile("frametail[_:][\\w:]+")
                    .matcher(Files.readString(Path.of("conf/prometheus-rules.yml")))
                    .results()
                    .map(name -> name.group())
                    .distinct()
                    .forEach(name -> eventually(
                            () -> assertThat(prometheus.query(name)).as(name).isNotEmpty()));
        }
    }

    /** With the variables filled in, as Grafana would. */
    private static Map<String, String> queriesByPanel() throws IOException {
        return new JsonObject(Files.readString(Path.of("conf/grafana/dashboard.json")))
                .getJsonArray("panels").stream()
                        .map(JsonObject.class::cast)
                        .flatMap(panel -> panel.getJsonArray("targets").stream()
                                .map(target ->
                                        Map.entry(panel.getString("title"), ((JsonObject) target).getString("expr"))))
                        .collect(Collectors.toMap(
                                Map.Entry::getKey,
                                query -> query.getValue()
                                        .replace("$__rate_interval", "5m")
                                        .replace("$tag", "release")));
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().pollInterval(Duration.ofMillis(250)).untilAsserted(assertion);
    }
}
