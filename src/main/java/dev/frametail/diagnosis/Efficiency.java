package dev.frametail.diagnosis;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Frames for each joule that the graphics card drew, with the log's name for the sensor. */
record Efficiency(double framesPerJoule, String sensor) {
    private static final double LEAST_COVERED_SHARE = 0.9;

    static @Nullable Efficiency of(Recording recording, List<MeasuredSecond> seconds) {
        Ratio watts = new Ratio();
        Ratio joulesPerFrame = new Ratio();
        for (MeasuredSecond second : seconds) {
            if (second.frames() > 0) {
                double mean = Seconds.mean(recording, Channel.GPU_POWER, second.startNanos(), second.endNanos());
                double joules = mean > 0 ? mean * second.frameSeconds() : Double.NaN;
                watts.add(joules, second.frameSeconds());
                joulesPerFrame.add(joules, second.frames());
            }
        }
        return recording
                .sensor(Channel.GPU_POWER)
                .filter(sensor -> watts.valueIfCovered(LEAST_COVERED_SHARE) > 0)
                .map(sensor -> new Efficiency(1 / joulesPerFrame.value(), sensor.source()))
                .orElse(null);
    }
}
