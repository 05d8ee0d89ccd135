package dev.frametail.run.live;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Rows;
import dev.frametail.run.store.ChunkStore;
import dev.frametail.run.store.ChunkStore.Chunk;
import dev.frametail.run.store.Lease;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * A run's frames that are received and not yet durable. They stay in the batches that brought them, so a channel takes
 * memory only for the rows that had it.
 */
final class UncommittedFrames {
    /** A chunk fills each of its channels up to its full length, so this bounds the memory for encoding one. */
    private static final int MAX_CHANNEL_VALUES_PER_CHUNK = 500_000;

    private static final int BYTES_PER_BATCH = 48;
    private static final int BYTES_PER_CHANNEL_MAP = 192;
    private static final int BYTES_PER_ARRAY = 20;

    private List<Rows> batches = new ArrayList<>();
    private int size;
    private long heapBytes;
    private long durable;

    UncommittedFrames(long durable) {
        this.durable = durable;
    }

    /** How many frames are committed, which is also the offset of the first one here. */
    long durable() {
        return durable;
    }

    int size() {
        return size;
    }

    long heapBytes() {
        return heapBytes;
    }

    void append(Rows rows, int fromRow) {
        for (int from = fromRow; from < rows.count(); from += ChunkStore.PAGE) {
            int to = Math.min(rows.count(), from + ChunkStore.PAGE);
            Rows batch = to - from == rows.count() ? rows : rows.slice(from, to);
            batches.add(batch);
            size += batch.count();
            heapBytes += heapBytes(batch);
        }
    }

    /** The oldest batches. A retry gets at least the same ones, so it never leaves part of an earlier chunk behind. */
    Chunk nextChunk(Lease lease) {
        Set<Channel> channels = new TreeSet<>();
        int taken = 0;
        int count = 0;
        for (Rows batch : batches) {
            channels.addAll(batch.channels().keySet());
            count += batch.count();
            if (taken > 0 && (count > ChunkStore.PAGE || count * channels.size() > MAX_CHANNEL_VALUES_PER_CHUNK)) {
                break;
            }
            taken++;
        }
        Rows rows = Rows.join(batches.subList(0, taken));
        return Chunk.of(lease, durable, rows.count(), rows.intervalsNanos(), rows.channels());
    }

    /** {@code count} is that of a {@link #nextChunk}. */
    void dropCommitted(int count) {
        int dropped = 0;
        for (int left = count; left > 0; dropped++) {
            left -= batches.get(dropped).count();
            heapBytes -= heapBytes(batches.get(dropped));
        }
        batches = new ArrayList<>(batches.subList(dropped, batches.size()));
        size -= count;
        durable += count;
    }

    private static long heapBytes(Rows batch) {
        int channels = batch.channels().size();
        return BYTES_PER_BATCH
                + (long) Long.BYTES * batch.count()
                + (channels == 0 ? 0 : BYTES_PER_CHANNEL_MAP)
                + channels * (BYTES_PER_ARRAY + (long) Float.BYTES * batch.count());
    }
}
