package dev.frametail.diagnosis;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Sensor;
import dev.frametail.stats.Nanos;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Cuts a run into seconds and measures each. */
final class Seconds {
    /** Beyond five and a half hours, the seconds grow longer instead of more. */
    private static final int MOST_SECONDS = 20_000;

    private static final double LEAST_COVERED_SHARE = 0.8;
    private static final int READINGS_PER_SECOND = 10;

    /** After a stall, frames come faster than usual until the queue of frames is full again. */
    private static final int MOST_CATCH_UP_FRAMES = 30;

    private static final double CATCHING_UP_BELOW = 0.95;

    private final Samples samples;
    private final BitSet spikes = new BitSet();
    private final BitSet disturbed = new BitSet();
    private final FrameValues gpuBusy;
    private final FrameValues backlog;
    private final FrameValues wait;

    private Seconds(Samples samples) {
        this.samples = samples;
        boolean isSplit = !samples.hasFrameGeneration();
        gpuBusy = isSplit ? samples.positive(Channel.GPU_BUSY) : FrameValues.NONE;
        backlog = isSplit ? samples.backlogMs() : FrameValues.NONE;
        wait = isSplit ? samples.waitMs() : FrameValues.NONE;
    }

    static List<MeasuredSecond> of(Samples samples, Intervals intervals) {
        long stepNanos = Math.max(Nanos.PER_SECOND, samples.durationNanos() / MOST_SECONDS);
        if (samples.count() == 0) {
            return ofSensors(samples.recording(), samples.durationNanos(), stepNanos);
        }
        Seconds seconds = new Seconds(samples);
        if (samples.isEveryFrame()) {
            seconds.markStalls(intervals);
        }
        return seconds.cut(stepNanos);
    }

    /** A sensor's mean over a time, or NaN if its readings do not cover it. */
    static double mean(Recording recording, Channel channel, long startNanos, long endNanos) {
        Sensor sensor = recording.sensor(channel).orElse(null);
        Ratio mean = new Ratio();
        for (int i = 0; sensor != null && i < READINGS_PER_SECOND; i++) {
            mean.add(sensor.at(startNanos + (endNanos - startNanos) / (2 * READINGS_PER_SECOND) * (2L * i + 1)), 1);
        }
        return mean.valueIfCovered(LEAST_COVERED_SHARE);
    }

    private static double loadShare(Recording recording, long startNanos, long endNanos) {
        double share = mean(recording, Channel.GPU_LOAD, startNanos, endNanos) / 100;
        // Loads that are worked out from counters overshoot a little, and a sensor that has stopped reads 0.
        return share > 0 && share <= 1.1 ? share : Double.NaN;
    }

    /** A monitoring tool also logs while no game runs. If it has a frame rate at all, only those seconds count. */
    private static List<MeasuredSecond> ofSensors(Recording recording, long durationNanos, long stepNanos) {
        long[] ratesAt =
                recording.sensor(Channel.FRAME_RATE).map(Sensor::atNanos).orElse(new long[0]);
        long pollNanos = IntStream.range(1, ratesAt.length)
                .mapToLong(i -> ratesAt[i] - ratesAt[i - 1])
                .min()
                .orElse(0);
        List<MeasuredSecond> seconds = new ArrayList<>();
        int next = 0;
        for (long start = 0; start < durationNanos; start += stepNanos) {
            long end = Math.min(durationNanos, start + stepNanos);
            while (next < ratesAt.length && ratesAt[next] <= start) {
                next++;
            }
            boolean hasRate = next < ratesAt.length && ratesAt[next] - start <= Math.max(stepNanos, pollNanos);
            double fps = hasRate ? mean(recording, Channel.FRAME_RATE, start, end) : Double.NaN;
            seconds.add(MeasuredSecond.ofSensors(start, end, fps, loadShare(recording, start, end)));
        }
        List<MeasuredSecond> playing =
                seconds.stream().filter(second -> second.frames() > 0).toList();
        return playing.isEmpty() ? seconds : playing;
    }

