package dev.frametail.cli;

import java.util.concurrent.CompletableFuture;

/** While open, Ctrl-C and SIGTERM ask a command to end, and the process exits with the command's own status. */
final class CtrlC implements AutoCloseable {
    private static final CompletableFuture<Integer> STATUS = new CompletableFuture<>();

    private final CompletableFuture<Boolean> pressed = new CompletableFuture<>();
    private final Thread hook = new Thread(this::holdExit, "frametail-shutdown");

    CtrlC() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** Once a signal has come, {@link System#exit} only blocks, so the hook has to be told the status. */
    static void exit(int status) {
        STATUS.complete(status);
        System.exit(status);
    }

    boolean isPressed() {
        return pressed.isDone();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the action.
    void whenPressed(Runnable action) {
        pressed.thenRun(action);
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, and waits for the status.
        }
    }

    private void holdExit() {
        pressed.complete(true);
        Runtime.getRuntime().halt(STATUS.join());
    }
}
