package dev.frametail.client;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;

/**
 * Where a server is.
 *
 * @param base its scheme, host, port and any prefix that a proxy adds, with no slash at the end
 */
public record ServerAddress(String base) {
    private static final int LAST_PORT = 65_535;

    /** Takes {@code http(s)://host[:port][/prefix]}. A bare host means http, and ws and wss stand for the two. */
    public static ServerAddress parse(String given) {
        try {
            URI uri = new URI(given.contains("://") ? given : "http://" + given);
            String scheme =
                    String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT).replaceFirst("^ws", "http");
            if (uri.getRawUserInfo() != null) {
                throw ClientException.badInput(uri.getHost() + ": an address cannot hold a user or a password");
            }
            if (scheme.matches("https?") && uri.getHost() != null && uri.getPort() <= LAST_PORT) {
                return new ServerAddress(scheme + "://" + uri.getRawAuthority()
                        + uri.getRawPath().replaceFirst("(/api/v1(/stream)?)?/*$", ""));
            }
        } catch (URISyntaxException e) {
            throw notAnAddress(given);
        }
        throw notAnAddress(given);
    }

    private static ClientException notAnAddress(String given) {
        return ClientException.badInput(given + ": not a server's address, such as http://127.0.0.1:8080");
    }

    /** Whether it is on this machine, by its name alone. */
    public boolean isLoopback() {
        return base.matches("(?i)https?://(localhost|127(\\.\\d+){3}|\\[::1])(:\\d+)?(/.*)?");
    }

    URI stream() {
        return URI.create(base.replaceFirst("^http", "ws") + "/api/v1/stream");
    }

    @Override
    public String toString() {
        return base;
    }
}
