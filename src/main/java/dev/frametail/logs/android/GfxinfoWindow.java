package dev.frametail.logs.android;

import dev.frametail.logs.android.GfxinfoRow.Field;
import dev.frametail.logs.trace.Cadence;
import dev.frametail.logs.trace.TraceFrame;
import dev.frametail.stats.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The frames of one window of an app, and the intervals between those that it drew without a pause. */
final class GfxinfoWindow {
    private static final long SHORTEST_STEP_NANOS = 4_000_000;
    private static final long PERIOD_AT_60_HZ_NANOS = 16_666_667;

    /** An animation asks for the first refresh after its last frame. This leaves some slack. */
    private static final double MOST_PERIODS_FREE = 1.5;

    final JoinedDumps<GfxinfoRow> dumps = new JoinedDumps<>(GfxinfoRow.BY_TIME);
    private final List<Step> steps = new ArrayList<>();
    private @Nullable GfxinfoRow beforeLast;
    private @Nullable GfxinfoRow last;
    private long estimatedPeriodNanos = PERIOD_AT_60_HZ_NANOS;
    private int jankySinceStep;
    private int jankyBeforeIdleGaps;
    private long frames;
    private long janky;
    private long idleGaps;

    /** From one frame to the next. */
    private record Step(TraceFrame interval, double periodsFree) {
        double skippedRefreshes() {
            return Math.ceil(periodsFree) - 1;
        }
    }

    List<TraceFrame> takeAllBut(int latestRows) {
        List<JoinedDumps.Joined<GfxinfoRow>> rows = dumps.takeAllBut(latestRows);
        estimatePeriod(rows);
        int firstNew = steps.size();
        for (JoinedDumps.Joined<GfxinfoRow> joined : rows) {
            if (joined.followsSeam()) {
                last = null;
            }
            if (joined.row().isDrawn()) {
                add(joined.row());
            }
        }
        List<TraceFrame> intervals = new ArrayList<>();
        for (int i = firstNew; i < steps.size(); i++) {
            TraceFrame interval = steps.get(i).interval();
            if (isIdle(i)) {
                idleGaps++;
                jankyBeforeIdleGaps += interval.faults();
            } else {
                intervals.add(interval.withMoreFaults(jankyBeforeIdleGaps));
                jankyBeforeIdleGaps = 0;
            }
        }
        if (!intervals.isEmpty()) {
            intervals.add(intervals.remove(intervals.size() - 1).withMoreFaults(jankyBeforeIdleGaps + jankySinceStep));
            jankyBeforeIdleGaps = 0;
            jankySinceStep = 0;
        }
        steps.subList(0, Math.max(0, steps.size() - Cadence.NEIGHBOURS)).clear();
        return intervals;
    }

    private boolean isIdle(int step) {
        double periodMs = Nanos.toMs((double) steps.get(step).interval().periodNanos());
        return steps.get(step).periodsFree() > MOST_PERIODS_FREE
                && !Cadence.includes(
                        step, steps.size(), other -> steps.get(other).skippedRefreshes(), periodMs);
    }

    private void add(GfxinfoRow row) {
        long periodNanos = row.periodNanos(estimatedPeriodNanos);
        frames++;
        if (row.isJanky(periodNanos)) {
            janky++;
            jankySinceStep++;
        }
        if (last != null && row.at(Field.VSYNC) > last.at(Field.VSYNC)) {
            TraceFrame interval = new TraceFrame(
                    row.at(Field.VSYNC) - last.at(Field.VSYNC),
                    periodNanos,
                    row.workNanos(),
                    last.isPacedUntil(row, periodNanos),
                    jankySinceStep,
                    last.longestStage(beforeLast, row));
            steps.add(new Step(interval, last.periodsFreeUntil(row, periodNanos)));
            jankySinceStep = 0;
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
