package dev.frametail.logs.tools;

import com.fasterxml.jackson.core.JsonParser;
import dev.frametail.logs.Column;
import dev.frametail.logs.JsonLogs;
import dev.frametail.logs.Source;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Sensor;
import dev.frametail.stats.Nanos;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A run's {@code SensorData2}: named series that share the clock {@code MeasureTime}, in seconds. */
final class CapFrameXSensors {
    private static final int MOST_SERIES = 64;

    private record Known(Channel channel, String type, Pattern name) {
        Known(Channel channel, String type, String name) {
            this(channel, type, Pattern.compile(name));
        }
    }

    /** The names differ between makers, and between versions of CapFrameX. */
    private static final List<Known> KNOWN = List.of(
            new Known(Channel.GPU_LOAD, "Load", "GPU Core"),
            new Known(Channel.GPU_TEMPERATURE, "Temperature", "GPU Core"),
            new Known(Channel.GPU_CLOCK, "Clock", "GPU Core"),
            new Known(Channel.GPU_POWER, "Power", "GPU (Power|Total|TBP|TDP)"),
            new Known(Channel.VIDEO_MEMORY, "Data", "GPU Memory Dedicated"),
            new Known(Channel.CPU_LOAD, "Load", "CPU Total"),
            new Known(Channel.CPU_TEMPERATURE, "Temperature", "CPU Package.*"),
            new Known(Channel.CPU_POWER, "Power", "CPU Package.*"),
            new Known(Channel.GPU_POWER_LIMITED, "Factor", "GPU Power Limit"),
            new Known(Channel.GPU_TEMPERATURE_LIMITED, "Factor", "GPU (Thermal|Temperature) Limit"));

    private final Source source;
    private final List<SensorColumn> series = new ArrayList<>();
    private Column seconds = new Column();

    @FunctionalInterface
    interface ArrayReader {
        Column read() throws IOException;
    }

    private record SensorColumn(Channel channel, String name, Column values) {}

    CapFrameXSensors(Source source) {
        this.source = source;
    }

    void read(JsonParser json, ArrayReader arrays) throws IOException {
        while (JsonLogs.nextKey(json) != null) {
            if (json.isExpectedStartObjectToken()) {
                readSeries(json, arrays);
            }
            json.skipChildren();
        }
    }

    private void readSeries(JsonParser json, ArrayReader arrays) throws IOException {
        String name = "";
        String type = "";
        Column values = new Column();
        for (String key = JsonLogs.nextKey(json); key != null; key = JsonLogs.nextKey(json)) {
            switch (key) {
                case "name" -> name = json.getValueAsString("");
                case "type" -> type = json.getValueAsString("");
                case "values" -> values = arrays.read();
                default -> {}
            }
            json.skipChildren();
        }
        Channel channel = channelOf(name, type);
        if (name.equals("MeasureTime")) {
            seconds = values;
        } else if (channel != null && source.channels().contains(channel) && series.size() < MOST_SERIES) {
            series.add(new SensorColumn(channel, name, values));
        }
    }

    private static @Nullable Channel channelOf(String name, String type) {
        return KNOWN.stream()
                .filter(known ->
                        known.type().equals(type) && known.name().matcher(name).matches())
                .map(Known::channel)
                .findFirst()
                .orElse(null);
    }

    /**
     * A machine with two GPUs has each series twice, and nothing says which one drew the game, so neither is taken.
     *
     * @param firstFrameSeconds on the frames' clock. In a file of several runs, both clocks may run on from run to run
     */
    List<Sensor> sensors(double firstFrameSeconds) {
        double startSeconds = seconds.get(0) > firstFrameSeconds / 2 ? firstFrameSeconds : 0;
        Map<Channel, Sensor> sensors = new TreeMap<>();
        List<Channel> ambiguous = new ArrayList<>();
        for (SensorColumn each : series) {
            Sensor sensor = sensor(each, startSeconds);
            if (each.channel().isMeasuredIn(sensor.values())) {
                Sensor earlier = sensors.putIfAbsent(each.channel(), sensor);
                if (earlier != null && earlier.source().equals(each.name())) {
                    ambiguous.add(each.channel());
                }
            }
        }
        ambiguous.forEach(sensors::remove);
        return List.copyOf(sensors.values());
    }

    private Sensor sensor(SensorColumn each, double startSeconds) {
        long[] atNanos = new long[each.values().size()];
        float[] values = new float[atNanos.length];
        int count = 0;
        for (int i = 0; i < atNanos.length; i++) {
            atNanos[count] = Nanos.fromMs(1000 * (seconds.get(i) - startSeconds));
            values[count] = each.channel().cleaned(each.values().get(i));
            boolean isInOrder = seconds.get(i) >= startSeconds && (count == 0 || atNanos[count] > atNanos[count - 1]);
            count += isInOrder && !Float.isNaN(values[count]) ? 1 : 0;
        }
        return new Sensor(each.channel(), each.name(), Arrays.copyOf(atNanos, count), Arrays.copyOf(values, count));
    }
}
