package dev.frametail.run;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;

/**
 * The share of the heap that runs may take, all together. The last fifth is kept for small runs that are already under
 * way, so that neither a flood of new runs nor one huge run can starve them.
 */
public final class MemoryBudget {
    private static final long SMALL_RUN_BYTES = 256 * 1024;
    private static final Duration RETRY = Duration.ofMillis(20);

    private final long limitBytes;
    private final AtomicLong usedBytes = new AtomicLong();

    private final List<LongConsumer> caches = new CopyOnWriteArrayList<>();

    public MemoryBudget(long limitBytes) {
        this.limitBytes = limitBytes;
    }

    public long usedBytes() {
        return usedBytes.get();
    }

    public long limitBytes() {
        return limitBytes;
    }

    /** Whether so much is in use that nothing should be kept longer than it must. */
    public boolean isTight() {
        return usedBytes.get() > limitBytes / 5 * 3;
    }

    /** A cache is told how many bytes to free before a reservation waits for them. It would never free them by itself. */
    public void onShortage(LongConsumer free) {
        caches.add(free);
    }

    /** A share that is given even when the budget is full, for a holder that asks before it grows. */
    public Share empty() {
        return new Share();
    }

    /** Refuses if there is no room for anything new. */
    public Share open() {
        requireUnder(limitBytes / 5 * 4);
        return new Share();
    }

    private void requireUnder(long bytes) {
        if (usedBytes.get() > bytes) {
            throw full();
        }
    }

    private static Refusal full() {
        return new Refusal(
                Refusal.Code.OVERLOADED,
                "The server's memory for runs is full (run-memory-percent). Try again shortly.");
    }

    /** One holder's part of the budget, for one thread at a time. */
    public final class Share implements AutoCloseable {
        private long bytes;

        /** Refuses if the holder may not grow now. */
        public void requireRoom() {
            requireUnder(bytes < SMALL_RUN_BYTES ? limitBytes : limitBytes / 5 * 4);
        }

        /** Resizes ahead of need, and blocks for a while if others have the room. */
        public void reserve(long newBytes, Duration patience) {
            long room = limitBytes / 5 * 4;
            if (newBytes > room) {
                throw new Refusal(
                        Refusal.Code.TOO_LARGE,
                        "This many frames take " + (newBytes >> 20) + " MiB, and the server has " + (room >> 20)
                                + " MiB for them (run-memory-percent).");
            }
            long more = newBytes - bytes;
            for (long waited = 0; !tryAdd(more, room); waited += RETRY.toNanos()) {
                caches.forEach(cache -> cache.accept(usedBytes.get() + more - room));
                if (usedBytes.get() + more <= room) {
                    continue;
                }
                if (waited >= patience.toNanos()) {
                    throw full();
                }
                LockSupport.parkNanos(RETRY.toNanos());
            }
            bytes = newBytes;
        }

        private boolean tryAdd(long more, long room) {
            long ceiling = more > 0 ? room - more : Long.MAX_VALUE;
            return usedBytes.getAndUpdate(used -> used <= ceiling ? used + more : used) <= ceiling;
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
