package dev.frametail.diagnosis;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;

/**
 * About one second of a run, measured without its spikes. What the log does not say is NaN.
 *
 * @param fromSample its samples run from this one up to {@code toSample}
 * @param jitter the mean step from one frame time to the next, over the mean frame time
 * @param isUnsettled whether most of its frames lie near a slow one, so that a sensor's mean says little of them
 * @param busyShare of the time that the GPU worked on the game's frames
 * @param loadShare the load sensor's reading, which covers every program
 * @param engineGpuShare as {@code busyShare}, by an engine's own timer
 * @param backlogShare of the time that the GPU held an earlier frame
 * @param waitShare of the time spent inside Present
 * @param threadShare of the time that the busier of an engine's two main threads worked
 */
public record MeasuredSecond(
        long startNanos,
        long endNanos,
        int fromSample,
        int toSample,
        double frames,
        double frameSeconds,
        double meanMs,
        double jitter,
        boolean isUnsettled,
        double busyShare,
        double loadShare,
        double engineGpuShare,
        double backlogShare,
        double waitShare,
        double threadShare,
        boolean hasVsync) {

    /** Of a log that has only sensors. */
    static MeasuredSecond ofSensors(long startNanos, long endNanos, double fps, double loadShare) {
        double seconds = Rounding.seconds(endNanos - startNanos);
        double none = Double.NaN;
        return new MeasuredSecond(
                startNanos,
                endNanos,
                0,
                0,
                fps > 0 ? fps * seconds : 0,
                seconds,
                fps > 0 ? 1000 / fps : none,
                none,
                false,
                none,
                fps > 0 ? loadShare : none,
                none,
                none,
                none,
                none,
                false);
    }

    public double seconds() {
        return Rounding.seconds(endNanos - startNanos);
    }

    /** A sensor's reading in its middle. */
    double reading(Recording recording, Channel channel) {
        return recording
                .sensor(channel)
                .map(sensor -> sensor.at((startNanos + endNanos) / 2))
                .orElse(Float.NaN);
    }
}
