package dev.frametail.report.text;

import static dev.frametail.report.Wording.printable;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Headings, paragraphs, lists and tables, as plain text or as Markdown. Whatever goes in stays text in either. */
public final class Page {
    private final boolean markdown;
    private final StringBuilder text = new StringBuilder();

    public Page(boolean markdown) {
        this.markdown = markdown;
    }

    /** Users' text as a Markdown code span, the one place where GitHub makes no link, mention or emoji of it. */
    public static String code(String words) {
        return "`" + printable(words).replace('`', '\'') + (words.isEmpty() ? " `" : "`");
    }

    public boolean isMarkdown() {
        return markdown;
    }

    /** A block that is not escaped: any users' text in it must have gone through {@link #code}. */
    public void markup(String lines) {
        block(lines);
    }

    public void heading(String words) {
        block(markdown ? "### " + safe(words) : safe(words) + "\n" + "─".repeat(Math.min(80, width(safe(words)))));
    }

    public void paragraph(String words) {
        block(safe(words));
    }

    public void list(List<String> items) {
        if (!items.isEmpty()) {
            block(items.stream().map(item -> "- " + safe(item)).collect(Collectors.joining("\n")));
        }
    }

    /** The first row is the header. {@code alignment} has an {@code l} or an {@code r} for each column. */
    public void table(String alignment, List<List<String>> rows) {
        List<List<String>> cells =
                rows.stream().map(row -> row.stream().map(this::safe).toList()).toList();
        int[] widths = IntStream.range(0, alignment.length())
                .map(column -> cells.stream()
                        .mapToInt(row -> width(row.get(column)))
                        .max()
                        .orElse(0))
                .toArray();
        StringBuilder table = new StringBuilder();
        for (List<String> row : cells) {
            boolean isHeader = table.isEmpty();
            table.append(line(row, alignment, widths)).append('\n');
            if (isHeader && markdown) {
                table.append(alignment.replace("l", "|---").replace("r", "|--:"))
                        .append("|\n");
            }
        }
        block(table.toString().stripTrailing());
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private String line(List<String> row, String alignment, int[] widths) {
        if (markdown) {
            return "| " + String.join(" | ", row) + " |";
        }
        return IntStream.range(0, widths.length)
                .mapToObj(column -> {
                    String padding = " ".repeat(widths[column] - width(row.get(column)));
                    return alignment.charAt(column) == 'l' ? row.get(column) + padding : padding + row.get(column);
                })
                .collect(Collectors.joining("   "))
                .stripTrailing();
    }

    private void block(String lines) {
        text.append(text.isEmpty() ? "" : "\n").append(lines).append('\n');
    }

    /** GitHub finds mentions and issue numbers even behind a backslash, but not across a zero-width space. */
    private String safe(String words) {
        return markdown
                ? printable(words)
                        .replaceAll("[\\\\`*_\\[\\]<>|#~&@]", "\\\\$0")
                        .replaceAll("[@#](?=\\w)", "$0&#8203;")
                : printable(words);
    }

    private static int width(String words) {
        return words.codePointCount(0, words.length());
    }
}
