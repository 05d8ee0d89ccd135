package dev.frametail.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Sorts samples into the seconds in which they end. Time is the running sum of the samples. */
public final class Timeline {
    private int[] frames = new int[16];
    private long[] sumNanos = new long[16];
    private long[] worstNanos = new long[16];
    private long elapsedNanos;

    public void add(long intervalNanos) {
        elapsedNanos += intervalNanos;
        int second = Math.toIntExact((elapsedNanos - 1) / Nanos.PER_SECOND);
        if (second >= frames.length) {
            int capacity = second + second / 2;
            frames = Arrays.copyOf(frames, capacity);
            sumNanos = Arrays.copyOf(sumNanos, capacity);
            worstNanos = Arrays.copyOf(worstNanos, capacity);
        }
        frames[second]++;
        sumNanos[second] += intervalNanos;
        worstNanos[second] = Math.max(worstNanos[second], intervalNanos);
    }

    /** How many seconds are full. */
    public int length() {
        return (int) (elapsedNanos / Nanos.PER_SECOND);
    }

    /** The full seconds, from the given one on. */
    public List<Second> from(int first) {
        return from(first, Integer.MAX_VALUE);
    }

    public List<Second> from(int first, int most) {
        int end = (int) Math.min(length(), (long) first + most);
        if (first >= end) {
            return List.of();
        }
        List<Second> points = new ArrayList<>(end - first);
        for (int second = first; second < end; second++) {
            int count = frames[second];
            double fps = count == 0 ? 0 : Nanos.toFps((double) sumNanos[second] / count);
            points.add(new Second(second, count, fps, Nanos.toMs((double) worstNanos[second])));
        }
        return points;
    }

    long heapBytes() {
        return (long) frames.length * (Integer.BYTES + 2 * Long.BYTES);
    }
}
