package dev.frametail.server.routes;

import dev.frametail.recording.Channel;
import dev.frametail.report.chart.Trace;
import dev.frametail.server.http.Problem;
import dev.frametail.server.http.Query;
import java.math.BigDecimal;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The parameters that the traces of a stored run and of a study's run share. */
final class TraceQuery {
    private static final int DEFAULT_POINTS = 2000;
    private static final int LEAST_POINTS = 4;
    private static final int MOST_POINTS = 20_000;

    private TraceQuery() {}

    static Trace.Request read(Query query) {
        double from =
                query.get("from", "a number of seconds", TraceQuery::finite).orElse(0.0);
        double to = query.get("to", "a number of seconds", TraceQuery::finite).orElse(Double.POSITIVE_INFINITY);
        int points = query.get("points", "a whole number", Integer::valueOf).orElse(DEFAULT_POINTS);
        Set<Channel> channels = query.get(
                        "channels", "keys of channels, such as cpuBusyMs,gpuBusyMs", TraceQuery::channels)
                .orElse(Set.of());
        if (to <= from) {
            throw new Problem(400, "'to' must be after 'from'.");
        }
        if (points < LEAST_POINTS || points > MOST_POINTS) {
            throw new Problem(400, "'points' must be from " + LEAST_POINTS + " to " + MOST_POINTS + ".");
        }
        return new Trace.Request(from, to, points, channels, query.flag("tracks"));
    }

    private static double finite(String text) {
        return new BigDecimal(text).doubleValue();
    }

    private static Set<Channel> channels(String keys) {
        return Stream.of(keys.split(",", -1))
                .map(key -> Channel.withKey(key).orElseThrow())
                .collect(Collectors.toUnmodifiableSet());
    }
}
