package dev.frametail.report;

import dev.frametail.analysis.Difference;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.Validation;
import dev.frametail.analysis.Verdict;
import dev.frametail.diagnosis.ReturningSpike;
import dev.frametail.stats.Stats;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How figures and verdicts are put into words, so that a terminal and a report say the same. */
public final class Wording {
    /** Controls, line separators, and whatever turns the direction of the text after it. */
    public static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u061C\\u200E\\u200F\\u202A-\\u202E\\u2066-\\u2069]+");

    private Wording() {}

    /** Text from a file must not steer a terminal, break a line or reverse the words around it. */
    public static String printable(String words) {
        return UNPRINTABLE.matcher(words).replaceAll(" ");
    }

    /** Enough digits to tell runs apart, and no more. */
    public static String number(double value) {
        return String.format(
                Locale.ROOT, Math.abs(value) < 1 ? "%.3f" : Math.abs(value) < 100 ? "%.2f" : "%,.1f", value);
    }

    public static String count(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    public static String counted(long count, String thing) {
        return count(count) + " " + thing + (count == 1 ? "" : "s");
    }

    /** Without trailing zeros: for a number that the user gave. */
    public static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    public static String percent(double value) {
        return String.format(Locale.ROOT, "%+.1f%%", value);
    }

    /** The figure, or what it lacks. */
    public static String figure(Figure figure, Stats stats, Low low) {
        Double value = figure.of(stats, low);
        int needed = stats.needs().getOrDefault(figure.toString(), 1);
        return value != null
                ? number(value)
                : "needs " + count(needed) + (needed == 1 ? " frame" : " frames") + ", has " + count(stats.frames());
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
        return switch (difference.verdict()) {
            case BETTER, WORSE, EQUIVALENT -> "";
            case INCONCLUSIVE ->
                difference.runsToSettle() == null
                        ? "even with " + Difference.MOST_RUNS_HINTED + " runs a side"
                        : "about " + difference.runsToSettle() + " runs a side would settle it";
            case TOO_FEW_RUNS -> difference.changePercent() == null ? "" : "it takes two a side";
        };
    }

    /** What to say beside the verdicts if the 1% low on show is not worse but {@code stutter} is. */
    public static Optional<String> hiddenStutter(Map<Figure, Difference> figures, Difference stutter) {
        Difference shown = figures.get(Figure.LOW_1_FPS);
        return stutter.verdict() != Verdict.WORSE || (shown != null && shown.verdict() == Verdict.WORSE)
                ? Optional.empty()
                : Optional.of("Stutter is worse, though this 1% low does not show it: the average FPS of the slowest"
                        + " 1% of frames changes by " + change(stutter) + ".");
    }

    public static String returningSpikes(List<ReturningSpike> spikes) {
        return (spikes.size() == 1 ? "A spike returns" : "Spikes return") + " at the same time in the scene, so "
                + (spikes.size() == 1 ? "it is" : "they are") + " the game's and not noise: "
                + spikes.stream()
                        .map(spike -> String.format(
                                Locale.ROOT,
                                "%.0f ms at %.1f s in %d of %d runs",
                                spike.ms(),
                                spike.atSeconds(),
                                spike.runs(),
                                spike.ofRuns()))
                        .collect(Collectors.joining(", "))
                + ".";
    }

    public static List<String> suiteMethod(Method method) {
        return List.of(
                "Figures leave out the first " + plain(method.skipSeconds()) + " s of each scene. The 1% low is "
                        + method.low().meaning() + " (" + method.low() + ").",
                "Verdicts rest on single runs, by Welch's t. A change within " + plain(method.tolerancePercent())
                        + "% does not count.",
                "Overall, each scene weighs the same. That figure speaks of these scenes, not of games at large.");
    }

    public static String validation(Validation validation) {
        return (validation.agrees() ? "Agrees with the pool: " : "Does not agree with the pool: ")
                + validation.checks().stream()
                        .map(check -> check.figure().label() + " " + percent(check.changePercent()))
                        .collect(Collectors.joining(", "))
                + ".";
    }
}
