package dev.frametail.device;

import org.jspecify.annotations.Nullable;

/**
 * Where a device stands among its type.
 *
 * @param basis {@code population}, or {@code estimate} while there are too few devices
 * @param percentile null while the basis is the estimate
 */
public record Standing(
        double score,
        String tier,
        String basis,
        long devices,
        @Nullable Double percentile,
        Performance.Parts parts) {}
