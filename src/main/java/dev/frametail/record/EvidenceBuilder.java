package dev.frametail.record;

import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.record.SampleFile.Counter;
import dev.frametail.record.SampleFile.Reading;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Signal;
import dev.frametail.recording.SystemEvidence;
import dev.frametail.recording.SystemEvidence.Stall;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Lines a run's samples up with its frames. It reads them twice, and holds only a few seconds of them. */
final class EvidenceBuilder {
    private final Frames frames;
    private final long[] rowEndNanos;
    private final long renderThread;
    private final Deque<Integer> spikeRows = new ArrayDeque<>();
    private final Deque<Reading> recent = new ArrayDeque<>();
    private final List<Stall> stalls = new ArrayList<>();
    private final Map<Counter, Double> totals = new HashMap<>();
    private long firstNanos = Long.MAX_VALUE;

    EvidenceBuilder(Recording recording, long[] rowEndNanos, long renderThread) {
        this.frames = recording.frames();
        this.rowEndNanos = rowEndNanos;
        this.renderThread = renderThread;
        int row = 0;
        for (int sample : Diagnosis.spikeSamples(recording, SystemEvidence.MOST_STALLS)) {
            while (frames.samplesBefore(row + 1) <= sample) {
                row++;
            }
            spikeRows.add(row);
        }
    }

    SystemEvidence build(SampleFile samples, Set<Signal> counted, int cores) throws IOException {
        long lastNanos = samples.replay(reading -> add(withRole(reading)));
        while (!spikeRows.isEmpty()) {
            measureNextSpike(lastNanos);
        }
        Tracks tracks = new Tracks(frames, rowEndNanos, totals, stalls, lastNanos);
        samples.replay(reading -> tracks.add(withRole(reading)));
        List<Signal> signals = Stream.concat(
                        counted.stream(), totals.keySet().stream().map(Counter::signal))
                .flatMap(signal -> Stream.of(signal, renderThread == 0 ? signal : signal.ofRenderThread()))
                .toList();
        return new SystemEvidence(cores, signals, tracks.build(), stalls);
    }

    private Reading withRole(Reading reading) {
        Counter counter = reading.counter();
        if (renderThread == 0 || counter.thread() != renderThread) {
            return reading;
        }
        Counter renamed = new Counter(counter.signal().ofRenderThread(), renderThread, counter.name());
        return new Reading(renamed, reading.fromNanos(), reading.toNanos(), reading.amount());
    }

    private void add(Reading reading) {
        firstNanos = Math.min(firstNanos, reading.toNanos());
        if (reading.toNanos() > startOf(0) && reading.fromNanos() < rowEndNanos[rowEndNanos.length - 1]) {
            totals.merge(reading.counter(), reading.amount(), Double::sum);
        }
        while (!spikeRows.isEmpty()
                && reading.toNanos() > rowEndNanos[spikeRows.getFirst()] + StallMeter.AROUND_NANOS) {
            measureNextSpike(reading.toNanos());
        }
        if (!spikeRows.isEmpty() && reading.toNanos() > startOf(spikeRows.getFirst()) - StallMeter.AROUND_NANOS) {
            recent.add(reading);
        }
    }

    /** A spike that the samples do not cover gets no evidence, since silence would look like an idle system. */
    private void measureNextSpike(long watchedUntilNanos) {
        int row = spikeRows.removeFirst();
        long startNanos = startOf(row);
        while (!recent.isEmpty() && recent.getFirst().toNanos() <= startNanos - StallMeter.AROUND_NANOS) {
            recent.removeFirst();
        }
        if (firstNanos <= startNanos && rowEndNanos[row] <= watchedUntilNanos) {
            StallMeter meter = new StallMeter(startNanos, rowEndNanos[row], firstNanos, watchedUntilNanos);
            stalls.add(new Stall(row, meter.usages(recent)));
        }
    }

    private long startOf(int row) {
        return rowEndNanos[row] - frames.intervalsNanos(row, row + 1)[0];
    }
}
