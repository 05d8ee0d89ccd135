package dev.frametail.report.document;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.frametail.report.Wording;
import java.net.URI;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A piece of a sentence. Spans are joined as they are, so they bring their own spaces. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Span(Kind kind, String text, @Nullable URI link) {
    public enum Kind {
        PLAIN,
        STRONG,
        /** Of less weight than the words around it. */
        NOTE,
        ADVICE,
        /** A word that programs use too, such as a warning's code. */
        TAG,
        /** What the user typed, or a name from a program's source. */
        CODE;

        public Span of(String text) {
            return new Span(this, text, null);
        }

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Span {
        text = Wording.printable(text);
    }
}
