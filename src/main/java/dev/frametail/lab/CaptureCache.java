package dev.frametail.lab;

import dev.frametail.job.MemoryReservation;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.run.MemoryBudget;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The logs and finished runs that were read last, so that a new rule or a zoom does not read them again. */
final class CaptureCache {
    private final long limitBytes;
    private final MemoryBudget.Share share;
    private final Map<Key, List<Recording>> byLastUse = new LinkedHashMap<>(16, 0.75f, true);
    private long bytes;

    record Key(UUID log, ReadOptions options, boolean withChannels) {}

    CaptureCache(MemoryBudget memory) {
        this.limitBytes = memory.limitBytes() / 6;
        this.share = memory.empty();
    }

    /** Once others have made way. */
    boolean hasRoomFor(long size) {
        return size <= limitBytes;
    }

    synchronized @Nullable List<Recording> get(Key key) {
        return byLastUse.get(key);
    }

    synchronized void put(Key key, List<Recording> recordings) {
        long size = MemoryReservation.bytesOf(recordings);
        if (!hasRoomFor(size) || byLastUse.putIfAbsent(key, recordings) != null) {
            return;
        }
        bytes += size;
        for (Iterator<List<Recording>> oldest = byLastUse.values().iterator(); bytes > limitBytes; oldest.remove()) {
            bytes -= MemoryReservation.bytesOf(oldest.next());
        }
        share.resize(bytes);
    }
}
