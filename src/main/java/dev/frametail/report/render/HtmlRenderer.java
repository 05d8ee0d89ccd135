package dev.frametail.report.render;

import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Template;
import dev.frametail.diagnosis.Key;
import dev.frametail.report.Templates;
import dev.frametail.report.document.Block;
import dev.frametail.report.document.Block.Bullets;
import dev.frametail.report.document.Block.Cards;
import dev.frametail.report.document.Block.Facts;
import dev.frametail.report.document.Block.Paragraph;
import dev.frametail.report.document.Block.Picture;
import dev.frametail.report.document.Block.Section;
import dev.frametail.report.document.Block.Table;
import dev.frametail.report.document.Cell;
import dev.frametail.report.document.Document;
import dev.frametail.report.document.Span;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A document as one file that needs no script and no network. Its markup is that of web/findings/document.js, so that
 * the two share a style sheet.
 */
public final class HtmlRenderer {
    private static final Template HEAD = Templates.compile("head.mustache");
    private static final Template CARDS = Templates.compile("cards.mustache");

    record Head(String title, List<Part> parts) {}

    record Part(String role, String name) {}

    private HtmlRenderer() {}

    /** The page declares itself to be UTF-8. The writer is flushed and left open. */
    public static void write(Document document, Writer out) throws IOException {
        List<Part> parts = document.blocks().stream()
                .filter(block -> block instanceof Section section && section.kind() == Section.Kind.PART)
                .map(Section.class::cast)
                .filter(part -> !part.role().isEmpty())
                .map(part -> new Part(part.role(), part.role().replace('-', ' ')))
                .toList();
        out.write(HEAD.execute(new Head(document.title(), parts)));
        for (Block block : document.blocks()) {
            write(block, out);
        }
        out.write("</main>\n<footer class=\"note\">Made with Frametail.</footer>\n</body>\n</html>\n");
        out.flush();
    }

    private static void write(Block block, Writer out) throws IOException {
        if (block instanceof Section section) {
            write(section, out);
        } else if (block instanceof Paragraph paragraph) {
            out.write(tag("p", paragraph.role(), spans(paragraph.spans())));
        } else if (block instanceof Bullets bullets) {
            out.write(tag(
                    "ul", bullets.role(), lines(bullets.items(), item -> tag("li", item.role(), spans(item.spans())))));
        } else if (block instanceof Facts facts) {
            out.write(tag("dl", facts.role(), lines(facts.facts(), HtmlRenderer::fact)));
        } else if (block instanceof Table table) {
            out.write(table(table));
        } else if (block instanceof Cards cards) {
            out.write(CARDS.execute(cards));
        } else if (block instanceof Picture picture) {
            out.write(picture.html());
        }
        out.write('\n');
    }

    private static void write(Section section, Writer out) throws IOException {
        record Tags(String whole, String heading) {}
        Tags tags = switch (section.kind()) {
            case PART -> new Tags("section", "h2");
            case CARD -> new Tags("article", "h3");
            case GROUP -> new Tags("div", "h4");
            case DETAIL, ASIDE -> new Tags("details", "summary");
        };
        boolean isLinked =
                section.kind() == Section.Kind.PART && !section.role().isEmpty();
        out.write("<" + tags.whole() + (isLinked ? " id=\"" : " class=\"") + section.role() + "\">");
        out.write(section.heading().isEmpty() ? "" : tag(tags.heading(), "", spans(section.heading())) + "\n");
        for (Block block : section.blocks()) {
            write(block, out);
        }
        out.write("</" + tags.whole() + ">");
    }

    private static String spans(List<Span> spans) {
        return spans.stream()
                .map(span -> tag("span", span.kind().toString(), escaped(span.text())))
                .collect(joining());
    }

    private static String fact(Facts.Fact fact) {
        String value = fact.shares().isEmpty()
                ? escaped(fact.value().text()) + tag("small", "", " " + escaped(fact.unit()))
                : tag("p", "shares", lines(fact.shares(), part -> swatch(part.key(), "", "flex:" + part.share())))
                        + tag(
                                "p",
                                "legend",
                                lines(
                                        fact.shares(),
                                        part -> tag(
                                                "span",
                                                "",
                                                swatch(part.key(), "", "")
                                                        + escaped(part.key().name()))));
        return tag(
                "div",
                "",
                tag("dt", "", escaped(fact.name())) + tag("dd", fact.value().tone(), value));
    }

    private static String table(Table table) {
        String caption = table.caption().isEmpty() ? "" : tag("caption", "", escaped(table.caption()));
        String head = row(table, table.headings().stream().map(Cell::of).toList(), true);
        String body = lines(table.rows(), cells -> row(table, cells, false));
        return "<div class=\"scrolls\" tabindex=\"0\">"
                + tag("table", table.role(), caption + tag("thead", "", head) + tag("tbody", "", body)) + "</div>";
    }

    private static String row(Table table, List<Cell> cells, boolean isHead) {
        return IntStream.range(0, cells.size())
                .mapToObj(index -> {
                    Cell cell = cells.get(index);
                    Key key = cell.key();
                    return tag(
                            isHead ? "th scope=\"col\"" : index == 0 ? "th scope=\"row\"" : "td",
                            ((table.columns().charAt(index) == 'r' ? "numeric " : "") + cell.tone()).strip(),
                            (key == null ? "" : swatch(key, key.symbol(), ""))
                                    + escaped(cell.text())
                                    + cell.notes().stream()
                                            .map(note -> tag("small", "", escaped(note)))
                                            .collect(joining()));
                })
                .collect(joining("", "<tr>", "</tr>"));
    }

    private static String swatch(Key key, String symbol, String style) {
        return "<i class=\"" + (symbol.isEmpty() ? "swatch" : "symbol") + "\" aria-hidden=\"true\" style=\"color:var(--"
                + key.colour() + ");" + style + "\">" + symbol + "</i>";
    }

    /** {@code opening} is the element's name, with any attribute but its class. */
    private static String tag(String opening, String className, String html) {
        return "<" + opening + (className.isEmpty() ? "" : " class=\"" + className + "\"") + ">" + html + "</"
                + opening.split(" ", 2)[0] + ">";
    }

    private static <T> String lines(List<T> items, Function<T, String> html) {
        return items.stream().map(html).collect(joining("\n", "\n", ""));
    }

    private static String escaped(String text) {
        return Escapers.HTML.escape(text);
    }
}
