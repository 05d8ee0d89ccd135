package dev.frametail.logs;

import dev.frametail.recording.BadInputException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipException;

/** A view of a stream that refuses to go past a size, blames the file for a broken archive, and never closes it. */
final class BoundedInput extends BulkInput {
    private final Source source;
    private final InputStream in;
    private final long maxBytes;
    private final boolean isUnpacking;
    private long bytesRead;

    BoundedInput(Source source, InputStream in, long maxBytes, boolean isUnpacking) {
        this.source = source;
        this.in = in;
        this.maxBytes = maxBytes;
        this.isUnpacking = isUnpacking;
    }

    static BadInputException brokenArchive(Source source) {
        return source.invalid("the archive is cut off or damaged; pack the logs again, or give them unpacked");
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count;
        try {
            count = in.read(into, offset, length);
        } catch (ZipException | EOFException e) {
            if (isUnpacking) {
                throw brokenArchive(source);
            }
            throw e;
        }
        bytesRead += Math.max(0, count);
        if (bytesRead > maxBytes) {
            throw source.tooLarge(
                    (isUnpacking ? "unpacks to" : "has") + " more than the limit of " + maxBytes + " bytes");
        }
        return count;
    }
}
