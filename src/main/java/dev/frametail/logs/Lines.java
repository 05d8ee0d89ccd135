package dev.frametail.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A cursor over the lines of a text, as ranges of one buffer of UTF-8, which is searched eight bytes at a time. It reads only when it has no whole line left. */
public final class Lines {
    public static final int LONGEST_LINE = 256 * 1024;
    public static final long EACH_BYTE = 0x0101010101010101L;
    private static final int LONGEST_CHUNK = 16 * 1024;
    private static final int CAPACITY = 3 * LONGEST_LINE;
    private static final long LOW_BITS = 0x7F * EACH_BYTE;

    /** The spare bytes let a word be read at any place. */
    public final byte[] bytes = new byte[CAPACITY + Long.BYTES];

    private final ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    private final InputStream text;
    private final @Nullable GrowingInput growing;
    private int start;
    private int end;
    private int nextStart;
    private int filled;
    private long number;
    private boolean endedWithReturn;
    private boolean isEnded;
    private boolean isTooLong;

    /** For a log that is still being written, {@code growing} is what {@code text} is decoded from. */
    Lines(InputStream text, @Nullable GrowingInput growing) {
        this.text = text;
        this.growing = growing;
    }

    /** The high bit of each byte of {@code word} that equals {@code ascii}: eight comparisons in one. */
    public static long matches(long word, int ascii) {
        long difference = word ^ (ascii * EACH_BYTE);
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    }

    public static boolean isBreak(byte b) {
        return b == '\n' || b == '\r';
    }

    long wordAt(int index) {
        return words.getLong(index);
    }

    public boolean next() throws IOException {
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
        return isEnded || ((end > start || isTooLong) && (growing == null || !growing.isCutShort()));
    }

    /** Whether the writer has fallen behind for long enough that the lines so far will have to do. */
    public boolean hasPaused() throws IOException {
        while (growing != null && filled <= CAPACITY - LONGEST_CHUNK && !holdsNextLine()) {
            if (!growing.hasMoreSoon()) {
                return true;
            }
            if (!fill()) {
                break;
            }
        }
        return false;
    }

    boolean isProgramOutput() {
        return growing != null && growing.isProgramOutput();
    }

    /** Before any line is read: the first, or nothing if it has no end within the start's room. */
    byte[] firstLine() throws IOException {
        while (lineBreakFrom(0) == filled) {
            if (!bufferMore()) {
                return new byte[0];
            }
        }
        return Arrays.copyOf(bytes, lineBreakFrom(0));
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
        if (filled > CAPACITY - LONGEST_CHUNK) {
            isTooLong |= end - start > LONGEST_LINE;
            int kept = isTooLong ? 0 : end - start;
            System.arraycopy(bytes, start, bytes, 0, kept);
            start = 0;
            end = kept;
            filled = kept;
        }
        int count = text.read(bytes, filled, LONGEST_CHUNK);
        filled += Math.max(0, count);
        return count > 0;
    }

    /**
     * Moves on by as many whole lines as fit in {@link #LONGEST_LINE} bytes, and gives their length, which is 0 if the
     * next line is longer or has no end. The taker calls {@link #countTakenLine} as it gets to each.
     */
    public int takeWholeLines(byte[] into) throws IOException {
        if (endedWithReturn) {
            if (nextStart == filled) {
                return 0;
            }
            nextStart += bytes[nextStart] == '\n' ? 1 : 0;
            endedWithReturn = false;
        }
        int held = Math.min(filled - nextStart, LONGEST_LINE);
        System.arraycopy(bytes, nextStart, into, 0, held);
        int length = held + text.readNBytes(into, held, LONGEST_LINE - held);
        // A return at the very end may be half of a line break.
        int whole = length > 0 && into[length - 1] == '\r' ? length - 1 : length;
        while (whole > 0 && !isBreak(into[whole - 1])) {
            whole--;
        }
        if (length == held) {
            nextStart += whole;
        } else {
            System.arraycopy(into, whole, bytes, 0, length - whole);
            nextStart = 0;
            filled = length - whole;
        }
        return whole;
    }

    public void countTakenLine() {
        number++;
        isEnded = true;
        isTooLong = false;
    }

    /** Before any line is read: the byte at this index among those that are not white space, or -1. */
    public int visibleByte(int index) throws IOException {
        for (int at = 0, seen = 0; at < filled || bufferMore(); at++) {
            if (!Character.isWhitespace(bytes[at]) && seen++ == index) {
                return bytes[at] & 0xFF;
            }
        }
        return -1;
    }

    /** Before any line is read: reads on, unless the text or the start's room is at its end. */
    boolean bufferMore() throws IOException {
        return filled < LONGEST_LINE && fill();
    }

    public InputStream buffered() {
        return Utf8Text.wellFormed(new ByteArrayInputStream(bytes, 0, filled));
    }

    /** Instead of lines: the whole text, for a format that has none. */
    public InputStream asStream() {
        return Utf8Text.wellFormed(new BulkInput() {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                if (nextStart == filled) {
                    nextStart = 0;
                    filled = 0;
                    if (!fill()) {
                        return -1;
                    }
                }
                int count = Math.min(length, filled - nextStart);
                System.arraycopy(bytes, nextStart, into, offset, count);
                nextStart += count;
                return count;
            }
        });
    }

    /** Whether one more line can be read, and {@link #rewind} still work unless that line is too long. */
    boolean isInHead() {
        return nextStart < LONGEST_LINE;
    }

    /** Goes back so that the next line is the one after {@code lineNumber}. */
    public void rewind(long lineNumber) throws IOException {
        nextStart = 0;
        number = 0;
        endedWithReturn = false;
        while (number < lineNumber) {
            next();
        }
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    /** Counted from 1, as an editor does. */
    public long number() {
        return number;
    }

    /** False for a last line without a line break. */
    public boolean isEnded() {
        return isEnded;
    }

    /** The content of such a line is lost. */
    public boolean isTooLong() {
        return isTooLong;
    }

    public String text() {
        return new String(bytes, start, end - start, UTF_8);
    }
}
