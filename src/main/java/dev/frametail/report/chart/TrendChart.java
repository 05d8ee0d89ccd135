package dev.frametail.report.chart;

import dev.frametail.analysis.Phrases;
import dev.frametail.analysis.Trend;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One figure of a history: a dot for each run, the fitted line, and a shade over each step. */
public final class TrendChart {
    /** As many as fit a phone. */
    private static final int MOST_TICKS = 4;

    private static final int LONGEST_TICK = 9;
    /** Without a least range, a steady history's noise would fill the chart's whole height. */
    private static final double LEAST_RANGE_FACTOR = 1.2;

    private static final double MARGIN_FACTOR = 1.03;

    private TrendChart() {}

    /** Empty if no run has the figure. */
    public static String html(String label, List<String> names, Trend trend) {
        DoubleSummaryStatistics range =
                trend.runs().stream().flatMapToDouble(Arrays::stream).summaryStatistics();
        if (range.getCount() == 0) {
            return "";
        }
        double margin = Math.max(MARGIN_FACTOR, Math.sqrt(LEAST_RANGE_FACTOR * range.getMin() / range.getMax()));
        Axis y = Axis.logarithmic(range.getMin() / margin, range.getMax() * margin)
                .reversed();
        Axis x = commits(names);
        Set<String> stepsAt = trend.steps().stream().map(Trend.Step::at).collect(Collectors.toSet());

        List<Chart.Dot> dots = new ArrayList<>();
        List<Chart.Shade> steps = new ArrayList<>();
        List<Chart.Point> line = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            for (double fps : trend.runs().get(i)) {
                dots.add(new Chart.Dot(x.at(i), y.at(fps), names.get(i) + ": " + Phrases.number(fps) + " FPS"));
            }
            Double fitted = trend.fitted().get(i);
            if (fitted != null) {
                line.add(new Chart.Point(x.at(i), y.at(fitted)));
            }
            if (stepsAt.contains(names.get(i))) {
                steps.add(new Chart.Shade(x.at(i - 1), x.at(i)));
            }
        }
        List<Chart.Line> lines = List.of(new Chart.Line(Series.of(0, label), line));
        return new Chart(
                        label + " of each run, by commit",
                        "commit",
                        "FPS",
                        x,
                        y,
                        lines,
                        dots,
                        steps,
                        List.of(),
                        "",
                        List.of())
                .html();
    }

    private static Axis commits(List<String> names) {
        int ticks = Math.min(MOST_TICKS, names.size());
        List<Double> marks = IntStream.range(0, ticks)
                .mapToObj(tick -> Math.floor((tick + 0.5) * names.size() / ticks))
                .toList();
        return new Axis(
                -0.5, names.size() - 0.5, DoubleUnaryOperator.identity(), marks, at -> shortened(names.get((int) at)));
    }

    private static String shortened(String name) {
        return name.codePointCount(0, name.length()) <= LONGEST_TICK
                ? name
                : name.substring(0, name.offsetByCodePoints(0, LONGEST_TICK - 1)) + "…";
    }
}
