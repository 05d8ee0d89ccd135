package dev.frametail.record.linux;

import dev.frametail.stats.Nanos;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * One of MangoHud's log files, and how its {@code elapsed} column lies on our clock. A file is changed just after its
 * last row was measured, so its time of change less that row's {@code elapsed} is when the log began, or a little later.
 */
final class LogPart {
    /** The two clocks may drift apart, so each stretch of a long log is lined up by itself. */
    private static final long STRETCH_NANOS = 30 * Nanos.PER_SECOND;

    private static final int TAIL_BYTES = 1024;

    private final Path file;
    private final Path summary;
    private final String program;
    private final TreeMap<Long, Long> startNanosByStretch = new TreeMap<>();
    private long bytes;
    private long elapsedNanos;
    private long writtenNanos;
    private boolean isComplete;

    LogPart(Path file) {
        this.file = file;
        summary = file.resolveSibling(String.valueOf(file.getFileName()).replaceFirst("\\.csv$", "_summary.csv"));
        program = String.valueOf(file.getFileName()).replaceFirst("_[\\d-]{10}_[\\d-]{8}\\.csv$", "");
    }

    void poll() throws IOException {
        boolean hasSummary = Files.exists(summary);
        BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
        isComplete = hasSummary && now.size() == bytes;
        long fileNanos = clockNanosOf(now.lastModifiedTime());
        long summaryNanos = hasSummary ? clockNanosOf(Files.getLastModifiedTime(summary)) : fileNanos;
        writtenNanos = Math.max(fileNanos, summaryNanos);
        if (now.size() == bytes) {
            return;
        }
        bytes = now.size();
        long elapsed = lastElapsedNanos();
        if (elapsed > 0) {
            elapsedNanos = elapsed;
            // A log that is written all at once takes longer than its summary, which is begun at the same moment.
            long changedNanos = Math.min(fileNanos, summaryNanos);
            startNanosByStretch.merge(elapsed / STRETCH_NANOS, changedNanos - elapsed, Math::min);
            if (hasSummary) {
                // What was estimated from a half-written file is too late.
                startNanosByStretch.replaceAll((stretch, start) ->
                        start - (changedNanos - elapsed) > Nanos.PER_SECOND ? changedNanos - elapsed : start);
            }
        }
    }

    private static long clockNanosOf(FileTime time) {
        return System.nanoTime()
                - Duration.between(time.toInstant(), Instant.now()).toNanos();
    }

    /** Replaces the estimate, by {@link System#nanoTime}. */
    void beganAt(long startNanos) {
        startNanosByStretch.replaceAll((stretch, estimate) -> startNanos);
    }

    /** When it was last written to, by {@link System#nanoTime}. */
    long writtenNanos() {
        return writtenNanos;
    }

    private long lastElapsedNanos() throws IOException {
        byte[] tail = new byte[(int) Math.min(TAIL_BYTES, bytes)];
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            in.seek(bytes - tail.length);
            in.readFully(tail);
        }
        String text = new String(tail, StandardCharsets.ISO_8859_1);
        int end = text.lastIndexOf('\n');
        return end < 0 ? -1 : elapsedOf(text.substring(text.lastIndexOf('\n', end - 1) + 1, end));
    }

    /** The last cell of a frame's row, or -1 for any other line. */
    static long elapsedOf(String line) {
        int cell = line.lastIndexOf(',') + 1;
        try {
            boolean isRow = cell > 0 && (Character.isDigit(line.charAt(0)) || line.startsWith("inf"));
            return isRow ? Long.parseLong(line, cell, line.length(), 10) : -1;
        } catch (NumberFormatException e) {
            return -1;
        }
    }

    /** When a row's frame ended, by {@link System#nanoTime}. */
    long clockNanos(long elapsed) {
        Map.Entry<Long, Long> near = startNanosByStretch.floorEntry(elapsed / STRETCH_NANOS);
        return elapsed
                + Objects.requireNonNullElseGet(near, startNanosByStretch::firstEntry)
                        .getValue();
    }

    /** MangoHud names a log by its program and the time. */
    String program() {
        return program;
    }

    Path file() {
        return file;
    }

    long bytes() {
        return bytes;
    }

    /** 0 until it has a frame. */
    long elapsedNanos() {
        return elapsedNanos;
    }

    /** Whether logging has stopped, and all of it is written. */
    boolean isComplete() {
        return isComplete;
    }
}
