package dev.frametail.cli;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A file from its start, as it grows. It cuts the log short when the file is truncated, rewritten or replaced. */
final class FileTail extends PollingInput {
    private static final int WITNESS_BYTES = 256;

    private final Path path;
    private final BooleanSupplier hasSuccessor;
    private final @Nullable Object fileKey;
    private final FileChannel file;
    private long position;

    /** The last bytes read. A file that is rewritten between two looks may be no shorter, but differs here. */
    private byte[] witness = {};

    FileTail(Path path, BooleanSupplier hasSuccessor, BooleanSupplier stop) throws IOException {
        super(stop);
        this.path = path;
        this.hasSuccessor = hasSuccessor;
        fileKey = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
        file = FileChannel.open(path);
    }

    @Override
    int poll(byte[] into, int offset, int length) throws IOException, InterruptedException {
        // Asked before the read, so that what the old file got last is not lost.
        boolean isOver = available() == 0 && (isReplaced() || hasSuccessor.getAsBoolean());
        int count = Math.max(0, file.read(ByteBuffer.wrap(into, offset, length), position));
        if (!Arrays.equals(witness, bytesBefore(position, witness.length)) || (isOver && count == 0)) {
            throw new InterruptedIOException(path + " starts anew");
        }
        if (count == 0) {
            Thread.sleep(POLL_MS);
        } else {
            position += count;
            int fresh = Math.min(count, WITNESS_BYTES);
            int kept = Math.min(witness.length, WITNESS_BYTES - fresh);
            witness = ByteBuffer.allocate(kept + fresh)
                    .put(witness, witness.length - kept, kept)
                    .put(into, offset + count - fresh, fresh)
                    .array();
        }
        return count;
    }

    @Override
    public int available() throws IOException {
        return file.size() == position ? 0 : 1;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private byte[] bytesBefore(long end, int count) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(count);
        file.read(bytes, end - count);
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    /** Windows has no file keys. There, a size that the open file does not have gives the new one away. */
    private boolean isReplaced() throws IOException {
        try {
            BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
            return fileKey == null
                    ? now.size() < position || now.size() > file.size()
                    : !Objects.equals(fileKey, now.fileKey());
        } catch (NoSuchFileException notYet) {
            return false;
        }
    }
}
