package dev.frametail.client;

import dev.frametail.recording.Channel;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Consecutive frames to send.
 *
 * @param channels a value or NaN for each frame
 */
record Batch(double[] intervalsMs, Map<Channel, float[]> channels) {
    /** In JSON, with its comma. */
    private static final int LONGEST_INTERVAL_BYTES = 25;

    private static final int LONGEST_VALUE_BYTES = 16;
    private static final int LONGEST_KEY_BYTES = 16 + Channel.LONGEST_TIMER_BYTES;
    private static final int ENVELOPE_BYTES = 96;

    /** How many frames with this many channels surely fit a JSON message of this size. */
    static int framesIn(int messageBytes, int channels) {
        int room = messageBytes - ENVELOPE_BYTES - channels * LONGEST_KEY_BYTES;
        return Math.max(1, room / (LONGEST_INTERVAL_BYTES + channels * LONGEST_VALUE_BYTES));
    }

    /** As the protocol's text message, in which null stands for what JSON has no number for. */
    Map<String, Object> json(long offset) {
        Map<String, Object> columns = new HashMap<>();
        channels.forEach((channel, values) -> columns.put(
                channel.key(),
                IntStream.range(0, size())
                        .mapToObj(i -> Float.isNaN(values[i]) ? null : (Float) values[i])
                        .toArray()));
        Object[] intervals = Arrays.stream(intervalsMs)
                .mapToObj(ms -> Double.isFinite(ms) ? (Double) ms : null)
                .toArray();
        return Map.of("type", "batch", "offset", offset, "intervalsMs", intervals, "channels", columns);
    }

    int size() {
        return intervalsMs.length;
    }
}
