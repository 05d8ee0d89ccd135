package dev.frametail.server.http;

import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;

/** The headers that every answer carries. */
public final class SafetyHeaders {
    private static final String CONTENT_POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; "
            + "img-src 'self' data: blob:; connect-src 'self'; worker-src 'self'; "
            + "base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

    private SafetyHeaders() {}

    public static void add(RoutingContext request) {
        request.response()
                .putHeader("Content-Security-Policy", CONTENT_POLICY)
                .putHeader("X-Content-Type-Options", "nosniff")
                // A run's address is the right to read it.
                .putHeader("Referrer-Policy", "no-referrer")
                // Only an isolated page gets the fine clock: 0.005 ms instead of 0.1 ms in Chromium.
                .putHeader("Cross-Origin-Opener-Policy", "same-origin")
                .putHeader("Cross-Origin-Embedder-Policy", "require-corp")
                .putHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        request.next();
    }
}
