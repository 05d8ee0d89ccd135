package dev.frametail.capture.read;

import dev.frametail.stats.Nanos;
import dev.frametail.stats.Rules;
import java.util.Arrays;

/** The frames of one stream as the log has them, and the samples that they come to. */
final class Track {
    private final Column intervals = new Column();
    private final Column clocks = new Column();
    private long generated;
    private double firstClock = Double.NaN;
    private double lastClock = Double.NaN;
    private double clockSpan;
    private long backwardSteps;
    private long firstBackwardPlace;
    private boolean skipsFirst;

    /** @param place where the user finds the frame: its line, or its number */
    void add(double interval, double clock, boolean isGenerated, long place) {
        intervals.add(interval);
        generated += isGenerated ? 1 : 0;
        if (Double.isFinite(clock)) {
            if (Double.isNaN(firstClock)) {
                firstClock = clock;
            } else if (clock >= lastClock) {
                clockSpan += clock - lastClock;
            } else if (backwardSteps++ == 0) {
                firstBackwardPlace = place;
            }
            lastClock = clock;
            while (clocks.size() < intervals.size()) {
                clocks.add(clock);
            }
        }
    }

    /** Rejects the first interval if it is longer than the whole log, and says whether it was. */
    boolean rejectJunkStart(Unit unit, Unit clockUnit) {
        double restMs = 0;
        for (int i = 1; Double.isNaN(lastClock) && i < size(); i++) {
            restMs += Nanos.toMs((double) nanos(i, unit));
        }
        double wholeMs = Double.isNaN(lastClock) ? restMs : clockUnit.toMs(lastClock);
        skipsFirst = size() > 2 && wholeMs > 0 && unit.toMs(intervals.get(0)) > wholeMs;
        return skipsFirst;
    }

    long[] samplesNanos(Unit unit) {
        long[] samples = new long[size()];
        int count = 0;
        for (int i = 0; i < samples.length; i++) {
            long nanos = nanos(i, unit);
            if (Rules.CAPTURE.keeps(nanos)) {
                samples[count++] = nanos;
            }
        }
        return count == samples.length ? samples : Arrays.copyOf(samples, count);
    }

    /** When each sample ended, never falling, counted from the start of the log or else of its first frame. */
    long[] sampledAtNanos(Unit unit, Unit clockUnit, boolean clockStartsWithLog) {
        long[] times = new long[size()];
        int count = 0;
        double ms = clockStartsWithLog ? clockUnit.toMs(firstClock) : Nanos.toMs((double) nanos(0, unit));
        for (int i = 0; i < times.length; i++) {
            double step = i == 0 ? 0 : clocks.get(i) - clocks.get(i - 1);
            ms += step > 0 ? clockUnit.toMs(step) : 0;
            if (Rules.CAPTURE.keeps(nanos(i, unit))) {
                times[count++] = Math.round(Math.max(0, ms) * Nanos.PER_MS);
            }
        }
        return Arrays.copyOf(times, count);
    }

    private long nanos(int index, Unit unit) {
        return index == 0 && skipsFirst ? 0 : Nanos.fromMs(unit.toMs(intervals.get(index)));
    }

    int size() {
        return intervals.size();
    }

    long generated() {
        return generated;
    }

    /** How far the clock moved forward, in its own unit. */
    double clockSpan() {
        return clockSpan;
    }

    long backwardSteps() {
        return backwardSteps;
    }

    long firstBackwardPlace() {
        return firstBackwardPlace;
    }
}
