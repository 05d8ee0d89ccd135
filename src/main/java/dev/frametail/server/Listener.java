package dev.frametail.server;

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
record Listener(Vertx vertx, String deployment, URI uri) implements AutoCloseable {
    /** @throws StartException if the address cannot be had */
    static Listener open(Vertx vertx, Settings settings, List<Consumer<Router>> routes) throws InterruptedException {
        String host = settings.get(Setting.HOST);
        int wantedPort = settings.get(Setting.PORT);
        HttpServerOptions options = new HttpServerOptions()
                .setIdleTimeout(settings.get(Setting.IDLE_SECONDS))
                .setWebSocketClosingTimeout(2)
                .setHttp2ClearTextEnabled(false)
                .setMaxWebSocketFrameSize(settings.get(Setting.MAX_MESSAGE_BYTES))
                .setMaxWebSocketMessageSize(settings.get(Setting.MAX_MESSAGE_BYTES))
                // Nothing bounds what a compressed message inflates to.
                .setPerFrameWebSocketCompressionSupported(false)
                .setPerMessageWebSocketCompressionSupported(false);
        SocketAddress address = wantedPort == 0
                ? SocketAddress.sharedRandomPort(1, host)
                : SocketAddress.inetSocketAddress(wantedPort, host);
        AtomicInteger port = new AtomicInteger();
        DeploymentOptions perCore =
                new DeploymentOptions().setInstances(Runtime.getRuntime().availableProcessors());
        String hostInUri = host.contains(":") ? "[" + host + "]" : host;
        try {
            String deployment = vertx.deployVerticle(
                            () -> new WebVerticle(address, options, routes, port::set), perCore)
                    .toCompletionStage()
                    .toCompletableFuture()
                    .get();
            return new Listener(vertx, deployment, URI.create("http://" + hostInUri + ":" + port.get()));
        } catch (ExecutionException e) {
            throw new StartException(
                    "Cannot listen on " + hostInUri + ":" + wantedPort + " ("
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage()
                            + "); choose another with --port or --host",
                    e);
        }
    }

    /** Stops taking requests, and tells streaming clients to resume. */
    @Override
    public void close() {
        vertx.undeploy(deployment).await();
    }
}
