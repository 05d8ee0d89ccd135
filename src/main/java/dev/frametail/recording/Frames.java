package dev.frametail.recording;

import dev.frametail.stats.Nanos;
import dev.frametail.stats.Rejections;
import dev.frametail.stats.Rules;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a run in their order: an interval for each, and a value of each channel. A <em>sample</em> is a row whose
 * interval the rules keep. The other rows are rejected, but keep their place, so that offsets and channels line up.
 *
 * <p>The samples lie side by side and the few rejected rows are listed apart, so a run without channels takes 8 bytes a
 * frame, and its figures need no copy. Arrays are shared, never copied for safety: nobody may change one.
 */
public final class Frames {
    public static final Frames NONE = of(new long[0], Rules.CAPTURE);

    private final long[] samplesNanos;
    private final int[] rejectedRows;
    private final long[] rejectedNanos;
    private final long @Nullable [] sampledAtNanos;
    private final Map<Channel, float[]> channels;

    private Frames(
            long[] samplesNanos,
            int[] rejectedRows,
            long[] rejectedNanos,
            long @Nullable [] sampledAtNanos,
            Map<Channel, float[]> channels) {
        this.samplesNanos = samplesNanos;
        this.rejectedRows = rejectedRows;
        this.rejectedNanos = rejectedNanos;
        this.sampledAtNanos = sampledAtNanos;
        this.channels = channels;
    }

    /** From the interval of every row. */
    public static Frames of(long[] intervalsNanos, Rules rules) {
        int rejected = 0;
        for (long nanos : intervalsNanos) {
            rejected += rules.keeps(nanos) ? 0 : 1;
        }
        if (rejected == 0) {
            return ofSamples(intervalsNanos);
        }
        long[] samples = new long[intervalsNanos.length - rejected];
        int[] rejectedRows = new int[rejected];
        long[] rejectedNanos = new long[rejected];
        for (int row = 0, found = 0; row < intervalsNanos.length; row++) {
            if (rules.keeps(intervalsNanos[row])) {
                samples[row - found] = intervalsNanos[row];
            } else {
                rejectedRows[found] = row;
                rejectedNanos[found++] = intervalsNanos[row];
            }
        }
        return new Frames(samples, rejectedRows, rejectedNanos, null, Map.of());
    }

    private static Frames ofSamples(long[] samplesNanos) {
        return new Frames(samplesNanos, new int[0], new long[0], null, Map.of());
    }

    /** Adds a channel, with a value or NaN for every row. */
    public Frames with(Channel channel, float[] values) {
        if (values.length != rows()) {
            throw new IllegalArgumentException(channel + " has " + values.length + " values for " + rows() + " rows");
        }
        Map<Channel, float[]> more = new TreeMap<>();
        more.putAll(channels);
        more.put(channel, values);
        return new Frames(samplesNanos, rejectedRows, rejectedNanos, sampledAtNanos, Collections.unmodifiableMap(more));
    }

    /** Makes them spot samples, given when each ended on the log's own clock. */
    public Frames sampledAt(long @Nullable [] endNanos) {
        return new Frames(samplesNanos, rejectedRows, rejectedNanos, endNanos, channels);
    }

    public int rows() {
        return samplesNanos.length + rejectedRows.length;
    }

    public long[] samplesNanos() {
        return samplesNanos;
    }

    public int rejected() {
        return rejectedRows.length;
    }

    /** The rejected rows, with the gaps among them. */
    public Rejections rejections() {
        Rejections rejections = new Rejections();
        for (long nanos : rejectedNanos) {
            rejections.add(nanos);
        }
        return rejections;
    }

    /** Rules that reject just these rows, for storing them again. */
    public Rules rules() {
        return Arrays.stream(rejectedNanos).anyMatch(Rules.CAPTURE::keeps) ? Rules.LIVE : Rules.CAPTURE;
    }

    /** The intervals of a range of rows as they were recorded, rejected ones too. */
    public long[] intervalsNanos(int fromRow, int toRow) {
        long[] intervals = new long[toRow - fromRow];
        int rejected = fromRow - samplesBefore(fromRow);
        for (int row = fromRow; row < toRow; row++) {
            intervals[row - fromRow] = rejected < rejectedRows.length && rejectedRows[rejected] == row
                    ? rejectedNanos[rejected++]
                    : samplesNanos[row - rejected];
        }
        return intervals;
    }

