package dev.frametail.report.render;

import static java.util.stream.Collectors.joining;

import dev.frametail.report.Wording;
import dev.frametail.report.chart.Canvas;
import dev.frametail.report.chart.Canvas.Style;
import dev.frametail.report.chart.Chart;
import dev.frametail.report.chart.ChartPainter;
import dev.frametail.report.document.Block.Facts.Fact;
import dev.frametail.report.document.Span;
import java.util.ArrayList;
import java.util.List;

/**
 * An answer to pass on: as one picture for a forum and a link's preview, or as text for a chat.
 *
 * @param answer a sentence to a span
 * @param cautions what a reader must know before trusting it
 * @param charts at most two, each under its caption if it has one
 * @param setup the hardware and settings, as far as they are known
 */
public record Post(
        String title,
        List<Span> answer,
        List<String> cautions,
        List<Fact> figures,
        List<Captioned> charts,
        String setup) {
    /** Discord's limit is 2,000 characters, and a link should fit beside it. */
    public static final int LONGEST_TEXT = 1800;

    /** What drawing takes at the most: the image, its rows as they are encoded, and the file. */
    public static final long WORKING_BYTES = 12 << 20;

    private static final int WIDTH = 1200;
    private static final int MOST_HEIGHT = 1700;
    private static final int MARGIN = 40;
    private static final int FIGURES_WIDTH = 400;
    private static final int LONGEST_TITLE = 150;
    private static final int LONGEST_SETUP = 300;
    private static final int MOST_LINES = 14;

    private static final Style TITLE = new Style(17, true, "muted");
    private static final Style LEAD = new Style(26, true, "ink");
    private static final Style SENTENCE = new Style(20, false, "ink");
    private static final Style ADVICE = new Style(20, false, "steady");
    private static final Style CAUTION = new Style(16, false, "tail");
    private static final Style VALUE = new Style(28, true, "ink");
    private static final Style NOTE = new Style(15, false, "muted");

    public record Captioned(String caption, Chart chart) {}

    private record Line(String text, Style style, double gap) {}

    /** If it is too long, the figures and the setup stay whole, and the sentences lose their end. */
    public String text() {
        String head = cut(title, LONGEST_TITLE) + "\n";
        String tail = "\n"
                + figures.stream()
                        .map(fact -> (fact.name() + ": " + fact.value().text() + " " + fact.unit()).strip())
                        .collect(joining(" · "))
                + (setup.isEmpty() ? "" : "\n" + cut(setup, LONGEST_SETUP));
        String sentences = answer.stream().map(span -> span.text().strip()).collect(joining(" "))
                + cautions.stream().map(caution -> " Note: " + caution).collect(joining());
        return head + cut(sentences, LONGEST_TEXT - head.length() - tail.length()) + tail;
    }

    public byte[] png() {
        Canvas canvas = new Canvas(WIDTH, MOST_HEIGHT);
        double inner = WIDTH - 2.0 * MARGIN;
        Style brand = new Style(TITLE.pixels(), true, "steady");
        canvas.write("Frametail", WIDTH - MARGIN - brand.width("Frametail"), 48, brand);
        canvas.write(String.join("", TITLE.wrap(title, inner - 120, 1)), MARGIN, 48, TITLE);

        double y = Math.max(writeAnswer(canvas, 60), writeFigures(canvas, 72)) + 18;
        for (Captioned each : charts) {
            if (!each.caption().isEmpty()) {
                y += 28;
                canvas.write(
                        String.join("", TITLE.wrap(each.caption(), inner, 1)),
                        MARGIN,
                        y - 6,
                        new Style(TITLE.pixels(), true, "ink"));
            }
            y = ChartPainter.paint(canvas, each.chart(), MARGIN, y, inner, charts.size() == 1 ? 250 : 150) + 4;
        }
        if (!setup.isEmpty()) {
            y += 10;
            canvas.box(MARGIN, Math.floor(y), inner, 1, "line", 1);
            y += 6;
            for (String line : NOTE.wrap(setup, inner, 2)) {
                y += 22;
                canvas.write(line, MARGIN, y, NOTE);
            }
        }
        return canvas.png((int) y + 26);
    }

    private double writeAnswer(Canvas canvas, double top) {
        List<Line> lines = new ArrayList<>();
        for (Span span : answer) {
            boolean isAdvice = span.kind() == Span.Kind.ADVICE;
            wrap((isAdvice ? "→ " : "") + span.text(), isAdvice ? ADVICE : lines.isEmpty() ? LEAD : SENTENCE, lines);
        }
        List<Line> shown = new ArrayList<>(lines.subList(0, Math.min(MOST_LINES, lines.size())));
        cautions.forEach(caution -> wrap(caution, CAUTION, shown));
        double y = top;
        for (Line line : shown) {
            y += line.gap() + 1.3 * line.style().pixels();
            canvas.write(line.text(), MARGIN, y, line.style());
        }
        return y;
    }

    private static void wrap(String text, Style style, List<Line> lines) {
        double gap = 8;
        for (String line : style.wrap(text, WIDTH - 3.0 * MARGIN - FIGURES_WIDTH, 4)) {
            lines.add(new Line(line, style, gap));
            gap = 0;
        }
    }

    /** In two columns, or in one if a figure needs the room. */
    private double writeFigures(Canvas canvas, double top) {
        boolean fitsTwo = figures.stream()
                .allMatch(fact ->
                        VALUE.width(fact.value().text()) + NOTE.width(" " + fact.unit()) < FIGURES_WIDTH / 2.0 - 10);
        int columns = fitsTwo ? 2 : 1;
        double y = top;
        for (int i = 0; i < figures.size(); i++) {
            Fact fact = figures.get(i);
            // The last two are the lows, which stand side by side.
            int place = i < figures.size() - 2 ? i : i + figures.size() % columns;
            double x = WIDTH - MARGIN - FIGURES_WIDTH + place % columns * FIGURES_WIDTH / 2.0;
            int row = place / columns;
            y = top + row * 64 + 48;
            canvas.write(fact.name(), x, y - 30, NOTE);
            canvas.write(" " + fact.unit(), canvas.write(fact.value().text(), x, y, VALUE), y, NOTE);
        }
        return y;
    }

    private static String cut(String words, int most) {
        String text = Wording.printable(words);
        return text.length() <= most ? text : text.substring(0, text.offsetByCodePoints(most, -1)) + "…";
    }
}
