package dev.frametail.diagnosis.words;

import dev.frametail.diagnosis.Finding;
import org.jspecify.annotations.Nullable;

/** A finding with its place among the others. */
record Weighted(Weight weight, Finding finding) {
    /** The weightiest first. */
    enum Weight {
        /** Something is wrong with the machine or beside the game, and can be mended. */
        FAULT,
        /** Stutter that a player notices. */
        STUTTER,
        MAIN_LIMIT,
        /** Stutter that is rare and short. */
        SLIGHT_STUTTER,
        /** What the log cannot show, or a reason to doubt it. */
        CAVEAT,
        DETAIL
    }

    Weighted(Weight weight, String code, String message, @Nullable String advice) {
        this(weight, new Finding(code, message, advice));
    }
}
