package dev.frametail.project;

import java.util.Locale;

/** What those without a key or a session may add: the setting {@code visitors}. What they have stored stays readable. */
public enum Visitors {
    ALL,
    /** Only the two browser tests. */
    TESTS,
    NONE;

    public static Visitors named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
