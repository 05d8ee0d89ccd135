package dev.frametail.diagnosis;

import java.util.Map;

/**
 * The display of a {@link SyntheticGame}.
 *
 * @param refreshMs its period; with variable refresh, the shortest
 * @param compositorStallsMs how long the compositor stands still, by the number of the frame at which it stops
 */
public record SyntheticDisplay(Kind kind, double refreshMs, Map<Integer, Double> compositorStallsMs) {
    public static final SyntheticDisplay TEARING = new SyntheticDisplay(Kind.TEARING, 0, Map.of());

    public enum Kind {
        /** Shows each frame the moment it is finished. */
        TEARING,
        /** Shows each frame at a refresh of its own, and holds the game back. */
        VSYNC,
        /** Refreshes when a frame is finished, but no faster than it can. */
        VARIABLE,
        /** Shows the newest finished frame at each refresh, drops the others, and never holds the game back. */
        COMPOSED
    }

    public static SyntheticDisplay of(Kind kind, double hz) {
        return new SyntheticDisplay(kind, 1000 / hz, Map.of());
    }

    /** When a frame's turn comes. Under a compositor, frames can share a turn, and only the last of them is shown. */
    double turnMs(int frame, double doneMs, double previousTurnMs) {
        return switch (kind) {
            case TEARING -> doneMs;
            case VSYNC -> Math.max(previousTurnMs + refreshMs, nextRefreshMs(doneMs));
            case VARIABLE -> Math.max(previousTurnMs + refreshMs, doneMs);
            case COMPOSED ->
                Math.max(previousTurnMs, nextRefreshMs(doneMs + compositorStallsMs.getOrDefault(frame, 0.0)));
        };
    }

    private double nextRefreshMs(double ms) {
        return Math.ceil(ms / refreshMs) * refreshMs;
    }
}
