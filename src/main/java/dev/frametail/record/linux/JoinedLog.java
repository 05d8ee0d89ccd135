package dev.frametail.record.linux;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A game's logs as one, without the time between them and without a last row that a crash cut off. It notes when each
 * row's frame ended.
 */
final class JoinedLog extends InputStream {
    private final Iterator<LogPart> parts;
    private final LongStream.Builder endNanos = LongStream.builder();
    private LogPart part;
    private BufferedReader lines;
    private boolean isFirstPart = true;
    private boolean hasRow;
    private long shiftNanos;
    private long elapsedNanos;
    private long gapsNanos;
    private long clockNanos = Long.MIN_VALUE;
    private byte[] line = {};
    private int position;

    JoinedLog(List<LogPart> inTurn) throws IOException {
        parts = inTurn.iterator();
        part = parts.next();
        lines = Files.newBufferedReader(part.file(), StandardCharsets.ISO_8859_1);
    }

    /** For the rows that a reader kept. It drops rows only at the start, where MangoHud's are junk. */
    long[] endNanosOfLast(int rows) {
        long[] all = endNanos.build().toArray();
        return rows == all.length ? all : Arrays.copyOfRange(all, Math.max(0, all.length - rows), all.length);
    }

    /** The time between the logs that have been read. */
    long gapsNanos() {
        return gapsNanos;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = 0;
        while (count < length) {
            if (position == line.length) {
                String next = nextLine();
                if (next == null) {
                    return count == 0 ? -1 : count;
                }
                line = (next + "\n").getBytes(StandardCharsets.ISO_8859_1);
                position = 0;
            }
            int taken = Math.min(length - count, line.length - position);
            System.arraycopy(line, position, into, offset + count, taken);
            position += taken;
            count += taken;
        }
        return count;
    }

    private @Nullable String nextLine() throws IOException {
        while (true) {
            // The rows after the last one that was seen whole are cut off, or came after the recording's end.
            String text = hasRow && elapsedNanos - shiftNanos >= part.elapsedNanos() ? null : lines.readLine();
            long elapsed = text == null ? -1 : LogPart.elapsedOf(text);
            if (text == null) {
                if (!parts.hasNext()) {
                    return null;
                }
                lines.close();
                part = parts.next();
                lines = Files.newBufferedReader(part.file(), StandardCharsets.ISO_8859_1);
                isFirstPart = false;
                hasRow = false;
            } else if (elapsed < 0) {
                if (isFirstPart && !hasRow) {
                    return text;
                }
            } else if (!hasRow) {
                // MangoHud starts up during a log's first frame, so that only says where its clock stands.
                elapsedNanos = isFirstPart ? elapsed : elapsedNanos;
                shiftNanos = elapsedNanos - elapsed;
                gapsNanos += isFirstPart ? 0 : part.clockNanos(elapsed) - clockNanos;
                clockNanos = Math.max(clockNanos, part.clockNanos(elapsed));
                hasRow = true;
            } else {
                hasRow = true;
                elapsedNanos = elapsed + shiftNanos;
                clockNanos = Math.max(clockNanos, part.clockNanos(elapsed));
                endNanos.add(clockNanos);
                return isFirstPart ? text : text.substring(0, text.lastIndexOf(',') + 1) + elapsedNanos;
            }
        }
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
