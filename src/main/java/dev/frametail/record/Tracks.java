package dev.frametail.record;

import dev.frametail.record.SampleFile.Counter;
import dev.frametail.record.SampleFile.Reading;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Signal;
import dev.frametail.recording.SystemEvidence;
import dev.frametail.recording.SystemEvidence.Stall;
import dev.frametail.recording.SystemEvidence.Track;
import dev.frametail.recording.SystemEvidence.Usage;
import dev.frametail.stats.Nanos;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * Adds readings up in equal steps of the frames' time axis. The busiest threads get a track each, and so do the programs
 * that were busiest during spikes. All other programs share one without a name.
 */
final class Tracks {
    private static final long SHORTEST_STEP_NANOS = 250 * Nanos.PER_MS;
    private static final int MOST_THREADS = 6;
    private static final int MOST_PROGRAMS = 6;
    private static final int MOST_PROGRAMS_OF_OTHER_SIGNALS = 3;
    private static final Set<Signal> WITHOUT_TRACK =
            Set.of(Signal.THREAD_QUEUED, Signal.THREAD_DISK_WAIT, Signal.THREAD_READ, Signal.RENDER_READ);

    private final Frames frames;
    private final long[] rowEndNanos;
    private final long[] sampleEndNanos;
    private final long axisNanos;
    private final long stepNanos;
    private final int steps;
    private final Map<Counter, double[]> sums = new LinkedHashMap<>();
    private int row;

    Tracks(Frames frames, long[] rowEndNanos, Map<Counter, Double> totals, List<Stall> stalls, long watchedUntilNanos) {
        this.frames = frames;
        this.rowEndNanos = rowEndNanos;
        sampleEndNanos = frames.endNanos();
        int found = Arrays.binarySearch(rowEndNanos, watchedUntilNanos);
        int watchedSamples = frames.samplesBefore(found < 0 ? -found - 1 : found + 1);
        axisNanos = watchedSamples == 0 ? 0 : sampleEndNanos[watchedSamples - 1];
        stepNanos = SHORTEST_STEP_NANOS * (1 + axisNanos / (SHORTEST_STEP_NANOS * SystemEvidence.MOST_STEPS));
        steps = (int) (axisNanos / stepNanos);

        Map<Counter, Double> inSpikes = new HashMap<>();
        for (Stall stall : stalls) {
            for (Usage usage : stall.usages()) {
                inSpikes.merge(new Counter(usage.signal(), 0, usage.name()), (double) usage.amount(), Double::sum);
            }
        }
        for (Signal signal : Signal.values()) {
            if (signal.isOfProgram()) {
                int most = signal == Signal.PROGRAM_RUNNING ? MOST_PROGRAMS : MOST_PROGRAMS_OF_OTHER_SIGNALS;
                choose(inSpikes, signal, most);
            } else if (!WITHOUT_TRACK.contains(signal)) {
                choose(totals, signal, signal == Signal.THREAD_RUNNING ? MOST_THREADS : 1);
            }
        }
    }

    private void choose(Map<Counter, Double> weights, Signal signal, int most) {
        ToDoubleFunction<Map.Entry<Counter, Double>> heaviestFirst = entry -> -entry.getValue();
        weights.entrySet().stream()
                .filter(entry -> entry.getKey().signal() == signal)
                .sorted(Comparator.comparingDouble(heaviestFirst)
                        .thenComparing(entry -> entry.getKey().name()))
                .limit(most)
                .forEach(entry -> sums.put(entry.getKey(), new double[steps]));
    }

    /** Readings come in order. One that ends in a pause, which the time axis leaves out, is dropped. */
    void add(Reading reading) {
        while (row < rowEndNanos.length && rowEndNanos[row] < reading.toNanos()) {
            row++;
        }
        double[] track = trackOf(reading.counter());
        int sample = frames.samplesBefore(row);
        if (track.length == 0 || row == rowEndNanos.length || frames.samplesBefore(row + 1) == sample) {
            return;
        }
        long earlyNanos = rowEndNanos[row] - reading.toNanos();
        if (earlyNanos > frames.samplesNanos()[sample] + Nanos.PER_MS) {
            return;
        }
        long to = sampleEndNanos[sample] - earlyNanos;
        long from = to - (reading.toNanos() - reading.fromNanos());
        for (long step = Math.max(0, from / stepNanos); step < steps && step * stepNanos < to; step++) {
            long shared = Math.min(to, (step + 1) * stepNanos) - Math.max(from, step * stepNanos);
            track[(int) step] += reading.amount() * shared / (to - from);
        }
    }

    private double[] trackOf(Counter counter) {
        double[] own = sums.get(counter);
        if (own != null) {
            return own;
        }
        return counter.signal().isOfProgram()
                ? sums.computeIfAbsent(new Counter(counter.signal(), 0, ""), others -> new double[steps])
                : new double[0];
    }

    List<Track> build() {
        return sums.entrySet().stream()
                .filter(entry -> steps > 0)
                .sorted(Comparator.comparing(entry -> entry.getKey().signal()))
                .map(entry -> {
                    float[] perSecond = new float[steps];
                    for (int step = 0; step < steps; step++) {
                        perSecond[step] = StallMeter.rounded(entry.getValue()[step] * Nanos.PER_SECOND / stepNanos);
                    }
                    return new Track(entry.getKey().signal(), entry.getKey().name(), 0, stepNanos, perSecond);
                })
                .toList();
    }
}
