package dev.frametail.logs;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.concurrent.locks.LockSupport;

/** The bytes of a log that is still being written, and whether it is worth waiting for more before judging it. */
final class GrowingInput extends BulkInput {
    private static final long LONGEST_WAIT_NANOS = 1_000_000_000;
    private static final long POLL_NANOS = 10_000_000;

    private final InputStream in;
    private final boolean isProgramOutput;
    private long waitedNanos;
    private boolean hasEnded;
    private boolean isCutShort;

    /** @param isProgramOutput whether it comes through a pipe, where anything may come before the log, at any pace */
    GrowingInput(InputStream in, boolean isProgramOutput) {
        this.in = in;
        this.isProgramOutput = isProgramOutput;
    }

    boolean isProgramOutput() {
        return isProgramOutput;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        try {
            int count = hasEnded ? -1 : in.read(into, offset, length);
            hasEnded = count < 0;
            return count;
        } catch (InterruptedIOException e) {
            hasEnded = true;
            isCutShort = true;
            return -1;
        }
    }

    /** Whether the reading ended where the writer had not, so that the last line may be half of one. */
    boolean isCutShort() {
        return isCutShort;
    }

    /** Waits for more bytes, for a second over all calls. */
    boolean hasMoreSoon() throws IOException {
        while (in.available() == 0 && waitedNanos < LONGEST_WAIT_NANOS) {
            LockSupport.parkNanos(POLL_NANOS);
            waitedNanos += POLL_NANOS;
        }
        return in.available() > 0;
    }
}
