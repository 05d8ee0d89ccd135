package dev.frametail.diagnosis;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Sensor;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * The range of one sensor's readings. A flag has no unit, and its mean is the share of readings in which it was on.
 *
 * @param source the log's name for it
 */
public record SensorSummary(
        String channel, String label, String unit, String source, double min, double mean, double max) {

    static List<SensorSummary> allOf(Recording recording) {
        return recording.sensors().stream()
                .filter(sensor -> sensor.values().length > 0)
                .sorted(Comparator.comparing(Sensor::channel))
                .map(SensorSummary::of)
                .toList();
    }

    static SensorSummary of(Sensor sensor) {
        DoubleSummaryStatistics readings = new DoubleSummaryStatistics();
        for (float value : sensor.values()) {
            readings.accept(value);
        }
        Channel channel = sensor.channel();
        return new SensorSummary(
                channel.key(),
                channel.label(),
                channel.unit(),
                sensor.source(),
                Rounding.rounded(readings.getMin()),
                Rounding.rounded(readings.getAverage()),
                Rounding.rounded(readings.getMax()));
    }
}
