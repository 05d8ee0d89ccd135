package dev.frametail.logs.chrome;

import dev.frametail.logs.Column;
import dev.frametail.logs.trace.Cadence;
import dev.frametail.logs.trace.TraceFrame;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The frame events of one of Chrome's compositors, in any order, and the intervals that follow from them. */
final class ChromeFrames {
    private static final List<String> EVENTS = List.of("BeginFrame", "DrawFrame", "DroppedFrame");
    private static final int BEGIN = 0;
    private static final int DRAW = 1;
    private static final double USUAL_PERIOD_MICROS = 1e6 / 60;

    /** Ids start again when the source of refreshes changes, so an id names one refresh only for so long. */
    private static final double SAME_REFRESH_MICROS = 1e6;

    private static final int MOST_OPEN_REFRESHES = 4096;
    private static final int MOST_SKIPPED_WHILE_ASKING = 2;

    private final Column micros = new Column();
    private final Column ids = new Column();
    private final Column kinds = new Column();
    private int draws;
    private boolean hasIds;

    /** @param endMicros when each interval ended */
    record Intervals(List<TraceFrame> frames, Column endMicros, int idleGaps, int dropped, int shown) {
        private static final double LONGEST_USUAL_IN_MEDIANS = 1.25;

        double startMicros(int row) {
            return endMicros.get(row) - frames.get(row).nanos() / 1000.0;
        }

        /** Those that are not much longer than the median one. There is at least one. */
        BitSet usualRows() {
            long medianNanos =
                    frames.stream().mapToLong(TraceFrame::nanos).sorted().toArray()[(frames.size() - 1) / 2];
            BitSet rows = new BitSet();
            for (int row = 0; row < frames.size(); row++) {
                rows.set(row, frames.get(row).nanos() <= LONGEST_USUAL_IN_MEDIANS * medianNanos);
            }
            return rows;
        }
    }

    /**
     * From one good frame to the next, with what became of the refreshes between them.
     *
     * @param blocked those that passed during long tasks. Chrome drops no frame there unless one had been asked for
     * @param skipped those that were neither dropped nor blocked
     * @param keptAsking whether Chrome began a frame at each of them
     */
    private record Step(
            double toMicros,
            double micros,
            int dropped,
            int droppedSoFar,
            int blocked,
            int skipped,
            boolean keptAsking) {
        /** A loop of requestAnimationFrame that draws nothing for longer has nothing to show, as in a paused game. */
        boolean mayBeIdle() {
            return skipped > blocked && !(keptAsking && skipped <= MOST_SKIPPED_WHILE_ASKING);
        }
    }

    private static final class Refresh {
        final long id;
        double micros = Double.NaN;
        boolean hasBegun;
        boolean isDrawn;
        boolean isDropped;

        Refresh(long id) {
            this.id = id;
        }
    }

    /** Some versions write a DrawFrame as a pair of events, of which the first counts. */
    static boolean takes(TraceEvent event) {
        return EVENTS.contains(event.name)
                && event.layerTreeId != TraceEvent.ABSENT
                && !Double.isNaN(event.micros)
                && !event.phase.equals("e");
    }

    /** Whether a frame's event has lost its time or one of its two ids, so that the frame would pass for idle time. */
    static boolean isDamaged(TraceEvent event) {
        boolean hasStream = event.layerTreeId != TraceEvent.ABSENT;
        boolean hasId = event.frameSeqId != TraceEvent.ABSENT;
        return EVENTS.contains(event.name)
                && !event.phase.equals("e")
                && (hasStream || hasId)
                && (hasStream != hasId || Double.isNaN(event.micros));
    }

    void add(TraceEvent event) {
        int kind = EVENTS.indexOf(event.name);
        draws += kind == DRAW ? 1 : 0;
        if (event.frameSeqId != TraceEvent.ABSENT) {
            hasIds |= kind == DRAW;
            micros.add(event.micros);
            ids.add((double) event.frameSeqId);
            kinds.add(kind);
        }
    }

    int draws() {
        return draws;
    }

    boolean hasIds() {
        return hasIds;
    }

