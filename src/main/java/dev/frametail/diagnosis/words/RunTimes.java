package dev.frametail.diagnosis.words;

import static dev.frametail.diagnosis.words.Amounts.brief;
import static dev.frametail.diagnosis.words.Amounts.whole;

/** Words for moments and shares of a run, or of the part of it that starts after {@code secondsBefore}. */
record RunTimes(double secondsBefore, double seconds) {
    String moment(double atSeconds) {
        return brief(secondsBefore + atSeconds) + " s";
    }

    /** Such as "for 12 of 30 s". */
    String during(double partSeconds, double ofSeconds) {
        if (Math.round(partSeconds) >= Math.round(ofSeconds)
                && partSeconds > 0.9 * ofSeconds
                && ofSeconds > 0.9 * seconds) {
            return secondsBefore == 0 ? "for the whole run" : "throughout";
        }
        return partSeconds >= ofSeconds
                ? "for the " + whole(ofSeconds) + " s in which a game ran"
                : "for " + whole(partSeconds) + " of " + whole(ofSeconds) + " s";
    }

    String during(double partSeconds) {
        return during(partSeconds, seconds);
    }
}
