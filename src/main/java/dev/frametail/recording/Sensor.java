package dev.frametail.recording;

import dev.frametail.stats.Nanos;
import java.util.Arrays;

/**
 * Readings that have a clock of their own. One stands for the time since the reading before it.
 *
 * @param source the log's name for it, since tools measure power, for one, in different places
 * @param atNanos never falling, on the time axis of {@link Frames#endNanos}
 * @param values none is NaN
 */
public record Sensor(Channel channel, String source, long[] atNanos, float[] values) {
    /** No tool polls its sensors faster. */
    private static final long STEP_NANOS = 100 * Nanos.PER_MS;

    /** A reading is not taken to speak for a frame that is further away than this. */
    private static final long REACH_NANOS = 3 * Nanos.PER_SECOND;

    /** From a column in which a log, or a stream, repeats the latest reading in every row. */
    public static Sensor ofRows(Channel channel, String source, Frames frames, float[] rowValues) {
        long[] samples = frames.samplesNanos();
        long[] clock = frames.sampledAtNanos();
        float[] values = frames.rejected() == 0 || samples.length == 0 ? rowValues : bySample(frames, rowValues);
        long[] atNanos = new long[16];
        float[] readings = new float[16];
        int count = 0;
        long endNanos = 0;
        for (int i = 0; i < samples.length; i++) {
            endNanos = clock == null ? endNanos + samples[i] : clock[i];
            boolean isDue = count == 0 || endNanos - atNanos[count - 1] >= STEP_NANOS || i == samples.length - 1;
            if (isDue && !Float.isNaN(values[i])) {
                if (count == readings.length) {
                    atNanos = Arrays.copyOf(atNanos, 2 * count);
                    readings = Arrays.copyOf(readings, 2 * count);
                }
                atNanos[count] = endNanos;
                readings[count++] = values[i];
            }
        }
        return new Sensor(channel, source, Arrays.copyOf(atNanos, count), Arrays.copyOf(readings, count));
    }

    /** A rejected row has no time of its own, so its reading goes to the sample that follows, or else to the last. */
    private static float[] bySample(Frames frames, float[] rowValues) {
        float[] values = new float[frames.samplesNanos().length];
        Arrays.fill(values, Float.NaN);
        for (int row = 0; row < rowValues.length; row++) {
            if (!Float.isNaN(rowValues[row])) {
                values[Math.min(frames.samplesBefore(row), values.length - 1)] = rowValues[row];
            }
        }
        return values;
    }

    /** The first reading at or after a moment, else the last one. NaN if it is too far away to tell. */
    public float at(long nanos) {
        int next = Math.min(firstFrom(nanos), values.length - 1);
        return next >= 0 && Math.abs(atNanos[next] - nanos) <= REACH_NANOS ? values[next] : Float.NaN;
    }

    /** The readings of a stretch, on a time axis that starts with it. */
    public Sensor between(long startNanos, long endNanos) {
        int from = firstFrom(startNanos);
        int to = Math.min(values.length, firstFrom(endNanos) + 1);
        return new Sensor(
                channel,
                source,
                Arrays.stream(atNanos, from, to)
                        .map(nanos -> nanos - startNanos)
                        .toArray(),
                Arrays.copyOfRange(values, from, to));
    }

    public long heapBytes() {
        return (long) values.length * (Long.BYTES + Float.BYTES);
    }

    private int firstFrom(long nanos) {
        int found = Arrays.binarySearch(atNanos, nanos);
        return found < 0 ? -found - 1 : found;
    }
}
