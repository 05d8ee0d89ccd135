package dev.frametail.server.access;

import dev.frametail.project.Denial;
import dev.frametail.project.Sessions;
import dev.frametail.run.Token;
import dev.frametail.server.guard.Origins;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.Optional;

/** The server's cookies. Each holds a secret that no script can read, and counts only for the server's own pages. */
public enum Cookies {
    /** It outlasts its session, so that a browser whose session has ended is asked to sign in and not taken for a visitor. */
    SESSION("frametail-session", Sessions.LONGEST),
    /** Ties the provider's answer to the browser that went there. */
    SIGN_IN("frametail-sign-in", Duration.ofMinutes(30));

    private final String cookieName;
    private final Duration lifetime;

    Cookies(String cookieName, Duration lifetime) {
        this.cookieName = cookieName;
        this.lifetime = lifetime;
    }

    /** Another site's request has no cookie as far as we are concerned. One that would change something must name its origin. */
    public Optional<Token> read(RoutingContext context) {
        HttpServerRequest request = context.request();
        Cookie cookie = request.getCookie(cookieName);
        if (cookie == null || (request.headers().contains(HttpHeaders.ORIGIN) && !Origins.isOwn(request))) {
            return Optional.empty();
        }
        if (!request.method().equals(HttpMethod.GET)) {
            requireOwnPage(context);
        }
        return Optional.of(new Token(cookie.getValue()));
    }

    /** Gives the page's origin, which also tells the scheme that a proxy hides. */
    public static String requireOwnPage(RoutingContext request) {
        if (!Origins.isOwn(request.request())) {
            throw new Denial(
                    Denial.Reason.FORBIDDEN, "Only this server's own pages may use a session. A program sends a key.");
        }
        return request.request().getHeader(HttpHeaders.ORIGIN);
    }

    public void write(RoutingContext request, Token secret) {
        write(request, secret.secret(), lifetime);
    }

    public void clear(RoutingContext request) {
        write(request, "", Duration.ZERO);
    }

    private void write(RoutingContext request, String value, Duration age) {
        if (this == SESSION) {
            // It tells a page that there is a session to ask about, so that a visitor's page need not ask.
            request.response()
                    .addCookie(Cookie.cookie("frametail-signed-in", "yes")
                            .setPath("/")
                            .setMaxAge(age.toSeconds())
                            .setSameSite(CookieSameSite.LAX));
        }
        request.response()
                .addCookie(Cookie.cookie(cookieName, value)
                        .setPath("/")
                        .setMaxAge(age.toSeconds())
                        .setHttpOnly(true)
                        .setSameSite(CookieSameSite.LAX)
                        .setSecure(requireOwnPage(request).startsWith("https:")));
    }
}
