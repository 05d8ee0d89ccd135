package dev.frametail.report.render;

import static java.util.stream.Collectors.joining;

import dev.frametail.report.document.Block.Section;
import dev.frametail.report.document.Block.Table;
import dev.frametail.report.document.Cell;
import dev.frametail.report.document.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A document for a terminal. */
public final class TextRenderer extends LineRenderer {
    private static final int LONGEST_RULE = 80;

    @Override
    String section(Section.Kind kind, String heading, String content) {
        return switch (kind) {
            case PART, CARD -> heading + "\n" + "─".repeat(Math.min(LONGEST_RULE, width(heading))) + "\n\n" + content;
            case GROUP, DETAIL, ASIDE -> heading + ":\n" + content;
        };
    }

    @Override
    String span(Span span) {
        return span.kind() == Span.Kind.TAG ? "[" + span.text() + "]" : span.text();
    }

    @Override
    String table(Table table) {
        List<List<String>> columns = IntStream.range(0, table.headings().size())
                .mapToObj(index -> column(table, index))
                .toList();
        return IntStream.range(0, columns.get(0).size())
                .mapToObj(line -> columns.stream()
                        .map(column -> column.get(line))
                        .collect(joining("   "))
                        .stripTrailing())
                .filter(line -> !line.isEmpty())
                .collect(joining("\n"));
    }

    /** Lines of one width. A cell's first note stands beside its text, and any other below that. */
    private static List<String> column(Table table, int index) {
        boolean isNumeric = table.columns().charAt(index) == 'r';
        List<Cell> cells = table.rows().stream().map(row -> row.get(index)).toList();
        boolean hasNotes = cells.stream().anyMatch(cell -> !cell.notes().isEmpty());
        int textWidth = widest(cells.stream().map(Cell::text));
        List<String> lines = new ArrayList<>(List.of(table.headings().get(index)));
        for (List<Cell> row : table.rows()) {
            Cell cell = row.get(index);
            int height = row.stream().mapToInt(each -> each.notes().size()).reduce(1, Math::max);
            for (int line = 0; line < height; line++) {
                lines.add(padded(line == 0 ? cell.text() : "", textWidth, isNumeric)
                        + (line < cell.notes().size() ? "  " + cell.notes().get(line) : ""));
            }
        }
        int width = widest(lines.stream());
        return lines.stream()
                .map(line -> padded(line, width, isNumeric && !hasNotes))
                .toList();
    }

    private static String padded(String text, int width, boolean isToTheRight) {
        String padding = " ".repeat(width - width(text));
        return isToTheRight ? padding + text : text + padding;
    }

    private static int widest(Stream<String> texts) {
        return texts.mapToInt(TextRenderer::width).max().orElse(0);
    }

    private static int width(String text) {
        return text.codePointCount(0, text.length());
    }
}
