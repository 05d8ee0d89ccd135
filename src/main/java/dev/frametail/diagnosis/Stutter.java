package dev.frametail.diagnosis;

import dev.frametail.stats.Nanos;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * What takes every frame of a run to see.
 *
 * @param slowFrames those that stand out from their neighbours, spikes or not
 * @param displaySpikes those between changes of the screen, with no slow Present near them
 */
public record Stutter(
        Spikes spikes,
        int slowFrames,
        SlowStretches slowStretches,
        @Nullable Rhythm rhythm,
        int displaySpikes,
        double longestDisplaySpikeMs) {

    static Stutter of(Samples samples, Intervals presented, Limits limits) {
        Intervals displayed = Intervals.displayed(samples);
        Rhythm rhythm = RhythmSearch.in(samples, presented, false);

        BitSet nearSlowPresent = new BitSet();
        presented.slow().stream()
                .map(presented::sample)
                .forEach(sample -> nearSlowPresent.set(
                        Math.max(0, sample - FrameValues.NEIGHBOURS), sample + FrameValues.NEIGHBOURS));
        // One missed refresh doubles a displayed time, give or take the clock's jitter. That is no spike yet.
        double leastMs = 2.5 * Nanos.toMs(displayed.medianNanos());
        DoubleSummaryStatistics displayOnly = displayed.slow().stream()
                .filter(index -> displayed.ms(index) > leastMs && !nearSlowPresent.get(displayed.sample(index)))
                .mapToDouble(displayed::ms)
                .summaryStatistics();

        return new Stutter(
                new Spikes(samples, presented),
                presented.slow().cardinality(),
                SlowStretches.of(samples, presented, limits),
                rhythm != null ? rhythm : RhythmSearch.in(samples, displayed, true),
                (int) displayOnly.getCount(),
                displayOnly.getMax());
    }
}
