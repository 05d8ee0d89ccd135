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
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A run's {@code SensorData2}: named series that share the clock {@code MeasureTime}, in seconds from the run's start. */
final class CapFrameXSensors {
    private static final int MOST_SERIES = 64;

    /** By name and type. */
    private static final Map<String, Channel> KNOWN = Map.of(
            "GPU Core/Load", Channel.GPU_LOAD,
            "GPU Core/Temperature", Channel.GPU_TEMPERATURE,
            "GPU Core/Clock", Channel.GPU_CLOCK,
            "GPU Power/Power", Channel.GPU_POWER,
            "GPU TBP/Power", Channel.GPU_POWER,
            "GPU Memory Dedicated/Data", Channel.VIDEO_MEMORY,
            "CPU Total/Load", Channel.CPU_LOAD,
            "CPU Package/Temperature", Channel.CPU_TEMPERATURE,
            "CPU Package/Power", Channel.CPU_POWER,
            "GPU Power Limit/Factor", Channel.GPU_POWER_LIMITED);

    private final Source source;
    private final List<Series> series = new ArrayList<>();
    private Column seconds = new Column();

    @FunctionalInterface
    interface ArrayReader {
        Column read() throws IOException;
    }

    private record Series(Channel channel, String name, Column values) {}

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
        Channel channel = KNOWN.get(name + "/" + type);
        if (name.equals("MeasureTime")) {
            seconds = values;
        } else if (channel != null && source.channels().contains(channel) && series.size() < MOST_SERIES) {
            series.add(new Series(channel, name, values));
        }
    }

    /** A machine with two GPUs has each series twice, and nothing says which one drew the game, so neither is taken. */
    List<Sensor> sensors() {
        Map<Channel, Sensor> sensors = new EnumMap<>(Channel.class);
        List<Channel> ambiguous = new ArrayList<>();
        for (Series each : series) {
            Sensor sensor = sensor(each);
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

    private Sensor sensor(Series each) {
        long[] atNanos = new long[each.values().size()];
        float[] values = new float[atNanos.length];
        int count = 0;
        for (int i = 0; i < atNanos.length; i++) {
            atNanos[count] = Nanos.fromMs(1000 * seconds.get(i));
            values[count] = each.channel().cleaned(each.values().get(i));
            boolean isInOrder = seconds.get(i) >= 0 && (count == 0 || atNanos[count] > atNanos[count - 1]);
            count += isInOrder && !Float.isNaN(values[count]) ? 1 : 0;
        }
        return new Sensor(each.channel(), each.name(), Arrays.copyOf(atNanos, count), Arrays.copyOf(values, count));
    }
}