    /** Which is also the number of the sample in that row, or else of the next one. */
    public int samplesBefore(int row) {
        int found = Arrays.binarySearch(rejectedRows, row);
        return Math.min(samplesNanos.length, row - (found < 0 ? -found - 1 : found));
    }

    /** Null unless the log has only spot samples. */
    public long @Nullable [] sampledAtNanos() {
        return sampledAtNanos;
    }

    /** The run's time axis: when each sample ended. It is their running sum, or for spot samples the log's clock. */
    public long[] endNanos() {
        if (sampledAtNanos != null) {
            return sampledAtNanos;
        }
        long[] ends = new long[samplesNanos.length];
        long sum = 0;
        for (int i = 0; i < ends.length; i++) {
            sum += samplesNanos[i];
            ends[i] = sum;
        }
        return ends;
    }

    /** One step along that axis, for a walk that needs no array: when a sample ended, given when the one before did. */
    public long endNanos(int sample, long previousEndNanos) {
        return sampledAtNanos == null ? previousEndNanos + samplesNanos[sample] : sampledAtNanos[sample];
    }

    /** For each channel that was recorded, a value or NaN for every row. */
    public Map<Channel, float[]> channels() {
        return channels;
    }

    /** One channel lined up with {@link #samplesNanos}, without a copy of the others. Null if it was not recorded. */
    public float @Nullable [] atSamples(Channel channel) {
        float[] values = channels.get(channel);
        return values == null || rejected() == 0 ? values : atSamples(values, 0, samplesNanos.length);
    }

    /** The view without rejected rows, in which a channel lines up with {@link #samplesNanos}. */
    public Frames valid() {
        return rejected() == 0 ? this : trimmed(0, samplesNanos.length);
    }

    /** The view of a range of samples. Its time axis starts anew. */
    public Frames trimmed(int fromSample, int toSample) {
        boolean isWhole = fromSample == 0 && toSample == samplesNanos.length;
        Frames view = ofSamples(isWhole ? samplesNanos : Arrays.copyOfRange(samplesNanos, fromSample, toSample));
        if (sampledAtNanos != null) {
            long startNanos = startNanos(fromSample);
            view = view.sampledAt(Arrays.stream(sampledAtNanos, fromSample, toSample)
                    .map(nanos -> nanos - startNanos)
                    .toArray());
        }
        for (Map.Entry<Channel, float[]> channel : channels.entrySet()) {
            view = view.with(channel.getKey(), atSamples(channel.getValue(), fromSample, toSample));
        }
        return view;
    }

    /** The view of what the screen showed: the times between its changes. Empty if the log does not say. */
    public Frames displayed() {
        float[] displayedMs = channels.getOrDefault(Channel.DISPLAYED, new float[0]);
        long[] intervals = new long[displayedMs.length];
        Arrays.setAll(intervals, row -> Nanos.fromMs(displayedMs[row]));
        return of(intervals, Rules.CAPTURE).valid();
    }

    public long heapBytes() {
        return (long) samplesNanos.length * Long.BYTES * (sampledAtNanos == null ? 1 : 2)
                + (long) rejected() * (Integer.BYTES + Long.BYTES)
                + (long) channels.size() * rows() * Float.BYTES;
    }

    /** When the sample before this one ended. One past the last sample, that is the run's length. */
    public long startNanos(int sample) {
        if (sampledAtNanos != null) {
            return sample == 0 ? 0 : sampledAtNanos[sample - 1];
        }
        return Arrays.stream(samplesNanos, 0, sample).sum();
    }

    /** Picks the values of a range of samples out of those of every row. */
    float[] atSamples(float[] values, int fromSample, int toSample) {
        float[] picked = new float[toSample - fromSample];
        int rejected = 0;
        for (int sample = fromSample; sample < toSample; sample++) {
            while (rejected < rejectedRows.length && rejectedRows[rejected] <= sample + rejected) {
                rejected++;
            }
            picked[sample - fromSample] = values[sample + rejected];
        }
        return picked;
    }
}
