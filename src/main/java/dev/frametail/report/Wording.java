package dev.frametail.report;

import dev.frametail.analysis.Comparison;
import dev.frametail.analysis.Difference;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.Phrases;
import dev.frametail.analysis.SuiteResult;
import dev.frametail.analysis.Validation;
import dev.frametail.diagnosis.ReturningSpike;
import dev.frametail.stats.Stats;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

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

    public static String number(double value) {
        return Phrases.number(value);
    }

    public static String count(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    public static String counted(long count, String thing) {
        return count(count) + " " + thing + (count == 1 ? "" : "s");
    }

    public static String plain(double value) {
        return Phrases.plain(value);
    }

    public static String percent(double value) {
        return Phrases.percent(value);
    }

    /** The figure, or what it lacks. */
    public static String figure(Figure figure, Stats stats, Low low) {
        Double value = figure.of(stats, low);
        int needed = stats.needs().getOrDefault(figure.toString(), 1);
        return value != null
                ? number(value)
                : "needs " + count(needed) + (needed == 1 ? " frame" : " frames") + ", has " + count(stats.frames());
    }

    /** One of the two numbers that a change was computed from. */
    public static String side(@Nullable Double mean) {
        return mean == null ? "too few frames" : number(mean);
    }

    public static String change(Difference difference) {
        return Phrases.change(difference);
    }

    public static String verdict(Difference difference) {
        return Phrases.verdict(difference);
    }

    public static String outcome(Difference difference) {
        return Phrases.outcome(difference);
    }

    public static String hint(Difference difference) {
        return Phrases.hint(difference);
    }

    /** What to say beside the verdicts if the 1% low on show is not worse but {@code stutter} is. */
    public static Optional<String> hiddenStutter(Comparison comparison) {
        return !comparison.hidesStutter()
                ? Optional.empty()
                : Optional.of("Stutter is worse, though this 1% low does not show it: the average FPS of the slowest"
                        + " 1% of frames changes by " + change(comparison.stutter()) + ".");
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

    /** "4 scenes × 3 configurations, 60 runs". */
    public static String extent(SuiteResult suite) {
        return counted(suite.scenes().size(), "scene") + " × "
                + counted(suite.configurations().size(), "configuration") + ", " + counted(suite.runCount(), "run");
    }

    public static String validation(Validation validation) {
        return (validation.agrees() ? "Agrees with the pool: " : "Does not agree with the pool: ")
                + validation.checks().stream()
                        .map(check -> check.figure().label() + " " + percent(check.changePercent()))
                        .collect(Collectors.joining(", "))
                + ".";
    }
}
