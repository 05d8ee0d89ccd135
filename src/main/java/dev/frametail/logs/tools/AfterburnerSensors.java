package dev.frametail.logs.tools;

import dev.frametail.logs.Column;
import dev.frametail.logs.Header;
import dev.frametail.logs.table.Row;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Sensor;
import dev.frametail.stats.Nanos;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The readings of one run in an Afterburner log, under one line of names. */
final class AfterburnerSensors {
    /** The kind of line and its time come first. */
    private static final int FIRST_VALUE_COLUMN = 2;

    private static final int MOST_SERIES = 40;
    private static final int SECONDS_PER_DAY = 86_400;

    /** After a longer step, or one back, the clock was set. */
    private static final int LONGEST_STEP_SECONDS = 1800;

    private static final double GIB_PER_MIB = 1.0 / 1024;
    private static final Pattern TIME_OF_DAY = Pattern.compile("(\\d{1,2}):(\\d\\d):(\\d\\d)$");

    /** With several graphics cards, their names start "GPU1", "GPU2" and so on. */
    private static final Pattern OF_A_CARD = Pattern.compile("(?:gpu(\\d?))?(.*)");

    private static final Map<String, Channel> CARD_CHANNELS = Map.of(
            "usage", Channel.GPU_LOAD,
            "temperature", Channel.GPU_TEMPERATURE,
            "coreclock", Channel.GPU_CLOCK,
            "power", Channel.GPU_POWER,
            "memoryusage", Channel.VIDEO_MEMORY,
            "powerlimit", Channel.GPU_POWER_LIMITED,
            "templimit", Channel.GPU_TEMPERATURE_LIMITED);
    private static final Map<String, Channel> OTHER_CHANNELS = Map.of(
            "framerate", Channel.FRAME_RATE,
            "cpuusage", Channel.CPU_LOAD,
            "cputemperature", Channel.CPU_TEMPERATURE,
            "cpupower", Channel.CPU_POWER);

    private final Header header;
    private final List<SensorColumn> series = new ArrayList<>();
    private final Column seconds = new Column();
    private int unitColumn = FIRST_VALUE_COLUMN;
    private int lastTimeOfDay = -1;

    /** @param card its number, or empty for the only one and for what belongs to none */
    private record SensorColumn(Channel channel, String card, int column, Column values) {}

    AfterburnerSensors(Header header, Set<Channel> wanted) {
        this.header = header;
        for (int column = FIRST_VALUE_COLUMN; column < header.keys().size(); column++) {
            Matcher name = OF_A_CARD.matcher(header.keys().get(column));
            Channel channel =
                    name.matches() ? CARD_CHANNELS.getOrDefault(name.group(2), OTHER_CHANNELS.get(name.group())) : null;
            if (channel != null && wanted.contains(channel) && series.size() < MOST_SERIES) {
                series.add(
                        new SensorColumn(channel, Objects.requireNonNullElse(name.group(1), ""), column, new Column()));
            }
        }
    }

    /** Each name has such a line, in order. Older versions log "Power" in percent of the card's limit. */
    void readUnit(Row row) {
        int column = unitColumn++;
        if (row.text(3).equals("%")) {
            series.removeIf(each -> each.column() == column && each.channel() == Channel.GPU_POWER);
        }
    }

    /** The clock counts whole seconds, so one line of each is taken. */
    void readValues(Row row) {
        Matcher time = TIME_OF_DAY.matcher(row.text(1));
        if (!time.find() || row.size() < header.keys().size()) {
            return;
        }
        int timeOfDay = 3600 * Integer.parseInt(time.group(1))
                + 60 * Integer.parseInt(time.group(2))
                + Integer.parseInt(time.group(3));
        int step = lastTimeOfDay < 0 ? 1 : Math.floorMod(timeOfDay - lastTimeOfDay, SECONDS_PER_DAY);
        lastTimeOfDay = timeOfDay;
        if (step > 0) {
            double before = seconds.size() == 0 ? 0 : seconds.get(seconds.size() - 1);
            seconds.add(before + (step > LONGEST_STEP_SECONDS ? 1 : step));
            series.forEach(each -> each.values().add(row.number(each.column())));
        }
    }

    /** Of several cards, the busiest is taken to have drawn the game. Without their loads, none is taken. */
    List<Sensor> sensors() {
        String card = series.stream()
                .filter(each -> each.channel() == Channel.GPU_LOAD)
                .max(Comparator.comparingDouble(each -> IntStream.range(0, seconds.size())
                        .mapToDouble(each.values()::get)
                        .filter(load -> load > 0)
                        .sum()))
                .map(SensorColumn::card)
                .orElse("");
        Map<Channel, Sensor> sensors = new TreeMap<>();
        for (SensorColumn each : series) {
            if (each.card().isEmpty() || each.card().equals(card)) {
                Sensor sensor = sensor(each);
                if (each.channel().isMeasuredIn(sensor.values())) {
                    sensors.putIfAbsent(each.channel(), sensor);
                }
            }
        }
        return List.copyOf(sensors.values());
    }

    private Sensor sensor(SensorColumn each) {
        double factor = each.channel() == Channel.VIDEO_MEMORY ? GIB_PER_MIB : 1;
        long[] atNanos = new long[seconds.size()];
        float[] values = new float[atNanos.length];
        int count = 0;
        for (int i = 0; i < atNanos.length; i++) {
            atNanos[count] = Math.round(seconds.get(i)) * Nanos.PER_SECOND;
            values[count] = each.channel().cleaned(factor * each.values().get(i));
            count += Float.isNaN(values[count]) ? 0 : 1;
        }
        return new Sensor(
                each.channel(),
                header.name(each.column()),
                Arrays.copyOf(atNanos, count),
                Arrays.copyOf(values, count));
    }
}
