package dev.frametail.server;

import dev.frametail.project.Rights;
import dev.frametail.run.Provenance;
import dev.frametail.run.metrics.FrameMetrics;
import dev.frametail.server.access.Access;
import dev.frametail.server.guard.Proxies;
import dev.frametail.server.settings.Setting;
import dev.frametail.server.settings.Settings;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.time.Clock;
import java.util.List;

/**
 * {@code /metrics}. A tag's value may name an unreleased game, so each reader gets only those that are theirs to see, and
 * the other runs count without their tags. Visitors' runs and unverified ones have series of their own, so they cannot use up the projects'.
 */
final class MetricsRoute {
    private final Metrics metrics;
    private final FrameMetrics ofVisitors;
    private final FrameMetrics ofProjects;
    private final FrameMetrics ofIngestKeys;
    private final PrometheusMeterRegistry allTags;
    private final PrometheusMeterRegistry visitorsTags;
    private final PrometheusMeterRegistry noTags;

    MetricsRoute(Metrics metrics, Settings settings) {
        this.metrics = metrics;
        this.ofVisitors = frameMetrics(settings, false);
        this.ofProjects = frameMetrics(settings, false);
        this.ofIngestKeys = frameMetrics(settings, true);
        this.allTags = registry(List.of(ofVisitors, ofProjects, ofIngestKeys), List.of());
        this.visitorsTags = registry(List.of(ofVisitors), List.of(ofProjects, ofIngestKeys));
        this.noTags = registry(List.of(), List.of(ofVisitors, ofProjects, ofIngestKeys));
    }

    FrameMetrics framesOf(Provenance run) {
        return run.project() == null ? ofVisitors : run.unverified() ? ofIngestKeys : ofProjects;
    }

    void mount(Router router) {
        router.get("/metrics").handler(request -> {
            if (Rights.readsAll(Access.of(request).caller())) {
                send(request, allTags);
            } else {
                send(request, Proxies.isFromThisMachine(request.request()) ? visitorsTags : noTags);
            }
        });
    }

    /** On the port that the operator keeps for Prometheus. */
    void mountOnOwnPort(Router router) {
        router.get("/metrics").handler(request -> send(request, allTags));
    }

    private void send(RoutingContext request, PrometheusMeterRegistry frames) {
        request.vertx()
                .executeBlocking(() -> frames.scrape() + metrics.scrape(), false)
                .onSuccess(text -> request.response()
                        .putHeader(HttpHeaders.CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")
                        .end(text))
                .onFailure(request::fail);
    }

    private static FrameMetrics frameMetrics(Settings settings, boolean isUnverified) {
        return new FrameMetrics(
                settings.get(Setting.METRIC_TAGS),
                settings.get(Setting.MAX_METRIC_VALUES),
                isUnverified,
                Clock.systemUTC());
    }

    private static PrometheusMeterRegistry registry(List<FrameMetrics> labelled, List<FrameMetrics> anonymous) {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        MultiCollector frames = () -> FrameMetrics.collect(labelled, anonymous);
        registry.getPrometheusRegistry().register(frames);
        return registry;
    }
}
