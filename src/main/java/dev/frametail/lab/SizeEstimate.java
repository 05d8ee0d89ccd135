package dev.frametail.lab;

import static dev.frametail.report.Wording.count;

import dev.frametail.recording.Channel;
import dev.frametail.report.export.Bundle;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * What a log will cost to read, found in one quick pass that holds nothing: a small archive can hide more frames than
 * fit in the heap, and parsing it would find that out too late.
 *
 * @param bytes after unpacking
 * @param log its rows are no fewer than the frames, in any ordinary log, and more where a row takes more memory than
 *     a table's does
 */
record SizeEstimate(long bytes, LogSize log) {
    /** CapFrameX keeps ten or more arrays of numbers for each frame. */
    private static final int JSON_VALUES_PER_ROW = 4;

    /** An event has its own object and one of arguments. The reader keeps only so many of them. */
    private static final int OBJECTS_PER_EVENT = 2;

    private static final long MOST_TRACE_ROWS = 4_000_000;

    /** Android's rows wait whole until the dumps have been joined. */
    private static final int ROWS_PER_DUMP_LINE = 6;

    private static final long MOST_DUMP_ROWS = 3_500_000;

    private static final Pattern TRACE = Pattern.compile("^\\[\\s*\\{|^\\{\\s*\"metadata\"|^\\{[^\\[]*\"traceEvents\"");
    private static final Pattern SURFACE_FLINGER = Pattern.compile("(?m)^\\d{7,9}\\s+\\d+[ \\t]+\\d+[ \\t]+\\d+$");

    /** Stops early once it is past {@code maxBytes}. */
    static SizeEstimate of(Bundle.Opener file, long maxBytes) throws IOException {
        try (InputStream in = new BufferedInputStream(file.open())) {
            in.mark(2);
            boolean gzipped = (in.read() | in.read() << 8) == GZIPInputStream.GZIP_MAGIC;
            in.reset();
            return count(in, gzipped, maxBytes);
        }
    }

    private static SizeEstimate count(InputStream file, boolean gzipped, long maxBytes) throws IOException {
        long[] counts = new long[256];
        byte[] block = new byte[1 << 16];
        long bytes = 0;
        String start = "";
        try (InputStream in = gzipped ? new GZIPInputStream(file, block.length) : file) {
            for (int length; bytes <= maxBytes && (length = in.read(block)) >= 0; bytes += length) {
                start = bytes == 0 ? ascii(block, length) : start;
                for (int i = 0; i < length; i++) {
                    counts[block[i] & 0xff]++;
                }
            }
        } catch (ZipException | EOFException e) {
            // The reader meets the same damage, and can say more about it.
        }
        return new SizeEstimate(bytes, sizeOf(start, counts));
    }

    private static LogSize sizeOf(String start, long[] counts) {
        long lines = 1 + Math.max(counts['\n'], counts['\r']);
        if (TRACE.matcher(start).lookingAt()) {
            long events = 1 + Math.min(MOST_TRACE_ROWS, counts['{'] / OBJECTS_PER_EVENT);
            return new LogSize(events, 2 * events);
        }
        if (start.contains("Graphics info for pid")
                || start.contains("IntendedVsync")
                || SURFACE_FLINGER.matcher(start).find()) {
            long rows = Math.max(lines, Math.min(MOST_DUMP_ROWS, lines * ROWS_PER_DUMP_LINE));
            return new LogSize(rows, rows);
        }
        if (start.contains("metal-HUD:") || start.contains("[libMTLHud]")) {
            // A line has two values for each of a second's frames.
            return new LogSize(lines + counts[','] / 2, counts[','] / 2);
        }
        // Frametail's own recording has a list for each row.
        long rows = start.startsWith("{") ? 1 + Math.max(counts[','] / JSON_VALUES_PER_ROW, counts['[']) : lines;
        long delimiters = counts[','] + counts[';'] + counts['\t'] + counts['|'];
        return new LogSize(rows, Math.min(delimiters, rows * Channel.MOST_IN_A_RUN));
    }

    /** Without the bytes of a byte order mark or of UTF-16. */
    private static String ascii(byte[] start, int length) {
        return new String(start, 0, length, StandardCharsets.US_ASCII)
                .replace("\0", "")
                .replace("\uFFFD", "")
                .strip();
    }
}
