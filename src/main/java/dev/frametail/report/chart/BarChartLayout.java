package dev.frametail.report.chart;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Places the parts of a {@link BarChart} from top to bottom, in pixels. The chart grows with its entries, so nothing collides. */
final class BarChartLayout {
    private static final int BAR_HEIGHT = 17;
    private static final int BAR_GAP = 2;
    private static final int ENTRY_GAP = 12;
    private static final int NAME_PIXELS = 14;
    private static final int VALUE_PIXELS = 13;
    private static final int NOTE_PIXELS = 12;
    private static final int LABEL_GAP = 7;
    /** A shorter one would read as a speck. */
    private static final int LEAST_WHISKER = 3;

    private static final double LINE_HEIGHT = 1.3;
    /** On a narrower chart, each name stands above its bars. */
    private static final int LEAST_WIDTH_FOR_COLUMNS = 560;

    private static final String LACKING = "too few frames";

    /** Each colour with its name, by which a report's style sheet follows the reader's theme. */
    enum Paint {
        PAPER("#fffefb", "#121c1f"),
        INK("#142326", "#e9efec"),
        MUTED("#586668", "#94a6a6"),
        BAND("#fdeadf", "#35291f"),
        BAR0("#0c7671", "#6fd0c4"),
        BAR1("#68b8b0", "#348a82"),
        BAR2("#b0dad5", "#285955"),
        HIGHLIGHT0("#c0410f", "#ff9564"),
        HIGHLIGHT1("#ee9668", "#b8603a"),
        HIGHLIGHT2("#f3bfa3", "#7a452e");

        private final String light;
        private final String dark;

        Paint(String light, String dark) {
            this.light = light;
            this.dark = dark;
        }

        static Paint ofBar(int figure, boolean isHighlighted) {
            return valueOf((isHighlighted ? "HIGHLIGHT" : "BAR") + figure);
        }
    }

    record Fill(String name, String colour) {}

    record Box(double x, double y, double width, double height, Fill fill) {}

    record Label(double x, double y, int size, int weight, boolean endsAtX, Fill fill, String text) {}

    record Drawing(int width, long height, String description, Fill paper, List<Box> boxes, List<Label> labels) {}

    private final BarChart chart;
    private final ChartStyle style;
    private final boolean hasColumns;
    private final int margin;
    private final double innerWidth;
    private final List<Box> boxes = new ArrayList<>();
    private final List<Label> labels = new ArrayList<>();
    private double top;

    private BarChartLayout(BarChart chart, ChartStyle style) {
        this.chart = chart;
        this.style = style;
        hasColumns = style.widthPixels() >= LEAST_WIDTH_FOR_COLUMNS;
        margin = hasColumns ? 24 : 10;
        innerWidth = style.widthPixels() - 2 * margin;
        top = margin;
    }

    static Drawing of(BarChart chart, ChartStyle style) {
        return new BarChartLayout(chart, style).draw();
    }

    private Drawing draw() {
        String title = joined(": ", style.title().isBlank() ? chart.title() : style.title(), chart.subject());
        paragraph(title.isEmpty() ? "Average and lows" : title, hasColumns ? 22 : 17, 600, Paint.INK);
        paragraph(
                style.subtitle().isBlank()
                        ? chart.scale().unit() + (chart.scale().isMoreBetter() ? "; more" : "; less") + " is better"
                        : style.subtitle(),
                NAME_PIXELS,
                400,
                Paint.MUTED);
        legend();
        entries();
        top += 4;
        paragraph(chart.basis(), NOTE_PIXELS, 400, Paint.MUTED);
        return new Drawing(
                style.widthPixels(),
                Math.round(top + margin),
                TextLines.legal(joined(". ", title, description())),
                fill(Paint.PAPER),
                boxes,
                labels);
    }

    private void legend() {
        top += 10;
        double x = margin;
        for (int figure = 0; figure < chart.scale().figures().size(); figure++) {
            String name = chart.scale().figures().get(figure);
            double width = 18 + TextLines.width(name, VALUE_PIXELS);
            if (x + width > margin + innerWidth) {
                x = margin;
                top += 20;
            }
            box(x, top, 12, 12, Paint.ofBar(figure, false));
            label(x + 18, top + 6, VALUE_PIXELS, 400, false, Paint.INK, name);
            x += width + 12;
        }
        top += 28;
    }

    private void entries() {
        double longestName = chart.entries().stream()
                .mapToDouble(entry -> TextLines.width(entry.name(), NAME_PIXELS))
                .max()
                .orElse(0);
        double mostFps = chart.entries().stream()
                .flatMap(entry -> entry.bars().stream())
                .mapToDouble(BarChartLayout::reach)
                .max()
                .orElse(0);
        double nameWidth = hasColumns ? Math.min(longestName + 1, innerWidth / 3) : innerWidth;
        double left = hasColumns ? margin + nameWidth + 12 : margin;
        double room = margin + innerWidth - left - LABEL_GAP - TextLines.width(number(mostFps), VALUE_PIXELS);
        chart.entries().forEach(entry -> entry(entry, nameWidth, left, mostFps > 0 ? room / mostFps : 0));
    }

