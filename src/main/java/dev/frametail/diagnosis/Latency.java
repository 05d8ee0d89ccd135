package dev.frametail.diagnosis;

import dev.frametail.recording.Channel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of the latency channels.
 *
 * @param frames those with a value; input latency has one only where there was input
 * @param p99Ms null under 100 such frames
 */
public record Latency(
        String channel,
        String label,
        long frames,
        double medianMs,
        @Nullable Double p99Ms) {
    public static final List<Channel> CHANNELS =
            List.of(Channel.DISPLAY_LATENCY, Channel.INPUT_LATENCY, Channel.PC_LATENCY);

    private static final int FEWEST_FOR_P99 = 100;
    private static final double MICROS_PER_MS = 1000;

    static List<Latency> allOf(Samples samples) {
        List<Latency> latencies = new ArrayList<>();
        for (Channel channel : CHANNELS) {
            // The display latency misses the time for which a generator holds a frame back.
            boolean isUsable =
                    samples.has(channel) && !(channel == Channel.DISPLAY_LATENCY && samples.hasFrameGeneration());
            long[] micros = isUsable ? micros(samples.series(channel), samples.count()) : new long[0];
            if (micros.length > 0) {
                latencies.add(new Latency(
                        channel.key(),
                        channel.label(),
                        micros.length,
                        quantileMs(micros, 50),
                        micros.length < FEWEST_FOR_P99 ? null : quantileMs(micros, 99)));
            }
        }
        return latencies;
    }

    private static long[] micros(FrameValues ms, int count) {
        long[] micros = new long[count];
        int known = 0;
        for (int i = 0; i < count; i++) {
            double value = ms.at(i);
            if (value > 0) {
                micros[known++] = Math.round(value * MICROS_PER_MS);
            }
        }
        return known == count ? micros : Arrays.copyOf(micros, known);
    }

    private static double quantileMs(long[] micros, int percent) {
        return Rounding.rounded(Quantiles.of(micros, percent) / MICROS_PER_MS);
    }
}
