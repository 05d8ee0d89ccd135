package dev.frametail.diagnosis;

import static dev.frametail.diagnosis.words.Phrases.ms;

import dev.frametail.diagnosis.Attribution.Extras;
import dev.frametail.recording.Channel;

/**
 * Tells a spike's cause from the CPU's and the GPU's times. A slow GPU frame never delays its own Present: the game
 * runs on until its queue of frames is full, so the spike shows some rows later.
 */
final class PipelineCauseRule implements CauseRule {
    /** Drivers queue up to three frames. */
    static final int USUAL_LAG_FRAMES = 4;

    private final Samples samples;
    private final FrameValues wait;
    private final FrameValues gpuBusy;
    private final FrameValues gpuDone;
    private final FrameValues withoutBacklog;

    /** @param isComplete whether each of the frames that could have delayed the spike has a value */
    private record SlowestGpuFrame(double ms, double usualMs, int framesEarlier, boolean isComplete) {
        double extraMs() {
            return ms - usualMs;
        }
    }

    PipelineCauseRule(Samples samples) {
        this.samples = samples;
        wait = samples.waitMs();
        gpuBusy = samples.positive(Channel.GPU_BUSY);
        gpuDone = samples.series(Channel.GPU_DONE);
        FrameValues backlog = samples.backlogMs();
        withoutBacklog = sample -> samples.ms(sample) - backlog.at(sample);
    }

    @Override
    public Attribution attribute(int spike, double extraMs) {
        if (spike < USUAL_LAG_FRAMES) {
            return Attribution.unknown("It is among the first frames, and its cause may lie before the log began.");
        }
        SlowestGpuFrame measured = slowestBefore(spike, gpuBusy);
        boolean isMeasured = !Double.isNaN(measured.extraMs());
        SlowestGpuFrame gpu = isMeasured ? measured : slowestBefore(spike, this::timeOnGpuMs);
        double waitExtraMs = extra(wait, spike);
        double shaderMs = samples.series(Channel.SHADER_COMPILE).at(spike);
        boolean hadGpuRunDry = extra(withoutBacklog, spike) >= extraMs / 2;
        boolean wasGpuUsual = gpu.isComplete() && gpu.extraMs() < extraMs / 3;
        Extras extras = new Extras(extraMs - waitExtraMs, waitExtraMs, gpu.extraMs(), Double.NaN);

        if (gpu.extraMs() >= extraMs / 3 && !hadGpuRunDry) {
            return new Attribution(Cause.GPU, isMeasured, extras, () -> gpuText(gpu, isMeasured));
        }
        if (waitExtraMs >= extraMs / 2) {
            boolean isGpuRuledOut = hadGpuRunDry || wasGpuUsual;
            return isGpuRuledOut || !samples.has(Channel.GPU_BUSY)
                    ? new Attribution(Cause.WAIT, isGpuRuledOut, extras, () -> waitText(waitExtraMs, isGpuRuledOut))
                    : new Attribution(Cause.UNKNOWN, false, extras, () -> waitText(waitExtraMs, false));
        }
        if (!Double.isNaN(waitExtraMs) && (hadGpuRunDry || wasGpuUsual)) {
            Extras ofCpu =
                    shaderMs >= extraMs / 2 ? new Extras(extras.cpuMs(), waitExtraMs, gpu.extraMs(), shaderMs) : extras;
            boolean isCertain = hadGpuRunDry || (isMeasured && gpu.extraMs() < extraMs / 6);
            return new Attribution(Cause.CPU, isCertain, ofCpu, () -> cpuText(ofCpu, hadGpuRunDry));
        }
        return new Attribution(
                Cause.UNKNOWN,
                false,
                extras,
                () -> "The log lacks the " + (Double.isNaN(waitExtraMs) ? isMeasured ? "CPU" : "CPU and GPU" : "GPU")
                        + " times that would explain this frame.");
    }

    private double extra(FrameValues series, int spike) {
        double value = series.at(spike);
        return Double.isNaN(value) ? value : value - series.usualAround(spike, samples.count());
    }

    /** Without GPU busy: from a frame's Present, or the end of the frame before it if later, until it was done. */
    private double timeOnGpuMs(int sample) {
        double doneMs = gpuDone.at(sample);
        return sample == 0 ? Double.NaN : Math.min(doneMs, samples.ms(sample) + doneMs - gpuDone.at(sample - 1));
    }

    /** Looks further back than usual while the log shows that those frames were still queued. */
    private SlowestGpuFrame slowestBefore(int spike, FrameValues gpuMs) {
        double slowestMs = Double.NaN;
        int framesEarlier = 0;
        boolean isComplete = true;
        double sinceMs = 0;
        for (int lag = 1; lag <= Math.min(spike, FrameValues.NEIGHBOURS); lag++) {
            if (lag > USUAL_LAG_FRAMES && !(gpuDone.at(spike - lag) > sinceMs)) {
                break;
            }
            double ms = gpuMs.at(spike - lag);
            if (Double.isNaN(ms)) {
                isComplete = false;
            } else if (framesEarlier == 0 || ms > slowestMs) {
                slowestMs = ms;
                framesEarlier = lag;
            }
            sinceMs += samples.ms(spike - lag);
        }
        double usualMs = framesEarlier == 0 ? Double.NaN : gpuMs.usualAround(spike, samples.count());
        return new SlowestGpuFrame(slowestMs, usualMs, framesEarlier, isComplete);
    }

    private static String gpuText(SlowestGpuFrame gpu, boolean isMeasured) {
        return (gpu.framesEarlier() == 1 ? "The frame before" : "A frame " + gpu.framesEarlier() + " earlier")
                + (isMeasured ? " kept the graphics card busy for " : " stayed on the graphics card for ")
                + ms(gpu.ms()) + ", against the usual " + ms(gpu.usualMs()) + ".";
    }

    private static String waitText(double waitExtraMs, boolean isGpuRuledOut) {
        return "The game waited " + ms(waitExtraMs) + " longer than usual inside Present"
                + (isGpuRuledOut
                        ? ", and no slow GPU frame accounts for that."
                        : "; the log cannot say whether for the graphics card.");
    }

    private static String cpuText(Extras extras, boolean hadGpuRunDry) {
        String text = "The game spent " + ms(extras.cpuMs()) + " more than usual outside Present";
        if (!Double.isNaN(extras.shaderCompileMs())) {
            return text + ", and compiled shaders for " + ms(extras.shaderCompileMs()) + ".";
        }
        return text
                + (hadGpuRunDry
                        ? ", while the graphics card had finished the earlier frames."
                        : ", and no slow GPU frame accounts for that.");
    }
}