    /** A stall also spoils the frames around it: the slow GPU frame before, and the quick ones after. */
    private void markStalls(Intervals intervals) {
        BitSet slow = intervals.slow();
        for (int index = slow.nextSetBit(0); index >= 0; index = slow.nextSetBit(index + 1)) {
            int sample = intervals.sample(index);
            spikes.set(sample, intervals.isHitch(index));
            int from = Math.max(0, index - PipelineCauseRule.USUAL_LAG_FRAMES);
            double beforeMs = intervals.ms(from);
            int last = Math.min(intervals.count() - 1, index + PipelineCauseRule.USUAL_LAG_FRAMES);
            while (last < Math.min(intervals.count() - 1, index + MOST_CATCH_UP_FRAMES)
                    && intervals.ms(last + 1) < CATCHING_UP_BELOW * beforeMs) {
                last++;
            }
            disturbed.set(intervals.sample(from), intervals.sample(last) + 1);
        }
        // The queue also fills at the start.
        disturbed.set(0, 2 * PipelineCauseRule.USUAL_LAG_FRAMES);
    }

    /** A frame belongs to the second in which it starts, and a last part of a second joins the one before. */
    private List<MeasuredSecond> cut(long stepNanos) {
        List<MeasuredSecond> seconds = new ArrayList<>();
        long[] nanos = samples.nanos();
        long[] clock = samples.recording().frames().sampledAtNanos();
        long lastCutNanos = samples.durationNanos() - stepNanos / 2;
        long nextCutNanos = stepNanos;
        long endNanos = 0;
        for (int i = 0, from = 0; i < nanos.length; i++) {
            endNanos = clock == null ? endNanos + nanos[i] : clock[i];
            if (i == nanos.length - 1 || (endNanos >= nextCutNanos && endNanos < lastCutNanos)) {
                seconds.add(measure(from, i + 1));
                from = i + 1;
                nextCutNanos = (endNanos / stepNanos + 1) * stepNanos;
            }
        }
        return seconds;
    }

    private MeasuredSecond measure(int from, int to) {
        long startNanos = samples.startNanos(from);
        long endNanos = samples.endNanos(to - 1);
        boolean isUnsettled = 2 * disturbed.get(from, to).cardinality() > to - from;
        BitSet leftOut = isUnsettled ? spikes : disturbed;
        double allMs = 0;
        double keptMs = 0;
        double stepsMs = 0;
        double longestSpikeMs = 0;
        int[] kept = new int[to - from];
        int count = 0;
        for (int i = from; i < to; i++) {
            double ms = samples.ms(i);
            allMs += ms;
            if (!leftOut.get(i)) {
                keptMs += ms;
                stepsMs += count == 0 ? 0 : Math.abs(ms - samples.ms(kept[count - 1]));
                kept[count++] = i;
            } else if (spikes.get(i)) {
                longestSpikeMs = Math.max(longestSpikeMs, ms);
            }
        }
        // A second that is mostly one freeze has no limit.
        boolean isFrozen = longestSpikeMs > allMs / 2;
        kept = Arrays.copyOf(kept, isFrozen ? 0 : count);

        double game = share(samples.positive(Channel.GAME_THREAD), kept);
        double render = share(samples.positive(Channel.RENDER_THREAD), kept);
        return new MeasuredSecond(
                startNanos,
                endNanos,
                from,
                to,
                to - from,
                allMs / 1000,
                isFrozen ? Double.NaN : keptMs / count,
                samples.isEveryFrame() ? stepsMs / keptMs : Double.NaN,
                isUnsettled,
                share(gpuBusy, kept),
                isFrozen ? Double.NaN : loadShare(samples.recording(), startNanos, endNanos),
                share(samples.positive(Channel.ENGINE_GPU), kept),
                share(backlog, kept),
                share(wait, kept),
                render > game || Double.isNaN(game) ? render : game,
                samples.series(Channel.SYNC_INTERVAL).at((from + to) / 2) >= 1);
    }

    private double share(FrameValues partMs, int[] kept) {
        if (partMs.equals(FrameValues.NONE)) {
            return Double.NaN;
        }
        Ratio share = new Ratio();
        for (int sample : kept) {
            share.add(partMs.at(sample), samples.ms(sample));
        }
        return share.valueIfCovered(LEAST_COVERED_SHARE);
    }
}
