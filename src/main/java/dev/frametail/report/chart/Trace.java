package dev.frametail.report.chart;

import dev.frametail.analysis.Trim;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Section;
import dev.frametail.recording.Sensor;
import dev.frametail.stats.Nanos;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run's frame times over a stretch of its clock. Each frame stands at the moment that it ended.
 *
 * @param durationSeconds of the whole run, whatever the stretch
 * @param outliers the worst {@value #MOST_OUTLIERS} in the stretch, in order of time
 */
public record Trace(
        double[] seconds,
        double[] ms,
        double durationSeconds,
        double trimmedFromSeconds,
        double trimmedToSeconds,
        Outliers outliers,
        List<ChannelLine> channels,
        List<SensorLine> sensors,
        List<Band> bands,
        List<TrackPlot> tracks) {

    public static final int MOST_OUTLIERS = 300;
    private static final int POINTS_PER_SPAN = 6;

    /**
     * A stretch may reach beyond the run. If it holds over {@code maxPoints} frames, it is thinned to that many.
     *
     * @param channels those to draw, sensors among them; one that the run lacks is left out. The present mode
     *     comes as a band
     */
    public record Request(
            double fromSeconds, double toSeconds, int maxPoints, Set<Channel> channels, boolean withTracks) {
        public Request(double fromSeconds, double toSeconds, int maxPoints, Set<Channel> channels) {
            this(fromSeconds, toSeconds, maxPoints, channels, false);
        }

        /** A frame that crosses an edge counts, or a freeze would vanish from a view that lies within it. */
        private boolean shows(long endNanos, long nanos) {
            return secondsOf(endNanos) >= fromSeconds
                    && (secondsOf(endNanos) <= toSeconds || secondsOf(endNanos - nanos) < toSeconds);
        }
    }

    public record Outliers(double[] seconds, double[] ms) {}

    /** A value, or null, for each of the trace's frames. */
    public record ChannelLine(String key, String label, List<@Nullable Float> values) {}

    /** It has a reading on either side of the stretch too, so that its line reaches the edges of the plot. */
    public record SensorLine(String key, String label, String unit, double[] seconds, List<Float> values) {}

    /** Of a run outside a study, where nothing is trimmed and no frame is an outlier. */
    public static Trace of(Recording run, Request request) {
        return of(run, new Trim(0, run.frames().samplesNanos().length, Long.MAX_VALUE), request);
    }

    public static Trace of(Recording run, Trim trim, Request request) {
        long[] samples = run.frames().samplesNanos();
        long[] ends = run.frames().endNanos();
        Map<Channel, float[]> channels = new TreeMap<>();
        for (Channel channel : request.channels()) {
            channels.compute(channel, (same, none) -> run.frames().atSamples(channel));
        }
        int[] frames = framesInView(ends, samples, request);
        float[] modes = channels.remove(Channel.PRESENT_MODE);
        List<Band> bands = Stream.concat(
                        Stream.ofNullable(modes)
                                .map(codes -> Band.ofPresentModes(
                                        frames, codes, ends, samples, 1 + request.maxPoints() / POINTS_PER_SPAN)),
                        Stream.of(Band.ofSections(Section.allOf(run), ends)))
                .filter(band -> !band.spans().isEmpty())
                .toList();
        int[] shown = Thinning.extremes(
                frames, ends, frame -> (double) samples[frame], List.copyOf(channels.values()), request.maxPoints());
        int[] outliers = worstOutliers(frames, run, trim);

        long trimmedTo = trim.to() == 0 ? 0 : ends[trim.to() - 1];
        long trimmedFrom = trim.from() == trim.to() ? trimmedTo : Math.max(0, ends[trim.from()] - samples[trim.from()]);
        return new Trace(
                seconds(shown, ends),
                ms(shown, samples),
                secondsOf(Arrays.stream(ends).max().orElseGet(() -> lastReadingNanos(run))),
                secondsOf(trimmedFrom),
                secondsOf(trimmedTo),
                new Outliers(seconds(outliers, ends), ms(outliers, samples)),
                channels.entrySet().stream()
                        .map(channel -> line(channel.getKey(), channel.getValue(), shown))
                        .toList(),
                run.sensors().stream()
                        .filter(sensor -> request.channels().contains(sensor.channel()))
                        .map(sensor -> line(sensor, request))
                        .toList(),
                bands,
                request.withTracks() ? TrackPlot.allOf(run.system(), request) : List.of());
    }

    /** The most heap that a trace takes while it is made: the time axis, the frames in view, and the channels' copies. */
    public static long workingBytes(Recording run, Request request) {
        long channels = request.channels().stream()
                .filter(run.frames().channels()::containsKey)
                .count();
        return run.frames().rows() * (Long.BYTES + 3L * Integer.BYTES + channels * Float.BYTES);
    }

    private static int[] framesInView(long[] endNanos, long[] samples, Request request) {
        int[] frames = new int[endNanos.length];
        int count = 0;
        for (int frame = 0; frame < frames.length; frame++) {
            if (request.shows(endNanos[frame], samples[frame])) {
                frames[count++] = frame;
            }
        }
        return count == frames.length ? frames : Arrays.copyOf(frames, count);
    }

    private static ChannelLine line(Channel channel, float[] values, int[] frames) {
        return new ChannelLine(
                channel.key(),
                channel.label(),
                Arrays.stream(frames)
                        .<@Nullable Float>mapToObj(frame -> Float.isNaN(values[frame]) ? null : values[frame])
                        .toList());
    }

    static int[] readingsInView(long[] at, float[] values, Request request) {
        int[] readings = IntStream.range(0, at.length)
                .filter(i -> secondsOf(at[Math.min(i + 1, at.length - 1)]) >= request.fromSeconds()
                        && secondsOf(at[Math.max(i - 1, 0)]) <= request.toSeconds())
                .toArray();
        return Thinning.extremes(readings, at, i -> values[i], List.of(), request.maxPoints());
    }

    private static SensorLine line(Sensor sensor, Request request) {
        long[] at = sensor.atNanos();
        int[] shown = readingsInView(at, sensor.values(), request);
        Channel channel = sensor.channel();
        return new SensorLine(
                channel.key(),
                channel.label(),
                channel.unit(),
                seconds(shown, at),
                Arrays.stream(shown).mapToObj(i -> sensor.values()[i]).toList());
    }

    /** How long a monitoring log lasts, which has no frames. */
    private static long lastReadingNanos(Recording run) {
        return run.sensors().stream()
                .flatMapToLong(sensor -> Arrays.stream(sensor.atNanos()))
                .max()
                .orElse(0);
    }

    private static int[] worstOutliers(int[] frames, Recording run, Trim trim) {
        long[] samples = run.samplesNanos();
        PriorityQueue<Integer> worst = new PriorityQueue<>(Comparator.comparingLong(frame -> samples[frame]));
        for (int frame : frames) {
            if (trim.isOutlier(run, frame)) {
                worst.add(frame);
                if (worst.size() > MOST_OUTLIERS) {
                    worst.remove();
                }
            }
        }
        return worst.stream().mapToInt(Integer::intValue).sorted().toArray();
    }

    static double[] seconds(int[] points, long[] atNanos) {
        return Arrays.stream(points)
                .mapToDouble(point -> secondsOf(atNanos[point]))
                .toArray();
    }

    private static double[] ms(int[] frames, long[] samples) {
        return Arrays.stream(frames)
                .mapToDouble(frame -> Nanos.toMs((double) samples[frame]))
                .toArray();
    }

    static double secondsOf(long nanos) {
        return (double) nanos / Nanos.PER_SECOND;
    }
}
