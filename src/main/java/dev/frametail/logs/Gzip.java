package dev.frametail.logs;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Unpacks a log that is gzipped. */
final class Gzip {
    private static final byte[] SIGNATURE = {0x1F, (byte) 0x8B};

    private Gzip() {}

    /** The log's bytes, packed or not, up to a limit. Closing them frees what unpacking holds, and leaves {@code in} open. */
    static InputStream unpacked(Source source, InputStream in, long maxBytes) throws IOException {
        PushbackInputStream bytes = new PushbackInputStream(new BoundedInput(source, in, maxBytes, false), 2);
        byte[] first = bytes.readNBytes(2);
        bytes.unread(first);
        if (!Arrays.equals(first, SIGNATURE)) {
            return bytes;
        }
        InputStream members = new PushbackInputStream(bytes) {
            /** GZIPInputStream silently drops an archive's later members unless this promises more. */
            @Override
            public int available() {
                return 1;
            }
        };
        try {
            GZIPInputStream gzip = new GZIPInputStream(members, 1 << 16);
            return new PushbackInputStream(new BoundedInput(source, gzip, maxBytes, true)) {
                @Override
                public synchronized void close() throws IOException {
                    gzip.close();
                }
            };
        } catch (ZipException | EOFException e) {
            throw BoundedInput.brokenArchive(source);
        }
    }
}
