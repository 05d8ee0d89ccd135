package dev.frametail.diagnosis;

import dev.frametail.diagnosis.Attribution.Extras;
import dev.frametail.diagnosis.words.EvidenceWords;
import dev.frametail.recording.Activity;
import dev.frametail.recording.Channel;
import org.jspecify.annotations.Nullable;

/** Tells a spike's cause from what a page or an app was doing, unless that was too short to account for it. */
public final class ActivityCauseRule {
    private static final double CERTAIN_SHARE = 0.5;
    private static final double PROBABLE_SHARE = 0.25;

    private ActivityCauseRule() {}

    public static Attribution attribute(Samples samples, int spike, double extraMs, @Nullable String script) {
        Activity activity =
                Activity.withCode(samples.series(Channel.ACTIVITY).at(spike)).orElse(null);
        double busyMs = samples.series(Channel.ACTIVITY_TIME).at(spike);
        if (activity == null || !(busyMs >= PROBABLE_SHARE * extraMs)) {
            return Attribution.unknown(EvidenceWords.noActivity(samples.has(Channel.ACTIVITY)));
        }
        Cause cause = Cause.valueOf(activity.name());
        return new Attribution(
                cause,
                busyMs >= CERTAIN_SHARE * extraMs,
                script,
                Extras.NONE,
                () -> EvidenceWords.activity(cause, busyMs, script));
    }
}
