package dev.frametail.logs;

import java.io.IOException;
import java.io.InputStream;

/** A stream that does its work for many bytes at once, and reads a single byte the same way. */
public abstract class BulkInput extends InputStream {
    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public abstract int read(byte[] into, int offset, int length) throws IOException;
}
