package dev.frametail.diagnosis;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What takes every frame of a run to see. */
public record Stutter(
        Screen screen,
        Spikes spikes,
        SlowStretches slowStretches,
        @Nullable Rhythm rhythm) {
    static Stutter of(
            Samples samples, Intervals presented, List<MeasuredSecond> seconds, Limits limits, ModeSwitches switches) {
        Intervals displayed = Intervals.displayed(samples);
        Screen screen = Screen.of(samples, seconds, presented, displayed, switches);
        Rhythm rhythm = RhythmSearch.in(samples, presented, false);
        // Uneven pacing on a fixed refresh rate repeats by itself, and no timer is behind that.
        if (rhythm == null && !screen.isUneven()) {
            rhythm = RhythmSearch.in(samples, displayed, true);
        }
        return new Stutter(
                screen, new Spikes(samples, presented, switches), SlowStretches.of(samples, presented, limits), rhythm);
    }
}
