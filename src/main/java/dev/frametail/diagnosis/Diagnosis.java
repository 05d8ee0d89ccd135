package dev.frametail.diagnosis;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.frametail.diagnosis.words.Explanation;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import dev.frametail.recording.PresentMode;
import dev.frametail.recording.Recording;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Stats;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one recording says of its stutter. Whatever it cannot show is null. Times in seconds lie on the axis of {@link
 * Frames#endNanos}, and shares run from 0 to 1.
 *
 * @param summary how the run looked, the main cause, and one thing to try
 * @param findings the one that spoils most of the run first
 * @param faults the codes of the findings that spoil the run noticeably
 * @param displayedStutterFps the mean of the slowest 1% of the displayed times, as a rate
 * @param channels the keys of the channels and sensors that hold usable values
 * @param limit the share of the frames under each limit, the largest first
 * @param capFps the cap that held for longest
 * @param spikes the {@value Spikes#MOST_LISTED} longest, in the order of time
 * @param spikeCounts all the spikes by cause, the most frequent first
 * @param culprits the spikes by cause and culprit, the most lost time first; left out of JSON if there are none
 * @param slowStretches the {@value SlowStretches#MOST_LISTED} longest, in the order of time
 * @param unevenShare of the seconds, by the displayed times if there are any
 * @param presentModes the share of the frames in each, the largest first
 * @param powerSensor the log's name for the GPU power sensor behind {@code framesPerJoule}
 * @param animationErrorShare the sum of the errors' sizes over the sum of the intervals
 */
public record Diagnosis(
        String name,
        String format,
        String summary,
        List<Finding> findings,
        List<String> faults,
        int frames,
        double durationSeconds,
        @Nullable Double averageFps,
        @Nullable Double displayedFps,
        @Nullable Double displayedStutterFps,
        List<String> channels,
        @Nullable Map<Limit, Double> limit,
        List<LimitSpan> limitSpans,
        @Nullable Double capFps,
        @Nullable List<Spike> spikes,
        @Nullable Map<Cause, Integer> spikeCounts,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<LostTime> culprits,
        @Nullable List<SlowStretch> slowStretches,
        @Nullable Rhythm rhythm,
        @Nullable Double unevenShare,
        @Nullable FrameGeneration frameGeneration,
        @Nullable Map<PresentMode, Double> presentModes,
        @Nullable Throttling throttling,
        @Nullable Double framesPerJoule,
        @Nullable String powerSensor,
        @Nullable Double droppedShare,
        @Nullable Double generatedShare,
        @Nullable Double animationErrorShare,
        List<Latency> latencies,
        List<SensorSummary> sensors) {

    /** The lists of spikes and seconds, which have a greatest length. */
    private static final long MOST_LIST_BYTES = 8 << 20;

    private static final long LIST_BYTES_PER_FRAME = 600;

    /** At the peak: the displayed intervals with their places, and the slow frames among them. */
    private static final long BYTES_PER_FRAME = 28;

    /** Takes time in proportion to the frames. */
    public static Diagnosis of(Recording recording) {
        return of(recording, 0);
    }

    /** Of the part of a run that starts so many seconds into it. Only the sentences count from the run's start. */
    public static Diagnosis of(Recording recording, double secondsBefore) {
        Observations found = Observations.of(recording);
        Samples samples = found.samples();
        Limits limits = found.limits();
        Stutter stutter = found.stutter();
        Screen screen = stutter == null ? null : stutter.screen();
        Pacing pacing = screen == null ? null : screen.pacing();
        Map<PresentMode, Double> modes = found.switches().shares();
        List<MeasuredSecond> seconds =
                limits.judged().stream().map(Limits.Judged::second).toList();
        Efficiency efficiency = Efficiency.of(recording, seconds);
        Explanation answer = new Explanation(found, secondsBefore);
        return new Diagnosis(
                recording.name(),
                recording.format(),
                answer.summary(),
                answer.findings(),
                answer.faults(),
                samples.count(),
                Rounding.seconds(samples.durationNanos()),
                samples.averageFps(),
                screen == null || !screen.isDisplayed() ? null : screen.fps(),
                screen == null ? null : Rounding.orNull(screen.stutterFps()),
                samples.channelKeys(),
                seconds.isEmpty() ? null : limits.frameShares(),
                limits.spans(),
                limits.capFps(),
                stutter == null ? null : stutter.spikes().longest(),
                stutter == null ? null : stutter.spikes().counts(),
                stutter == null ? List.of() : stutter.spikes().culprits(),
                stutter == null ? null : stutter.slowStretches().longest(),
                stutter == null ? null : stutter.rhythm(),
                pacing == null ? null : pacing.share(),
                samples.frameGeneration(),
                modes.isEmpty() ? null : modes,
                found.throttling(),
                efficiency == null ? null : efficiency.framesPerJoule(),
                efficiency == null ? null : efficiency.sensor(),
                FrameShares.dropped(samples),
                FrameShares.generated(samples),
                FrameShares.animationError(samples),
                Latency.allOf(samples),
                SensorSummary.allOf(recording));
    }

    /** The samples of the longest spikes, in the order of time. It judges no cause, and needs no channel. */
    public static int[] spikeSamples(Recording recording, int most) {
        Intervals intervals = Intervals.presented(new Samples(recording));
        Longest<Integer> longest = new Longest<>(most, intervals::ms);
        IntStream.range(0, intervals.count()).filter(intervals::isSpike).forEach(longest::offer);
        return longest.stream().mapToInt(intervals::sample).sorted().toArray();
    }

    /** The channels of each frame whose values are plausible, which are those that {@link #of} uses. */
    public static List<Channel> usableChannels(Recording recording) {
        return recording.frames().channels().keySet().stream()
                .filter(new Samples(recording)::has)
                .toList();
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
