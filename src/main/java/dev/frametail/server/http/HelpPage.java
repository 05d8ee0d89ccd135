package dev.frametail.server.http;

import java.util.List;
import java.util.Map;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.HeadingAnchorExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Block;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** Turns a page of docs/ into a page under {@code /help}, so that each server has the manual of its own version. */
final class HelpPage {
    private static final List<Extension> EXTENSIONS =
            List.of(TablesExtension.create(), HeadingAnchorExtension.create());

    private HelpPage() {}

    /** The Markdown must begin with its title. */
    static String render(String markdown, String template) {
        Node document = parse(markdown);
        String content = HtmlRenderer.builder()
                .extensions(EXTENSIONS)
                .escapeHtml(true)
                .attributeProviderFactory(context -> (node, tag, attributes) -> adapt(node, attributes))
                .build()
                .render(document);
        return new LinkPreview(text(document.getFirstChild()), "A page of Frametail's manual.", "")
                .writeInto(template)
                .replace("<!-- content -->", content);
    }

    static Node parse(String markdown) {
        return Parser.builder().extensions(EXTENSIONS).build().parse(markdown);
    }

    /** On one line, without markup or the addresses of links. */
    static String text(Node node) {
        StringBuilder text = new StringBuilder();
        node.accept(new AbstractVisitor() {
            @Override
            protected void visitChildren(Node parent) {
                if (parent instanceof Text words) {
                    text.append(words.getLiteral());
                } else if (parent instanceof Code code) {
                    text.append(code.getLiteral());
                } else if (parent instanceof FencedCodeBlock block) {
                    text.append(block.getLiteral());
                } else if (parent instanceof SoftLineBreak || parent instanceof Block) {
                    text.append(' ');
                } else if (parent instanceof TableCell && !text.toString().isBlank()) {
                    text.append(" · ");
                }
                super.visitChildren(parent);
            }
        });
        return text.toString().strip().replaceAll("\\s+", " ");
    }

    private static void adapt(Node node, Map<String, String> attributes) {
        if (node instanceof Image image) {
            attributes.put("src", "/help/" + image.getDestination());
        } else if (node instanceof Link link && link.getDestination().startsWith("../")) {
            // The server does not have the source tree, so help.css shows the file's path in place of a link.
            attributes.remove("href");
            attributes.put("data-source", link.getDestination().substring("../".length()));
        } else if (node instanceof Link link) {
            attributes.put("href", link.getDestination().replaceFirst("^([\\w-]+)\\.md", "/help/$1"));
        }
    }
}
