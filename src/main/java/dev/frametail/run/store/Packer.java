package dev.frametail.run.store;

import dev.frametail.database.Sql;
import dev.frametail.recording.Channel;
import dev.frametail.run.Refusal;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Rewrites ended runs as a few large chunks: a stream leaves a row for every commit, and a row's overhead is larger than
 * its few intervals. A run that fails is retried with growing delays, so that it does not block the others.
 *
 * <p>One thread at a time.
 */
final class Packer {
    private static final Logger LOG = LoggerFactory.getLogger(Packer.class);
    private static final int RUNS_PER_PASS = 500;
    private static final long FIRST_WAIT_MILLIS = 3000;
    private static final long LONGEST_WAIT_MILLIS = Duration.ofHours(6).toMillis();

    private final RunServices services;
    private final Map<UUID, Retry> retries = new HashMap<>();

    private record Retry(long waitMillis, long dueMillis) {}

    Packer(RunServices services) {
        this.services = services;
    }

    Future<?> packEndedRuns() {
        long now = services.clock().millis();
        // A run that is this far overdue has been packed or deleted.
        retries.values().removeIf(retry -> retry.dueMillis() + LONGEST_WAIT_MILLIS < now);
        UUID[] waiting = retries.entrySet().stream()
                .filter(retry -> retry.getValue().dueMillis() > now)
                .map(Map.Entry::getKey)
                .toArray(UUID[]::new);
        return services.runs()
                .releaseOrphans()
                .compose(done -> services.runs().unpacked(RUNS_PER_PASS, waiting))
                .compose(leases -> {
                    Future<?> pass = Future.succeededFuture();
                    for (Lease lease : leases) {
                        pass = pass.compose(done -> pack(lease));
                    }
                    return pass;
                });
    }

    /** Fails only if the database does, which ends the pass. */
    private Future<?> pack(Lease lease) {
        ChunkStore chunks = services.chunks();
        return chunks.read(lease.run(), 0, Channel.ALL, (offset, rows) -> chunks.replace(lease, offset, rows))
                .compose(done -> services.runs().markPacked(lease))
                .recover(failure -> {
                    Duration wait = postpone(lease.run());
                    if (failure instanceof Sql.Failure) {
                        return Future.failedFuture(failure);
                    }
                    // A Refusal means that the run was deleted.
                    if (!(failure instanceof Refusal)) {
                        LOG.warn("A run cannot be packed now; trying again in {} s", wait.toSeconds(), failure);
                    }
                    return Future.succeededFuture();
                });
    }

    private Duration postpone(UUID run) {
        Retry last = retries.get(run);
        long waitMillis = last == null ? FIRST_WAIT_MILLIS : Math.min(LONGEST_WAIT_MILLIS, 4 * last.waitMillis());
        retries.put(run, new Retry(waitMillis, services.clock().millis() + waitMillis));
        return Duration.ofMillis(waitMillis);
    }
}
