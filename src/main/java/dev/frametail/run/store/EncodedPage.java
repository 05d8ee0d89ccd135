package dev.frametail.run.store;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Rows;
import io.vertx.core.buffer.Buffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The chunks that hold a run's rows from an offset on, as they were fetched. The caller chooses the thread that decodes them. */
record EncodedPage(long offset, List<Chunk> chunks, Set<Channel> wanted) {
    record Chunk(
            long offset,
            int intervals,
            Buffer data,
            @Nullable Buffer channels,
            @Nullable Buffer clockSteps) {
        Rows decode(Set<Channel> wanted) {
            return new Rows(
                    ChunkCodec.decode(data.getBytes(), intervals),
                    clockSteps == null ? null : ChunkCodec.decode(clockSteps.getBytes(), intervals),
                    channels == null ? Map.of() : ChannelCodec.decode(channels.getBytes(), intervals, wanted));
        }
    }

    /** Has no rows at the run's end. */
    Rows decode() {
        long start = chunks.isEmpty() ? offset : chunks.get(0).offset();
        List<Rows> parts = new ArrayList<>();
        long end = start;
        for (Chunk chunk : chunks) {
            if (chunk.offset() != end) {
                throw new IllegalStateException("stored chunks do not meet at offset " + chunk.offset());
            }
            parts.add(chunk.decode(wanted));
            end += chunk.intervals();
        }
        return Rows.join(parts).slice((int) (offset - start), (int) (end - start));
    }

    /** For a run that is known to have rows up to this offset. Later ones are left out. */
    Rows decodeUpTo(long endOffset) {
        Rows rows = decode();
        if (rows.count() == 0) {
            throw new IllegalStateException("stored chunks end early, at offset " + offset);
        }
        return rows.slice(0, (int) Math.min(rows.count(), endOffset - offset));
    }
}
