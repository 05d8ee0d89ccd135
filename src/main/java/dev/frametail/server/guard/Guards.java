package dev.frametail.server.guard;

import dev.frametail.project.Keys;
import dev.frametail.run.Refusal;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import io.vertx.ext.web.RoutingContext;
import java.util.List;

/** Checks each request's host and origin in {@link #admit}, and attaches the {@link ClientLimits} that routes then apply. */
public record Guards(
        Hosts hosts,
        Origins origins,
        Keys keys,
        Proxies proxies,
        RateLimiter rateLimiter,
        DailyQuota devices,
        Connections connections,
        StorageCap storage) {
    public void admit(RoutingContext context) {
        HttpServerRequest request = context.request();
        if (context.response().writeQueueFull()) {
            // The client keeps sending requests without reading the responses.
            Connections.drop(Connections.channelOf(request.connection()));
            return;
        }
        IdleTimeout.suspendWhileAnswering(context);
        List<String> forwardedFor = request.headers().getAll("X-Forwarded-For");
        String peer = request.remoteAddress().hostAddress();
        ClientLimits.attach(context, this, proxies.clientOf(peer, forwardedFor));
        // Only HTTP/1.0 may name no host, and no browser speaks that.
        HostAndPort authority = request.authority();
        if (authority != null && !hosts.admits(authority.host()) && !proxies.forwarded(peer, forwardedFor)) {
            context.fail(
                    new Refusal(
                            Refusal.Code.FORBIDDEN,
                            "The server does not answer to this name. Use its address, or add the name to the setting allow-host."));
            return;
        }
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        if (origin == null || Origins.isOwn(request)) {
            context.next();
        } else if (origins.lists(origin)) {
            allowCrossOrigin(context, origin);
        } else if (onlyReads(request) || mayHaveIngestKey(request, origin)) {
            context.next();
        } else {
            context.fail(
                    new Refusal(Refusal.Code.FORBIDDEN, "Pages of this origin may not use the server (allow-origin)."));
        }
    }

    /** The key comes later, in 'start', and is checked then. */
    private boolean mayHaveIngestKey(HttpServerRequest request, String origin) {
        return request.method().equals(HttpMethod.GET) && keys.anyLists(Origins.normalised(origin));
    }

    private static boolean onlyReads(HttpServerRequest request) {
        return (request.method().equals(HttpMethod.GET) || request.method().equals(HttpMethod.HEAD))
                && !request.headers().contains(HttpHeaders.UPGRADE);
    }

    private static void allowCrossOrigin(RoutingContext context, String origin) {
        context.response()
                .putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, origin)
                .putHeader(HttpHeaders.VARY, HttpHeaders.ORIGIN);
        if (context.request().method().equals(HttpMethod.OPTIONS)) {
            context.response()
                    .putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, PUT, PATCH, DELETE")
                    .putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_HEADERS, "Authorization, Content-Type, If-Match")
                    .setStatusCode(204)
                    .end();
        } else {
            context.next();
        }
    }
}
