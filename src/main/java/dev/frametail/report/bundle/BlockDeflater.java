package dev.frametail.report.bundle;

import dev.frametail.recording.InOrder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.Deflater;

/**
 * Deflates on all cores, as pigz does. Each block is deflated by itself and ends on a whole byte, so that the blocks in
 * a row are one stream. It overrides what a {@link java.util.zip.ZipOutputStream} calls, and is fit for nothing else.
 */
final class BlockDeflater extends Deflater {
    static final int BLOCK_BYTES = 256 * 1024;
    private static final int BLOCKS_AHEAD = 6;

    private final InOrder<ByteBuffer> ahead = new InOrder<>();
    private final long bytesAtUsualLevel;
    private ByteBuffer input = ByteBuffer.allocate(0);
    private final ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES);
    private ByteBuffer output = ByteBuffer.allocate(0);
    private long bytesOfAllEntries;
    private long bytesRead;
    private long bytesWritten;
    private boolean isInputEnded;

    /** @param bytesAtUsualLevel after so many, of all entries together, it goes on at the lowest level */
    BlockDeflater(long bytesAtUsualLevel) {
        this.bytesAtUsualLevel = bytesAtUsualLevel;
        // The inherited deflater is never used, and holds native memory.
        super.end();
    }

    @Override
    public void setInput(byte[] bytes, int offset, int length) {
        input = ByteBuffer.wrap(bytes, offset, length);
    }

    @Override
    public boolean needsInput() {
        return !input.hasRemaining();
    }

    @Override
    public void finish() {
        if (!isInputEnded) {
            isInputEnded = true;
            startBlock();
        }
    }

    @Override
    public boolean finished() {
        return isInputEnded && ahead.size() == 0 && !output.hasRemaining();
    }

    @Override
    public int deflate(byte[] into, int offset, int length, int flush) {
        if (!output.hasRemaining()) {
            if (ahead.size() >= (isInputEnded ? 1 : BLOCKS_AHEAD)) {
                output = takeBlock();
            } else {
                takeInput();
            }
        }
        int count = Math.min(length, output.remaining());
        output.get(into, offset, count);
        bytesWritten += count;
        return count;
    }

    @Override
    public long getBytesRead() {
        return bytesRead;
    }

    @Override
    public long getBytesWritten() {
        return bytesWritten;
    }

    @Override
    public void reset() {
        isInputEnded = false;
        bytesRead = 0;
        bytesWritten = 0;
    }

    private void takeInput() {
        int count = Math.min(input.remaining(), block.remaining());
        input.get(block.array(), block.position(), count);
        block.position(block.position() + count);
        bytesRead += count;
        if (!block.hasRemaining()) {
            startBlock();
        }
    }

    private void startBlock() {
        byte[] bytes = Arrays.copyOf(block.array(), block.position());
        block.clear();
        int level = bytesOfAllEntries < bytesAtUsualLevel ? DEFAULT_COMPRESSION : BEST_SPEED;
        boolean isLast = isInputEnded;
        bytesOfAllEntries += bytes.length;
        ahead.start(() -> deflated(bytes, level, isLast));
    }

    private ByteBuffer takeBlock() {
        try {
            return ahead.take();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ByteBuffer deflated(byte[] bytes, int level, boolean isLast) {
        Deflater deflater = new Deflater(level, true);
        try {
            deflater.setInput(bytes);
            if (isLast) {
                deflater.finish();
            }
            byte[] packed = new byte[bytes.length / 4 + 64];
            int length = 0;
            while (true) {
                length += deflater.deflate(packed, length, packed.length - length, isLast ? NO_FLUSH : SYNC_FLUSH);
                if (length < packed.length) {
                    return ByteBuffer.wrap(packed, 0, length);
                }
                packed = Arrays.copyOf(packed, 2 * length);
            }
        } finally {
            deflater.end();
        }
    }
}
