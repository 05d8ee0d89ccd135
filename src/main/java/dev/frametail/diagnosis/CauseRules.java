package dev.frametail.diagnosis;

import dev.frametail.diagnosis.system.StallRule;
import dev.frametail.diagnosis.system.StallUsages;
import dev.frametail.diagnosis.words.EvidenceWords;
import dev.frametail.diagnosis.words.StallWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The rules for a game's spikes, the one with the most direct evidence first. */
final class CauseRules {
    private final List<CauseRule> rules = new ArrayList<>();
    private final Samples samples;
    private final CauseRule timers;
    private final Map<Integer, StallUsages> stalls;

    CauseRules(Samples samples, ModeSwitches switches) {
        this.samples = samples;
        timers = new TimerCauseRule(samples);
        stalls = StallUsages.in(samples.recording());
        if (samples.hasFrameGeneration()) {
            rules.add((spike, extraMs) -> Attribution.unknown(EvidenceWords.FRAME_GENERATION));
        }
        rules.add(switches);
        if (samples.isReadByOtherColumn()) {
            rules.add((spike, extraMs) -> Attribution.unknown(EvidenceWords.OTHER_COLUMN));
        } else if (EngineCauseRule.appliesTo(samples)) {
            rules.add((spike, extraMs) -> EngineCauseRule.attribute(samples, spike, extraMs));
        } else {
            rules.add(new PipelineCauseRule(samples));
        }
    }

    /** The system's counters say more than a frame's own times, except of the graphics card and the display. */
    Attribution attribute(int spike, double extraMs) {
        Attribution byFrame = byTimerOrFrame(spike, extraMs);
        StallUsages stall = stalls.get(spike);
        if (stall == null || byFrame.cause() == Cause.GPU || byFrame.cause() == Cause.DISPLAY) {
            return byFrame;
        }
        Attribution bySystem = StallRule.judge(samples.recording().system(), stall, samples.ms(spike), extraMs);
        if (byFrame.cause() == Cause.UNKNOWN) {
            return bySystem == null ? Attribution.unknown(StallWords.NOTHING_COUNTED) : bySystem;
        }
        if (bySystem == null) {
            return byFrame;
        }
        boolean saysLess = (bySystem.cause() == Cause.BLOCKED && byFrame.cause() == Cause.WAIT)
                || (bySystem.cause() == Cause.CPU && byFrame.culprit() != null);
        return saysLess ? byFrame : bySystem;
    }

    /** A timer also rises while its code waits for the graphics card or the display. */
    private Attribution byTimerOrFrame(int spike, double extraMs) {
        Attribution byFrame = byFrameTimes(spike, extraMs);
        return byFrame.cause() == Cause.CPU || byFrame.cause() == Cause.UNKNOWN
                ? Objects.requireNonNullElse(timers.attribute(spike, extraMs), byFrame)
                : byFrame;
    }

    private Attribution byFrameTimes(int spike, double extraMs) {
        for (CauseRule rule : rules) {
            Attribution found = rule.attribute(spike, extraMs);
            if (found != null) {
                return found;
            }
        }
        throw new IllegalStateException("The last rule answers for every spike");
    }
}
