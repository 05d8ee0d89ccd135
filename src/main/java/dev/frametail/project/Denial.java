package dev.frametail.project;

/** The caller may not do this. The message is for them, and says what would help. */
public final class Denial extends RuntimeException {
    private final Reason reason;

    public enum Reason {
        /** They have to prove who they are. */
        UNIDENTIFIED,
        FORBIDDEN,
        /** They may not even learn whether it exists. */
        HIDDEN
    }

    public Denial(Reason reason, String message) {
        super(message, null, false, false);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
