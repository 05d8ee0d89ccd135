package dev.frametail.diagnosis;

import dev.frametail.diagnosis.Attribution.Extras;
import dev.frametail.diagnosis.words.EvidenceWords;
import dev.frametail.recording.Channel;
import java.util.List;

/** Tells a spike's cause from an engine's own timers. Their lag is unknown, so a cause is never more than probable. */
public final class EngineCauseRule {
    private static final List<Channel> TIMERS = List.of(Channel.GAME_THREAD, Channel.RENDER_THREAD, Channel.ENGINE_GPU);

    private EngineCauseRule() {}

    public static boolean appliesTo(Samples samples) {
        return !samples.has(Channel.GPU_BUSY) && TIMERS.stream().anyMatch(samples::has);
    }

    static Attribution attribute(Samples samples, int spike, double extraMs) {
        double gameMs = largestExtraMs(samples, Channel.GAME_THREAD, spike);
        double renderMs = largestExtraMs(samples, Channel.RENDER_THREAD, spike);
        double gpuMs = largestExtraMs(samples, Channel.ENGINE_GPU, spike);
        boolean isRender = renderMs > gameMs || Double.isNaN(gameMs);
        double threadMs = isRender ? renderMs : gameMs;
        boolean isGpu = gpuMs >= extraMs / 2;
        Extras extras = new Extras(threadMs, Double.NaN, gpuMs, Double.NaN);
        if (isGpu == (threadMs >= extraMs / 2)) {
            return new Attribution(Cause.UNKNOWN, false, extras, () -> EvidenceWords.noSingleTimer(isGpu));
        }
        Channel timer = isGpu ? Channel.ENGINE_GPU : isRender ? Channel.RENDER_THREAD : Channel.GAME_THREAD;
        return new Attribution(
                isGpu ? Cause.GPU : Cause.CPU,
                false,
                extras,
                () -> EvidenceWords.timer(timer, isGpu ? gpuMs : threadMs));
    }

    private static double largestExtraMs(Samples samples, Channel timer, int spike) {
        FrameValues series = samples.positive(timer);
        double largestMs = Double.NaN;
        int last = Math.min(samples.count() - 1, spike + PipelineCauseRule.USUAL_LAG_FRAMES);
        for (int i = Math.max(0, spike - PipelineCauseRule.USUAL_LAG_FRAMES); i <= last; i++) {
            largestMs = series.at(i) > largestMs || Double.isNaN(largestMs) ? series.at(i) : largestMs;
        }
        return largestMs - series.usualAround(spike, samples.count());
    }
}
