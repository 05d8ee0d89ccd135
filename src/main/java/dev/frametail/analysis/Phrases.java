package dev.frametail.analysis;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/** Numbers and verdicts in words, so that a gate's reason, a terminal and a report say the same. */
public final class Phrases {
    private static final int MOST_NAMED = 6;

    private Phrases() {}

    /** Enough digits to tell runs apart, and no more. */
    public static String number(double value) {
        return String.format(
                Locale.ROOT, Math.abs(value) < 1 ? "%.3f" : Math.abs(value) < 100 ? "%.2f" : "%,.1f", value);
    }

    /** Without trailing zeros: for a number that the user gave. */
    public static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    public static String percent(double value) {
        return String.format(Locale.ROOT, "%+.1f%%", value);
    }

    /** The change with its 95% interval: "-9.8% (-11.0% to -8.5%)". */
    public static String change(Difference difference) {
        double[] interval = difference.interval();
        return (difference.changePercent() == null ? "unknown" : percent(difference.changePercent()))
                + (interval == null ? "" : " (" + percent(interval[0]) + " to " + percent(interval[1]) + ")");
    }

    /** {@link #outcome} and {@link #hint} in one line. */
    public static String verdict(Difference difference) {
        String hint = hint(difference);
        boolean isAdvice = difference.runsToSettle() != null || difference.verdict() == Verdict.TOO_FEW_RUNS;
        return outcome(difference) + (hint.isEmpty() ? "" : isAdvice ? "; " : ", ") + hint;
    }

    /** The verdict's own name. If no run of a side has the figure at all, it is frames that are lacking. */
    public static String outcome(Difference difference) {
        return difference.verdict() == Verdict.TOO_FEW_RUNS && difference.changePercent() == null
                ? "too few frames"
                : difference.verdict().toString().replace('-', ' ');
    }

    /** How many runs would decide an open verdict; otherwise empty. */
    public static String hint(Difference difference) {
        if (difference.withheld() != null) {
            return "since " + difference.withheld();
        }
        return switch (difference.verdict()) {
            case BETTER, WORSE, EQUIVALENT -> "";
            case INCONCLUSIVE ->
                difference.runsToSettle() == null
                        ? "even with " + Difference.MOST_RUNS_HINTED + " runs a side"
                        : "about " + difference.runsToSettle() + " runs a side would settle it";
            case TOO_FEW_RUNS -> difference.changePercent() == null ? "" : "it takes two a side";
        };
    }

    /** The first few names, and how many more there are. */
    public static String someOf(List<String> names) {
        return String.join(", ", names.subList(0, Math.min(MOST_NAMED, names.size())))
                + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "");
    }
}
