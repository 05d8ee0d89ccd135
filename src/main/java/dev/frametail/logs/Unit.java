package dev.frametail.logs;

import java.util.Locale;

/** What a column's numbers count. */
public enum Unit {
    S,
    MS,
    US,
    NS,
    FPS;

    public static Unit named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    public double toMs(double value) {
        return switch (this) {
            case S -> value * 1e3;
            case MS -> value;
            case US -> value / 1e3;
            case NS -> value / 1e6;
            case FPS -> 1e3 / value;
        };
    }

    public double fromMs(double ms) {
        return this == FPS ? toMs(ms) : ms / toMs(1);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
