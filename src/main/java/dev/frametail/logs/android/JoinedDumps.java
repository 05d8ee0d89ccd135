package dev.frametail.logs.android;

import dev.frametail.logs.Words;
import dev.frametail.recording.Warning;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The rows of Android's dumps, each of which holds only the last 64 to 127 frames. Rows that several dumps share are
 * kept once, as the latest has them. Two rows are known to be neighbours only if one dump had them so.
 *
 * @param <R> a row
 */
final class JoinedDumps<R> {
    private final Comparator<R> order;
    private final TreeMap<R, Joined<R>> waiting;
    private @Nullable R lastTaken;
    private boolean isInDump;
    private int seams;

    /** @param followsSeam whether frames may be missing before it, as they are before the first */
    record Joined<R>(R row, boolean followsSeam) {}

    /** @param order by time, in which two copies of one row are equal */
    JoinedDumps(Comparator<R> order) {
        this.order = order;
        waiting = new TreeMap<>(order);
    }

    /** The next row is the first of a dump, or follows one that could not be read. */
    void interrupt() {
        isInDump = false;
    }

    /** Whether the row is a new one. */
    boolean add(R row) {
        boolean followsSeam = !isInDump;
        isInDump = true;
        if (lastTaken != null && order.compare(row, lastTaken) <= 0) {
            return false;
        }
        Joined<R> earlier = waiting.remove(row);
        waiting.put(row, new Joined<>(row, followsSeam && (earlier == null || earlier.followsSeam())));
        return earlier == null;
    }

    Collection<R> waiting() {
        return waiting.keySet();
    }

    /** Removes the waiting rows in order, but for the last few. */
    List<Joined<R>> takeAllBut(int last) {
        List<Joined<R>> taken = new ArrayList<>();
        while (waiting.size() > last) {
            Map.Entry<R, Joined<R>> first = waiting.pollFirstEntry();
            seams += first.getValue().followsSeam() && lastTaken != null ? 1 : 0;
            lastTaken = first.getKey();
            taken.add(first.getValue());
        }
        return taken;
    }

    Optional<Warning> seamWarning() {
        return seams == 0
                ? Optional.empty()
                : Optional.of(
                        new Warning(
                                Warning.Code.FRAME_COUNT,
                                "The dumps do not overlap in " + Words.count(seams, "place")
                                        + ", where frames may be missing. Dump more often, as a dump may hold only 64 frames, and without a reset."));
    }
}
