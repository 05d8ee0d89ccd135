package dev.frametail.diagnosis.words;

import dev.frametail.diagnosis.Finding;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A finding with its place among the others.
 *
 * @param spoiledSeconds orders the findings of one weight
 * @param tellsLook whether its message begins with how the run looked, so that a summary needs no other sentence for that
 */
record Weighted(Weight weight, double spoiledSeconds, boolean tellsLook, Finding finding) {
    static final Comparator<Weighted> WEIGHTIEST_FIRST =
            Comparator.comparing(Weighted::weight).thenComparingDouble(each -> -each.spoiledSeconds());

    /** A stall is noticed if it is this long, or if all of its kind take this share of the run. */
    private static final double NOTICED_MS = 50;

    private static final double NOTICED_SHARE = 0.005;

    enum Weight {
        /** Stutter or lost speed that a player notices. */
        SPOILS,
        MAIN_LIMIT,
        /** What is rare and short, or is felt more than seen. */
        SLIGHT,
        /** What the log cannot show, or a reason to doubt it. */
        CAVEAT,
        DETAIL
    }

    Weighted(Weight weight, Finding finding) {
        this(weight, 0, false, finding);
    }

    Weighted(Weight weight, String code, String message, @Nullable String advice) {
        this(weight, new Finding(code, message, advice));
    }

    static Weighted spoiling(double seconds, String code, String message, @Nullable String advice) {
        return new Weighted(Weight.SPOILS, seconds, false, new Finding(code, message, advice));
    }

    /** A stall that is noticed spoils a second beside its own length, and a shorter one its share of that. */
    static Weighted ofStalls(int count, double lostMs, double longestMs, RunTimes run, Finding finding) {
        boolean isNoticed = longestMs >= NOTICED_MS || lostMs / 1000 >= NOTICED_SHARE * run.seconds();
        double seconds = Math.min(run.seconds(), Math.min(count, lostMs / NOTICED_MS) + lostMs / 1000);
        return new Weighted(isNoticed ? Weight.SPOILS : Weight.SLIGHT, seconds, false, finding);
    }

    Weighted tellingLook() {
        return new Weighted(weight, spoiledSeconds, true, finding);
    }

    Weighted withoutAdvice() {
        return new Weighted(weight, spoiledSeconds, tellsLook, new Finding(finding.code(), finding.message(), null));
    }
}
