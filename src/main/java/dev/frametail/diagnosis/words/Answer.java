package dev.frametail.diagnosis.words;

import static dev.frametail.diagnosis.words.Phrases.brief;
import static dev.frametail.diagnosis.words.Phrases.count;
import static dev.frametail.diagnosis.words.Phrases.ms;
import static dev.frametail.diagnosis.words.Phrases.percent;

import dev.frametail.diagnosis.AppKind;
import dev.frametail.diagnosis.Finding;
import dev.frametail.diagnosis.FrameShares;
import dev.frametail.diagnosis.Limits;
import dev.frametail.diagnosis.Rhythm;
import dev.frametail.diagnosis.Rounding;
import dev.frametail.diagnosis.Samples;
import dev.frametail.diagnosis.SlowStretch;
import dev.frametail.diagnosis.SlowStretches;
import dev.frametail.diagnosis.Stutter;
import dev.frametail.diagnosis.ThrottlingRule;
import dev.frametail.diagnosis.words.Weighted.Weight;
import dev.frametail.recording.Warning;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that there is to say of a run, in order, and the summary of it. */
public final class Answer {
    private static final double LEAST_MENTIONED_SLOW_SECONDS = 0.5;
    private static final double NOTICEABLE_SLOW_SHARE = 0.05;
    private static final double LEAST_MENTIONED_DROPPED_SHARE = 0.05;
    private static final double LEAST_MENTIONED_ANIMATION_ERROR = 0.1;
    private static final int FEWEST_FRAMES_FOR_SHARES = 100;
    private static final Set<Warning.Code> DOUBTS = Set.of(
            Warning.Code.GAPS,
            Warning.Code.SEVERAL_STREAMS,
            Warning.Code.FRAME_COUNT,
            Warning.Code.DAMAGED,
            Warning.Code.DOUBTFUL_TIMES);

    private final Samples samples;
    private final List<Weighted> all = new ArrayList<>();

    /** The findings that {@link #spikeOverview} stands for in the summary. */
    private final List<Weighted> onSpikes;

    private final String spikeOverview;

    public Answer(
            Samples samples, Limits limits, @Nullable Stutter stutter, ThrottlingRule.@Nullable Result throttling) {
        this.samples = samples;
        if (stutter == null) {
            onSpikes = List.of(withoutEveryFrame());
            spikeOverview = onSpikes.get(0).finding().message();
            all.addAll(onSpikes);
        } else {
            SpikeWords spikes = new SpikeWords(samples, stutter);
            onSpikes = spikes.all();
            spikeOverview = spikes.overview();
            addRhythm(stutter.rhythm());
            all.addAll(onSpikes);
            addSlowStretches(stutter.slowStretches());
            addDisplaySpikes(stutter);
        }
        if (samples.appKind() == AppKind.GAME) {
            all.addAll(new LimitWords(samples, limits).all());
        } else {
            all.add(AppWords.missedRefreshes(
                    samples, stutter == null ? 0 : stutter.spikes().longest().size()));
        }
        addThrottling(throttling);
        addCaveats();
        addDropped();
        addAnimationError();
        all.sort(Comparator.comparing(Weighted::weight));
    }

    public List<Finding> weightiestFirst() {
        Set<String> given = new HashSet<>();
        List<Finding> findings = new ArrayList<>();
        for (Weighted each : all) {
            Finding finding = each.finding();
            boolean isRepeated = finding.advice() != null && !given.add(finding.advice());
            findings.add(isRepeated ? new Finding(finding.code(), finding.message(), null) : finding);
        }
        return findings;
    }

    /** The spikes and the weightiest other finding. The advice of the weightier follows right after its sentence. */
    public String summary() {
        Weighted other = all.stream()
                .filter(each -> !onSpikes.contains(each))
                .findFirst()
                .orElse(null);
        Weighted advised = all.stream()
                .filter(each -> each.finding().advice() != null && (each.equals(other) || onSpikes.contains(each)))
                .findFirst()
                .orElse(null);
        List<String> sentences = new ArrayList<>(List.of(spikeOverview));
        if (other != null) {
            boolean leads = !other.equals(advised) && other.weight().compareTo(Weight.CAVEAT) < 0;
            sentences.add(leads ? 0 : 1, other.finding().message());
        }
        if (advised != null) {
            sentences.add(advised.finding().advice());
        }
        return String.join(" ", sentences);
    }

    private Weighted withoutEveryFrame() {
        if (samples.count() > 0) {
            return new Weighted(
                    Weight.SLIGHT_STUTTER,
                    "sampled",
                    "This log has only spot samples, so it cannot show stutter, and its averages are estimates.",
                    RecordingAdvice.forEveryFrame(samples));
        }
        return samples.recording().sensors().isEmpty()
                ? new Weighted(Weight.SLIGHT_STUTTER, "no-frames", "This run has no frames.", null)
                : new Weighted(
                        Weight.SLIGHT_STUTTER,
                        "no-frames",
                        "This log has sensor readings and no frames, so it cannot show stutter.",
                        RecordingAdvice.forEveryFrame(samples));
    }

    private void addRhythm(@Nullable Rhythm rhythm) {
        if (rhythm == null) {
            return;
        }
        String beat = " every " + ms(rhythm.everyMs()) + ", " + rhythm.times() + " times in a row from "
                + brief(rhythm.startSeconds()) + " s on";
        all.add(
                rhythm.displayOnly()
                        ? new Weighted(
                                Weight.STUTTER,
                                "rhythm",
                                "The screen held a frame for longer" + beat + ", with no such beat in the presents.",
                                "Try without overlays and monitoring tools, and with variable refresh or a cap that"
                                        + " matches the refresh rate.")
                        : new Weighted(
                                Weight.FAULT,
                                "rhythm",
                                "A slow frame came" + beat + ", which points to something on a timer.",
                                samples.appKind() != AppKind.GAME
                                        ? AppWords.FOR_RHYTHM
                                        : "Close programs that poll, such as monitoring and RGB tools, one at a time; if the"
                                                + " beat stays, the timer may be the application's own."));
    }

