package dev.frametail.record.linux;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** The text that was last read from {@code /proc}. Its numbers are parsed in place, thousands of times a second. */
final class ProcText {
    /** The fields of a {@code stat} file, counted from the one after the name. */
    static final int PARENT = 1;

    static final int MAJOR_FAULTS = 9;
    static final int USER_TICKS = 11;
    static final int SYSTEM_TICKS = 12;

    private static final int MOST_BYTES = 16 << 10;

    private final ByteBuffer buffer = ByteBuffer.allocateDirect(MOST_BYTES);
    private final byte[] bytes = new byte[MOST_BYTES];
    private int length;

    ByteBuffer cleared() {
        return buffer.clear();
    }

    boolean take(ByteBuffer filled) {
        length = filled.position();
        filled.get(0, bytes, 0, length);
        return length > 0;
    }

    /** The number in a line of words, counted from 0. */
    long word(int index) {
        return numberAt(skipWords(0, index));
    }

    long statField(int index) {
        return numberAt(skipWords(nameEnd() + 2, index));
    }

    /** Such as {@code R} for running or ready, and {@code D} for a wait that no signal ends. */
    char statState() {
        return (char) bytes[Math.min(length - 1, nameEnd() + 2)];
    }

    /** A name may hold spaces and brackets of its own. */
    String statName() {
        int start = skipWords(0, 1) + 1;
        return new String(bytes, start, Math.max(0, nameEnd() - start), StandardCharsets.UTF_8);
    }

    /** The number in the line that starts with this key, or -1 if there is none. */
    long after(String key) {
        for (int line = 0; line + key.length() <= length; line++) {
            int matched = 0;
            while (matched < key.length() && bytes[line + matched] == key.charAt(matched)) {
                matched++;
            }
            line += matched;
            if (matched == key.length()) {
                while (line < length && (bytes[line] == ' ' || bytes[line] == '\t')) {
                    line++;
                }
                return numberAt(line);
            }
            while (line < length && bytes[line] != '\n') {
                line++;
            }
        }
        return -1;
    }

    private int nameEnd() {
        int end = Math.min(length - 1, 96);
        while (end > 0 && bytes[end] != ')') {
            end--;
        }
        return end;
    }

    private int skipWords(int from, int words) {
        int at = from;
        for (int skipped = 0; skipped < words && at < length; at++) {
            skipped += bytes[at] == ' ' ? 1 : 0;
        }
        return at;
    }

    private long numberAt(int from) {
        long number = 0;
        for (int at = from; at < length && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
            number = 10 * number + bytes[at] - '0';
        }
        return number;
    }

    @Override
    public String toString() {
        return new String(bytes, 0, length, StandardCharsets.UTF_8);
    }
}
