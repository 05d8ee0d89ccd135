package dev.frametail.load;

import dev.frametail.stats.Distribution;
import dev.frametail.stats.Nanos;
import org.jspecify.annotations.Nullable;

/** How long something took, over all batches. */
public record Delays(long count, double medianMs, double p99Ms, double worstMs) {
    static @Nullable Delays of(Distribution nanos) {
        return nanos.count() == 0
                ? null
                : new Delays(
                        nanos.count(),
                        Nanos.toMs(nanos.median()),
                        Nanos.toMs(nanos.quantile(99, 100)),
                        Nanos.toMs((double) nanos.max()));
    }
}
