package dev.frametail.report.chart;

import com.samskivert.mustache.Template;
import dev.frametail.diagnosis.Key;
import dev.frametail.report.Templates;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A line chart. Every position is a percentage, so the drawing fits any width while its text keeps its size.
 *
 * @param leftOut says what has no mark for lack of room, or is empty
 */
public record Chart(
        String description,
        String xTitle,
        String yTitle,
        Axis x,
        Axis y,
        List<Line> lines,
        List<Dot> dots,
        List<Shade> shades,
        List<Mark> marks,
        String leftOut,
        @Nullable LimitBand band) {

    private static final Template HTML = Templates.compile("chart.mustache");

    record Line(Series series, String points) {}

    record Dot(String left, String top, String hint) {}

    record Shade(String start, String end) {}

    record Mark(String left, String top, Key cause, String hint) {}

    Chart(String description, String xTitle, String yTitle, Axis x, Axis y, List<Line> lines) {
        this(description, xTitle, yTitle, x, y, lines, List.of(), List.of(), List.of(), "", null);
    }

    Chart with(LimitBand limits) {
        return new Chart(description, xTitle, yTitle, x, y, lines, dots, shades, marks, leftOut, limits);
    }

    /** With its legend. */
    public String html() {
        return HTML.execute(this);
    }

    List<Series> keys() {
        return lines.stream().map(Line::series).distinct().toList();
    }

    List<Key> causes() {
        return marks.stream().map(Mark::cause).distinct().toList();
    }

    public static Chart percentiles(Plots plots) {
        Axis x = Axis.nines(
                range(plots.groups().stream().map(group -> group.percentiles().percent()))
                        .getMax());
        Axis y = frameTimes(
                plots.groups().stream().map(group -> group.percentiles().ms()));
        List<Line> lines = lines(
                plots,
                group -> points(
                        x, group.percentiles().percent(), y, group.percentiles().ms()));
        return new Chart("Frame time at each percentile, by group", "percentile", "ms", x, y, lines);
    }

    public static Chart histogram(Plots plots) {
        DoubleSummaryStatistics edges =
                range(plots.groups().stream().map(group -> group.histogram().edgesMs()));
        double rarest = plots.groups().stream()
                .flatMapToDouble(group -> Arrays.stream(group.histogram().share()))
                .filter(share -> share > 0)
                .min()
                .orElse(1);
        Axis x = Axis.logarithmic(edges.getMin(), edges.getMax());
        Axis y = Axis.logarithmic(Math.min(0.003, rarest / 2), 1)
                .labelled(share -> Axis.plain(100 * share))
                .reversed();
        List<Line> lines = lines(plots, group -> steps(x, y, group.histogram()));
        return new Chart("Share of frames at each frame time, by group", "frame time, ms", "% of frames", x, y, lines);
    }

    /** An upright axis that holds all of the given frame times. */
    static Axis frameTimes(Stream<double[]> ms) {
        DoubleSummaryStatistics range = range(ms);
        return (range.getCount() == 0
                        ? Axis.logarithmic(1, 100)
                        : Axis.logarithmic(range.getMin() / 1.15, range.getMax() * 1.15))
                .reversed();
    }

    private static DoubleSummaryStatistics range(Stream<double[]> values) {
        return values.flatMapToDouble(Arrays::stream).summaryStatistics();
    }

    private static List<Line> lines(Plots plots, Function<Plots.Group, String> points) {
        return IntStream.range(0, plots.groups().size())
                .mapToObj(index -> {
                    Plots.Group group = plots.groups().get(index);
                    return new Line(Series.of(index, group.name()), points.apply(group));
                })
                .toList();
    }

    static String points(Axis x, double[] xs, Axis y, double[] ys) {
        return IntStream.range(0, xs.length)
                .mapToObj(i -> x.at(xs[i]) + "," + y.at(ys[i]))
                .collect(Collectors.joining(" "));
    }

    private static String steps(Axis x, Axis y, Plots.Histogram histogram) {
        List<String> corners = new ArrayList<>(List.of("0,100"));
        for (int bin = 0; bin < histogram.share().length; bin++) {
            String top = y.at(histogram.share()[bin]);
            corners.add(x.at(histogram.edgesMs()[bin]) + "," + top);
            corners.add(x.at(histogram.edgesMs()[bin + 1]) + "," + top);
        }
        corners.add("100,100");
        return String.join(" ", corners);
    }
}
