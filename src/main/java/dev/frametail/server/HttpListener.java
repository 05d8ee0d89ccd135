package dev.frametail.server;

import dev.frametail.server.guard.Guards;
import dev.frametail.server.settings.Setting;
import dev.frametail.server.settings.Settings;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.SocketAddress;
import io.vertx.ext.web.Router;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** The web verticles on one port. */
record HttpListener(Vertx vertx, String deployment, URI uri) implements AutoCloseable {
    /** Opens the main port, or throws {@link StartException}. */
    static HttpListener open(Vertx vertx, Settings settings, Guards guards, List<Consumer<Router>> routes)
            throws InterruptedException {
        HttpServerOptions options = new HttpServerOptions()
                .setIdleTimeout(settings.get(Setting.IDLE_SECONDS))
                .setWebSocketClosingTimeout(2)
                .setHttp2ClearTextEnabled(false)
                .setMaxWebSocketFrameSize(settings.get(Setting.MAX_MESSAGE_BYTES))
                .setMaxWebSocketMessageSize(settings.get(Setting.MAX_MESSAGE_BYTES))
                // Vert.x does not limit a message's size after decompression.
                .setPerFrameWebSocketCompressionSupported(false)
                .setPerMessageWebSocketCompressionSupported(false);
        if (settings.get(Setting.TLS_CERT).isPresent()) {
            options.setSsl(true).setKeyCertOptions(Tls.load(vertx, settings).pem());
        }
        return open(vertx, settings, Setting.HOST, Setting.PORT, settings.get(Setting.PORT), options, guards, routes);
    }

    static HttpListener openForMetrics(Vertx vertx, Settings settings, int port, Guards guards, MetricsRoute metrics)
            throws InterruptedException {
        HttpServerOptions options = new HttpServerOptions()
                .setHttp2ClearTextEnabled(false)
                .setIdleTimeout(settings.get(Setting.IDLE_SECONDS));
        List<Consumer<Router>> routes = List.of(metrics::mountOnOwnPort);
        return open(vertx, settings, Setting.METRICS_HOST, Setting.METRICS_PORT, port, options, guards, routes);
    }

    private static HttpListener open(
            Vertx vertx,
            Settings settings,
            Setting<String> hostSetting,
            Setting<?> portSetting,
            int wantedPort,
            HttpServerOptions options,
            Guards guards,
            List<Consumer<Router>> routes)
            throws InterruptedException {
        String host = settings.get(hostSetting);
        SocketAddress address = wantedPort == 0
                ? SocketAddress.sharedRandomPort(1 + Setting.all().indexOf(portSetting), host)
                : SocketAddress.inetSocketAddress(wantedPort, host);
        AtomicInteger port = new AtomicInteger();
        DeploymentOptions perCore =
                new DeploymentOptions().setInstances(Runtime.getRuntime().availableProcessors());
        String hostInUri = host.contains(":") ? "[" + host + "]" : host;
        try {
            String deployment = vertx.deployVerticle(
                            () -> new WebVerticle(address, options, guards, routes, port::set), perCore)
                    .toCompletionStage()
                    .toCompletableFuture()
                    .get();
            return new HttpListener(
                    vertx,
                    deployment,
                    URI.create((options.isSsl() ? "https://" : "http://") + hostInUri + ":" + port.get()));
        } catch (ExecutionException e) {
            throw new StartException(
                    "Cannot listen on " + hostInUri + ":" + wantedPort + " ("
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage()
                            + "); choose another with " + portSetting.flag() + " or " + hostSetting.flag(),
                    e);
        }
    }

    /** Stops taking requests, and tells streaming clients to resume. */
    @Override
    public void close() {
        vertx.undeploy(deployment).await();
    }
}
