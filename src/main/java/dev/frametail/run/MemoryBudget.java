package dev.frametail.run;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The share of the heap that runs may take, all together. The last fifth is kept for small runs that are already under
 * way, so that neither a flood of new runs nor one huge run can starve them.
 */
public final class MemoryBudget {
    private static final long SMALL_RUN_BYTES = 256 * 1024;

    private final long limitBytes;
    private final AtomicLong usedBytes = new AtomicLong();

    public MemoryBudget(long limitBytes) {
        this.limitBytes = limitBytes;
    }

    public long usedBytes() {
        return usedBytes.get();
    }

    /** Refuses if there is no room for anything new. */
    public Share open() {
        requireUnder(limitBytes / 5 * 4);
        return new Share();
    }

    private void requireUnder(long bytes) {
        if (usedBytes.get() > bytes) {
            throw new Refusal(
                    Refusal.Code.OVERLOADED,
                    "The server's memory for runs is full (run-memory-percent). Try again shortly.");
        }
    }

    /** One holder's part of the budget, for one thread at a time. */
    public final class Share implements AutoCloseable {
        private long bytes;

        /** Refuses if the holder may not grow now. */
        public void requireRoom() {
            requireUnder(bytes < SMALL_RUN_BYTES ? limitBytes : limitBytes / 5 * 4);
        }

        public void resize(long newBytes) {
            if (newBytes != bytes) {
                usedBytes.addAndGet(newBytes - bytes);
                bytes = newBytes;
            }
        }

        @Override
        public void close() {
            resize(0);
        }
    }
}
