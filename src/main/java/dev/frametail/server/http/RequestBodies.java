package dev.frametail.server.http;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;

/** What becomes of a request's body while it is not being read. */
public final class RequestBodies {
    private static final long LINGER_MILLIS = 5000;

    private RequestBodies() {}

    public static void hold(RoutingContext context) {
        if (isComing(context.request())) {
            context.request().pause();
        }
    }

    public static void release(RoutingContext context) {
        if (isComing(context.request())) {
            context.request().resume();
        }
    }

    /** Drops the rest of a refused body for a while, since closing on a client that still sends would lose the answer. */
    public static void abandon(RoutingContext context) {
        HttpServerRequest request = context.request();
        if (!isComing(request) || context.response().closed()) {
            return;
        }
        context.response().putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE);
        long timer = context.vertx()
                .setTimer(LINGER_MILLIS, late -> request.connection().close());
        request.handler(null)
                .endHandler(end -> context.vertx().cancelTimer(timer))
                .resume();
    }

    private static boolean isComing(HttpServerRequest request) {
        return !request.isEnded()
                && !request.method().equals(HttpMethod.GET)
                && !request.method().equals(HttpMethod.DELETE);
    }
}
