package dev.frametail.run.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.frametail.run.MetricTags;
import dev.frametail.stats.Nanos;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestServer;
import io.prometheus.metrics.model.snapshots.Label;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrameMetricsTest {
    private static final String INTERVALS = "frametail_frame_interval_seconds";

    private Instant now = Instant.EPOCH;

    @Test
    void aStreamsSamplesAreCountedOnceUnderItsListedTags() {
        try (TestServer server = TestServer.start("metric-tags=appRelease");
                StreamProbe probe = StreamProbe.connect(server.port())) {
            probe.start(JsonObject.of("tags", JsonObject.of("appRelease", "1.4 \"b\"\n", "user", "ada")));
            probe.batch(0, -1);
            probe.batch(1, 16, 16, 16);
            probe.batch(3, 16, 32, 32.5, 5000, 16);
            probe.finish();

            String labels = "{app_release=\"1.4 \\\"b\\\"\\n\"";
            assertThat(server.metric(INTERVALS + "_count" + labels + "}")).isEqualTo(6);
            assertThat(server.metric(INTERVALS + "_sum" + labels + "}")).isEqualTo(0.1285);
            assertThat(server.metric(INTERVALS + "_bucket" + labels + ",le=\"0.0143\"}"))
                    .isZero();
            assertThat(server.metric(INTERVALS + "_bucket" + labels + ",le=\"0.0185\"}"))
                    .isEqualTo(4);
            assertThat(server.metric("frametail_hitches_total" + labels + "}")).isEqualTo(1);
            assertThat(server.metric("frametail_gaps_total" + labels + "}")).isEqualTo(1);
            assertThat(server.get("/metrics").body()).doesNotContain("\"ada\"");
        }
    }

    @Test
    void eachCommonRefreshPeriodHasABucketOfItsOwnThatHoldsItsJitter() {
        double[] rates = {480, 360, 240, 165, 144, 120, 90, 75, 60, 50, 40, 30, 20};

        assertThat(DoubleStream.of(rates).mapToInt(hz -> bucketOf(1000 / hz))).doesNotHaveDuplicates();
        for (double hz : rates) {
            assertThat(bucketOf(1000 / hz - 0.3)).as("%s Hz", hz).isEqualTo(bucketOf(1000 / hz + 0.3));
        }
    }

    @Test
    void valuesBeyondTheCapAreCountedTogether() {
        FrameMetrics metrics = new FrameMetrics(MetricTags.parse("release"), 2, false, () -> now);

        List.of("1", "2", "3", "4", "1").forEach(release -> metrics.seriesOf(Map.of("release", release)));

        assertThat(series(metrics)).containsExactlyInAnyOrder("", "1", "2", "(other)");
    }

    @Test
    void combinationsOfValuesAreCappedToo() {
        FrameMetrics metrics = new FrameMetrics(MetricTags.parse("a, b"), 20, false, () -> now);

        for (int i = 0; i < 400; i++) {
            metrics.seriesOf(Map.of("a", "a" + i / 20, "b", "b" + i % 20));
        }

        assertThat(series(metrics)).hasSize(201).contains("(other) (other)");
    }

    @Test
    void aValueWithoutFramesForADayMakesRoomForANewOne() {
        FrameMetrics metrics = new FrameMetrics(MetricTags.parse("release"), 2, false, () -> now);
        FrameSeries old = metrics.seriesOf(Map.of("release", "old"));
        FrameSeries busy = metrics.seriesOf(Map.of("release", "busy"));
        FrameMetrics.collect(List.of(metrics), List.of());

        now = now.plus(Duration.ofHours(25));
        busy.add(new int[FrameSeries.BUCKETS], 1, 0, 0);
        FrameMetrics.collect(List.of(metrics), List.of());
        metrics.seriesOf(Map.of("release", "new"));

        assertThat(series(metrics)).containsExactlyInAnyOrder("", "busy", "new");
        assertThat(old.add(new int[FrameSeries.BUCKETS], 1, 0, 0)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"le|for itself", "Job|for itself", "a b|begin with", "a,|begin with", "a-b,a.b|the same label"})
    void aTagThatCannotBeALabelIsRefused(String tags, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MetricTags.parse(tags))
                .withMessageContaining(cause);
    }

    private static int bucketOf(double ms) {
        return FrameSeries.bucketOf(Nanos.fromMs(ms));
    }

    private static List<String> series(FrameMetrics metrics) {
        return FrameMetrics.collect(List.of(metrics), List.of()).get(0).getDataPoints().stream()
                .map(point -> point.getLabels().stream().map(Label::getValue).collect(Collectors.joining(" ")))
                .toList();
    }
}
