package dev.frametail.report.document;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.frametail.diagnosis.Key;
import dev.frametail.report.Wording;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's cell.
 *
 * @param tone a verdict, {@code lacking}, or empty
 * @param notes what qualifies the text, such as its change
 * @param key a mark to stand before the text
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Cell(
        String text,
        String tone,
        List<String> notes,
        @Nullable Key key) {
    public Cell {
        text = Wording.printable(text);
        notes = notes.stream()
                .filter(note -> !note.isEmpty())
                .map(Wording::printable)
                .toList();
    }

    public static Cell of(String text, String... notes) {
        return new Cell(text, "", List.of(notes), null);
    }

    /** Says why there is no figure. */
    public static Cell lacking(String reason) {
        return of(reason).toned("lacking");
    }

    public Cell noting(String note) {
        return new Cell(
                text, tone, Stream.concat(notes.stream(), Stream.of(note)).toList(), key);
    }

    public Cell toned(Object other) {
        return new Cell(text, other.toString(), notes, key);
    }
}
