package dev.frametail.logs.trace;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Tells a frame rate below the display's from idle time. In both, refreshes pass without a frame; under a cap or a
 * timer, such waits are short and keep coming.
 */
public final class Cadence {
    /** How many steps on each side are looked at. */
    public static final int NEIGHBOURS = 16;

    /** A little over the wait at 10 FPS. What changes less often, such as a clock or a caret, is no animation. */
    private static final double LONGEST_WAIT_MS = 105;

    private static final int FEWEST_LIKE_WAITS = 3;

    private Cadence() {}

    /**
     * Whether the wait in one step from a frame to the next is part of a frame rate.
     *
     * @param skipped for each of the {@code steps}, how many refreshes passed while nothing held the next frame up
     */
    public static boolean includes(int step, int steps, IntToDoubleFunction skipped, double periodMs) {
        double own = skipped.applyAsDouble(step);
        // A timer drifts against the display, so its waits differ by a refresh.
        return isShort(own, periodMs) && waitsAsLong(Math.max(1, own - 1), step, steps, skipped, periodMs);
    }

    /** Whether the steps around this one keep skipping so many refreshes, or more. */
    public static boolean waitsAsLong(
            double refreshes, int step, int steps, IntToDoubleFunction skipped, double periodMs) {
        long alike = IntStream.range(Math.max(0, step - NEIGHBOURS), Math.min(steps, step + NEIGHBOURS + 1))
                .filter(other -> other != step)
                .mapToDouble(skipped)
                .filter(wait -> wait >= refreshes && isShort(wait, periodMs))
                .count();
        return alike >= FEWEST_LIKE_WAITS;
    }

    private static boolean isShort(double skipped, double periodMs) {
        return (skipped + 1) * periodMs <= LONGEST_WAIT_MS;
    }
}
