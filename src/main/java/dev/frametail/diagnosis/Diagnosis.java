package dev.frametail.diagnosis;

import dev.frametail.diagnosis.words.Answer;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Recording;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Stats;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one recording says of its stutter. Whatever it cannot show is null. Times in seconds lie on the axis of {@link
 * Frames#endNanos}, and shares run from 0 to 1.
 *
 * @param summary the two or three sentences to read first
 * @param findings the weightiest first
 * @param channels the keys of the channels and sensors that hold usable values
 * @param limit the share of the frames under each limit, the largest first
 * @param spikes the {@value Spikes#MOST_LISTED} longest, in the order of time
 * @param spikeCounts all the spikes by cause, the most frequent first
 * @param slowStretches the {@value SlowStretches#MOST_LISTED} longest, in the order of time
 * @param powerSensor the log's name for the GPU power sensor behind {@code framesPerJoule}
 * @param animationErrorShare the sum of the errors' sizes over the sum of the intervals
 */
public record Diagnosis(
        String name,
        String format,
        String summary,
        List<Finding> findings,
        int frames,
        double durationSeconds,
        @Nullable Double averageFps,
        List<String> channels,
        @Nullable Map<Limit, Double> limit,
        List<LimitSpan> limitSpans,
        @Nullable Double capFps,
        @Nullable List<Spike> spikes,
        @Nullable Map<Cause, Integer> spikeCounts,
        @Nullable List<SlowStretch> slowStretches,
        @Nullable Rhythm rhythm,
        @Nullable Throttling throttling,
        @Nullable Double framesPerJoule,
        @Nullable String powerSensor,
        @Nullable Double droppedShare,
        @Nullable Double generatedShare,
        @Nullable Double animationErrorShare,
        List<Latency> latencies,
        List<SensorSummary> sensors) {

    /** The lists of spikes and seconds, which have a greatest length. */
    private static final long MOST_LIST_BYTES = 6 << 20;

    private static final long LIST_BYTES_PER_FRAME = 600;

    /** At the peak: the displayed intervals with their places, and the slow frames among them. */
    private static final long BYTES_PER_FRAME = 28;

    /** Takes time in proportion to the frames. */
    public static Diagnosis of(Recording recording) {
        Samples samples = new Samples(recording);
        Intervals intervals = Intervals.presented(samples);
        // A page or an app follows the display, and has no limit or sensors to be judged by the second.
        List<MeasuredSecond> seconds = samples.appKind() == AppKind.GAME ? Seconds.of(samples, intervals) : List.of();
        Limits limits = new Limits(seconds);
        Stutter stutter = samples.isEveryFrame() ? Stutter.of(samples, intervals, limits) : null;
        ThrottlingRule.Result throttling = ThrottlingRule.judge(recording, seconds);
        Efficiency efficiency = Efficiency.of(recording, seconds);
        Answer findings = new Answer(samples, limits, stutter, throttling);
        return new Diagnosis(
                recording.name(),
                recording.format(),
                findings.summary(),
                findings.weightiestFirst(),
                samples.count(),
                Rounding.seconds(samples.durationNanos()),
                samples.averageFps(),
                samples.channelKeys(),
                seconds.isEmpty() ? null : limits.frameShares(),
                limits.spans(),
                limits.capFps(),
                stutter == null ? null : stutter.spikes().longest(),
                stutter == null ? null : stutter.spikes().counts(),
                stutter == null ? null : stutter.slowStretches().longest(),
                stutter == null ? null : stutter.rhythm(),
                throttling == null ? null : throttling.throttling(),
                efficiency == null ? null : efficiency.framesPerJoule(),
                efficiency == null ? null : efficiency.sensor(),
                FrameShares.dropped(samples),
                FrameShares.generated(samples),
                FrameShares.animationError(samples),
                Latency.allOf(samples),
                SensorSummary.allOf(recording));
    }

    /** The channels of each frame whose values are plausible, which are those that {@link #of} uses. */
    public static List<Channel> usableChannels(Recording recording) {
        return Channel.ALL.stream().filter(new Samples(recording)::has).toList();
    }

    /** The most heap that {@link #of} takes beside the recording itself, for so many rows or sensor readings. */
    public static long workingBytes(long rows) {
        return (64 << 10) + Math.min(MOST_LIST_BYTES, LIST_BYTES_PER_FRAME * rows) + BYTES_PER_FRAME * rows;
    }

    /**
     * Whether {@link #of} would find a spike among the intervals. It stops at the first, and needs no channel.
     *
     * @param figures of all the recording's samples
     */
    public static boolean hasSpikes(Recording recording, Stats figures) {
        Double medianFps = figures.medianFps();
        if (medianFps == null) {
            return false;
        }
        // A median is a whole or a half nanosecond, which undoes the rounding of the rate.
        double medianNanos = Math.rint(2 * Nanos.PER_SECOND / medianFps) / 2;
        Samples samples = new Samples(recording);
        return samples.isEveryFrame()
                && Intervals.presented(samples, medianNanos).hasSpike();
    }
}