    private void addSlowStretches(SlowStretches slow) {
        SlowStretch longest = slow.longest().stream()
                .max(Comparator.comparingDouble(SlowStretch::seconds))
                .orElse(null);
        if (longest == null || longest.seconds() < LEAST_MENTIONED_SLOW_SECONDS) {
            return;
        }
        boolean isNoticeable = slow.seconds() >= NOTICEABLE_SLOW_SHARE * Rounding.seconds(samples.durationNanos());
        String start = slow.count() == 1
                ? "One slow stretch"
                : count(slow.count(), "slow stretch", "slow stretches") + " took " + brief(slow.seconds())
                        + " s in all; the longest";
        all.add(new Weighted(
                isNoticeable ? Weight.STUTTER : Weight.SLIGHT_STUTTER,
                "slow-stretches",
                start + " ran at " + brief(longest.averageFps()) + " FPS for " + brief(longest.seconds()) + " s from "
                        + brief(longest.startSeconds()) + " s on"
                        + switch (longest.limit()) {
                            case GPU -> ", while the graphics card looked like the limit.";
                            case CPU -> ", while the graphics card had time to spare.";
                            case WAITING -> ", while the game waited inside Present.";
                            case MIXED, CAPPED, UNKNOWN -> ".";
                        },
                samples.appKind() != AppKind.GAME
                        ? AppWords.FOR_SLOW_STRETCHES
                        : "See what was on screen then: unless it was a menu or a loading screen, choose your settings for that"
                                + " scene."));
    }

    private void addDisplaySpikes(Stutter stutter) {
        if (stutter.displaySpikes() > 0) {
            all.add(new Weighted(
                    stutter.longestDisplaySpikeMs() >= SpikeWords.FREEZE_MS ? Weight.STUTTER : Weight.SLIGHT_STUTTER,
                    "display-spikes",
                    "The screen stood still " + count(stutter.displaySpikes(), "time", "times") + ", for up to "
                            + ms(stutter.longestDisplaySpikeMs()) + ", with no slow Present near it.",
                    "To see when, read the log by its displayed times."));
        }
    }

    private void addThrottling(ThrottlingRule.@Nullable Result result) {
        if (result == null) {
            return;
        }
        all.add(
                switch (result.throttling()) {
                    case THERMAL ->
                        new Weighted(
                                Weight.FAULT,
                                "thermal-throttling",
                                "Heat appears to slow the graphics card: " + result.evidence() + ".",
                                "Clear its fans and vents of dust, raise its fan speed or improve the airflow.");
                    case POWER ->
                        new Weighted(
                                Weight.DETAIL,
                                "power-limit",
                                "The graphics card appears to run at its power limit, which is normal at full load: "
                                        + result.evidence() + ".",
                                null);
                    case NONE ->
                        new Weighted(
                                Weight.DETAIL,
                                "no-throttling",
                                "No sign that the graphics card throttles: " + result.evidence() + ".",
                                null);
                });
    }

    private void addCaveats() {
        double seconds = Rounding.seconds(samples.durationNanos());
        if (seconds > 0 && seconds < Limits.FEWEST_SECONDS - 0.5) {
            all.add(new Weighted(
                    Weight.CAVEAT,
                    Warning.Code.TOO_SHORT.toString(),
                    "The run lasts only " + brief(seconds) + " s, so it says little of the rest.",
                    RecordingAdvice.LONGER));
        }
        if (samples.hasFrameGeneration()) {
            Double generated = FrameShares.generated(samples);
            all.add(new Weighted(
                    Weight.CAVEAT,
                    "frame-generation",
                    (generated != null && generated > 0
                                    ? percent(generated) + " of the frames were generated"
                                    : "The presents look like those of frame generation")
                            + ", so no spike is given a cause.",
                    RecordingAdvice.forCauses(samples)));
        }
        List<Warning> warnings = samples.recording().warnings();
        for (Warning warning : samples.gaps() == null ? warnings : Warning.withGaps(warnings, samples.gaps())) {
            if (DOUBTS.contains(warning.code())) {
                all.add(new Weighted(Weight.DETAIL, warning.code().toString(), warning.message(), null));
            }
        }
    }

    private void addAnimationError() {
        Double error = FrameShares.animationError(samples);
        if (error != null && error >= LEAST_MENTIONED_ANIMATION_ERROR && samples.count() >= FEWEST_FRAMES_FOR_SHARES) {
            all.add(new Weighted(
                    Weight.SLIGHT_STUTTER,
                    "animation-error",
                    "Motion may look uneven: the game's time steps and the screen's differ by " + percent(error)
                            + " of the frame time.",
                    "Try variable refresh, or a cap that divides the refresh rate evenly."));
        }
    }

    private void addDropped() {
        Double dropped = FrameShares.dropped(samples);
        if (dropped != null
                && dropped >= LEAST_MENTIONED_DROPPED_SHARE
                && samples.count() >= FEWEST_FRAMES_FOR_SHARES) {
            all.add(new Weighted(
                    Weight.DETAIL,
                    "dropped-frames",
                    percent(dropped) + " of the frames never reached the screen.",
                    "That is usual when a game outruns its display; if so, a cap near the refresh rate saves the"
                            + " work."));
        }
    }
}
