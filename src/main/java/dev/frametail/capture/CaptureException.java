package dev.frametail.capture;

/** Input that cannot be analysed. The message is one line that names the file, the cause and any remedy. */
public final class CaptureException extends RuntimeException {
    private final Kind kind;

    public enum Kind {
        /** Not a frame log at all, such as a tool's summary. Among other files, it is skipped with a note. */
        NO_FRAMES,
        TOO_LARGE,
        /** Damaged beyond reading, ambiguous, or at odds with an option. */
        INVALID
    }

    public CaptureException(Kind kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
    }

    public static CaptureException invalid(String message) {
        return new CaptureException(Kind.INVALID, message);
    }

    public Kind kind() {
        return kind;
    }
}
