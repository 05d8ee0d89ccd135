package dev.frametail.report.chart;

import dev.frametail.diagnosis.Key;
import dev.frametail.report.chart.Canvas.Style;
import java.awt.geom.Path2D;
import java.util.Comparator;
import java.util.stream.Stream;

/** Paints a {@link Chart} into an image, as chart.mustache draws it in a report. */
public final class ChartPainter {
    private static final Style SMALL = new Style(15, false, "muted");
    private static final Style BAND_NAME = new Style(13, true, "ink");
    private static final double MARK_PIXELS = 17;
    private static final double AXIS_WIDTH = 50;
    private static final double ROW = 24;

    private final Canvas canvas;
    private final Chart chart;
    private final double left;
    private final double width;
    private final double height;
    private double top;

    private ChartPainter(Canvas canvas, Chart chart, double x, double y, double fullWidth, double height) {
        this.canvas = canvas;
        this.chart = chart;
        this.left = x + AXIS_WIDTH;
        this.top = y;
        this.width = fullWidth - AXIS_WIDTH;
        this.height = height;
    }

    /** {@code plotHeight} leaves out the legend, the bands and the axis. Gives the y at which they end. */
    public static double paint(Canvas canvas, Chart chart, double x, double y, double width, double plotHeight) {
        ChartPainter painter = new ChartPainter(canvas, chart, x, y, width, plotHeight);
        painter.legend();
        painter.plot();
        return painter.bandsAndAxis();
    }

    private void legend() {
        canvas.write(chart.yTitle(), left - 8 - SMALL.width(chart.yTitle()), top + 26, SMALL);
        double x = left;
        Stream<Key> lines = chart.keys().stream()
                .sorted(Comparator.comparing(Series::isFaint))
                .map(series -> new Key(series.name(), series.colour(), "━"));
        for (Key key : Stream.of(lines, chart.causes().stream(), chart.unnamedStates().stream())
                .flatMap(keys -> keys)
                .toList()) {
            String name = String.join("", SMALL.wrap(key.name(), width / 4, 1));
            if (x + ROW + SMALL.width(name) > left + width) {
                x = left;
                top += ROW;
            }
            x = canvas.write(key.symbol(), x, top + 16, new Style(SMALL.pixels(), true, key.colour()));
            x = canvas.write(name, x + 6, top + 16, SMALL) + 20;
        }
        top += ROW + 14;
    }

    private void plot() {
        for (Axis.Tick tick : chart.y().ticks()) {
            canvas.box(left, Math.floor(y(tick.at())), width, 1, "line", 0.7);
            canvas.write(tick.label(), left - 8 - SMALL.width(tick.label()), y(tick.at()) + 5, SMALL);
        }
        for (Chart.Line line : chart.lines()) {
            Path2D path = new Path2D.Double();
            for (Chart.Point point : line.points()) {
                if (path.getCurrentPoint() == null) {
                    path.moveTo(x(point.left()), y(point.top()));
                }
                path.lineTo(x(point.left()), y(point.top()));
            }
            Series series = line.series();
            canvas.stroke(path, series.isFaint() ? 1.2 : 1.8, series.colour(), series.isFaint() ? 0.6 : 1);
        }
        for (Chart.Mark mark : chart.marks()) {
            centre(
                    mark.cause().symbol(),
                    x(mark.left()),
                    y(mark.top()) - 4,
                    new Style(MARK_PIXELS, true, mark.cause().colour()));
        }
    }

    private double bandsAndAxis() {
        double y = top + height + 4;
        for (Chart.Strip strip : chart.strips()) {
            canvas.write(strip.name(), left - 8 - SMALL.width(strip.name()), y + 16, SMALL);
            for (Chart.Patch patch : strip.patches()) {
                double room = width * patch.width() / 100;
                canvas.box(
                        x(patch.left()),
                        y,
                        Math.max(2, room),
                        ROW - 3,
                        patch.key().colour(),
                        0.35);
                String label = Stream.of(patch.key().name(), patch.key().symbol())
                        .filter(text -> BAND_NAME.width(text) + 8 < room)
                        .findFirst()
                        .orElse("");
                centre(label, x(patch.middle()), y + 15, BAND_NAME);
            }
            y += ROW;
        }
        double titleLeft = left + width - SMALL.width(chart.xTitle());
        canvas.write(chart.xTitle(), titleLeft, y + 16, SMALL);
        for (Axis.Tick tick : chart.x().ticks()) {
            if (x(tick.at()) + SMALL.width(tick.label()) < titleLeft) {
                centre(tick.label(), x(tick.at()), y + 16, SMALL);
            }
        }
        return y + ROW;
    }

    private void centre(String text, double x, double y, Style style) {
        canvas.write(text, x - style.width(text) / 2, y, style);
    }

    private double x(double percent) {
        return left + width * percent / 100;
    }

    private double y(double percent) {
        return top + height * percent / 100;
    }
}
