package dev.frametail.diagnosis;

import dev.frametail.recording.Channel;
import org.jspecify.annotations.Nullable;

/** Shares of a whole run, each null unless over half of the run has the channel. */
public final class FrameShares {
    private static final double LEAST_COVERED_SHARE = 0.51;

    private FrameShares() {}

    public static @Nullable Double dropped(Samples samples) {
        return share(samples, Channel.DROPPED, sample -> 1);
    }

    public static @Nullable Double generated(Samples samples) {
        return share(samples, Channel.GENERATED, sample -> 1);
    }

    public static @Nullable Double animationError(Samples samples) {
        return share(samples, Channel.ANIMATION_ERROR, samples::ms);
    }

    private static @Nullable Double share(Samples samples, Channel channel, FrameValues whole) {
        FrameValues values = samples.series(channel);
        double share = Ratio.of(
                        sample -> Math.abs(values.at(sample)), whole, samples.has(channel) ? samples.count() : 0)
                .valueIfCovered(LEAST_COVERED_SHARE);
        return Double.isNaN(share) ? null : share;
    }
}
