package dev.frametail.recording;

import java.util.List;

/**
 * Input that cannot be analysed. The message is one line that names the file and the cause. A reader's message names no
 * flag, since pages show it too: its remedies are data.
 */
public final class BadInputException extends RuntimeException {
    private final Kind kind;
    private final List<String> options;
    private final List<Column> columns;
    private final List<Choice> choices;

    /** A table's column or a JSON array, by the name that selects it, with its first values. */
    public record Column(String name, List<String> values) {}

    public enum Kind {
        /** Not a frame log at all, such as a tool's summary. Among other files, it is skipped with a note. */
        NO_FRAMES,
        TOO_LARGE,
        /** Damaged beyond reading, ambiguous, or at odds with an option. */
        INVALID
    }

    public BadInputException(Kind kind, String message) {
        this(kind, message, List.of());
    }

    public BadInputException(Kind kind, String message, List<String> options) {
        this(kind, message, options, List.of(), List.of());
    }

    private BadInputException(
            Kind kind, String message, List<String> options, List<Column> columns, List<Choice> choices) {
        super(message, null, false, false);
        this.columns = columns;
        this.choices = choices;
        this.kind = kind;
        this.options = options;
    }

    public static BadInputException invalid(String message) {
        return new BadInputException(Kind.INVALID, message);
    }

    public BadInputException withMessage(String message) {
        return new BadInputException(kind, message, options, columns, choices);
    }

    public BadInputException showing(List<Column> found) {
        return new BadInputException(kind, String.valueOf(getMessage()), options, found, choices);
    }

    public BadInputException offering(List<Choice> ways) {
        return new BadInputException(kind, String.valueOf(getMessage()), options, columns, ways);
    }

    public List<Column> columns() {
        return columns;
    }

    public List<Choice> choices() {
        return choices;
    }

    public Kind kind() {
        return kind;
    }

    /** Those of the {@link ReadOptions} that may settle it, such as {@code unit}. */
    public List<String> options() {
        return options;
    }
}
