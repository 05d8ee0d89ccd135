package dev.frametail.diagnosis;

import dev.frametail.recording.Channel;
import org.jspecify.annotations.Nullable;

/** Shares of a whole run, each null unless over half of the run has the channel. */
public final class FrameShares {
    private static final double LEAST_COVERED_SHARE = 0.51;

    private FrameShares() {}

    public static @Nullable Double dropped(Samples samples) {
        return share(samples, Channel.DROPPED);
    }

    public static @Nullable Double generated(Samples samples) {
        return share(samples, Channel.GENERATED);
    }

    public static @Nullable Double animationError(Samples samples) {
        FrameValues errors = samples.series(Channel.ANIMATION_ERROR);
        FrameValues dropped = samples.series(Channel.DROPPED);
        Ratio share = new Ratio();
        for (int i = 0; i < samples.count() && samples.has(Channel.ANIMATION_ERROR); i++) {
            // A frame that was never shown has no error, for which CapFrameX writes 0.
            if (!(dropped.at(i) > 0)) {
                share.add(Math.abs(errors.at(i)), samples.ms(i));
            }
        }
        return orNull(share);
    }

    private static @Nullable Double share(Samples samples, Channel flag) {
        return orNull(Ratio.of(samples.series(flag), sample -> 1, samples.has(flag) ? samples.count() : 0));
    }

    private static @Nullable Double orNull(Ratio ratio) {
        double share = ratio.valueIfCovered(LEAST_COVERED_SHARE);
        return Double.isNaN(share) ? null : share;
    }
}
