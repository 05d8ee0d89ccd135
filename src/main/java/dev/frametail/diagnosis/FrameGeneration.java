package dev.frametail.diagnosis;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Warning;
import dev.frametail.stats.Nanos;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Whether some of a run's frames were generated. Its rows then are not the game's own frames. */
public enum FrameGeneration {
    /** A column or the user says so. */
    YES,
    /** The times look like it. */
    PROBABLY;

    /** A generator holds each real frame back, and presents frames that are already rendered. */
    private static final double LEAST_LATENCY_FRAMES = 2.8;

    private static final double MOST_RENDER_FRAMES = 0.4;

    static @Nullable FrameGeneration of(Samples samples) {
        FrameValues generated = samples.series(Channel.GENERATED);
        double said = samples.typical(samples.series(Channel.FRAME_GENERATION));
        if (said > 0
                || (samples.has(Channel.GENERATED)
                        && IntStream.range(0, samples.count()).anyMatch(i -> generated.at(i) > 0))) {
            return YES;
        }
        boolean looksLikeIt = samples.recording().hasWarning(Warning.Code.FRAME_GENERATION) || hasItsLatency(samples);
        return looksLikeIt && Double.isNaN(said) ? PROBABLY : null;
    }

    private static boolean hasItsLatency(Samples samples) {
        if (!samples.has(Channel.PC_LATENCY)) {
            return false;
        }
        double frameMs = Nanos.toMs((double) samples.durationNanos()) / samples.count();
        double renderMs = samples.typical(samples.series(Channel.GPU_DONE));
        double latencyMs = samples.typical(samples.positive(Channel.PC_LATENCY));
        // VSync holds finished frames back too.
        double queuedMs = samples.typical(samples.positive(Channel.DISPLAY_LATENCY))
                - samples.typical(samples.positive(Channel.CPU_BUSY))
                - renderMs;
        if (samples.typical(samples.series(Channel.SYNC_INTERVAL)) >= 1 && queuedMs > 0) {
            latencyMs -= queuedMs;
        }
        return latencyMs >= LEAST_LATENCY_FRAMES * frameMs && renderMs < MOST_RENDER_FRAMES * frameMs;
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
