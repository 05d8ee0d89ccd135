package dev.frametail.report.html;

import dev.frametail.analysis.History;
import dev.frametail.analysis.Trend;
import dev.frametail.recording.Warning;
import dev.frametail.report.HistoryWording;
import dev.frametail.report.Wording;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a history as one HTML file, in which a user's names stay text. */
public final class HistoryReport {
    /** As many as fit a phone. */
    private static final int MOST_TICKS = 4;

    private static final int LONGEST_TICK = 9;
    /** Without a least range, a steady history's noise would fill the chart's whole height. */
    private static final double LEAST_RANGE_FACTOR = 1.2;

    private static final double MARGIN_FACTOR = 1.03;

    record Model(
            String title,
            String extent,
            String meanings,
            String skipSeconds,
            String tolerance,
            List<Warning> warnings,
            List<Section> sections,
            Table commits) {}

    record Section(
            String label, List<String> findings, @Nullable Chart chart) {}

    private HistoryReport() {}

    /** The page declares itself to be UTF-8. The writer is flushed and left open. */
    public static void write(History history, String title, Writer html) throws IOException {
        List<String> names = history.points().stream().map(History.Point::name).toList();
        List<Section> sections = new ArrayList<>();
        HistoryWording.trends(history)
                .forEach((label, trend) ->
                        sections.add(new Section(label, HistoryWording.findings(trend), chart(label, names, trend))));
        Model model = new Model(
                title.isBlank() ? "History" : title,
                HistoryWording.extent(history),
                HistoryWording.meanings(history),
                Wording.plain(history.method().skipSeconds()),
                Wording.plain(history.method().tolerancePercent()),
                history.warnings(),
                sections,
                table(history));
        Templates.write(Templates.HISTORY, model, html);
    }

    private static Table table(History history) {
        List<Table.Row> rows = IntStream.range(0, history.points().size())
                .mapToObj(index -> HistoryWording.row(history, index))
                .map(cells -> new Table.Row(
                        cells.get(0),
                        "",
                        cells.stream()
                                .skip(1)
                                .map(cell -> new Table.Cell(cell, ""))
                                .toList()))
                .toList();
        return new Table("The geometric mean of each commit's runs", "", HistoryWording.headings(history), rows);
    }

    private static @Nullable Chart chart(String label, List<String> names, Trend trend) {
        DoubleSummaryStatistics range =
                trend.runs().stream().flatMapToDouble(Arrays::stream).summaryStatistics();
        if (range.getCount() == 0) {
            return null;
        }
        double margin = Math.max(MARGIN_FACTOR, Math.sqrt(LEAST_RANGE_FACTOR * range.getMin() / range.getMax()));
        Axis y = Axis.logarithmic(range.getMin() / margin, range.getMax() * margin)
                .reversed();
        Axis x = commits(names);
        Set<String> stepsAt = trend.steps().stream().map(Trend.Step::at).collect(Collectors.toSet());

        List<Chart.Dot> dots = new ArrayList<>();
        List<Chart.Shade> steps = new ArrayList<>();
        StringJoiner line = new StringJoiner(" ");
        for (int i = 0; i < names.size(); i++) {
            for (double fps : trend.runs().get(i)) {
                dots.add(new Chart.Dot(x.at(i), y.at(fps), names.get(i) + ": " + Wording.number(fps) + " FPS"));
            }
            Double fitted = trend.fitted().get(i);
            if (fitted != null) {
                line.add(x.at(i) + "," + y.at(fitted));
            }
            if (stepsAt.contains(names.get(i))) {
                steps.add(new Chart.Shade(x.at(i - 1), x.at(i)));
            }
        }
        List<Chart.Line> lines = List.of(new Chart.Line(Series.of(0, label), line.toString()));
        return new Chart(label + " of each run, by commit", "commit", "FPS", x, y, lines, dots, steps, List.of(), null);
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
