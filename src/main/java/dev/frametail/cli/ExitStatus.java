package dev.frametail.cli;

/** What the process's exit status means. Scripts rely on these. */
final class ExitStatus {
    static final int DONE = 0;
    static final int BAD_INPUT = 2;
    static final int FAILED = 3;

    private ExitStatus() {}
}
