package dev.frametail.record.linux;

/** A count that the kernel only ever raises, and when it was last read. */
final class Total {
    private long value;
    private long readNanos;
    private long sinceNanos;

    /** @param isNew whether it began at 0 just now; otherwise the first reading is only the starting point */
    Total(boolean isNew, long nowNanos) {
        value = isNew ? 0 : -1;
        readNanos = nowNanos;
    }

    /** How far it has risen since {@link #sinceNanos}. */
    long rise(long newValue, long nowNanos) {
        long rise = value < 0 ? 0 : Math.max(0, newValue - value);
        value = newValue;
        sinceNanos = readNanos;
        readNanos = nowNanos;
        return rise;
    }

    /** Notes that it is known not to have moved, which makes the time of its next rise more exact. */
    void stoodStill(long nowNanos) {
        readNanos = nowNanos;
    }

    long sinceNanos() {
        return sinceNanos;
    }
}
