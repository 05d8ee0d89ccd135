package dev.frametail.analysis;

import dev.frametail.recording.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * The rules that hold for every run of a study.
 *
 * @param skipSeconds warm-up that is left out after the scene's start
 * @param outlierFactor a frame longer than this many medians is an outlier
 * @param sceneSeconds how long the scene should last, if that is known
 * @param tolerancePercent the largest change that does not matter
 */
public record Method(
        double skipSeconds, double outlierFactor, @Nullable Double sceneSeconds, double tolerancePercent, Low low) {
    public static final Method DEFAULT = new Method(2, 3, null, 3, Low.PERCENTILE);

    public Method {
        requireAtLeast("skip-seconds", skipSeconds, 0);
        requireAtLeast("outlier-factor", outlierFactor, 1);
        requireAtLeast("scene-seconds", sceneSeconds == null ? 0 : sceneSeconds, 0);
        requireAtLeast("tolerance", tolerancePercent, 0);
    }

    static void requireAtLeast(String rule, double value, int least) {
        if (!(value >= least && Double.isFinite(value))) {
            throw BadInputException.invalid(rule + " must be a number of at least " + least + ", not " + value);
        }
    }
}
