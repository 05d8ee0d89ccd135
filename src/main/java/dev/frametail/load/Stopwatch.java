package dev.frametail.load;

import dev.frametail.stats.Distribution;
import dev.frametail.stats.Nanos;
import org.jspecify.annotations.Nullable;

/** Times batches from when each was due, to the microsecond. */
public final class Stopwatch {
    private static final long MICROSECOND = 1000;

    private final Distribution delays = new Distribution();
    private long fromNanos = System.nanoTime();

    /** Batches that were due earlier belong to the warm-up. */
    void countFrom(long nanoTime) {
        fromNanos = nanoTime;
    }

    public void stop(long dueNanos) {
        if (dueNanos - fromNanos >= 0) {
            delays.add((System.nanoTime() - dueNanos) / MICROSECOND * MICROSECOND);
        }
    }

    long count() {
        return delays.count();
    }

    public @Nullable Delays delays() {
        return delays.count() == 0
                ? null
                : new Delays(
                        delays.count(),
                        Nanos.toMs(delays.median()),
                        Nanos.toMs(delays.quantile(99, 100)),
                        Nanos.toMs((double) delays.max()));
    }
}
