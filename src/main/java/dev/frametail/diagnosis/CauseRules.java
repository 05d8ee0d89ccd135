package dev.frametail.diagnosis;

import dev.frametail.diagnosis.words.RecordingAdvice;
import java.util.ArrayList;
import java.util.List;

/** The rules for a game's spikes, the one with the most direct evidence first. */
final class CauseRules {
    private final List<CauseRule> rules = new ArrayList<>();

    CauseRules(Samples samples) {
        if (samples.hasFrameGeneration()) {
            rules.add((spike, extraMs) ->
                    Attribution.unknown("With frame generation, a frame's times do not show its cause."));
        } else if (RecordingAdvice.isReadByOtherColumn(samples.recording())) {
            rules.add((spike, extraMs) ->
                    Attribution.unknown("CPU and GPU times do not line up with the column that was read."));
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
