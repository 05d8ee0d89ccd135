package dev.frametail.diagnosis;

import dev.frametail.recording.Channel;
import dev.frametail.stats.Nanos;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The times that the screen stood still, by what else the log shows at those moments. */
public final class ScreenStalls {
    /** One missed refresh doubles a displayed time, give or take the clock's jitter. That is no stall yet. */
    private static final double STALL_FACTOR = 2.2;

    /** With no spike in the presents to confirm it, a stall must be clearer to count. */
    private static final double OWN_STALL_FACTOR = 2.5;

    private static final double LEAST_OWN_EXTRA_MS = 10;
    private static final double SHORTEST_DROPPED_RUN_MS = 50;

    /** A capture ends with frames that were still queued, and begins before the display is tracked. */
    private static final double SHORTEST_RUN_AT_EDGE_MS = 1000;

    private static final double SAME_LENGTH_WITHIN = 0.3;

    private final Samples samples;
    private final ModeSwitches switches;
    private final double usualPresentMs;
    private final double usualMs;
    private final Stalls all = new Stalls();
    private final Stalls atSwitches = new Stalls();
    private final Stalls own = new Stalls();
    private final BitSet ownSamples = new BitSet();
    private int withCompositor;
    private int afterSlowGpuFrame;

    ScreenStalls(Samples samples, Intervals presented, Intervals displayed, ModeSwitches switches) {
        this.samples = samples;
        this.switches = switches;
        usualPresentMs = Nanos.toMs(presented.medianNanos());
        usualMs = displayed.count() == 0 ? usualPresentMs : Nanos.toMs(displayed.medianNanos());
        BitSet slow = displayed.slow();
        for (int index = slow.nextSetBit(0); index >= 0; index = slow.nextSetBit(index + 1)) {
            // The first displayed time reaches back to before the log.
            if (index > 0 && displayed.ms(index) > STALL_FACTOR * usualMs && !displayed.isInPattern(index)) {
                int next = displayed.sample(Math.min(index + 1, displayed.count() - 1));
                add(displayed.sample(index - 1), displayed.sample(index), next, displayed.ms(index));
            }
        }
        if (samples.has(Channel.DROPPED)) {
            addDroppedRuns();
        }
    }

    /** Long runs of dropped frames, unless a displayed time on either side has covered them. */
    private void addDroppedRuns() {
        FrameValues dropped = samples.series(Channel.DROPPED);
        FrameValues displayed = samples.series(Channel.DISPLAYED);
        int last = samples.count() - 1;
        for (int from = 0, to; from <= last; from = to + 1) {
            double ms = 0;
            for (to = from; to <= last && dropped.at(to) > 0; to++) {
                ms += samples.ms(to);
            }
            double leastMs = from == 0 || to > last
                    ? SHORTEST_RUN_AT_EDGE_MS
                    : Math.max(SHORTEST_DROPPED_RUN_MS, 2 * OWN_STALL_FACTOR * usualMs);
            int before = Math.max(0, from - 1);
            int after = Math.min(last, to);
            if (ms >= leastMs && !(displayed.at(before) >= ms / 2) && !(displayed.at(after) >= ms / 2)) {
                add(before, after, after, ms);
            }
        }
    }

    /** Tools differ in whether a displayed time ends with its frame or starts with it, so both sides are searched. */
    private void add(int before, int sample, int after, double ms) {
        double atSeconds = Rounding.seconds(samples.endNanos(sample));
        double extraMs = ms - usualMs;
        all.add(ms, usualMs, atSeconds);
        if (switches.explains(sample) || switches.explains(before)) {
            atSwitches.add(ms, usualMs, atSeconds);
        } else if (ms > OWN_STALL_FACTOR * usualMs
                && extraMs >= LEAST_OWN_EXTRA_MS
                && !anyNear(before, after, i -> samples.ms(i) - usualPresentMs >= extraMs / 3)) {
            own.add(ms, usualMs, atSeconds);
            ownSamples.set(sample);
            FrameValues compositor = samples.series(Channel.COMPOSITOR);
            withCompositor +=
                    anyNear(before, after, i -> Math.abs(compositor.at(i) / ms - 1) <= SAME_LENGTH_WITHIN) ? 1 : 0;
            FrameValues gpu = samples.series(samples.has(Channel.GPU_BUSY) ? Channel.GPU_BUSY : Channel.GPU_DONE);
            double usualGpuMs = gpu.usualAround(sample, samples.count());
            afterSlowGpuFrame += anyNear(before, after, i -> gpu.at(i) - usualGpuMs >= extraMs / 2) ? 1 : 0;
        }
    }

    private boolean anyNear(int from, int to, IntPredicate holds) {
        int end = Math.min(samples.count(), to + FrameValues.NEIGHBOURS / 2 + 1);
        return IntStream.range(Math.max(0, from - FrameValues.NEIGHBOURS / 2), end)
                .anyMatch(holds);
    }

    public Stalls all() {
        return all;
    }

    public Stalls atSwitches() {
        return atSwitches;
    }

    /** Those that neither the presents nor a mode switch account for. */
    public Stalls own() {
        return own;
    }

    /** How many of the screen's own came with a frame of the desktop's compositor that took as long. */
    public int withCompositor() {
        return withCompositor;
    }

    /** How many of the screen's own came with a slow frame on the graphics card, which the queue hid from the game. */
    public int afterSlowGpuFrame() {
        return afterSlowGpuFrame;
    }

    BitSet ownSamples() {
        return ownSamples;
    }
}
