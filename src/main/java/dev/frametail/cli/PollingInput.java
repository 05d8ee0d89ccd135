package dev.frametail.cli;

import dev.frametail.logs.BulkInput;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.function.BooleanSupplier;

/** Input that is still being written. On stop, it returns what has arrived and then throws InterruptedIOException. */
abstract class PollingInput extends BulkInput {
    static final long POLL_MS = 25;
    private static final long SIGNAL_DELAY_MS = 100;

    /** Ends the draining even if the writer is faster than the reader. */
    private static final long LONGEST_DRAIN_NANOS = 3_000_000_000L;

    private final BooleanSupplier stop;
    private boolean isStopping;
    private long stoppedAtNanos;

    PollingInput(BooleanSupplier stop) {
        this.stop = stop;
    }

    /** As {@link #read}, but 0 if there is nothing yet. */
    abstract int poll(byte[] into, int offset, int length) throws IOException, InterruptedException;

    @Override
    public final int read(byte[] into, int offset, int length) throws IOException {
        try {
            while (!isStopping || System.nanoTime() - stoppedAtNanos < LONGEST_DRAIN_NANOS) {
                if (!isStopping && stop.getAsBoolean()) {
                    isStopping = true;
                    stoppedAtNanos = System.nanoTime();
                }
                int count = poll(into, offset, length);
                if (count > 0 || length == 0 || (count < 0 && !isStopping && !isStoppedSoon())) {
                    return count;
                }
                if (isStopping) {
                    break;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new InterruptedIOException("stopped");
    }

    /** Ctrl-C also kills a pipe's writer, perhaps in mid-line, and the end of input can arrive before our signal. */
    private boolean isStoppedSoon() throws InterruptedException {
        Thread.sleep(SIGNAL_DELAY_MS);
        return stop.getAsBoolean();
    }
}
