package dev.frametail.capture.read;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** A cursor over the lines of a stream, as ranges of one buffer. It reads only when it has no whole line left. */
final class Lines {
    static final int LONGEST_LINE = 256 * 1024;
    private static final int CHUNK = 64 * 1024;
    private static final int CAPACITY = 3 * LONGEST_LINE;
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7F * EACH_BYTE;

    /** The spare bytes let a word be read at any place. */
    final byte[] bytes = new byte[CAPACITY + Long.BYTES];

    private final ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    private final InputStream in;
    private final @Nullable Arrival arrival;
    private int start;
    private int end;
    private int nextStart;
    private int filled;
    private long number;
    private boolean endedWithReturn;
    private boolean isEnded;
    private boolean isTooLong;

    Lines(InputStream in) {
        this(in, null);
    }

    /** For a log that is still being written, {@code arrival} is what {@code in} is decoded from. */
    Lines(InputStream in, @Nullable Arrival arrival) {
        this.in = in;
        this.arrival = arrival;
    }

    /** The high bit of each byte of {@code word} that equals {@code ascii}: eight comparisons in one. */
    static long matches(long word, int ascii) {
        long difference = word ^ (ascii * EACH_BYTE);
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    }

    long wordAt(int index) {
        return words.getLong(index);
    }

    boolean next() throws IOException {
        start = nextStart;
        end = start;
        isTooLong = false;
        if (endedWithReturn && (end < filled || fill()) && bytes[end] == '\n') {
            start = ++end;
        }
        while ((end = lineBreakFrom(end)) == filled && fill()) {
            // The line goes on in what has just been read.
        }
        isTooLong |= end - start > LONGEST_LINE;
        isEnded = end < filled;
        endedWithReturn = isEnded && bytes[end] == '\r';
        nextStart = isEnded ? end + 1 : end;
        number++;
        return isEnded || ((end > start || isTooLong) && (arrival == null || !arrival.isCutShort()));
    }

    /** Whether the writer has fallen behind for long enough that the lines so far will have to do. */
    boolean hasPaused() throws IOException {
        while (arrival != null && filled < CAPACITY && !holdsNextLine()) {
            if (!arrival.hasMoreSoon()) {
                return true;
            }
            if (!fill()) {
                break;
            }
        }
        return false;
    }

    private boolean holdsNextLine() {
        boolean skipsFeed = endedWithReturn && nextStart < filled && bytes[nextStart] == '\n';
        return lineBreakFrom(nextStart + (skipsFeed ? 1 : 0)) < filled;
    }

    private int lineBreakFrom(int from) {
        for (int at = from; at < filled; at += Long.BYTES) {
            long word = wordAt(at);
            long breaks = matches(word, '\n') | matches(word, '\r');
            if (breaks != 0) {
                return Math.min(filled, at + Long.numberOfTrailingZeros(breaks) / Byte.SIZE);
            }
        }
        return filled;
    }

    private boolean fill() throws IOException {
        if (filled == CAPACITY) {
            isTooLong |= end - start > LONGEST_LINE;
            int kept = isTooLong ? 0 : end - start;
            System.arraycopy(bytes, start, bytes, 0, kept);
            start = 0;
            end = kept;
            filled = kept;
        }
        int count = in.read(bytes, filled, Math.min(CHUNK, CAPACITY - filled));
        filled += Math.max(0, count);
        return count > 0;
    }

    /** Whether one more line can be read, and {@link #rewind} still work unless that line is too long. */
    boolean isInHead() {
        return nextStart < LONGEST_LINE;
    }

    /** Goes back so that the next line is the one after {@code lineNumber}. */
    void rewind(long lineNumber) throws IOException {
        nextStart = 0;
        number = 0;
        endedWithReturn = false;
        while (number < lineNumber) {
            next();
        }
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    /** Counted from 1, as an editor does. */
    long number() {
        return number;
    }

    /** False for a last line without a line break. */
    boolean isEnded() {
        return isEnded;
    }

    /** The content of such a line is lost. */
    boolean isTooLong() {
        return isTooLong;
    }

    String text() {
        return Words.decode(bytes, start, end);
    }
}
