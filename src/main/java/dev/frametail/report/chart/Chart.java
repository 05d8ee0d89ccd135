package dev.frametail.report.chart;

import com.samskivert.mustache.Template;
import dev.frametail.diagnosis.Key;
import dev.frametail.report.Templates;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
        List<Band> bands) {

    private static final Template HTML = Templates.compile("chart.mustache");

    /** The shares of the width from which a band's span has room for its name, and for a short one, on a phone. */
    private static final double PERCENT_FOR_NAME = 60;

    private static final double PERCENT_FOR_SHORT_NAME = 20;

    /** More, such as hundreds of marks, share colours and would swamp it. */
    private static final int MOST_STATES_IN_LEGEND = 8;

    record Point(double left, double top) {}

    record Line(Series series, List<Point> points) {}

    record Dot(double left, double top, String hint) {}

    record Shade(double start, double end) {}

    record Mark(double left, double top, Key cause, String hint) {}

    /** A band as it is drawn. */
    record Strip(String name, int row, List<Patch> patches) {}

    record Patch(double left, double width, double middle, Key key, String label) {}

    Chart(String description, String xTitle, String yTitle, Axis x, Axis y, List<Line> lines) {
        this(description, xTitle, yTitle, x, y, lines, List.of(), List.of(), List.of(), "", List.of());
    }

    Chart with(Band band) {
        List<Band> all = Stream.concat(Stream.of(band), bands.stream()).toList();
        return new Chart(description, xTitle, yTitle, x, y, lines, dots, shades, marks, leftOut, all);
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

    /** For the legend: the states that have no room for a name anywhere in their band. */
    List<Key> unnamedStates() {
        return strips().stream()
                .map(strip -> unnamed(strip.patches()))
                .filter(keys -> keys.size() <= MOST_STATES_IN_LEGEND)
                .flatMap(List::stream)
                .toList();
    }

    private static List<Key> unnamed(List<Patch> all) {
        List<Key> named = all.stream()
                .filter(patch -> !patch.label().isEmpty())
                .map(Patch::key)
                .toList();
        return all.stream()
                .map(Patch::key)
                .distinct()
                .filter(key -> !named.contains(key))
                .map(key -> new Key(key.name(), key.colour(), "▒"))
                .toList();
    }

    /** Empty, unless its y axis has no room for what it shows, which then stands before the legend. */
    String title() {
        return yTitle.equals(description) ? yTitle : "";
    }

    int bandCount() {
        return bands.size();
    }

    List<Strip> strips() {
        return IntStream.range(0, bands.size())
                .mapToObj(row -> new Strip(
                        bands.get(row).name(),
                        row,
                        bands.get(row).spans().stream().map(this::patch).toList()))
                .toList();
    }

    private Patch patch(Band.Span span) {
        double left = x.at(span.startSeconds());
        double width = x.at(span.endSeconds() - span.startSeconds());
        Key key = span.key();
        return new Patch(
                left,
                width,
                x.at((span.startSeconds() + span.endSeconds()) / 2),
                key,
                width >= PERCENT_FOR_NAME ? key.name() : width >= PERCENT_FOR_SHORT_NAME ? key.symbol() : "");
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

    private static List<Line> lines(Plots plots, Function<Plots.Group, List<Point>> points) {
        return IntStream.range(0, plots.groups().size())
                .mapToObj(index -> {
                    Plots.Group group = plots.groups().get(index);
                    return new Line(Series.of(index, group.name()), points.apply(group));
                })
                .toList();
    }

    static List<Point> points(Axis x, double[] xs, Axis y, double[] ys) {
        return IntStream.range(0, xs.length)
                .mapToObj(i -> new Point(x.at(xs[i]), y.at(ys[i])))
                .toList();
    }

    private static List<Point> steps(Axis x, Axis y, Plots.Histogram histogram) {
        List<Point> corners = new ArrayList<>(List.of(new Point(0, 100)));
        for (int bin = 0; bin < histogram.share().length; bin++) {
            double top = y.at(histogram.share()[bin]);
            corners.add(new Point(x.at(histogram.edgesMs()[bin]), top));
            corners.add(new Point(x.at(histogram.edgesMs()[bin + 1]), top));
        }
        corners.add(new Point(100, 100));
        return corners;
    }
}
