package dev.frametail.run.live;

import dev.frametail.recording.Recording;
import dev.frametail.recording.Rows;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Rules;
import java.util.List;
import java.util.Map;

/** The last half minute of a run. A rejected interval takes no time, but stays so that its gaps are reported. */
final class RecentRows {
    static final int SECONDS = 30;
    /** Thirty seconds at over 3,000 FPS. Beyond that the window is shorter, and its {@code durationMs} says so. */
    private static final int MOST_ROWS = 100_000;

    private final Rules rules;
    private Rows rows = new Rows(new long[0], Map.of());
    private int rowsBefore;
    private int samplesBefore;
    private long nanosBefore;

    RecentRows(Rules rules) {
        this.rules = rules;
    }

    void add(Rows more) {
        Rows all = Rows.join(List.of(rows, more));
        long[] intervals = all.intervalsNanos();
        int first = intervals.length;
        for (long nanos = 0;
                first > 0 && nanos < SECONDS * Nanos.PER_SECOND && intervals.length - first < MOST_ROWS; ) {
            first--;
            nanos += rules.keeps(intervals[first]) ? intervals[first] : 0;
        }
        for (int row = 0; row < first; row++) {
            if (rules.keeps(intervals[row])) {
                samplesBefore++;
                nanosBefore += intervals[row];
            }
        }
        rowsBefore += first;
        rows = all.slice(first, all.count());
    }

    long[] intervalsNanos() {
        return rows.intervalsNanos();
    }

    int firstRow() {
        return rowsBefore;
    }

    /** @param head of the run, with its marks from {@link #firstRow} on */
    RecentDiagnosis diagnose(Recording head) {
        return RecentDiagnosis.of(rows.into(head, rules), samplesBefore, (double) nanosBefore / Nanos.PER_SECOND);
    }

    long heapBytes() {
        return rows.count()
                * (2L * Long.BYTES + (long) Float.BYTES * rows.channels().size());
    }
}
