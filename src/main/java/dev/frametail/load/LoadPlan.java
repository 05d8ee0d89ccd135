package dev.frametail.load;

import java.net.URI;

/**
 * What load to make.
 *
 * @param warmUpSeconds how long the streams send before the measured seconds begin
 * @param flatOut whether each stream sends its next batch as soon as the last is answered, instead of one a second
 */
public record LoadPlan(URI server, int streams, int warmUpSeconds, int seconds, boolean flatOut, boolean store) {
    public static final int MAX_STREAMS = 50_000;
    public static final int MAX_SECONDS = 600;

    int allSeconds() {
        return warmUpSeconds + seconds;
    }

    boolean isSecure() {
        return "https".equals(server.getScheme());
    }

    String url(String path) {
        return server.toString().replaceFirst("/$", "") + path;
    }
}
