package dev.frametail.server.http;

import dev.frametail.run.Token;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** The two rights that a request can carry: an id, to read, and a token, to change. */
public final class Credentials {
    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final String BEARER = "Bearer ";

    private Credentials() {}

    /** Empty if the text cannot be the id of anything. */
    public static Optional<UUID> id(String text) {
        return ID.matcher(text).matches() ? Optional.of(UUID.fromString(text)) : Optional.empty();
    }

    /** {@code whose} names the token for a client that sent none: "the run's". */
    public static Token bearer(RoutingContext request, String whose) {
        String header = request.request().getHeader(HttpHeaders.AUTHORIZATION);
        if (header == null || !header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            throw new Problem(401, "This needs " + whose + " token, sent as 'Authorization: Bearer TOKEN'.");
        }
        return new Token(header.substring(BEARER.length()).strip());
    }
}
