package dev.frametail.diagnosis.words;

import static dev.frametail.diagnosis.words.Amounts.brief;
import static dev.frametail.diagnosis.words.Amounts.count;
import static dev.frametail.diagnosis.words.Amounts.ms;

import dev.frametail.diagnosis.AppKind;
import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.Finding;
import dev.frametail.diagnosis.GpuUse;
import dev.frametail.diagnosis.Limit;
import dev.frametail.diagnosis.Observations;
import dev.frametail.diagnosis.Rhythm;
import dev.frametail.diagnosis.Samples;
import dev.frametail.diagnosis.SlowStretch;
import dev.frametail.diagnosis.SlowStretches;
import dev.frametail.diagnosis.Spikes;
import dev.frametail.diagnosis.Stutter;
import dev.frametail.diagnosis.words.Weighted.Weight;
import dev.frametail.stats.Nanos;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** The findings on slow frames that belong together: in a rhythm, or in a slow stretch. */
final class BeatWords {
    private static final double LEAST_MENTIONED_SLOW_SECONDS = 0.5;
    private static final double NOTICEABLE_SLOW_SHARE = 0.05;
    private static final double SPOILED_SECONDS_PER_BEAT = 0.25;
    private static final double SAME_BEAT_WITHIN = 0.25;
    private static final String FOR_SLIPS = "Turn on variable refresh, or use VSync in place of a frame cap.";

    private final Observations found;
    private final Samples samples;
    private final Stutter stutter;
    private final RunTimes run;

    BeatWords(Observations found, Stutter stutter, RunTimes run) {
        this.found = found;
        samples = found.samples();
        this.stutter = stutter;
        this.run = run;
    }

    static boolean isMentioned(SlowStretch stretch) {
        return stretch.seconds() >= LEAST_MENTIONED_SLOW_SECONDS;
    }

    List<Weighted> all(List<Weighted> onSpikes) {
        List<Weighted> findings = new ArrayList<>();
        if (stutter.rhythm() != null) {
            findings.add(rhythm(stutter.rhythm(), onSpikes));
        }
        if (stutter.slowStretches().longest().stream().anyMatch(BeatWords::isMentioned)) {
            findings.add(slowStretches(stutter.slowStretches()));
        }
        return findings;
    }

    private Weighted rhythm(Rhythm rhythm, List<Weighted> onSpikes) {
        String beat = " every " + ms(rhythm.everyMs()) + ", " + rhythm.times() + " times in a row from "
                + run.moment(rhythm.startSeconds()) + " on";
        double seconds =
                Math.min(rhythm.endSeconds() - rhythm.startSeconds(), SPOILED_SECONDS_PER_BEAT * rhythm.times());
        if (rhythm.displayOnly()) {
            String message = "The screen held a frame for longer" + beat;
            if (2 * stutter.screen().stalls().own().count() >= rhythm.times()) {
                return new Weighted(Weight.SLIGHT, "rhythm", "The screen's stalls came" + beat + ".", null);
            }
            double hz = 1000 / stutter.screen().refreshMs();
            double fps = Objects.requireNonNull(samples.averageFps());
            // A rate just beside a fitting one slips by a refresh at this beat.
            double slipMs = 1000 / Math.abs(hz - Math.rint(hz / fps) * fps);
            boolean isSlip = Math.abs(slipMs / rhythm.everyMs() - 1) <= SAME_BEAT_WITHIN;
            if (stutter.screen().slipsAt(samples)) {
                // Jitter blurs the single slips, so the clearest beat can be that of every second or third.
                return Weighted.spoiling(
                                seconds,
                                "rhythm",
                                "The screen held a frame for one more refresh about every " + ms(slipMs) + ", because "
                                        + Amounts.fps(fps) + " do not quite fit its " + brief(hz) + " Hz.",
                                FOR_SLIPS)
                        .tellingLook();
            }
            return Weighted.spoiling(
                    seconds,
                    "rhythm",
                    message
                            + (isSlip
                                    ? ", because " + Amounts.fps(fps) + " do not quite fit its " + brief(hz) + " Hz."
                                    : ", with no such beat in the presents."),
                    isSlip ? FOR_SLIPS : "Play the scene again without overlays, recorders and monitoring tools.");
        }
        if ((samples.recording().system().isPresent() || !samples.timers().isEmpty())
                && 2 * stutter.spikes().tallies().getOrDefault(Cause.UNKNOWN, new Spikes.Tally()).count
                        < stutter.spikes().count()
                && 2 * rhythm.times() <= 3 * stutter.spikes().count()) {
            // The spikes' culprits say more than their beat.
            return new Weighted(Weight.SLIGHT, "rhythm", "A slow frame came" + beat + ".", null);
        }
        // A timer that makes most of the spikes explains them, and so goes ahead of them.
        if (2 * rhythm.times() >= stutter.spikes().count()) {
            seconds = Math.max(
                    seconds,
                    onSpikes.stream().mapToDouble(Weighted::spoiledSeconds).sum());
        }
        return Weighted.spoiling(
                seconds,
                "rhythm",
                "A slow frame came" + beat + ", which points to something on a timer.",
                samples.appKind() != AppKind.GAME
                        ? AppWords.FOR_RHYTHM
                        : "Close programs that poll, such as monitoring and RGB tools, one at a time; if the beat stays, the timer may be the application's own.");
    }

    private Weighted slowStretches(SlowStretches slow) {
        SlowStretch longest = Collections.max(slow.longest(), Comparator.comparingDouble(SlowStretch::seconds));
        boolean isExplained = found.clockDrop() != null
                || found.hotProcessor() != null
                || longest.limit() == Limit.CAPPED
                || isGpuSharedIn(longest);
        String start = slow.count() == 1
                ? "One slow stretch"
                : count(slow.count(), "slow stretch", "slow stretches") + " took " + brief(slow.seconds())
                        + " s in all; the longest";
        String message =
                start + " ran at " + Amounts.fps(longest.averageFps()) + " for " + brief(longest.seconds()) + " s from "
                        + run.moment(longest.startSeconds()) + " on"
                        + switch (longest.limit()) {
                            case GPU -> ", while the graphics card looked like the limit.";
                            case CPU -> ", while the graphics card had time to spare.";
                            case WAITING -> ", while the game waited inside Present.";
                            case CAPPED -> ", under a lower cap.";
                            case MIXED, UNKNOWN -> ".";
                        };
        String advice = samples.appKind() != AppKind.GAME
                ? AppWords.FOR_SLOW_STRETCHES
                : "See what was on screen then: unless it was a menu or a loading screen, choose your settings for that scene.";
        boolean isNoticeable = !isExplained && slow.seconds() >= NOTICEABLE_SLOW_SHARE * run.seconds();
        return new Weighted(
                isNoticeable ? Weight.SPOILS : Weight.SLIGHT,
                slow.seconds(),
                false,
                new Finding("slow-stretches", message, isExplained ? null : advice));
    }

    private boolean isGpuSharedIn(SlowStretch stretch) {
        long middleNanos = Nanos.fromMs(1000 * (stretch.startSeconds() + stretch.seconds() / 2));
        return found.limits().judged().stream()
                .filter(each -> each.second().endNanos() > middleNanos)
                .limit(1)
                .anyMatch(each -> each.gpu().source() == GpuUse.Source.SHARED_LOAD);
    }
}
