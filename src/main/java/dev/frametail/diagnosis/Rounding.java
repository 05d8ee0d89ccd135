package dev.frametail.diagnosis;

import dev.frametail.stats.Nanos;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers as a diagnosis gives them in its fields. */
public final class Rounding {
    private Rounding() {}

    public static double seconds(long nanos) {
        return (double) nanos / Nanos.PER_SECOND;
    }

    /** To three decimals, beyond which a channel's float holds only noise. */
    static double rounded(double value) {
        return Math.round(value * 1000) / 1000.0;
    }

    static @Nullable Double orNull(double value) {
        return Double.isNaN(value) ? null : rounded(value);
    }

    static <K, V extends Comparable<V>> Map<K, V> largestFirst(Map<K, V> values) {
        Map<K, V> sorted = new LinkedHashMap<>();
        values.entrySet().stream()
                .sorted(Map.Entry.<K, V>comparingByValue().reversed())
                .forEach(entry -> sorted.put(entry.getKey(), entry.getValue()));
        return Collections.unmodifiableMap(sorted);
    }
}
