package dev.frametail.record;

/** Recording cannot start. The message says why, and what to do about it. */
public final class CannotRecordException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CannotRecordException(String message) {
        super(message);
    }
}
