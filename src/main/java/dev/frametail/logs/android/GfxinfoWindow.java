package dev.frametail.logs.android;

import dev.frametail.logs.android.GfxinfoRow.Field;
import dev.frametail.logs.trace.TraceFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The frames of one window of an app, and the intervals between those that it drew without a pause. */
final class GfxinfoWindow {
    private static final long SHORTEST_STEP_NANOS = 4_000_000;
    private static final long PERIOD_AT_60_HZ_NANOS = 16_666_667;

    final JoinedDumps<GfxinfoRow> dumps = new JoinedDumps<>(GfxinfoRow.BY_TIME);
    private @Nullable GfxinfoRow beforeLast;
    private @Nullable GfxinfoRow last;
    private long estimatedPeriodNanos = PERIOD_AT_60_HZ_NANOS;
    private int jankySinceInterval;
    private long frames;
    private long janky;
    private long idleGaps;

    List<TraceFrame> takeAllBut(int latestRows) {
        List<JoinedDumps.Joined<GfxinfoRow>> rows = dumps.takeAllBut(latestRows);
        estimatePeriod(rows);
        List<TraceFrame> intervals = new ArrayList<>();
        for (JoinedDumps.Joined<GfxinfoRow> joined : rows) {
            if (joined.followsSeam()) {
                last = null;
            }
            if (joined.row().isDrawn()) {
                add(joined.row(), intervals);
            }
        }
        if (!intervals.isEmpty()) {
            intervals.add(intervals.remove(intervals.size() - 1).withMoreFaults(jankySinceInterval));
            jankySinceInterval = 0;
        }
        return intervals;
    }

    private void add(GfxinfoRow row, List<TraceFrame> intervals) {
        long periodNanos = row.periodNanos(estimatedPeriodNanos);
        frames++;
        if (row.isJanky(periodNanos)) {
            janky++;
            jankySinceInterval++;
        }
        if (last != null && row.at(Field.VSYNC) > last.at(Field.VSYNC)) {
            if (last.isIdleUntil(row, periodNanos)) {
                idleGaps++;
            } else {
                intervals.add(new TraceFrame(
                        row.at(Field.VSYNC) - last.at(Field.VSYNC),
                        periodNanos,
                        row.workNanos(),
                        jankySinceInterval,
                        last.longestStage(beforeLast, row)));
                jankySinceInterval = 0;
            }
        }
        beforeLast = last;
        last = row;
    }

    /** Before Android 12, a dump does not give the period. The short steps between frames do, once there are some. */
    private void estimatePeriod(List<JoinedDumps.Joined<GfxinfoRow>> rows) {
        long[] due = rows.stream()
                .map(JoinedDumps.Joined::row)
                .filter(GfxinfoRow::isDrawn)
                .mapToLong(row -> row.at(Field.INTENDED_VSYNC))
                .toArray();
        long[] steps = IntStream.range(1, due.length)
                .mapToLong(i -> due[i] - due[i - 1])
                .filter(step -> step >= SHORTEST_STEP_NANOS)
                .sorted()
                .toArray();
        if (steps.length > 0) {
            estimatedPeriodNanos = Math.min(estimatedPeriodNanos, steps[steps.length / 10]);
        }
    }

    int waitingRows() {
        return dumps.waiting().size();
    }

    long frames() {
        return frames;
    }

    long janky() {
        return janky;
    }

    long idleGaps() {
        return idleGaps;
    }
}
