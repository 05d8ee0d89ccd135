package dev.frametail.diagnosis;

import dev.frametail.diagnosis.Attribution.Extras;
import dev.frametail.diagnosis.words.EvidenceWords;
import dev.frametail.recording.Channel;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells a spike's cause from the CPU's and the GPU's times. A slow GPU frame seldom delays its own Present: the game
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
            return Attribution.unknown(EvidenceWords.FIRST_FRAMES);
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
            return new Attribution(
                    Cause.GPU,
                    isMeasured,
                    extras,
                    () -> EvidenceWords.earlierGpuFrame(gpu.framesEarlier(), gpu.ms(), gpu.usualMs(), isMeasured));
        }
        Attribution ownGpuWork = ownGpuWork(spike, extraMs, waitExtraMs);
        if (ownGpuWork != null) {
            return ownGpuWork;
        }
        if (waitExtraMs >= extraMs / 2) {
            boolean isGpuRuledOut = hadGpuRunDry || wasGpuUsual;
            return isGpuRuledOut || !samples.has(Channel.GPU_BUSY)
                    ? new Attribution(
                            Cause.WAIT,
                            isGpuRuledOut,
                            extras,
                            () -> EvidenceWords.inPresent(waitExtraMs, isGpuRuledOut))
                    : new Attribution(Cause.UNKNOWN, false, extras, () -> EvidenceWords.inPresent(waitExtraMs, false));
        }
        if (!Double.isNaN(waitExtraMs) && (hadGpuRunDry || wasGpuUsual)) {
            Extras ofCpu =
                    shaderMs >= extraMs / 2 ? new Extras(extras.cpuMs(), waitExtraMs, gpu.extraMs(), shaderMs) : extras;
            boolean isCertain = hadGpuRunDry || (isMeasured && gpu.extraMs() < extraMs / 6);
            return new Attribution(
                    Cause.CPU,
                    isCertain,
                    ofCpu,
                    () -> EvidenceWords.outsidePresent(ofCpu.cpuMs(), ofCpu.shaderCompileMs(), hadGpuRunDry));
        }
        return new Attribution(
                Cause.UNKNOWN,
                false,
                extras,
                () -> EvidenceWords.lacking(!Double.isNaN(waitExtraMs), isMeasured, isMeasured && wasGpuUsual));
    }

    /**
     * A game can hand work to the GPU and wait for it before it presents, as for a query or under Reflex. That wait
     * counts as "CPU busy", but the frame's own GPU time shows it. Work that came after Present delays later frames.
     */
    private @Nullable Attribution ownGpuWork(int spike, double extraMs, double waitExtraMs) {
        double gpuExtraMs = extra(gpuBusy, spike);
        if (!(gpuExtraMs >= extraMs / 2)) {
            return null;
        }
        double doneExtraMs = extra(gpuDone, spike);
        double afterMs = Double.isNaN(doneExtraMs) ? laterExtraMs(spike, extraMs) : Math.max(0, doneExtraMs);
        if (gpuExtraMs - afterMs < extraMs / 2) {
            return null;
        }
        double ms = gpuBusy.at(spike);
        Extras extras = new Extras(extraMs - waitExtraMs, waitExtraMs, gpuExtraMs, Double.NaN);
        // Some drivers report the whole of every frame as GPU busy.
        boolean isCertain =
                !Double.isNaN(doneExtraMs) && ms - gpuExtraMs < Limits.GPU_BOUND_SHARE * (samples.ms(spike) - extraMs);
        return new Attribution(Cause.GPU, isCertain, extras, () -> EvidenceWords.ownGpuFrame(ms, ms - gpuExtraMs));
    }

    private double laterExtraMs(int spike, double extraMs) {
        double usualMs = samples.ms(spike) - extraMs;
        return IntStream.rangeClosed(spike + 1, Math.min(samples.count() - 1, spike + USUAL_LAG_FRAMES))
                .mapToDouble(later -> Math.max(0, samples.ms(later) - usualMs))
                .max()
                .orElse(0);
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
}
