package dev.frametail.server.guard;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The other sites whose pages may stream and write to this server. */
public record Origins(Set<String> allowed) {
    private static final String ANY = "*";

    /** Parses a comma-separated list, such as {@code https://game.example, http://localhost:5173}. */
    public static Origins parse(String list) {
        Set<String> origins = Arrays.stream(list.split(",", -1))
                .map(origin -> normalised(origin.strip().replaceFirst("/$", "")))
                .filter(origin -> !origin.isEmpty())
                .collect(Collectors.toUnmodifiableSet());
        for (String origin : origins) {
            if (!origin.equals(ANY) && !origin.matches("[a-z][a-z0-9+.-]*://([\\w.-]+|\\[[0-9a-f:]+])(:\\d{1,5})?")) {
                throw new IllegalArgumentException(
                        "expected * or origins such as https://game.example, not '" + origin + "'");
            }
        }
        return new Origins(origins);
    }

    /** Whether this is the origin of the server at {@code host}, or a listed one. */
    public boolean admits(String origin, String host) {
        return isOwn(origin, host) || lists(origin);
    }

    public boolean lists(String origin) {
        return allowed.contains(ANY) || allowed.contains(normalised(origin));
    }

    /** Whether the request says that it comes from one of this server's own pages. */
    public static boolean isOwn(HttpServerRequest request) {
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        return origin != null && isOwn(origin, request.getHeader(HttpHeaders.HOST));
    }

    /** Ignores the scheme, since a proxy may have terminated TLS. */
    private static boolean isOwn(String origin, @Nullable String host) {
        String given = normalised(origin);
        return host != null
                && (given.equals(normalised("http://" + host)) || given.equals(normalised("https://" + host)));
    }

    /** In lower case, and without a default port. */
    public static String normalised(String origin) {
        return origin.toLowerCase(Locale.ROOT).replaceFirst("^(http://.*):80$|^(https://.*):443$", "$1$2");
    }
}
