package dev.frametail.diagnosis;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Sensor;
import dev.frametail.stats.Gaps;
import dev.frametail.stats.Nanos;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A recording's valid frames with their times and usable channels. It copies no channel. */
public final class Samples {
    /** A time is kept for one sample in so many, and the others are added up from it. */
    private static final int SAMPLES_PER_KEPT_TIME = 32;

    /** A channel that adds up to more than this many times its intervals measures something else, or is garbage. */
    private static final Map<Channel, Double> MOST_PER_INTERVAL = Map.of(
            Channel.CPU_BUSY, 1.1,
            Channel.CPU_WAIT, 1.1,
            Channel.GPU_BUSY, 1.5,
            Channel.GPU_DONE, 30.0,
            Channel.DISPLAYED, 2.5,
            Channel.GAME_THREAD, 1.5,
            Channel.RENDER_THREAD, 1.5,
            Channel.ENGINE_GPU, 1.5);

    /** Logs round each column by itself. */
    private static final double ROUNDING_MS = 0.05;

    /** A call of Present takes longer than this. */
    private static final double NO_TIME_MS = 0.002;

    private static final double LONGEST_LATENCY_MS = 1000;
    private static final double LONGEST_LATENCY_FRAMES = 30;
    private static final int PICKED_FOR_TYPICAL = 2001;
    private static final double GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

    private static final Set<String> PRESENT_FORMATS =
            Set.of("presentmon", "ocat", "frameview", "capframex-csv", "capframex-json");
    private static final Pattern PRESENT_COLUMNS = Pattern.compile("(?i).*(between.?presents|frame.?time|cpu.?busy).*");

    private final Recording recording;
    private final long[] nanos;
    private final long[] keptStartNanos;
    private final long sumNanos;
    private final Map<Channel, FrameValues> channels = new LinkedHashMap<>();
    private final List<Doubt> doubts = new ArrayList<>();
    private final @Nullable FrameGeneration frameGeneration;
    private final AppKind appKind;

    Samples(Recording recording) {
        this.recording = recording;
        Frames frames = recording.frames();
        nanos = frames.samplesNanos();
        keptStartNanos = new long[nanos.length / SAMPLES_PER_KEPT_TIME + 1];
        long sum = 0;
        for (int i = 0; i < nanos.length; i++) {
            if (i % SAMPLES_PER_KEPT_TIME == 0) {
                keptStartNanos[i / SAMPLES_PER_KEPT_TIME] = sum;
            }
            sum += nanos[i];
        }
        sumNanos = sum;
        int[] rows = frames.rejected() == 0 || frames.channels().isEmpty() ? null : rowsOfSamples(frames);
        frames.channels().forEach((channel, values) -> {
            FrameValues series = rows == null ? sample -> values[sample] : sample -> values[rows[sample]];
            if (channel.isMeasuredIn(values)) {
                channels.put(channel, series);
            }
        });
        List.copyOf(channels.keySet()).forEach(this::checkPlausible);
        if (lacksTimeInPresent()) {
            leaveOut(Channel.CPU_BUSY);
            leaveOut(Channel.CPU_WAIT);
        }
        appKind = AppKind.of(channels.keySet());
        frameGeneration = FrameGeneration.of(this);
    }

    private static int[] rowsOfSamples(Frames frames) {
        int[] rows = new int[frames.samplesNanos().length];
        // A rejected row is given the number of the next sample, whose own row then overwrites it.
        for (int row = 0; row < frames.rows() && frames.samplesBefore(row) < rows.length; row++) {
            rows[frames.samplesBefore(row)] = row;
        }
        return rows;
    }

    private void checkPlausible(Channel channel) {
        Double most = MOST_PER_INTERVAL.get(channel);
        double perInterval =
                most == null ? 0 : Ratio.of(series(channel), this::ms, count()).value();
        // A displayed time also covers the frames that were dropped before it, which have none.
        if (channel == Channel.DISPLAYED) {
            FrameValues displayed = series(channel);
            perInterval = Ratio.of(i -> displayed.at(i) > 0 ? displayed.at(i) : 0, this::ms, count())
                    .value();
        }
        if (most != null && !(perInterval <= most)) {
            leaveOut(channel);
            if (perInterval > most) {
                doubts.add(new Doubt(Doubt.Kind.LONGER_THAN_FRAMES, channel, perInterval, Double.NaN));
            }
        } else if (Latency.CHANNELS.contains(channel)) {
            double ms = typical(positive(channel));
            if (ms > Math.max(LONGEST_LATENCY_MS, LONGEST_LATENCY_FRAMES * typical(this::ms))) {
                leaveOut(channel);
                doubts.add(new Doubt(Doubt.Kind.IMPOSSIBLE_LATENCY, channel, ms, Double.NaN));
            }
        }
    }

    /** PresentMon cannot see Present in Vulkan and OpenGL. It writes 0 for it, and calls the whole frame "CPU busy". */
    private boolean lacksTimeInPresent() {
        FrameValues waitMs = waitMs();
        return has(Channel.CPU_BUSY)
                && IntStream.range(0, count())
                                .filter(i -> waitMs.at(i) > NO_TIME_MS)
                                .limit(count() / 100 + 1)
                                .count()
                        <= count() / 100;
    }

    /** For a channel that other readings have shown to be wrong. */
    void leaveOut(Channel channel) {
        channels.remove(channel);
    }

    /** About the channels that were left out from the start. */
    List<Doubt> doubts() {
        return doubts;
    }

