package dev.frametail.stats;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Decides which intervals are samples. */
public enum Rules {
    /** In a browser, a gap of a second or more means that the page was paused, not that a frame was slow. */
    LIVE(Nanos.PER_SECOND - 1),
    /** In a log, a stall of seconds is just what the reader is looking for. */
    CAPTURE(3600 * Nanos.PER_SECOND);

    private final long longestNanos;

    Rules(long longestNanos) {
        this.longestNanos = longestNanos;
    }

    public static Optional<Rules> named(String name) {
        return Arrays.stream(values())
                .filter(rules -> rules.toString().equals(name))
                .findFirst();
    }

    public boolean keeps(long intervalNanos) {
        return intervalNanos > 0 && intervalNanos <= longestNanos;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
