package dev.frametail.logs.table;

import dev.frametail.logs.Words;
import java.util.ArrayList;
import java.util.List;

/** The rows of a table that gave no frame, by cause. */
@SuppressWarnings("EnumOrdinal") // The arrays are made from the same enum, and never leave this class.
public final class LeftOut {
    private static final int LINES_SHOWN = 5;

    private final long[] counts = new long[Cause.values().length];
    private final long[][] firstLines = new long[counts.length][LINES_SHOWN];

    public enum Cause {
        CUT_OFF("cut off", true),
        UNREADABLE("with no readable frame time", true),
        TOO_WIDE("with more cells than the header", true),
        TOO_LONG("too long to be a row", true),
        HEADER("repeating the header", false),
        COMMENT("of comment, units or metadata", false),
        OTHER_OUTPUT("of other output", false),
        TOTALS("of totals", false);

        private final String words;
        private final boolean isDamage;

        Cause(String words, boolean isDamage) {
            this.words = words;
            this.isDamage = isDamage;
        }
    }

    public void add(Cause cause, long line) {
        long before = counts[cause.ordinal()]++;
        if (before < LINES_SHOWN) {
            firstLines[cause.ordinal()][(int) before] = line;
        }
    }

    long count(Cause cause) {
        return counts[cause.ordinal()];
    }

    /** Phrases such as "2 rows cut off (lines 7, 9)", for the causes that are damage or for those that are not. */
    public List<String> describe(boolean damage) {
        List<String> phrases = new ArrayList<>();
        for (Cause cause : Cause.values()) {
            long count = count(cause);
            if (count > 0 && cause.isDamage == damage) {
                List<String> lines = new ArrayList<>();
                for (int i = 0; i < Math.min(count, LINES_SHOWN); i++) {
                    lines.add(Long.toString(firstLines[cause.ordinal()][i]));
                }
                phrases.add(Words.count(count, "row") + " " + cause.words + (count == 1 ? " (line " : " (lines ")
                        + Words.some(lines, LINES_SHOWN, count) + ")");
            }
        }
        return phrases;
    }
}
