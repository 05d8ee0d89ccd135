package dev.frametail.report.render;

import static java.util.stream.Collectors.joining;

import dev.frametail.report.document.Block;
import dev.frametail.report.document.Block.Bullets;
import dev.frametail.report.document.Block.Facts;
import dev.frametail.report.document.Block.Paragraph;
import dev.frametail.report.document.Block.Section;
import dev.frametail.report.document.Block.Table;
import dev.frametail.report.document.Cell;
import dev.frametail.report.document.Document;
import dev.frametail.report.document.Span;
import java.util.List;

/** What text and Markdown share: blocks follow each other, a blank line apart, and nothing is drawn. */
public abstract sealed class LineRenderer permits TextRenderer, MarkdownRenderer {
    public final String render(Document document) {
        return blocks(document.blocks()) + "\n";
    }

    abstract String section(Section.Kind kind, String heading, String content);

    abstract String span(Span span);

    abstract String table(Table table);

    private String blocks(List<Block> blocks) {
        return blocks.stream().map(this::block).filter(text -> !text.isEmpty()).collect(joining("\n\n"));
    }

    private String block(Block block) {
        if (block instanceof Section section) {
            String content = blocks(section.blocks());
            return section.heading().isEmpty() || section.kind() == Section.Kind.DETAIL || content.isEmpty()
                    ? content
                    : section(section.kind(), spans(section.heading()), content);
        } else if (block instanceof Paragraph paragraph) {
            return spans(paragraph.spans());
        } else if (block instanceof Bullets bullets) {
            return bullets.items().stream().map(item -> "- " + block(item)).collect(joining("\n"));
        } else if (block instanceof Table table) {
            return (table.caption().isEmpty() ? "" : block(Paragraph.of(table.caption() + ":")) + "\n\n")
                    + table(table);
        } else if (block instanceof Facts facts) {
            List<List<Cell>> rows = facts.facts().stream()
                    .map(fact ->
                            List.of(Cell.of(fact.name()), Cell.of((fact.value().text() + " " + fact.unit()).strip())))
                    .toList();
            return table(new Table("", "", "l", List.of("", ""), rows));
        }
        return "";
    }

    private String spans(List<Span> spans) {
        return spans.stream().map(this::span).collect(joining()).strip();
    }
}
