package dev.frametail.run.store;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Mark;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Rows;
import dev.frametail.recording.Sensor;
import dev.frametail.recording.SystemEvidence;
import dev.frametail.recording.Warning;
import dev.frametail.stats.Rules;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What was stored of a run at one moment, and the way to load it as a {@link Recording}. Rows that a stream has added
 * since are left out, so {@link #heapBytes} holds.
 *
 * @param isSampled whether the rows are spot samples, with a clock of their own
 * @param columns the channels that have a value in each row
 * @param sensors a log's channels that have readings on their own clock
 * @param readings of all those sensors together, and as many more as stand for the system's evidence
 * @param origin null for a stream, and for a log that was uploaded before origins were stored
 * @param endNanos where the time axis of a run with an origin ends
 */
public record StoredRecording(
        RecordingStore store,
        StoredRun run,
        long rows,
        boolean isSampled,
        Set<Channel> columns,
        Set<Channel> sensors,
        boolean hasSystem,
        long readings,
        RecordingStore.@Nullable Origin origin,
        long endNanos) {

    public static final long ALL_ROWS = Long.MAX_VALUE;

    private static final RecordingStore.Origin STREAM = new RecordingStore.Origin(
            "frametail", new Recording.Reading("intervalMs", "ms", null, List.of()), List.of());

    /** A sensor as it is stored, inflated, decoded, and cut to the rows that are loaded. */
    static final long LOADING_BYTES_PER_READING = 48;

    public Set<Channel> channels() {
        Set<Channel> all = new TreeSet<>();
        all.addAll(columns);
        all.addAll(sensors);
        return all;
    }

    /** Its label, or else the start of its id. */
    public String name() {
        String label = run.header().options().label();
        return label == null || label.isBlank() ? "Run " + id().toString().substring(0, 8) : label;
    }

    /** Of its log, if it has an {@link #origin}. */
    public @Nullable String format() {
        return origin == null ? null : origin.format();
    }

    /** What the reader of its log warned of. */
    public List<Warning> warnings() {
        return origin == null ? List.of() : origin.warnings();
    }

    /** The most heap that {@link #load} takes while it works. The recording itself takes less than half of it. */
    public long heapBytes(Set<Channel> wanted, long lastRows) {
        long rowBytes = (isSampled ? 2L : 1L) * Long.BYTES
                + (long) Float.BYTES * among(columns, wanted).size();
        // Pages are held while they are joined, and the samples are copied once more if any row is rejected.
        long held = Math.min(rows, lastRows) * (2 * rowBytes + Long.BYTES);
        return held
                + pageBytes(wanted)
                + (among(sensors, wanted).isEmpty() && !wantsSystem(wanted) ? 0 : readings * LOADING_BYTES_PER_READING);
    }

    /**
     * The run with those of these channels that it has. It blocks and computes, so it is not for a Vert.x thread.
     *
     * @param lastRows how many rows to load from the end, or {@link #ALL_ROWS}; rows and times count from the first one
     * @throws dev.frametail.run.Refusal if the run has been deleted
     */
    public Recording load(Set<Channel> wanted, long lastRows) {
        int firstRow = Math.toIntExact(Math.max(0, rows - lastRows));
        Recording head = head(wanted).await();
        Rows loaded = rowsFrom(firstRow, among(columns, wanted));
        if (firstRow > 0) {
            long startNanos = endNanos - loaded.spanNanos(rules());
            head = headWith(
                    head.sensors().stream()
                            .map(sensor -> sensor.between(startNanos, endNanos))
                            .toList(),
                    head.marks().stream()
                            .filter(mark -> mark.row() >= firstRow)
                            .map(mark -> new Mark(mark.row() - firstRow, mark.text(), mark.longFrameMs()))
                            .toList());
        }
        if (!wantsSystem(wanted)) {
            return loaded.into(head, rules());
        }
        SystemEvidence system = system().await().get();
        if (firstRow > 0) {
            // Of a stream it is not known where the time axis ends, and so neither where its tracks lie.
            long startNanos = origin == null ? 0 : endNanos - loaded.spanNanos(rules());
            system = system.between(startNanos, endNanos, row -> row - firstRow);
        }
        return loaded.into(head.with(system), rules());
    }

    /** It serves the diagnosis, as channels do. */
    private boolean wantsSystem(Set<Channel> wanted) {
        return hasSystem && wanted.stream().anyMatch(channel -> channel != Channel.SAMPLE_STEP);
    }

    /** Without the stalls of rows that a stream's client never sent. */
    Future<Supplier<SystemEvidence>> system() {
        if (!hasSystem) {
            return Future.succeededFuture(() -> SystemEvidence.NONE);
        }
        return store.system(id())
                .map(stored -> () -> stored.get().between(0, Long.MAX_VALUE / 2, row -> row < rows ? row : -1));
    }

    /** All but the rows. */
    Future<Recording> head(Set<Channel> wanted) {
        return store.sensors(id(), among(sensors, wanted))
                .compose(found -> new MarkStore(store.sql())
                        .of(id())
                        .compose(marks -> store.chunks().requireStillThere(id()).map(marks))
                        .map(marks -> headWith(
                                found,
                                marks.stream()
                                        .filter(mark -> mark.row() <= rows)
                                        .toList())));
    }

    /** About what one page of rows takes, as it comes from the database with all its channels and decoded. */
    long pageBytes(Set<Channel> wanted) {
        int channels = among(columns, wanted).isEmpty() ? 0 : columns.size();
        return Math.min(rows, ChunkStore.PAGE) * 3 * (Long.BYTES + (long) Float.BYTES * channels);
    }

    UUID id() {
        return run.header().id();
    }

    Rules rules() {
        return run.header().options().rules();
    }

    private Rows rowsFrom(long firstRow, Set<Channel> wanted) {
        List<Rows> pages = new ArrayList<>();
        for (long row = firstRow; row < rows; ) {
            Rows page = store.chunks().page(id(), row, wanted).await().decodeUpTo(rows);
            pages.add(page);
            row += page.count();
        }
        return Rows.join(pages);
    }

    Recording headWith(List<Sensor> found, List<Mark> marks) {
        RecordingStore.Origin log = origin == null ? STREAM : origin;
        return new Recording(
                name(),
                log.format(),
                Frames.NONE,
                found,
                marks,
                log.reading(),
                run.header().options().tags(),
                log.warnings());
    }

    private static Set<Channel> among(Set<Channel> present, Set<Channel> wanted) {
        Set<Channel> both = new TreeSet<>();
        present.stream().filter(channel -> channel.isAmong(wanted)).forEach(both::add);
        return both;
    }
}
