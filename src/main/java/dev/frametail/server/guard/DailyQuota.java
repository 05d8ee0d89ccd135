package dev.frametail.server.guard;

import dev.frametail.run.Refusal;
import dev.frametail.run.Token;
import java.time.Clock;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;

/** Limits how many devices each client adds to the scale in a day of UTC. In memory only, so no address is ever stored. */
public final class DailyQuota {
    private static final int MAX_CLIENTS = 50_000;

    private final int perDay;
    private final Clock clock;
    private final Map<String, Set<String>> submissions = new HashMap<>();
    private LocalDate day = LocalDate.MIN;

    public DailyQuota(int perDay, Clock clock) {
        this.perDay = perDay;
        this.clock = clock;
    }

    /** A submission that is sent again counts once. */
    synchronized void take(String client, String submission) {
        LocalDate today = LocalDate.now(clock);
        if (!day.equals(today)) {
            day = today;
            submissions.clear();
        }
        String digest = HexFormat.of().formatHex(new Token(submission).hash(), 0, 16);
        Set<String> own = submissions.getOrDefault(client, new HashSet<>());
        // Forgetting a client to make room would let anyone with enough addresses start afresh.
        if (!own.contains(digest) && (own.size() >= perDay || (own.isEmpty() && submissions.size() >= MAX_CLIENTS))) {
            throw new Refusal(
                    Refusal.Code.RATE_LIMITED,
                    "One address may add " + perDay
                            + " devices to the scale in a day (devices-per-day). Try again tomorrow.");
        }
        own.add(digest);
        submissions.put(client, own);
    }
}
