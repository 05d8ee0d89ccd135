package dev.frametail.run;

import dev.frametail.stats.Rules;
import dev.frametail.stats.Tally;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a client says of a run as it starts it, and whose the run is.
 *
 * @param clockStepMs the smallest difference that the client's clock can show
 */
public record RunOptions(
        @Nullable String label,
        Map<String, String> tags,
        Rules rules,
        @Nullable Double refreshHz,
        @Nullable Double clockStepMs,
        Provenance provenance) {
    /** A visitor's, until {@link #with} says otherwise. */
    public RunOptions(
            @Nullable String label,
            Map<String, String> tags,
            Rules rules,
            @Nullable Double refreshHz,
            @Nullable Double clockStepMs) {
        this(label, tags, rules, refreshHz, clockStepMs, Provenance.VISITOR);
    }

    public RunOptions with(Provenance other) {
        return new RunOptions(label, tags, rules, refreshHz, clockStepMs, other);
    }

    public Tally emptyTally() {
        return new Tally(rules, refreshHz);
    }

    public long heapBytes() {
        long text = label == null ? 0 : label.length();
        for (Map.Entry<String, String> tag : tags.entrySet()) {
            text += 64 + tag.getKey().length() + tag.getValue().length();
        }
        return 2 * text;
    }
}
