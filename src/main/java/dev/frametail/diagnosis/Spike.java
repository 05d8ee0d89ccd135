package dev.frametail.diagnosis;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * A frame that took far longer than those around it.
 *
 * @param frame counts the samples from 0
 * @param atSeconds when it ended
 * @param certain false if the cause is only probable, or unknown
 * @param script the longest script in the frame, where a browser named one
 * @param culprit the name of the program, thread, timer or function behind it, where the recording shows one
 * @param section the name of the latest mark; left out of JSON if there is none
 */
public record Spike(
        int frame,
        double atSeconds,
        double ms,
        Cause cause,
        boolean certain,
        @Nullable String script,
        @Nullable String culprit,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String section,
        Evidence evidence) {

    public Key key() {
        return cause.key(certain);
    }

    /** The same spike in a recording that starts so much earlier. */
    public Spike shifted(int frames, double seconds) {
        return new Spike(frame + frames, atSeconds + seconds, ms, cause, certain, script, culprit, section, evidence);
    }

    /**
     * Each "extra" is a time less its median in the frames around.
     *
     * @param usualMs the median interval around the spike
     * @param cpuExtraMs outside Present
     * @param waitExtraMs inside Present
     * @param gpuExtraMs of the slowest among the frames that could have delayed this one
     */
    public record Evidence(
            String text,
            double usualMs,
            @Nullable Double cpuExtraMs,
            @Nullable Double waitExtraMs,
            @Nullable Double gpuExtraMs,
            @Nullable Double shaderCompileMs) {}
}
