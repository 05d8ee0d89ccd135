package dev.frametail.recording;

import java.util.List;

/** Input that cannot be analysed. The message is one line that names the file, the cause and any remedy. */
public final class BadInputException extends RuntimeException {
    private final Kind kind;
    private final List<String> options;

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
        super(message, null, false, false);
        this.kind = kind;
        this.options = options;
    }

    public static BadInputException invalid(String message) {
        return new BadInputException(Kind.INVALID, message);
    }

    public Kind kind() {
        return kind;
    }

    /** Those of the {@link ReadOptions} that may settle it, such as {@code unit}. */
    public List<String> options() {
        return options;
    }
}
