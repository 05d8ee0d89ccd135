package dev.frametail.run.store;

import dev.frametail.logs.RecordingFile;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Rows;
import io.vertx.core.Future;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Supplier;

/** A stored run as a {@link RecordingFile}, a part at a time. Call each part before you ask for the next. */
public final class RecordingExport {
    private static final int PART_ROWS = 4096;

    private final StoredRecording run;
    private final boolean namesPrograms;
    private final RecordingFile file;
    private final Queue<Supplier<String>> headParts = new ArrayDeque<>();
    private boolean hasBegun;
    private boolean hasEnded;
    private Rows page = new Rows(new long[0], Map.of());
    private int pageRow;
    private long row;

    public RecordingExport(StoredRecording run, boolean namesPrograms) {
        this.namesPrograms = namesPrograms;
        this.run = run;
        this.file = new RecordingFile(run.isSampled(), List.copyOf(run.columns()));
    }

    /** About the most that it holds between two parts. */
    public long heapBytes() {
        return run.heapBytes(Channel.ALL, 0);
    }

    public boolean hasNext() {
        return !hasEnded;
    }

    /** Fetches what the next part needs. Making its text takes time, so the caller chooses the thread for that. */
    public Future<Supplier<String>> next() {
        if (!hasBegun) {
            hasBegun = true;
            return run.head(Channel.ALL).compose(head -> {
                head.sensors().forEach(sensor -> headParts.add(() -> file.sensor(sensor)));
                headParts.add(file::columns);
                return run.system()
                        .map(system -> () -> file.head(
                                head.with(
                                        namesPrograms
                                                ? system.get()
                                                : system.get().withoutProgramNames()),
                                run.rules()));
            });
        }
        if (!headParts.isEmpty()) {
            return Future.succeededFuture(headParts.remove());
        }
        if (row == run.rows()) {
            hasEnded = true;
            return Future.succeededFuture(file::end);
        }
        if (pageRow < page.count()) {
            return Future.succeededFuture(this::nextRows);
        }
        return run.store().chunks().page(run.id(), row, run.columns()).map(encoded -> () -> {
            page = encoded.decodeUpTo(run.rows());
            pageRow = 0;
            return nextRows();
        });
    }

    private String nextRows() {
        Rows part = page.slice(pageRow, Math.min(page.count(), pageRow + PART_ROWS));
        pageRow += part.count();
        row += part.count();
        return file.rows(part);
    }
}
