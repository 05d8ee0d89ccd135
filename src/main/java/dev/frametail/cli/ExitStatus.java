package dev.frametail.cli;

/** What the process's exit status means. Scripts rely on these. */
final class ExitStatus {
    static final int DONE = 0;
    /** The figure named by {@code --gate} is worse. */
    static final int WORSE = 1;

    static final int BAD_INPUT = 2;
    static final int FAILED = 3;

    private ExitStatus() {}
}
