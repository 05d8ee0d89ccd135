package dev.frametail.diagnosis;

import dev.frametail.stats.Nanos;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the player saw: by the displayed times if the log has them, else by the presents.
 *
 * @param isDisplayed whether it is by the displayed times
 * @param frames how many were seen, at {@code fps}
 * @param stutterFps of the slowest 1% of the displayed times; NaN under 100 of them
 * @param slowFrames those of them that stand out from their neighbours, spikes or not
 * @param refreshMs NaN unless the displayed times show a fixed refresh rate
 * @param pacing null for a page or an app, and for presents that frame generation sends in bursts
 */
public record Screen(
        boolean isDisplayed,
        int frames,
        double fps,
        double stutterFps,
        int slowFrames,
        double refreshMs,
        ScreenStalls stalls,
        @Nullable Pacing pacing) {
    private static final double SLIPS_EXPLAIN_WITHIN = 0.25;

    static Screen of(
            Samples samples,
            List<MeasuredSecond> seconds,
            Intervals presented,
            Intervals displayed,
            ModeSwitches switches) {
        boolean isDisplayed = displayed.count() > 1;
        Intervals seen = isDisplayed ? displayed : presented;
        double refreshMs = isDisplayed || samples.isReadByOtherColumn() ? RefreshRate.periodMs(seen) : Double.NaN;
        ScreenStalls stalls = new ScreenStalls(samples, presented, displayed, switches);
        boolean isJudged = isDisplayed || samples.isReadByOtherColumn() || !samples.hasFrameGeneration();
        int frames = isDisplayed ? seen.count() : samples.count();
        double ms = isDisplayed
                ? IntStream.range(0, frames).mapToDouble(seen::ms).sum()
                : Nanos.toMs((double) samples.durationNanos());
        return new Screen(
                isDisplayed,
                frames,
                1000 * (frames / ms),
                isDisplayed ? Nanos.toFps(displayed.meanOfSlowestPercentNanos()) : Double.NaN,
                seen.slow().cardinality(),
                refreshMs,
                stalls,
                isJudged ? Pacing.of(samples, seconds, seen, isDisplayed, stalls.ownSamples(), refreshMs) : null);
    }

    /** Whether the slow frames are as many as a rate just below a fitting one must hold for one more refresh. */
    public boolean slipsAt(Samples samples) {
        double hz = 1000 / refreshMs;
        double seconds = Rounding.seconds(samples.durationNanos());
        double presentedFps = samples.count() / seconds;
        double heldPerSecond = hz - Math.floor(hz / presentedFps) * presentedFps;
        double slips = heldPerSecond * seconds;
        // With jitter, a slip can go back once, which drops a frame and holds one more.
        double repeats = Math.max(0, Math.min(slips, samples.count() - frames));
        return presentedFps < hz && Math.abs((slips + repeats) / slowFrames - 1) <= SLIPS_EXPLAIN_WITHIN;
    }

    public boolean isUneven() {
        return pacing != null && pacing.isUneven();
    }
}
