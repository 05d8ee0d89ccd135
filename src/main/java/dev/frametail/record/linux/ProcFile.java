package dev.frametail.record.linux;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file of {@code /proc} that is read again and again. It stays open, since opening costs several times as much as
 * reading, and since an open file goes on meaning the same process after its id has been given to another.
 */
final class ProcFile implements AutoCloseable {
    private final Path path;
    private @Nullable FileChannel file;
    private boolean isGone;

    ProcFile(Path path) {
        this.path = path;
    }

    /** False for good once the file is missing, forbidden or of a process that has ended. */
    boolean readInto(ProcText text) {
        if (isGone) {
            return false;
        }
        try {
            file = file == null ? FileChannel.open(path) : file;
            ByteBuffer bytes = text.cleared();
            file.read(bytes, 0);
            return text.take(bytes);
        } catch (IOException e) {
            close();
            return false;
        }
    }

    static boolean readOnce(Path path, ProcText text) {
        try (ProcFile once = new ProcFile(path)) {
            return once.readInto(text);
        }
    }

    @Override
    public void close() {
        isGone = true;
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            // Nothing was written, so nothing is lost.
        }
    }
}
