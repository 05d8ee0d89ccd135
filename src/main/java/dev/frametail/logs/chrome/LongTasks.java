package dev.frametail.logs.chrome;

import dev.frametail.logs.Column;
import java.util.Map;
import java.util.TreeMap;

/** The stretches in which a page's main thread was too busy to draw, or even to ask for a frame. */
final class LongTasks {
    /** Half a refresh at 60 Hz. Shorter work keeps no frame waiting, and a page that is idle still does some. */
    static final double SHORTEST_MICROS = 8000;

    /** Tasks that follow each other so closely leave the thread no rest. */
    private static final double LONGEST_BREAK_MICROS = 1000;

    /** A frame that a task asks for as it ends begins within two refreshes at 60 Hz. */
    private static final double LONGEST_WAIT_FOR_FRAME_MICROS = 34_000;

    private final TreeMap<Double, Double> endsByStart = new TreeMap<>();

    /** From a thread's events, which may nest and come in any order. */
    LongTasks(Column startMicros, Column endMicros) {
        double start = Double.NEGATIVE_INFINITY;
        double end = start;
        for (int event : startMicros.order()) {
            if (startMicros.get(event) > end + LONGEST_BREAK_MICROS) {
                keep(start, end);
                start = startMicros.get(event);
            }
            end = Math.max(end, endMicros.get(event));
        }
        keep(start, end);
    }

    private void keep(double start, double end) {
        if (end - start >= SHORTEST_MICROS) {
            endsByStart.put(start, end);
        }
    }

    double microsWithin(double from, double to) {
        Double running = endsByStart.floorKey(from);
        return endsByStart.subMap(running == null ? from : running, to).entrySet().stream()
                .mapToDouble(task -> Math.max(0, Math.min(task.getValue(), to) - Math.max(task.getKey(), from)))
                .sum();
    }

    /** How long the work that led up to a frame took, such as a click's handler on a page that was still. */
    double microsJustBefore(double frameMicros, double mostMicros) {
        Map.Entry<Double, Double> task = endsByStart.lowerEntry(frameMicros);
        return task == null || task.getValue() < frameMicros - LONGEST_WAIT_FOR_FRAME_MICROS
                ? 0
                : microsWithin(Math.max(task.getKey(), frameMicros - mostMicros), frameMicros);
    }
}
