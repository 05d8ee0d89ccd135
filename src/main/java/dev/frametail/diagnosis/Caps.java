package dev.frametail.diagnosis;

import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the cap on the frame rate in each second: the run's {@link Plateau}, or a rate that a stretch holds exactly. */
final class Caps {
    private static final double[] USUAL_FPS = {24, 30, 36, 40, 45, 48, 60, 72, 75, 90, 120, 144, 165, 180, 240, 360};

    /** Displays run at 59.94 Hz as well as at 60. */
    private static final double USUAL_WITHIN = 0.002;

    private static final double ROUND_WITHIN_FPS = 0.06;
    private static final double HELD_WITHIN = 0.004;
    private static final double CAPPED_WITHIN = 0.03;

    /** How far the seconds' means scatter under a limiter. */
    private static final double EXACT_DEVIATION = 0.0015;

    /** Frames that differ by less are paced by something, so fewer seconds prove a cap. */
    private static final double PACED_JITTER = 0.03;

    private static final int FEWEST_PACED_SECONDS = 3;

    /**
     * A rate that a second holds.
     *
     * @param isUsual whether people set such a cap, which rules out a merely steady game
     * @param isExact whether it is held so exactly that it is a cap even at a high GPU load
     */
    record Cap(double frameMs, boolean isUsual, boolean isExact) {}

    private final List<MeasuredSecond> seconds;
    private final @Nullable Cap[] caps;

    /** So that one cap has one figure in all its stretches. */
    private final TreeSet<Double> knownMs = new TreeSet<>();

    Caps(List<MeasuredSecond> seconds) {
        this.seconds = seconds;
        caps = new Cap[seconds.size()];
        double plateauMs = Plateau.frameMs(seconds);
        if (plateauMs > 0) {
            knownMs.add(plateauMs);
            Cap plateau = new Cap(plateauMs, isUsual(plateauMs), false);
            Arrays.setAll(caps, i -> isNear(meanMs(i), plateauMs, CAPPED_WITHIN) ? plateau : null);
        }
        for (int from = 0, to; from < caps.length; from = to) {
            double sumMs = meanMs(from);
            for (to = from + 1; to < caps.length && isNear(meanMs(to), sumMs / (to - from), HELD_WITHIN); to++) {
                sumMs += meanMs(to);
            }
            judgeStretch(from, to, sumMs / (to - from));
        }
        for (int i = 1; i < caps.length; i++) {
            extend(i - 1, i);
        }
        for (int i = caps.length - 2; i >= 0; i--) {
            extend(i + 1, i);
        }
        for (int i = 1; i < caps.length - 1; i++) {
            bridge(i);
        }
    }

    @Nullable
    Cap at(int second) {
        return caps[second];
    }

    private void judgeStretch(int from, int to, double frameMs) {
        int count = to - from;
        double squares = 0;
        double jitter = 0;
        for (int i = from; i < to; i++) {
            squares += Math.pow(meanMs(i) / frameMs - 1, 2);
            jitter += seconds.get(i).jitter() / count;
        }
        boolean isPaced = jitter < PACED_JITTER;
        boolean isUsual = isUsual(frameMs);
        boolean isExact =
                Math.sqrt(squares / count) <= EXACT_DEVIATION && count >= (isPaced ? 1 : 2) * Limits.FEWEST_SECONDS;
        if (isExact || (isUsual && count >= (isPaced ? FEWEST_PACED_SECONDS : Limits.FEWEST_SECONDS))) {
            Double known = knownMs.ceiling(frameMs * (1 - 2 * HELD_WITHIN));
            double capMs = known != null && isNear(known, frameMs, 2 * HELD_WITHIN) ? known : frameMs;
            knownMs.add(capMs);
            Arrays.fill(caps, from, to, new Cap(capMs, isUsual, isUsual && isExact));
        }
    }

    /** A cap goes on in the second beside it while the rate stays near. */
    private void extend(int from, int to) {
        Cap cap = caps[from];
        Cap own = caps[to];
        if (cap != null
                && isNear(meanMs(to), cap.frameMs(), own == null ? CAPPED_WITHIN : HELD_WITHIN)
                && (own == null || !own.isExact())) {
            boolean isExact = cap.isExact() && isNear(meanMs(to), cap.frameMs(), HELD_WITHIN);
            caps[to] = new Cap(cap.frameMs(), cap.isUsual() || (own != null && own.isUsual()), isExact);
        }
    }

    /** The second in which one cap gives way to another has a rate between the two. */
    private void bridge(int second) {
        Cap before = caps[second - 1];
        Cap after = caps[second + 1];
        if (caps[second] == null
                && before != null
                && after != null
                && (meanMs(second) - before.frameMs()) * (meanMs(second) - after.frameMs()) < 0) {
            caps[second] = after;
        }
    }

    private double meanMs(int second) {
        return seconds.get(second).meanMs();
    }

    /** Whether someone could have typed it into a limiter, as 50 or 141. */
    static boolean isRound(double fps) {
        return isUsual(1000 / fps) || Math.abs(fps - Math.rint(fps)) <= ROUND_WITHIN_FPS;
    }

    private static boolean isUsual(double frameMs) {
        return Arrays.stream(USUAL_FPS).anyMatch(fps -> isNear(1000 / frameMs, fps, USUAL_WITHIN));
    }

    private static boolean isNear(double value, double wanted, double within) {
        return Math.abs(value / wanted - 1) <= within;
    }
}
