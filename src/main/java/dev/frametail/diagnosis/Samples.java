package dev.frametail.diagnosis;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Sensor;
import dev.frametail.recording.Warning;
import dev.frametail.stats.Gaps;
import dev.frametail.stats.Nanos;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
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
            Channel.GAME_THREAD, 1.5,
            Channel.RENDER_THREAD, 1.5,
            Channel.ENGINE_GPU, 1.5);

    /** Logs round each column by itself. */
    private static final double ROUNDING_MS = 0.05;

    private final Recording recording;
    private final long[] nanos;
    private final long[] keptStartNanos;
    private final long sumNanos;
    private final Map<Channel, FrameValues> channels = new EnumMap<>(Channel.class);
    private final boolean hasFrameGeneration;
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
            if (channel.isMeasuredIn(values) && isPlausible(channel, series)) {
                channels.put(channel, series);
            }
        });
        appKind = AppKind.of(channels.keySet());
        FrameValues generated = series(Channel.GENERATED);
        hasFrameGeneration = recording.hasWarning(Warning.Code.FRAME_GENERATION)
                || (has(Channel.GENERATED) && IntStream.range(0, count()).anyMatch(i -> generated.at(i) > 0));
    }

    private static int[] rowsOfSamples(Frames frames) {
        int[] rows = new int[frames.samplesNanos().length];
        // A rejected row is given the number of the next sample, whose own row then overwrites it.
        for (int row = 0; row < frames.rows() && frames.samplesBefore(row) < rows.length; row++) {
            rows[frames.samplesBefore(row)] = row;
        }
        return rows;
    }

    private boolean isPlausible(Channel channel, FrameValues series) {
        Double most = MOST_PER_INTERVAL.get(channel);
        if (most == null) {
            return true;
        }
        Ratio perInterval = new Ratio();
        for (int sample = 0; sample < nanos.length; sample++) {
            perInterval.add(series.at(sample), ms(sample));
        }
        return perInterval.value() <= most;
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
    @Nullable
    Double averageFps() {
        if (count() > 0) {
            return Nanos.toFps((double) sumNanos / count());
        }
        return recording
                .sensor(Channel.FRAME_RATE)
                .filter(sensor -> sensor.values().length > 0)
                .map(sensor -> SensorSummary.of(sensor).mean())
                .orElse(null);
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
        return hasFrameGeneration;
    }

    public AppKind appKind() {
        return appKind;
    }

    public boolean has(Channel channel) {
        return channels.containsKey(channel);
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