    private void entry(BarChart.Entry entry, double nameWidth, double left, double pixelsPerFps) {
        boolean isHighlighted = !style.highlight().isEmpty() && entry.name().equals(style.highlight());
        List<String> name = TextLines.wrap(entry.name(), NAME_PIXELS, nameWidth);
        double line = NAME_PIXELS * LINE_HEIGHT;
        double nameHeight = name.size() * line;
        double barsHeight = entry.bars().size() * (BAR_HEIGHT + BAR_GAP) - BAR_GAP;
        double height = hasColumns ? Math.max(nameHeight, barsHeight) : nameHeight + BAR_GAP + barsHeight;
        if (isHighlighted) {
            box(margin - 8, top - 5, innerWidth + 16, height + 10, Paint.BAND);
        }
        double nameTop = hasColumns ? top + (height - nameHeight) / 2 : top;
        for (int index = 0; index < name.size(); index++) {
            double x = hasColumns ? margin + nameWidth : margin;
            double middle = nameTop + (index + 0.5) * line;
            label(x, middle, NAME_PIXELS, isHighlighted ? 600 : 400, hasColumns, Paint.INK, name.get(index));
        }
        double barsTop = top + (height - barsHeight) / (hasColumns ? 2 : 1);
        for (int figure = 0; figure < entry.bars().size(); figure++) {
            double y = barsTop + figure * (BAR_HEIGHT + BAR_GAP);
            bar(entry.bars().get(figure), left, y, pixelsPerFps, Paint.ofBar(figure, isHighlighted), figure == 0);
        }
        top += height + ENTRY_GAP;
    }

    private void bar(BarChart.Bar bar, double left, double y, double pixelsPerFps, Paint paint, boolean isFirst) {
        double middle = y + BAR_HEIGHT / 2.0;
        Double fps = bar.fps();
        if (fps == null) {
            label(left, middle, NOTE_PIXELS, 400, false, Paint.MUTED, LACKING);
            return;
        }
        box(left, y, Math.max(1, fps * pixelsPerFps), BAR_HEIGHT, paint);
        DoubleSummaryStatistics runs = bar.runsFps().stream()
                .mapToDouble(run -> left + run * pixelsPerFps)
                .summaryStatistics();
        if (runs.getMax() - runs.getMin() >= LEAST_WHISKER) {
            box(runs.getMin(), middle - 0.5, runs.getMax() - runs.getMin(), 1, Paint.INK);
            box(runs.getMin(), middle - 3, 1, 6, Paint.INK);
            box(runs.getMax() - 1, middle - 3, 1, 6, Paint.INK);
        }
        double x = left + reach(bar) * pixelsPerFps + LABEL_GAP;
        label(x, middle, VALUE_PIXELS, isFirst ? 600 : 400, false, Paint.INK, number(fps));
    }

    private void paragraph(String text, int size, int weight, Paint paint) {
        for (String line : TextLines.wrap(text, size, innerWidth)) {
            label(margin, top + size * LINE_HEIGHT / 2, size, weight, false, paint, line);
            top += size * LINE_HEIGHT;
        }
        top += 2;
    }

    /** Editors differ in how they centre text, so the baseline is worked out here. */
    private void label(double x, double middle, int size, int weight, boolean endsAtX, Paint paint, String text) {
        labels.add(new Label(rounded(x), rounded(middle + 0.36 * size), size, weight, endsAtX, fill(paint), text));
    }

    private void box(double x, double y, double width, double height, Paint paint) {
        boxes.add(new Box(rounded(x), rounded(y), rounded(width), rounded(height), fill(paint)));
    }

    private Fill fill(Paint paint) {
        return new Fill(paint.name().toLowerCase(Locale.ROOT), style.isDark() ? paint.dark : paint.light);
    }

    /** The whole chart in words, for a screen reader. */
    private String description() {
        return chart.scale().figures().stream().collect(Collectors.joining(", ", "", ". "))
                + chart.entries().stream()
                        .map(entry -> entry.bars().stream()
                                .map(bar -> bar.fps() == null ? LACKING : number(bar.fps()))
                                .collect(Collectors.joining(", ", entry.name() + ": ", ".")))
                        .collect(Collectors.joining(" "));
    }

    private static double reach(BarChart.Bar bar) {
        return Stream.concat(Stream.ofNullable(bar.fps()), bar.runsFps().stream())
                .reduce(0.0, Math::max);
    }

    private static String joined(String separator, String... parts) {
        return Stream.of(parts).filter(part -> !part.isBlank()).collect(Collectors.joining(separator));
    }

    private String number(double value) {
        return String.format(Locale.ROOT, "%,." + chart.scale().decimals() + "f", value);
    }

    private static double rounded(double pixels) {
        return Math.round(pixels * 10) / 10.0;
    }
}
