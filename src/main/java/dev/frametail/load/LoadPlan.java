package dev.frametail.load;

import java.net.URI;

/**
 * What load to make.
 *
 * @param flatOut whether each stream sends its next batch as soon as the last is answered, instead of one a second
 */
public record LoadPlan(URI server, int streams, int seconds, boolean flatOut, boolean store) {
    public static final int MAX_STREAMS = 50_000;
    public static final int MAX_SECONDS = 600;

    boolean isSecure() {
        return "https".equals(server.getScheme());
    }

    String url(String path) {
        return server.toString().replaceFirst("/$", "") + path;
    }
}
