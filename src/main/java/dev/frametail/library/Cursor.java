package dev.frametail.library;

import java.time.Instant;
import java.util.UUID;

/** A position in a list of runs, newest first. Unlike an offset, it stays valid when runs are added or deleted. */
public record Cursor(Instant startedAt, UUID id) {
    public static final Instant EARLIEST = Instant.EPOCH;
    public static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");

    /** Where the runs before a time begin. */
    public static Cursor before(Instant time) {
        return new Cursor(time, new UUID(0, 0));
    }

    public static Cursor parse(String text) {
        String[] parts = text.split("_", 2);
        Instant startedAt = Instant.parse(parts[0]);
        if (startedAt.isBefore(EARLIEST) || startedAt.isAfter(LATEST)) {
            throw new IllegalArgumentException("no run started at " + startedAt);
        }
        return new Cursor(startedAt, UUID.fromString(parts[1]));
    }

    public String text() {
        return startedAt + "_" + id;
    }
}
