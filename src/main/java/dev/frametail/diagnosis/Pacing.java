package dev.frametail.diagnosis;

import dev.frametail.recording.Channel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How much of a run had frames of clearly different lengths in quick succession.
 *
 * @param share of the seconds that are uneven
 * @param ownSeconds the uneven seconds that the display's stalls do not account for; all that follows is about these
 * @param stretches how many times they come in a row, the first from {@code startSeconds} on
 * @param shortMs the mean of the shorter frames in the uneven steps, as {@code longMs} of the longer
 * @param fps at which the game presented meanwhile
 */
public record Pacing(
        double share,
        double ownShare,
        double ownSeconds,
        int stretches,
        double startSeconds,
        double shortMs,
        double longMs,
        double fps,
        Kind kind) {
    private static final double LEAST_STEP_MS = 4;
    private static final double LEAST_STEP_SHARE = 0.25;
    private static final double LEAST_UNEVEN_FRAMES = 0.2;

    /** One spike makes up to three steps, which at a low frame rate would be a fifth of the second. */
    private static final int FEWEST_STEPS = 4;

    private static final double LEAST_REPORTED_SHARE = 0.1;

    /** In a longer run, a single second is an accident. */
    private static final double FEWEST_REPORTED_SECONDS = 1.6;

    private static final double FITS_WITHIN = 0.015;

    public enum Kind {
        /** The game presents unevenly. */
        GAME,
        /** The same, but the graphics card takes evenly long and is the limit, so it may even them out. */
        GAME_AHEAD_OF_GPU,
        /** The game's rate is no whole fraction of a fixed refresh rate. */
        MISFIT,
        /** The game presents evenly, and the log does not show what disturbs its frames after that. */
        AFTER_PRESENT,
        /** The presents cannot be judged. */
        UNTOLD
    }

    /** Whether there is enough of it to be a finding. */
    public boolean isUneven() {
        return ownShare >= LEAST_REPORTED_SHARE && (ownSeconds >= FEWEST_REPORTED_SECONDS || ownShare == 1);
    }

    /** The uneven steps among some frames. */
    private static final class Steps {
        int frames;
        int count;
        double shortMs;
        double longMs;

        static Steps among(IntToDoubleFunction ms, int from, int to, IntPredicate isLeftOut) {
            Steps steps = new Steps();
            steps.frames = to - from;
            double sumMs = 0;
            for (int i = from; i < to; i++) {
                sumMs += ms.applyAsDouble(i);
            }
            double leastMs = Math.max(LEAST_STEP_MS, LEAST_STEP_SHARE * sumMs / steps.frames);
            for (int i = from + 1; i < to; i++) {
                double before = ms.applyAsDouble(i - 1);
                double after = ms.applyAsDouble(i);
                if (Math.abs(after - before) > leastMs && !isLeftOut.test(i - 1) && !isLeftOut.test(i)) {
                    steps.count++;
                    steps.shortMs += Math.min(before, after);
                    steps.longMs += Math.max(before, after);
                }
            }
            return steps;
        }

        boolean areMany() {
            return count >= Math.max(FEWEST_STEPS, LEAST_UNEVEN_FRAMES * frames);
        }
    }

    /**
     * Null if there are no seconds to judge.
     *
     * @param seen the displayed times if there are any, else the presents
     * @param stalls the samples whose displayed time is a stall
     */
    static @Nullable Pacing of(
            Samples samples,
            List<MeasuredSecond> seconds,
            Intervals seen,
            boolean isDisplayed,
            BitSet stalls,
            double refreshMs) {
        if (seconds.isEmpty()) {
            return null;
        }
        List<MeasuredSecond> own = new ArrayList<>();
        Steps all = new Steps();
        int uneven = 0;
        int stretches = 0;
        int to = 0;
        for (MeasuredSecond second : seconds) {
            int from = to;
            while (to < seen.count() && seen.sample(to) < second.toSample()) {
                to++;
            }
            if (Steps.among(seen::ms, from, to, i -> false).areMany()) {
                uneven++;
                Steps steps = Steps.among(seen::ms, from, to, i -> stalls.get(seen.sample(i)));
                if (steps.areMany()) {
                    stretches += !own.isEmpty() && own.get(own.size() - 1).toSample() == second.fromSample() ? 0 : 1;
                    own.add(second);
                    all.count += steps.count;
                    all.shortMs += steps.shortMs;
                    all.longMs += steps.longMs;
                }
            }
        }
        double ownSeconds = own.stream().mapToDouble(MeasuredSecond::seconds).sum();
        double fps = own.stream().mapToDouble(MeasuredSecond::frames).sum() / ownSeconds;
        return new Pacing(
                (double) uneven / seconds.size(),
                (double) own.size() / seconds.size(),
                ownSeconds,
                stretches,
                own.isEmpty() ? 0 : Rounding.seconds(own.get(0).startNanos()),
                all.shortMs / all.count,
                all.longMs / all.count,
                fps,
                kind(samples, own, isDisplayed, 1000 / refreshMs / fps));
    }

    private static Kind kind(
            Samples samples, List<MeasuredSecond> uneven, boolean isDisplayed, double refreshesPerFrame) {
        boolean isMisfit =
                refreshesPerFrame > 1 && Math.abs(refreshesPerFrame / Math.rint(refreshesPerFrame) - 1) > FITS_WITHIN;
        if (samples.hasFrameGeneration() || samples.isReadByOtherColumn()) {
            return isMisfit ? Kind.MISFIT : Kind.UNTOLD;
        }
        if (!mostly(uneven, second -> isUneven(samples::ms, second))) {
            return isMisfit ? Kind.MISFIT : Kind.AFTER_PRESENT;
        }
        // VSync passes the display's steps back to the presents.
        if (isMisfit && mostly(uneven, MeasuredSecond::hasVsync)) {
            return Kind.MISFIT;
        }
        FrameValues gpuBusy = samples.positive(Channel.GPU_BUSY);
        return !isDisplayed
                        && mostly(
                                uneven,
                                second ->
                                        second.busyShare() >= Limits.GPU_BOUND_SHARE && !isUneven(gpuBusy::at, second))
                ? Kind.GAME_AHEAD_OF_GPU
                : Kind.GAME;
    }

    private static boolean isUneven(IntToDoubleFunction ms, MeasuredSecond second) {
        return Steps.among(ms, second.fromSample(), second.toSample(), i -> false)
                .areMany();
    }

    private static boolean mostly(List<MeasuredSecond> seconds, Predicate<MeasuredSecond> holds) {
        return 2 * seconds.stream().filter(holds).count() > seconds.size();
    }
}
