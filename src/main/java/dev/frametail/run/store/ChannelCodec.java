package dev.frametail.run.store;

import dev.frametail.recording.Channel;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The stored form of channels' values. Every value comes back equal, and every later release must read it.
 *
 * <p>Each channel is its key after a byte of length, and then its column after four bytes of length. A column is one
 * byte for its number of decimals, and then whole numbers as {@link ChunkCodec} writes them. Tools print few decimals,
 * so this is much smaller than the floats' bits, which serve only where no number of decimals is exact.
 */
final class ChannelCodec {
    private static final double[] SCALES = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    private static final byte FLOAT_BITS = -1;
    private static final float LARGEST_SCALED = 1e9f;

    private ChannelCodec() {}

    /** Encodes the first {@code count} values of each, with one of {@link ChunkCodec}'s two forms. */
    static byte[] encode(Map<Channel, float[]> channels, int count, Function<long[], byte[]> form) {
        List<byte[]> entries = new ArrayList<>();
        channels.forEach((channel, values) -> {
            byte[] key = channel.key().getBytes(StandardCharsets.UTF_8);
            byte[] column = encodeColumn(values, count, form);
            entries.add(ByteBuffer.allocate(1 + key.length + Integer.BYTES + column.length)
                    .put((byte) key.length)
                    .put(key)
                    .putInt(column.length)
                    .put(column)
                    .array());
        });
        ByteBuffer all = ByteBuffer.allocate(
                entries.stream().mapToInt(entry -> entry.length).sum());
        entries.forEach(all::put);
        return all.array();
    }

    static Map<Channel, float[]> decode(byte[] data, int count, Set<Channel> wanted) {
        Map<Channel, float[]> channels = new TreeMap<>();
        for (ByteBuffer in = ByteBuffer.wrap(data); in.hasRemaining(); ) {
            String key = new String(take(in, in.get()), StandardCharsets.UTF_8);
            byte[] column = take(in, in.getInt());
            Channel.withKey(key)
                    .filter(channel -> channel.isAmong(wanted))
                    .ifPresent(channel -> channels.put(channel, decodeColumn(column, count)));
        }
        return channels;
    }

    static byte[] encodeColumn(float[] values, int count, Function<long[], byte[]> form) {
        long[] numbers = new long[count];
        byte decimals = 0;
        while (decimals != FLOAT_BITS && !scale(values, SCALES[decimals], numbers)) {
            decimals = decimals + 1 < SCALES.length ? (byte) (decimals + 1) : FLOAT_BITS;
        }
        if (decimals == FLOAT_BITS) {
            Arrays.setAll(numbers, i -> Float.floatToIntBits(values[i]));
        }
        byte[] body = form.apply(numbers);
        return ByteBuffer.allocate(1 + body.length).put(decimals).put(body).array();
    }

    static float[] decodeColumn(byte[] column, int count) {
        byte decimals = column[0];
        long[] numbers = ChunkCodec.decode(Arrays.copyOfRange(column, 1, column.length), count);
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = decimals == FLOAT_BITS
                    ? Float.intBitsToFloat((int) numbers[i])
                    : unscaled(numbers[i], SCALES[decimals]);
        }
        return values;
    }

    /** Says whether this scale is exact. 0 stands for NaN, so the numbers from 0 up are stored one higher. */
    private static boolean scale(float[] values, double scale, long[] numbers) {
        for (int i = 0; i < numbers.length; i++) {
            float value = values[i];
            long scaled = Math.round(value * scale);
            numbers[i] = Float.isNaN(value) ? 0 : scaled < 0 ? scaled : scaled + 1;
            if (!Float.isNaN(value) && (Math.abs(value) > LARGEST_SCALED || unscaled(numbers[i], scale) != value)) {
                return false;
            }
        }
        return true;
    }

    private static float unscaled(long number, double scale) {
        return number == 0 ? Float.NaN : (float) ((number < 0 ? number : number - 1) / scale);
    }

    private static byte[] take(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }
}
