package dev.frametail.stats;

/** A value and how often it occurs, packed into one {@code long} that sorts by value. */
final class Entry {
    private static final int TIMES_BITS = 21;

    static final int VALUE_BITS = Long.SIZE - 1 - TIMES_BITS;
    static final long MAX_VALUE = (1L << VALUE_BITS) - 1;
    static final long MAX_TIMES = (1L << TIMES_BITS) - 1;

    private Entry() {}

    static long of(long value, long times) {
        return value << TIMES_BITS | times;
    }

    static long value(long entry) {
        return entry >>> TIMES_BITS;
    }

    static long times(long entry) {
        return entry & MAX_TIMES;
    }

    static long sum(long entry) {
        return value(entry) * times(entry);
    }

    /** Whether two entries hold the same value and one entry has room for both. */
    static boolean canMerge(long first, long second) {
        return value(first) == value(second) && times(first) + times(second) <= MAX_TIMES;
    }
}
