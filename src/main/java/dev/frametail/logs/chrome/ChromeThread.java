package dev.frametail.logs.chrome;

import dev.frametail.logs.Column;
import dev.frametail.logs.trace.TraceFrame;
import dev.frametail.recording.Activity;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** What one of Chrome's threads did and when. Events nest, and each moment belongs to the innermost. */
final class ChromeThread {
    /** Such tasks are most of a trace's events, and explain no long frame. */
    private static final double SHORTEST_OTHER_TASK_MICROS = 100;

    private final Column startMicros = new Column();
    private final Column endMicros = new Column();
    private final List<Work> works = new ArrayList<>();
    private final Deque<Span> begun = new ArrayDeque<>();

    /** @param script empty unless the event names one */
    record Work(Activity activity, String script) {}

    private record Span(double startMicros, double endMicros, Activity activity, String script) {}

    static @Nullable Activity activityOf(String event) {
        return switch (event) {
            case "FunctionCall",
                    "EvaluateScript",
                    "FireAnimationFrame",
                    "TimerFire",
                    "EventDispatch",
                    "RunMicrotasks",
                    "FireIdleCallback",
                    "v8.compile",
                    "v8.compileModule",
                    "v8.evaluateModule",
                    "v8.run",
                    "v8.callFunction",
                    "V8.Execute",
                    "XHRLoad",
                    "XHRReadyStateChange" -> Activity.SCRIPT;
            case "UpdateLayoutTree", "RecalculateStyles", "Layout" -> Activity.LAYOUT;
            case "PrePaint",
                    "Paint",
                    "PaintImage",
                    "Layerize",
                    "UpdateLayer",
                    "UpdateLayerTree",
                    "CompositeLayers",
                    "Commit" -> Activity.PAINT;
            case "MinorGC", "MajorGC", "BlinkGC.AtomicPhase" -> Activity.GC;
            case "ParseHTML", "ParseAuthorStyleSheet" -> Activity.PARSE;
            case "RunTask" -> Activity.OTHER;
            default -> event.startsWith("V8.GC") ? Activity.GC : null;
        };
    }

    /** Whether it took memory to keep the event. */
    boolean add(TraceEvent event, Work work) {
        if (event.phase.equals("B")) {
            begun.push(new Span(event.micros, Double.NaN, work.activity(), work.script()));
            return true;
        }
        if (event.phase.equals("E") && !begun.isEmpty()) {
            Span span = begun.pop();
            return keep(
                    span.startMicros(),
                    event.micros,
                    span.script().isEmpty() ? work : new Work(span.activity(), span.script()));
        }
        return event.phase.equals("X") && keep(event.micros, event.micros + event.durationMicros, work);
    }

    private boolean keep(double start, double end, Work work) {
        boolean matters = end - start > (work.activity() == Activity.OTHER ? SHORTEST_OTHER_TASK_MICROS : 0);
        if (matters) {
            startMicros.add(start);
            endMicros.add(end);
            works.add(work);
        }
        return matters;
    }

    LongTasks longTasks() {
        return new LongTasks(startMicros, endMicros);
    }

    /** Gives each interval what took the most of it. Without a profile, it names the function that the browser called. */
    void explain(ChromeFrames.Intervals intervals, @Nullable Culprits culprits) {
        int[] order = startMicros.order();
        BitSet usualRows = intervals.usualRows();
        Map<Activity, Double> usual = usualMicros(intervals, usualRows, new Sweep(order));
        Sweep sweep = new Sweep(order);
        List<TraceFrame> frames = intervals.frames();
        for (int row = 0; row < frames.size(); row++) {
            Culprits.LateFrame late =
                    culprits != null && frames.get(row).missedRefreshes() > 0 ? culprits.new LateFrame() : null;
            sweep.advanceTo(intervals.startMicros(row), null);
            Spent spent = sweep.advanceTo(intervals.endMicros().get(row), late);
            frames.set(row, frames.get(row).with(busy(spent, usualRows.get(row) ? Map.of() : usual, late)));
        }
    }

    private static Map<Activity, Double> usualMicros(ChromeFrames.Intervals intervals, BitSet rows, Sweep sweep) {
        Map<Activity, Double> usual = new EnumMap<>(Activity.class);
        int count = rows.cardinality();
        rows.stream().forEach(row -> {
            sweep.advanceTo(intervals.startMicros(row), null);
            sweep.advanceTo(intervals.endMicros().get(row), null)
                    .byActivity()
                    .forEach((activity, micros) -> usual.merge(activity, micros / count, Double::sum));
        });
        return usual;
    }

    /** What took the most time beyond the usual, since painting that is always slow makes no spike. Null if idle. */
    private static TraceFrame.@Nullable Busy busy(
            Spent spent, Map<Activity, Double> usual, Culprits.@Nullable LateFrame late) {
        if (spent.byActivity().isEmpty()) {
            return null;
        }
        if (late != null) {
            late.findUnmarkedScripts(spent.byActivity());
        }
        Map.Entry<Activity, Double> most = Collections.max(
                spent.byActivity().entrySet(),
                Comparator.comparingDouble(each -> each.getValue() - usual.getOrDefault(each.getKey(), 0.0)));
        String script = late != null
                ? late.culprit(most.getKey(), most.getValue())
                : spent.byScript().entrySet().stream()
                        .filter(each -> !each.getKey().isEmpty() && each.getValue() >= most.getValue() / 4)
                        .max(Map.Entry.comparingByValue())
                        .map(Map.Entry::getKey)
                        .orElse("");
        return new TraceFrame.Busy(most.getKey(), Math.round(most.getValue() * 1000), script);
    }

    /** In microseconds. */
    private record Spent(Map<Activity, Double> byActivity, Map<String, Double> byScript) {}

    /** One pass over the events in the order of time. */
    private final class Sweep {
        private final int[] order;
        private final PriorityQueue<Span> innermostFirst = new PriorityQueue<>(
                Comparator.comparingDouble(Span::startMicros).reversed().thenComparingDouble(Span::endMicros));
        private int next;
        private double now = Double.NEGATIVE_INFINITY;

        Sweep(int[] order) {
            this.order = order;
        }

        Spent advanceTo(double until, Culprits.@Nullable LateFrame late) {
            Map<Activity, Double> byActivity = new EnumMap<>(Activity.class);
            Map<String, Double> byScript = new HashMap<>();
            while (now < until) {
                Span running = innermostFirst.peek();
                double nextStart = next < order.length ? startMicros.get(order[next]) : until;
                if (running != null && running.endMicros() <= now) {
                    innermostFirst.remove();
                } else if (nextStart <= now) {
                    enter(order[next++], running);
                } else if (running == null) {
                    now = Math.min(until, nextStart);
                } else {
                    double stop = Math.min(Math.min(until, nextStart), running.endMicros());
                    byActivity.merge(running.activity(), stop - now, Double::sum);
                    byScript.merge(running.script(), stop - now, Double::sum);
                    if (late != null) {
                        late.add(running.activity(), now, stop);
                    }
                    now = stop;
                }
            }
            return new Spent(byActivity, byScript);
        }

        /** What a script sets off, such as a forced layout, goes under that script's name. */
        private void enter(int event, @Nullable Span outer) {
            Work work = works.get(event);
            String script = work.script().isEmpty() && outer != null && outer.endMicros() >= endMicros.get(event)
                    ? outer.script()
                    : work.script();
            innermostFirst.add(new Span(startMicros.get(event), endMicros.get(event), work.activity(), script));
        }
    }
}
