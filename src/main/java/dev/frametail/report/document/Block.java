package dev.frametail.report.document;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.frametail.diagnosis.Key;
import dev.frametail.report.Wording;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A part of a document. Its role says what it is about, for a style sheet or a page that picks it out. Users' text is
 * made printable on its way into a block, and each renderer escapes it.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "block")
public sealed interface Block {
    Block NONE = Paragraph.of("");

    /** An empty block is left out with its heading, so a section need not ask whether it has anything to say. */
    @JsonIgnore
    boolean isEmpty();

    static List<Block> withoutEmpty(List<? extends Block> blocks) {
        return blocks.stream()
                .filter(block -> !block.isEmpty())
                .map(Block.class::cast)
                .toList();
    }

    record Section(Kind kind, String role, List<Span> heading, List<Block> blocks) implements Block {
        public enum Kind {
            /** A chapter, which a report links to. */
            PART,
            /** One subject, such as a run or a comparison. */
            CARD,
            GROUP,
            /** What a picture or a card above it sums up: folded beside those, and plain where they cannot be drawn. */
            DETAIL,
            /** Folded wherever that is possible. */
            ASIDE;

            public Section of(String role, String heading, List<? extends Block> blocks) {
                return new Section(
                        this,
                        role,
                        heading.isEmpty() ? List.of() : List.of(Span.Kind.PLAIN.of(heading)),
                        List.copyOf(blocks));
            }

            public Section of(String role, String heading, Block... blocks) {
                return of(role, heading, List.of(blocks));
            }

            @JsonValue
            @Override
            public String toString() {
                return name().toLowerCase(Locale.ROOT);
            }
        }

        public Section {
            blocks = withoutEmpty(blocks);
        }

        /** Several blocks as one, with no heading. */
        public static Section of(Stream<? extends Block> blocks) {
            return Kind.GROUP.of("", "", blocks.toList());
        }

        public static Section of(Block... blocks) {
            return of(Stream.of(blocks));
        }

        @Override
        public boolean isEmpty() {
            return blocks.isEmpty();
        }
    }

    record Paragraph(String role, List<Span> spans) implements Block {
        public Paragraph(String role, Span... spans) {
            this(role, Stream.of(spans).filter(span -> !span.text().isEmpty()).toList());
        }

        public static Paragraph of(String text) {
            return new Paragraph("", Span.Kind.PLAIN.of(text));
        }

        public static Paragraph note(String text) {
            return new Paragraph("note", Span.Kind.PLAIN.of(text));
        }

        /** What a reader must not miss. */
        public static Paragraph notice(String text) {
            return new Paragraph("notice", Span.Kind.PLAIN.of(text));
        }

        @Override
        public boolean isEmpty() {
            return spans.isEmpty();
        }
    }

    record Bullets(String role, List<Paragraph> items) implements Block {
        public static Bullets of(Stream<String> sentences) {
            return new Bullets("sentences", sentences.map(Paragraph::of).toList());
        }

        @Override
        public boolean isEmpty() {
            return items.isEmpty();
        }
    }

    /** Names with their values. */
    record Facts(String role, List<Fact> facts) implements Block {
        /** {@code shares} are the parts of a whole that the value lists, for a bar. */
        public record Fact(String name, Cell value, String unit, List<Share> shares) {
            public Fact {
                name = Wording.printable(name);
                unit = Wording.printable(unit);
            }

            public Fact(String name, String value, String unit) {
                this(name, Cell.of(value), unit, List.of());
            }
        }

        public record Share(Key key, double share) {}

        @Override
        public boolean isEmpty() {
            return facts.isEmpty();
        }
    }

    /**
     * A row's first cell names it.
     *
     * @param columns for each, {@code r} if it holds numbers and {@code l} if words; the last stands for all that follow
     */
    record Table(String role, String caption, String columns, List<String> headings, List<List<Cell>> rows)
            implements Block {
        public Table {
            caption = Wording.printable(caption);
            columns += columns.substring(columns.length() - 1).repeat(Math.max(0, headings.size() - columns.length()));
            headings = headings.stream().map(Wording::printable).toList();
        }

        @Override
        public boolean isEmpty() {
            return rows.isEmpty();
        }
    }

    /** Verdicts at a glance. Text has no form for them, so a table always repeats them. */
    record Cards(List<Card> cards) implements Block {
        public record Card(
                String figure,
                String name,
                String values,
                String tone,
                String verdict,
                String change,
                @Nullable Interval interval,
                String explanation) {}

        /** Places on a line from 0 to 100, whose middle is no change. The tolerance reaches that far to either side. */
        public record Interval(double low, double estimate, double high, double tolerance, String toleranceLabel) {}

        @Override
        public boolean isEmpty() {
            return cards.isEmpty();
        }
    }

    /** A chart for a report, as the package {@code chart} draws it. Text leaves it out, and pages draw their own. */
    record Picture(String html) implements Block {
        @Override
        public boolean isEmpty() {
            return html.isEmpty();
        }
    }
}
