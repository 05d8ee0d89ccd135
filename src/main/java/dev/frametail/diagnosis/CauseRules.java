package dev.frametail.diagnosis;

import dev.frametail.diagnosis.words.EvidenceWords;
import java.util.ArrayList;
import java.util.List;

/** The rules for a game's spikes, the one with the most direct evidence first. */
final class CauseRules {
    private final List<CauseRule> rules = new ArrayList<>();

    CauseRules(Samples samples, ModeSwitches switches) {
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

    Attribution attribute(int spike, double extraMs) {
        for (CauseRule rule : rules) {
            Attribution found = rule.attribute(spike, extraMs);
            if (found != null) {
                return found;
            }
        }
        throw new IllegalStateException("The last rule answers for every spike");
    }
}
