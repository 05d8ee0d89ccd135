package dev.frametail.report.render;

import static java.util.stream.Collectors.joining;

import dev.frametail.report.document.Block.Section;
import dev.frametail.report.document.Block.Table;
import dev.frametail.report.document.Span;
import java.util.stream.Stream;

/** A document for a pull request, in which users' text makes no markup, link or mention. */
public final class MarkdownRenderer extends LineRenderer {
    @Override
    String section(Section.Kind kind, String heading, String content) {
        return switch (kind) {
            case PART, CARD -> "### " + heading + "\n\n" + content;
            case GROUP, DETAIL -> "**" + heading + "**\n\n" + content;
            // Between blank lines the heading is Markdown, for which it was escaped.
            case ASIDE -> "<details><summary>\n\n" + heading + "\n\n</summary>\n\n" + content + "\n\n</details>";
        };
    }

    @Override
    String span(Span span) {
        if (span.link() != null) {
            return "[" + escaped(span.text()) + "](<" + span.link() + ">)";
        }
        return switch (span.kind()) {
            case PLAIN, NOTE, ADVICE -> escaped(span.text());
            case STRONG -> "**" + escaped(span.text().strip()) + "**";
            case TAG, CODE -> "`" + span.text().replace('`', '\'') + "`";
        };
    }

    @Override
    String table(Table table) {
        return row(table.headings().stream()) + "\n"
                + table.columns().replace("l", "|---").replace("r", "|--:") + "|\n"
                + table.rows().stream()
                        .map(cells -> row(cells.stream()
                                .map(cell -> cell.text()
                                        + (cell.notes().isEmpty()
                                                ? ""
                                                : " (" + String.join("; ", cell.notes()) + ")"))))
                        .collect(joining("\n"));
    }

    private static String row(Stream<String> cells) {
        return cells.map(MarkdownRenderer::escaped).collect(joining(" | ", "| ", " |"));
    }

    /** GitHub finds mentions, issue numbers and addresses even behind a backslash, but not across a zero-width space. */
    private static String escaped(String text) {
        return text.replaceAll("[\\\\`*_\\[\\]<>|#~&@]", "\\\\$0")
                .replaceAll("[@#](?=\\w)|:(?=//)|(?i)www(?=\\.)", "$0&#8203;");
    }
}
