package dev.frametail.diagnosis;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What held the frame rate down during one second. */
public enum Limit {
    GPU("Graphics card", "GPU", "gpu", "It is busy nearly all the time."),
    /** Or so steady that it looks capped. */
    CAPPED("Capped", "Cap", "steady", "The frame rate holds at one figure."),
    /** The graphics card was nearly always busy, but not quite. */
    MIXED("Mixed", "Mix", "mixed", "The graphics card is close to its limit."),
    /** The game spent a good part of its time inside Present. */
    WAITING("Waiting in Present", "Wait", "wait", "VSync or the driver holds the game back."),
    CPU("Processor", "CPU", "cpu", "Or a limiter in the game: the GPU has time to spare."),
    UNKNOWN("Unknown", "?", "muted", "It takes five seconds of GPU busy time or GPU load.");

    private final String label;
    private final String abbreviation;
    private final String colour;
    private final String meaning;

    Limit(String label, String abbreviation, String colour, String meaning) {
        this.label = label;
        this.abbreviation = abbreviation;
        this.colour = colour;
        this.meaning = meaning;
    }

    public Key key(boolean isCertain) {
        return new Key(label + (isCertain || this == UNKNOWN ? "" : ", probably"), colour, abbreviation);
    }

    /** A sentence to stand under the label. */
    public String meaning() {
        return meaning;
    }

    public String label() {
        return label;
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
