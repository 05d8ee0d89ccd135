package dev.frametail.lab;

/** An id names no study. */
public final class NoSuchStudyException extends RuntimeException {
    public NoSuchStudyException() {
        super("There is no study with this id. It may have been deleted.", null, false, false);
    }
}