    /** The time between DrawFrames alone would miss every stall during which a CSS animation goes on drawing. */
    Intervals intervals(LongTasks tasks, double fromMicros) {
        List<Refresh> refreshes = refreshes();
        refreshes.removeIf(refresh -> refresh.micros < fromMicros);
        double periodMicros = periodMicros(refreshes);
        List<Step> steps = steps(refreshes, tasks, periodMicros);
        int dropped =
                (int) refreshes.stream().filter(refresh -> refresh.isDropped).count();
        List<TraceFrame> frames = new ArrayList<>();
        Column endMicros = new Column();
        int idleGaps = 0;
        int droppedBeforeRow = 0;
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            double micros = step.micros();
            if (step.mayBeIdle()
                    && !Cadence.includes(
                            i, steps.size(), other -> steps.get(other).skipped(), periodMicros / 1000)) {
                idleGaps++;
                int late = Math.max(
                        step.dropped(), (int) (tasks.microsJustBefore(step.toMicros(), micros) / periodMicros));
                if (late == 0) {
                    continue;
                }
                micros = (late + 1) * periodMicros;
            }
            int faults = step.droppedSoFar() - droppedBeforeRow;
            frames.add(new TraceFrame(
                    nanos(micros), nanos(periodMicros), 0, isPaced(steps, i, periodMicros), faults, null));
            endMicros.add(step.toMicros());
            droppedBeforeRow = step.droppedSoFar();
        }
        if (!frames.isEmpty()) {
            frames.add(frames.remove(frames.size() - 1).withMoreFaults(dropped - droppedBeforeRow));
        }
        return new Intervals(frames, endMicros, idleGaps, dropped, steps.size() + 1);
    }

    /** A long task makes no frame late if the page waits as long before its other frames. */
    private static boolean isPaced(List<Step> steps, int index, double periodMicros) {
        Step step = steps.get(index);
        int empty = step.blocked() + step.skipped();
        return step.dropped() == 0
                && (step.blocked() == 0
                        || Cadence.waitsAsLong(
                                empty,
                                index,
                                steps.size(),
                                other -> steps.get(other).skipped(),
                                periodMicros / 1000));
    }

    private static List<Step> steps(List<Refresh> refreshes, LongTasks tasks, double periodMicros) {
        List<Step> steps = new ArrayList<>();
        int last = -1;
        int droppedSoFar = 0;
        int droppedAtLast = 0;
        for (int i = 0; i < refreshes.size(); i++) {
            Refresh refresh = refreshes.get(i);
            if (refresh.isDropped) {
                droppedSoFar++;
            } else if (refresh.isDrawn) {
                if (last >= 0) {
                    double micros = refresh.micros - refreshes.get(last).micros;
                    int empty = (int) Math.max(0, Math.round(micros / periodMicros) - 1);
                    int dropped = droppedSoFar - droppedAtLast;
                    int blocked = (int) (tasks.microsWithin(refresh.micros - micros, refresh.micros) / periodMicros);
                    int skipped = Math.max(0, empty - Math.max(dropped, blocked));
                    steps.add(new Step(
                            refresh.micros, micros, dropped, droppedSoFar, blocked, skipped, i - last > empty));
                }
                last = i;
                droppedAtLast = droppedSoFar;
            }
        }
        return steps;
    }

    private List<Refresh> refreshes() {
        List<Refresh> refreshes = new ArrayList<>();
        Map<Long, Refresh> open = new LinkedHashMap<>();
        for (int event : micros.order()) {
            long id = (long) ids.get(event);
            double at = micros.get(event);
            int kind = (int) kinds.get(event);
            Refresh refresh = open.get(id);
            if (refresh == null || (kind == BEGIN && at - refresh.micros > SAME_REFRESH_MICROS)) {
                refresh = new Refresh(id);
                refreshes.add(refresh);
                open.remove(
                        open.size() < MOST_OPEN_REFRESHES
                                ? id
                                : open.keySet().iterator().next());
                open.put(id, refresh);
            }
            if (kind == BEGIN ? !refresh.hasBegun : kind != DRAW && Double.isNaN(refresh.micros)) {
                refresh.micros = at;
            }
            refresh.hasBegun |= kind == BEGIN;
            refresh.isDrawn |= kind == DRAW;
            refresh.isDropped |= kind != BEGIN && kind != DRAW;
        }
        refreshes.removeIf(refresh -> Double.isNaN(refresh.micros));
        refreshes.sort(Comparator.comparingDouble(refresh -> refresh.micros));
        return refreshes;
    }

    private static double periodMicros(List<Refresh> refreshes) {
        double[] steps = IntStream.range(1, refreshes.size())
                .mapToDouble(i -> (refreshes.get(i).micros - refreshes.get(i - 1).micros)
                        / (double) (refreshes.get(i).id - refreshes.get(i - 1).id))
                .filter(step -> step >= 1 && step <= SAME_REFRESH_MICROS)
                .sorted()
                .toArray();
        return steps.length == 0 ? USUAL_PERIOD_MICROS : (steps[(steps.length - 1) / 2] + steps[steps.length / 2]) / 2;
    }

    private static long nanos(double micros) {
        return Math.round(micros * 1000);
    }
}
