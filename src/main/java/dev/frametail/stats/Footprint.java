package dev.frametail.stats;

/** A running estimate of the heap that a distribution's nodes take, so that nobody has to walk them to know. */
final class Footprint {
    private long bytes;

    void grow(long moreBytes) {
        bytes += moreBytes;
    }

    long bytes() {
        return bytes;
    }
}
