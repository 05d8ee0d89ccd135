package dev.frametail.diagnosis;

import dev.frametail.stats.Nanos;

/**
 * About one second of a run, measured without its spikes. What the log does not say is NaN.
 *
 * @param gpuShare of the time that the GPU was busy
 * @param backlogShare of the time that the GPU held an earlier frame
 * @param waitShare of the time spent inside Present
 * @param threadShare of the time that the busier of an engine's two main threads worked
 */
public record MeasuredSecond(
        long startNanos,
        long endNanos,
        double frames,
        double frameSeconds,
        double meanMs,
        double gpuShare,
        GpuSource gpuSource,
        double backlogShare,
        double waitShare,
        double threadShare,
        boolean hasVsync) {

    public enum GpuSource {
        BUSY_TIME,
        LOAD_SENSOR,
        ENGINE_TIMER
    }

    public double seconds() {
        return (double) (endNanos - startNanos) / Nanos.PER_SECOND;
    }
}
