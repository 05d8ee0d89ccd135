package dev.frametail.report.html;

import dev.frametail.capture.study.Difference;
import dev.frametail.capture.study.Figure;
import dev.frametail.capture.study.Findings;
import dev.frametail.capture.study.Method;
import dev.frametail.report.Wording;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;

/** One group against the baseline: the headline figures in words, each with its interval drawn against the tolerance. */
record Verdicts(String baseline, String candidate, List<Card> cards, Table table) {
    /** {@code interval} holds one element, or none if there were too few runs. */
    record Card(
            String label,
            String verdict,
            String tone,
            String change,
            Table.Cell before,
            Table.Cell after,
            List<Interval> interval) {}

    record Interval(String low, String estimate, String high, String toleranceLow, String toleranceHigh) {}

    static Verdicts of(Findings.Comparison comparison, Method method) {
        double reach = 1.1
                * Bars.HEADLINE.stream()
                        .map(figure -> difference(comparison, figure).interval())
                        .filter(Objects::nonNull)
                        .flatMapToDouble(Arrays::stream)
                        .map(Math::abs)
                        .reduce(Math.max(1, 2 * method.tolerancePercent()), Math::max);
        Axis axis = new Axis(-reach, reach, DoubleUnaryOperator.identity(), List.of(), Axis::plain);
        return new Verdicts(
                comparison.baseline().name(),
                comparison.candidate().name(),
                Bars.HEADLINE.stream()
                        .map(figure -> card(comparison, figure, method, axis))
                        .toList(),
                Table.comparison(comparison, method.low()));
    }

    private static Card card(Findings.Comparison comparison, Figure figure, Method method, Axis axis) {
        Difference difference = difference(comparison, figure);
        double[] interval = difference.interval();
        Double change = difference.changePercent();
        double tolerance = method.tolerancePercent();
        return new Card(
                figure.label(),
                Wording.verdict(difference),
                difference.verdict().toString(),
                Wording.change(difference),
                Table.figure(figure, comparison.baseline().pooled().trimmed(), method.low()),
                Table.figure(figure, comparison.candidate().pooled().trimmed(), method.low()),
                interval == null || change == null
                        ? List.of()
                        : List.of(new Interval(
                                axis.at(interval[0]),
                                axis.at(change),
                                axis.at(interval[1]),
                                axis.at(-tolerance),
                                axis.at(tolerance))));
    }

    private static Difference difference(Findings.Comparison comparison, Figure figure) {
        return Objects.requireNonNull(comparison.figures().get(figure));
    }
}
