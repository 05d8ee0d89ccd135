package dev.frametail.analysis;

import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Recording;
import dev.frametail.stats.Distribution;
import dev.frametail.stats.Rejections;
import dev.frametail.stats.Stats;
import java.util.List;
import java.util.function.Function;

/**
 * Collects the frames of one run, or of several, into one distribution.
 *
 * <p>A browser's clock gives a run only a few dozen distinct values, and a log's rounding gives a long one some
 * thousands. They are counted in a hash table, and reach the distribution once each with their count. A collision
 * flushes the slot early, which costs time but no exactness.
 */
public final class Pool {
    private static final int FEWEST_SLOTS = 1 << 9;
    private static final int MOST_SLOTS = 1 << 17;
    private static final int SAMPLES_PER_SLOT = 8;
    private static final long[] CLOCK_STEPS_NANOS = {1_000_000, 100_000, 20_000, 10_000, 5_000, 1_000, 100, 1};
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private long[] values = new long[FEWEST_SLOTS];
    private int[] times = new int[FEWEST_SLOTS];
    private final Distribution samples = new Distribution();
    private final Rejections rejected = new Rejections();

    /** The trimmed frames of these runs together. */
    public static Distribution trimmed(List<RunSummary> runs, Function<RunSummary, Recording> frames) {
        Pool pool = new Pool();
        runs.forEach(run -> pool.add(
                frames.apply(run), new Trim(run.trim().from(), run.trim().to())));
        return pool.samples();
    }

    /** Adds the next part of a run, less its warm-up. Returns how much warm-up is left for the parts that follow. */
    public long addAfter(long warmUpNanos, Frames part) {
        Trim trim = Trim.between(part, warmUpNanos, Long.MAX_VALUE);
        rejected.addAll(part.rejections());
        count(part.samplesNanos(), trim, -1);
        return warmUpNanos - part.startNanos(trim.from());
    }

    public Distribution samples() {
        flushAll();
        return samples;
    }

    public Rejections rejected() {
        return rejected;
    }

    public Stats stats() {
        return Stats.of(samples(), rejected);
    }

    /** The coarsest of the clocks in use that could have given these intervals. */
    public long clockStepNanos() {
        int[] step = {0};
        samples().forEachUnordered((nanos, count) -> {
            while (nanos % CLOCK_STEPS_NANOS[step[0]] != 0) {
                step[0]++;
            }
        });
        return CLOCK_STEPS_NANOS[step[0]];
    }

    public long heapBytes() {
        return samples.heapBytes();
    }

    /** Adds the samples that a stage keeps. A study counts rejected rows itself, as they belong to every stage. */
    Distribution add(Recording recording, Trim stage) {
        return add(recording, stage, -1);
    }

    /** Adds what {@code trimmed} has and {@code cleaned} has not. */
    void addOutliers(Recording recording, Trim trim) {
        add(recording, new Trim(trim.from(), trim.to()), trim.longestKeptNanos());
    }

    /** Adds what {@code raw} has and {@code trimmed} has not. */
    void addTrimmedOff(Recording recording, Trim trim) {
        add(recording, new Trim(0, trim.from()));
        add(recording, new Trim(trim.to(), recording.samplesNanos().length));
    }

    private Distribution add(Recording recording, Trim stage, long aboveNanos) {
        try {
            makeRoomFor(stage.to() - stage.from());
            count(recording.samplesNanos(), stage, aboveNanos);
            return samples();
        } catch (ArithmeticException e) {
            throw BadInputException.invalid(recording.name() + ": the frame times add up to centuries; check the unit");
        }
    }

    private void makeRoomFor(int sampleCount) {
        int slots = Math.min(MOST_SLOTS, Integer.highestOneBit(sampleCount / SAMPLES_PER_SLOT));
        if (slots > values.length) {
            flushAll();
            values = new long[slots];
            times = new int[slots];
        }
    }

    private void count(long[] samplesNanos, Trim trim, long aboveNanos) {
        int shift = Long.SIZE - Integer.numberOfTrailingZeros(values.length);
        for (int i = trim.from(); i < trim.to(); i++) {
            long nanos = samplesNanos[i];
            if (nanos > aboveNanos && nanos <= trim.longestKeptNanos()) {
                int slot = (int) ((nanos * GOLDEN_RATIO) >>> shift);
                if (values[slot] != nanos) {
                    flush(slot);
                    values[slot] = nanos;
                }
                times[slot]++;
            }
        }
    }

    private void flushAll() {
        for (int slot = 0; slot < times.length; slot++) {
            flush(slot);
        }
    }

    private void flush(int slot) {
        if (times[slot] > 0) {
            samples.add(values[slot], times[slot]);
            times[slot] = 0;
        }
    }
}
