package dev.frametail.analysis;

import java.util.Locale;

/** The answer to "is the difference real?" for one figure. */
public enum Verdict {
    /** The interval leaves out 0, and the change is beyond the tolerance. */
    BETTER,
    WORSE,
    /** The whole interval is within the tolerance. */
    EQUIVALENT,
    INCONCLUSIVE,
    /** A side has fewer than two runs with this figure. */
    TOO_FEW_RUNS;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
