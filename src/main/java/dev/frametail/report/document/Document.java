package dev.frametail.report.document;

import dev.frametail.report.Wording;
import java.util.List;

/** Its title is for a file of its own; a terminal and a page have none, or their own. */
public record Document(String title, List<Block> blocks) {
    public Document {
        title = Wording.printable(title);
        blocks = Block.withoutEmpty(blocks);
    }

    public static Document of(Block... blocks) {
        return new Document("", List.of(blocks));
    }
}
