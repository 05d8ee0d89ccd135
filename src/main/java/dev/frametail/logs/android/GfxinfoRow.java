package dev.frametail.logs.android;

import dev.frametail.logs.Header;
import dev.frametail.logs.Source;
import dev.frametail.logs.trace.TraceFrame;
import dev.frametail.recording.Activity;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One frame of gfxinfo's framestats: when each of its stages began, in nanoseconds. */
@SuppressWarnings("EnumOrdinal") // Many rows wait in memory, and a map of boxed values takes three times an array's.
final class GfxinfoRow {
    static final Comparator<GfxinfoRow> BY_TIME = Comparator.<GfxinfoRow>comparingLong(
                    row -> row.at(Field.INTENDED_VSYNC))
            .thenComparingLong(row -> row.at(Field.SYNC_START));

    private static final int FLAG_SURFACE_CANVAS = 4;
    private static final int FLAG_SKIPPED = 8;
    private static final long SHORTEST_PERIOD_NANOS = 1_000_000;
    private static final long LONGEST_PERIOD_NANOS = 1_000_000_000;

    private static final List<Stage> RENDER_STAGES = List.of(
            new Stage(Activity.COMMANDS, Field.ISSUE_DRAW_COMMANDS_START, Field.SWAP_BUFFERS),
            new Stage(Activity.GPU, Field.SWAP_BUFFERS, Field.FRAME_COMPLETED));
    private static final List<Stage> UI_STAGES = List.of(
            new Stage(Activity.INPUT, Field.HANDLE_INPUT_START, Field.ANIMATION_START),
            new Stage(Activity.ANIMATION, Field.ANIMATION_START, Field.PERFORM_TRAVERSALS_START),
            new Stage(Activity.LAYOUT, Field.PERFORM_TRAVERSALS_START, Field.DRAW_START),
            new Stage(Activity.DRAW, Field.DRAW_START, Field.SYNC_QUEUED),
            new Stage(Activity.SYNC, Field.SYNC_QUEUED, Field.ISSUE_DRAW_COMMANDS_START));

    /** Named as their columns are. Every version has those up to {@link #FRAME_COMPLETED}. */
    enum Field {
        FLAGS,
        INTENDED_VSYNC,
        VSYNC,
        HANDLE_INPUT_START,
        ANIMATION_START,
        PERFORM_TRAVERSALS_START,
        DRAW_START,
        SYNC_QUEUED,
        SYNC_START,
        ISSUE_DRAW_COMMANDS_START,
        SWAP_BUFFERS,
        FRAME_COMPLETED,
        FRAME_DEADLINE,
        GPU_COMPLETED,
        FRAME_INTERVAL,
        FRAME_START_TIME
    }

    private record Stage(Activity activity, Field start, Field end) {}

    private final long[] values;

    private GfxinfoRow(long[] values) {
        this.values = values;
    }

    /** The column of each field. */
    static int[] columnsIn(Source source, Header header) {
        int[] columns = Arrays.stream(Field.values())
                .mapToInt(field -> header.find(field.name()))
                .toArray();
        for (Field field : Field.values()) {
            if (field.compareTo(Field.FRAME_COMPLETED) <= 0 && columns[field.ordinal()] == Header.ABSENT) {
                throw source.invalid("has framestats without the column " + field + "; give the dump as adb wrote it");
            }
        }
        return columns;
    }

    /** Null if a cell is no whole number. A field without a column is 0. */
    static @Nullable GfxinfoRow parse(List<String> cells, int[] columns) {
        try {
            return new GfxinfoRow(Arrays.stream(columns)
                    .mapToLong(column -> column == Header.ABSENT ? 0 : Long.parseLong(cells.get(column)))
                    .toArray());
        } catch (NumberFormatException e) {
            return null;
        }
    }

    long at(Field field) {
        return values[field.ordinal()];
    }

    boolean isDrawn() {
        return (at(Field.FLAGS) & FLAG_SKIPPED) == 0
                && at(Field.INTENDED_VSYNC) < at(Field.FRAME_COMPLETED)
                && at(Field.FRAME_COMPLETED) < Long.MAX_VALUE;
    }

    /** Android 12 to about 15 print the names of these two columns the wrong way round. */
    long periodNanos(long otherwise) {
        for (Field field : List.of(Field.FRAME_INTERVAL, Field.FRAME_START_TIME)) {
            if (at(field) >= SHORTEST_PERIOD_NANOS && at(field) <= LONGEST_PERIOD_NANOS) {
                return at(field);
            }
        }
        return otherwise;
    }

    /** What Android's own percentiles count, which leaves out the wait for the render thread. */
    long workNanos() {
        return at(Field.FRAME_COMPLETED)
                - at(Field.INTENDED_VSYNC)
                - Math.max(0, at(Field.SYNC_START) - at(Field.SYNC_QUEUED));
    }

    boolean isJanky(long periodNanos) {
        boolean isLate = at(Field.FRAME_DEADLINE) > 0
                ? at(Field.GPU_COMPLETED) >= at(Field.FRAME_DEADLINE)
                : workNanos() > periodNanos;
        return isLate && (at(Field.FLAGS) & FLAG_SURFACE_CANVAS) == 0;
    }

    /** The periods from when this frame left the UI thread until the next was due. Over 1, a refresh went unused. */
    double periodsFreeUntil(GfxinfoRow next, long periodNanos) {
        long freeNanos = Math.max(at(Field.VSYNC), at(Field.ISSUE_DRAW_COMMANDS_START));
        return (double) (next.at(Field.INTENDED_VSYNC) - freeNanos) / periodNanos;
    }

    /** Whether this frame met its deadline and the next began when it was due, so that neither held the other up. */
    boolean isPacedUntil(GfxinfoRow next, long periodNanos) {
        long deadlineNanos = Math.max(at(Field.FRAME_DEADLINE), at(Field.INTENDED_VSYNC) + periodNanos);
        return !isJanky(periodNanos)
                && at(Field.ISSUE_DRAW_COMMANDS_START) < deadlineNanos
                && next.at(Field.VSYNC) - next.at(Field.INTENDED_VSYNC) < periodNanos / 2;
    }

    /**
     * The longest stage between this frame's start and the next one's. A slow stage makes the next frame start late,
     * so only the rest of that delay counts as one. Likewise a long sync may be a wait for the frame before.
     */
    TraceFrame.Busy longestStage(@Nullable GfxinfoRow before, GfxinfoRow next) {
        long freeNanos = Math.max(next.at(Field.INTENDED_VSYNC), at(Field.ISSUE_DRAW_COMMANDS_START));
        TraceFrame.Busy delay = new TraceFrame.Busy(Activity.DELAY, next.at(Field.HANDLE_INPUT_START) - freeNanos, "");
        TraceFrame.Busy longest = longestOf(RENDER_STAGES, longestOf(UI_STAGES, delay));
        return longest.activity() == Activity.SYNC && before != null
                ? before.longestOf(RENDER_STAGES, longest)
                : longest;
    }

    private TraceFrame.Busy longestOf(List<Stage> stages, TraceFrame.Busy other) {
        TraceFrame.Busy longest = other;
        for (Stage stage : stages) {
            long nanos = at(stage.end()) - at(stage.start());
            if (at(stage.start()) >= at(Field.INTENDED_VSYNC) && nanos > longest.nanos()) {
                longest = new TraceFrame.Busy(stage.activity(), nanos, "");
            }
        }
        return longest;
    }
}
