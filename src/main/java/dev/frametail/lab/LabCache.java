package dev.frametail.lab;

import dev.frametail.analysis.SuiteResult;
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

/**
 * The logs, finished runs and suites' results that were used last, so that a new rule, a zoom or a chart's title does not
 * read them again. It gives way to any job that needs the memory.
 */
final class LabCache {
    private final long limitBytes;
    private final MemoryBudget.Share share;
    private final Map<Key<?>, Entry> byLastUse = new LinkedHashMap<>(16, 0.75f, true);
    private long bytes;

    sealed interface Key<T> {
        long bytesOf(T value);
    }

    record LogKey(UUID log, ReadOptions options, LogSize.Columns columns) implements Key<List<Recording>> {
        @Override
        public long bytesOf(List<Recording> runs) {
            return MemoryReservation.bytesOf(runs);
        }
    }

    record SuiteKey(String revision) implements Key<SuiteResult> {
        /** The three stages' figures, other tools' lows, the conditions, and a share of the group's comparison. */
        static final long BYTES_PER_RUN = 4096;

        @Override
        public long bytesOf(SuiteResult suite) {
            return BYTES_PER_RUN * suite.runCount();
        }
    }

    private record Entry(Object value, long bytes) {}

    LabCache(MemoryBudget memory) {
        this.limitBytes = memory.limitBytes() / 5;
        this.share = memory.empty();
        memory.onShortage(this::free);
    }

    /** Once others have made way. */
    boolean hasRoomFor(long size) {
        return size <= limitBytes;
    }

    @SuppressWarnings("unchecked")
    synchronized <T> @Nullable T get(Key<T> key) {
        Entry entry = byLastUse.get(key);
        return entry == null ? null : (T) entry.value();
    }

    synchronized <T> void put(Key<T> key, T value) {
        long size = key.bytesOf(value);
        if (hasRoomFor(size) && byLastUse.putIfAbsent(key, new Entry(value, size)) == null) {
            bytes += size;
            free(bytes - limitBytes);
        }
    }

    private synchronized void free(long wantedBytes) {
        long target = Math.max(0, bytes - wantedBytes);
        for (Iterator<Entry> oldest = byLastUse.values().iterator(); bytes > target; oldest.remove()) {
            bytes -= oldest.next().bytes();
        }
        share.resize(bytes);
    }
}
