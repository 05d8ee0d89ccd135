package dev.frametail.report.html;

import dev.frametail.analysis.Comparison;
import dev.frametail.analysis.Difference;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.change.Changes;
import dev.frametail.report.ChangeWording;
import dev.frametail.report.Wording;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** One group against the baseline: the headline figures in words, each with its interval drawn against the tolerance. */
record Verdicts(
        String baseline,
        String candidate,
        List<Card> cards,
        @Nullable String hiddenStutter,
        @Nullable Table changes,
        List<String> sentences,
        Table table) {
    record Card(
            String label,
            String verdict,
            String hint,
            String tone,
            String change,
            Table.Cell before,
            Table.Cell after,
            @Nullable Interval interval) {}

    record Interval(String low, String estimate, String high, String toleranceLow, String toleranceHigh) {}

    static Verdicts of(Comparison comparison, Method method) {
        Changes changes =
                Objects.requireNonNullElse(comparison.changes(), new Changes(null, List.of(), List.of(), List.of()));
        return new Verdicts(
                comparison.baseline(),
                comparison.candidate(),
                Table.HEADLINE.stream()
                        .map(figure -> card(comparison, figure, method))
                        .toList(),
                Wording.hiddenStutter(comparison).orElse(null),
                changes.figures().isEmpty() ? null : Table.changes(comparison, changes),
                ChangeWording.sentences(changes),
                Table.comparison(comparison));
    }

    private static Card card(Comparison comparison, Figure figure, Method method) {
        Difference difference = Objects.requireNonNull(comparison.figures().get(figure));
        return new Card(
                figure.label(),
                Wording.outcome(difference),
                Wording.hint(difference),
                difference.verdict().toString(),
                Wording.change(difference),
                Table.side(difference.baseline()),
                Table.side(difference.candidate()),
                interval(difference, method.tolerancePercent()));
    }

    /** On a scale of its own, with zero in the middle: the lows' intervals are often ten times the average's. */
    private static @Nullable Interval interval(Difference difference, double tolerance) {
        double[] ends = difference.interval();
        Double change = difference.changePercent();
        if (ends == null || change == null) {
            return null;
        }
        double reach = 1.15 * Math.max(Math.max(1, 2 * tolerance), Math.max(-ends[0], ends[1]));
        Axis axis = new Axis(-reach, reach, DoubleUnaryOperator.identity(), List.of(), Axis::plain);
        return new Interval(
                axis.at(ends[0]), axis.at(change), axis.at(ends[1]), axis.at(-tolerance), axis.at(tolerance));
    }
}
