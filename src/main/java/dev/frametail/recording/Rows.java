package dev.frametail.recording;

import dev.frametail.stats.Nanos;
import dev.frametail.stats.Rules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows of a run as they are stored and sent, before any rules have told samples from rejected rows. A long
 * run travels as many of these, so that it need not be in memory at once.
 *
 * @param clockStepsNanos only for spot samples: how far the log's own clock moved since the sample before
 * @param channels a value or NaN for every row; a stream repeats a sensor's latest reading in every row
 */
public record Rows(long[] intervalsNanos, long @Nullable [] clockStepsNanos, Map<Channel, float[]> channels) {
    private static final Warning BURSTS = new Warning(
            Warning.Code.FRAME_GENERATION,
            "Presents come in bursts, as they do with frame generation, so the time between presents is not what the"
                    + " screen showed.");

    public Rows(long[] intervalsNanos, Map<Channel, float[]> channels) {
        this(intervalsNanos, null, channels);
    }

    public static Rows of(Frames frames, int fromRow, int toRow) {
        long[] clock = frames.sampledAtNanos();
        long[] steps = clock == null ? null : new long[toRow - fromRow];
        if (steps != null) {
            Arrays.setAll(
                    steps,
                    i -> frames.startNanos(frames.samplesBefore(fromRow + i + 1))
                            - frames.startNanos(frames.samplesBefore(fromRow + i)));
        }
        return new Rows(frames.intervalsNanos(fromRow, toRow), steps, slices(frames.channels(), fromRow, toRow));
    }

    /** A channel that a part lacks has NaN in that part's rows. */
    public static Rows join(List<Rows> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        int count = parts.stream().mapToInt(Rows::count).reduce(0, Math::addExact);
        long[] intervals = new long[count];
        long[] steps = parts.stream().anyMatch(part -> part.clockStepsNanos != null) ? new long[count] : null;
        Map<Channel, float[]> channels = new TreeMap<>();
        int row = 0;
        for (Rows part : parts) {
            System.arraycopy(part.intervalsNanos, 0, intervals, row, part.count());
            if (steps != null && part.clockStepsNanos != null) {
                System.arraycopy(part.clockStepsNanos, 0, steps, row, part.count());
            }
            for (Map.Entry<Channel, float[]> channel : part.channels.entrySet()) {
                float[] values = channels.computeIfAbsent(channel.getKey(), absent -> noValues(count));
                System.arraycopy(channel.getValue(), 0, values, row, part.count());
            }
            row += part.count();
        }
        return new Rows(intervals, steps, channels);
    }

    public int count() {
        return intervalsNanos.length;
    }

    public Rows slice(int fromRow, int toRow) {
        return fromRow == 0 && toRow == count()
                ? this
                : new Rows(
                        Arrays.copyOfRange(intervalsNanos, fromRow, toRow),
                        clockStepsNanos == null ? null : Arrays.copyOfRange(clockStepsNanos, fromRow, toRow),
                        slices(channels, fromRow, toRow));
    }

    public Rows withOnly(Set<Channel> kept) {
        if (kept.containsAll(channels.keySet())) {
            return this;
        }
        Map<Channel, float[]> fewer = new TreeMap<>(channels);
        fewer.keySet().retainAll(kept);
        return new Rows(intervalsNanos, clockStepsNanos, fewer);
    }

    /** How much of the run's time axis these rows take. */
    public long spanNanos(Rules rules) {
        long[] steps = clockStepsNanos == null ? intervalsNanos : clockStepsNanos;
        long span = 0;
        for (int row = 0; row < count(); row++) {
            span += rules.keeps(intervalsNanos[row]) ? steps[row] : 0;
        }
        return span;
    }

    /** Gives a recording that has no frames yet these rows, with a warning of any gaps or bursts in them. */
    public Recording into(Recording head, Rules rules) {
        if (channels.containsKey(Channel.SAMPLE_STEP)) {
            return withStreamedClock().into(head.with(Warning.STREAMED_SAMPLES), rules);
        }
        Frames frames = Frames.of(intervalsNanos, rules);
        if (clockStepsNanos != null) {
            long[] clock = new long[frames.samplesNanos().length];
            for (int row = 0, sample = 0; row < count(); row++) {
                if (rules.keeps(intervalsNanos[row])) {
                    clock[sample] = (sample == 0 ? 0 : clock[sample - 1]) + clockStepsNanos[row];
                    sample++;
                }
            }
            frames = frames.sampledAt(clock);
        }
        List<Sensor> sensors = new ArrayList<>(head.sensors());
        for (Map.Entry<Channel, float[]> column : channels.entrySet()) {
            Channel channel = column.getKey();
            if (channel.kind() != Channel.Kind.SENSOR) {
                frames = frames.with(channel, column.getValue());
            } else if (channel.isMeasuredIn(column.getValue())) {
                sensors.add(Sensor.ofRows(channel, channel.key(), frames, column.getValue()));
            }
        }
        Recording recording = new Recording(
                head.name(),
                head.format(),
                frames,
                List.copyOf(sensors),
                head.marks(),
                head.reading(),
                head.conditions(),
                Warning.withGaps(head.warnings(), frames.rejections().gaps()),
                head.system());
        return hasUnwarnedBursts(recording) ? recording.with(BURSTS) : recording;
    }

    /** A stream has the clock of spot samples as a channel. A row without a step is a frame that follows the last. */
    private Rows withStreamedClock() {
        Map<Channel, float[]> others = new TreeMap<>(channels);
        float[] stepsMs = Objects.requireNonNull(others.remove(Channel.SAMPLE_STEP));
        long[] steps = new long[count()];
        Arrays.setAll(steps, row -> Float.isNaN(stepsMs[row]) ? intervalsNanos[row] : Nanos.fromMs(stepsMs[row]));
        return new Rows(intervalsNanos, steps, others);
    }

    /** A stream does not carry its log's warnings, and without this one its times would be taken apart into causes. */
    private boolean hasUnwarnedBursts(Recording recording) {
        return Stream.of(Channel.CPU_BUSY, Channel.CPU_WAIT, Channel.GPU_BUSY).anyMatch(channels::containsKey)
                && !recording.hasWarning(Warning.Code.FRAME_GENERATION)
                && Bursts.areIn(recording.frames().samplesNanos());
    }

    private static Map<Channel, float[]> slices(Map<Channel, float[]> channels, int fromRow, int toRow) {
        Map<Channel, float[]> slices = new TreeMap<>();
        channels.forEach((channel, values) -> slices.put(channel, Arrays.copyOfRange(values, fromRow, toRow)));
        return slices;
    }

    private static float[] noValues(int count) {
        float[] values = new float[count];
        Arrays.fill(values, Float.NaN);
        return values;
    }
}