    /** The median of those that have a value, in a long run among some that no pattern can bias. NaN if none has. */
    public double typical(FrameValues values) {
        double[] known = IntStream.range(0, Math.min(count(), PICKED_FOR_TYPICAL))
                .map(i -> count() <= PICKED_FOR_TYPICAL ? i : (int) (i * GOLDEN_RATIO % 1 * count()))
                .mapToDouble(values::at)
                .filter(value -> !Double.isNaN(value))
                .sorted()
                .toArray();
        return known.length == 0 ? Double.NaN : known[known.length / 2];
    }

    /** As with {@code --timing displayed}. The readers then leave out CPU and GPU times, though the log may have them. */
    public boolean isReadByOtherColumn() {
        return PRESENT_FORMATS.contains(recording.format())
                && !recording.frames().channels().containsKey(Channel.CPU_BUSY)
                && !PRESENT_COLUMNS.matcher(recording.reading().column()).matches();
    }

    /** Whether the log has CPU times, but only zeros for the time inside Present. */
    public boolean isPresentUnmeasured() {
        return recording.frames().channels().containsKey(Channel.CPU_BUSY)
                && !has(Channel.CPU_BUSY)
                && !has(Channel.CPU_WAIT)
                && doubts.stream().noneMatch(doubt -> doubt.channel() == Channel.CPU_BUSY);
    }

    public Recording recording() {
        return recording;
    }

    public int count() {
        return nanos.length;
    }

    public long[] nanos() {
        return nanos;
    }

    public double ms(int sample) {
        return Nanos.toMs((double) nanos[sample]);
    }

    long endNanos(int sample) {
        long[] clock = recording.frames().sampledAtNanos();
        if (clock != null) {
            return clock[sample];
        }
        long end = keptStartNanos[sample / SAMPLES_PER_KEPT_TIME];
        for (int i = sample - sample % SAMPLES_PER_KEPT_TIME; i <= sample; i++) {
            end += nanos[i];
        }
        return end;
    }

    long startNanos(int sample) {
        return sample == 0 ? 0 : endNanos(sample - 1);
    }

    /** Without frames, until the last reading of a sensor. */
    public long durationNanos() {
        return count() > 0
                ? endNanos(count() - 1)
                : recording.sensors().stream()
                        .flatMapToLong(sensor -> Arrays.stream(sensor.atNanos()))
                        .max()
                        .orElse(0);
    }

    /** Without frames, the mean of a monitoring tool's readings. */
    public @Nullable Double averageFps() {
        if (count() > 0) {
            return Nanos.toFps((double) sumNanos / count());
        }
        float[] readings =
                recording.sensor(Channel.FRAME_RATE).map(Sensor::values).orElse(new float[0]);
        // A reading of 0 means that no game was running.
        double mean = IntStream.range(0, readings.length)
                .mapToDouble(i -> readings[i])
                .filter(fps -> fps > 0)
                .average()
                .orElse(Double.NaN);
        return Rounding.orNull(mean);
    }

    /** The intervals that were too long for the run's rules, and so are no samples. */
    @Nullable
    public Gaps gaps() {
        return recording.frames().rejections().gaps();
    }

    /** False for spot samples and for a log of sensors alone. */
    boolean isEveryFrame() {
        return count() > 0 && recording.frames().sampledAtNanos() == null;
    }

    /** Then a row is not one pass of the game through the CPU and the GPU, and its times cannot be taken apart. */
    public boolean hasFrameGeneration() {
        return frameGeneration != null;
    }

    public @Nullable FrameGeneration frameGeneration() {
        return frameGeneration;
    }

    public AppKind appKind() {
        return appKind;
    }

    public boolean has(Channel channel) {
        return channels.containsKey(channel);
    }

    /** The program's own, which tell that its developer is reading. */
    public List<Channel> timers() {
        return channels.keySet().stream().filter(Channel::isTimer).toList();
    }

    public FrameValues series(Channel channel) {
        return channels.getOrDefault(channel, FrameValues.NONE);
    }

    /** For a time that cannot be 0, so that a 0 is a tool's way to write "none". */
    public FrameValues positive(Channel channel) {
        if (!has(channel)) {
            return FrameValues.NONE;
        }
        FrameValues series = series(channel);
        return sample -> {
            double ms = series.at(sample);
            return ms > 0 ? ms : Double.NaN;
        };
    }

    /** The part of the interval that was spent inside Present. */
    FrameValues waitMs() {
        FrameValues busy = positive(Channel.CPU_BUSY);
        FrameValues wait = series(Channel.CPU_WAIT);
        boolean hasBusy = has(Channel.CPU_BUSY);
        return sample -> {
            // A 0 may be a tool's way to write "none", which the rest of the interval tells.
            double ms = wait.at(sample) > 0 || !hasBusy ? wait.at(sample) : ms(sample) - busy.at(sample);
            return ms >= -ROUNDING_MS && ms <= ms(sample) + ROUNDING_MS ? ms : Double.NaN;
        };
    }

    /** The part of the interval in which the GPU still held earlier frames. */
    FrameValues backlogMs() {
        FrameValues done = series(Channel.GPU_DONE);
        return sample -> sample == 0 ? Double.NaN : Math.max(0, Math.min(ms(sample), done.at(sample - 1)));
    }

    List<String> channelKeys() {
        return Stream.concat(
                        channels.keySet().stream(), recording.sensors().stream().map(Sensor::channel))
                .sorted()
                .distinct()
                .map(Channel::key)
                .toList();
    }
}
