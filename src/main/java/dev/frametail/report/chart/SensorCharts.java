package dev.frametail.report.chart;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A small chart for each kind of sensor that a run has, and for what the system did, on the time axis of its frames. */
final class SensorCharts {
    /** @param step the y axis starts and ends at a multiple of it */
    private record Kind(double step, List<Channel> sensors) {}

    private static final List<Kind> KINDS = List.of(
            new Kind(50, List.of(Channel.FRAME_RATE)),
            new Kind(100, List.of(Channel.GPU_LOAD, Channel.CPU_LOAD)),
            new Kind(10, List.of(Channel.GPU_TEMPERATURE, Channel.CPU_TEMPERATURE)),
            new Kind(200, List.of(Channel.GPU_CLOCK)),
            new Kind(50, List.of(Channel.GPU_POWER, Channel.CPU_POWER)),
            new Kind(1, List.of(Channel.VIDEO_MEMORY)),
            new Kind(1, List.of(Channel.GPU_POWER_LIMITED, Channel.GPU_TEMPERATURE_LIMITED)));

    private SensorCharts() {}

    static List<Chart> of(Recording run, Detail detail) {
        if (run.sensors().isEmpty() && run.system().tracks().isEmpty()) {
            return List.of();
        }
        Set<Channel> all =
                KINDS.stream().flatMap(kind -> kind.sensors().stream()).collect(Collectors.toSet());
        Trace trace = Trace.of(run, new Trace.Request(0, Double.POSITIVE_INFINITY, detail.sensorPoints(), all, true));
        Axis x = Axis.linear(trace.durationSeconds());
        List<Chart> charts = new ArrayList<>();
        trace.tracks().forEach(plot -> charts.add(chart(plot, x)));
        for (Kind kind : KINDS) {
            List<Trace.SensorLine> sensors = kind.sensors().stream()
                    .flatMap(channel ->
                            trace.sensors().stream().filter(line -> line.key().equals(channel.key())))
                    .filter(line -> !line.values().isEmpty())
                    .toList();
            if (!sensors.isEmpty()) {
                charts.add(chart(sensors, kind.step(), x));
            }
        }
        return charts;
    }

    private static Chart chart(List<Trace.SensorLine> sensors, double step, Axis x) {
        DoubleSummaryStatistics range = range(sensors.stream());
        double high = step * Math.max(1, Math.ceil(range.getMax() / step));
        Axis numbered = Axis.ends(Math.min(high - step, step * Math.floor(range.getMin() / step)), high)
                .reversed();
        Axis y = sensors.get(0).unit().isEmpty() ? numbered.labelled(flag -> flag > 0 ? "yes" : "no") : numbered;
        List<Chart.Line> lines = sensors.stream()
                .map(sensor -> new Chart.Line(
                        new Series(sensor.label() + " " + extent(sensor), style(sensor)),
                        steps(sensor.seconds(), sensor.values(), x, y)))
                .toList();
        String description = lines.stream().map(line -> line.series().name()).collect(Collectors.joining(", "));
        return new Chart(description, "seconds", "", x, y, lines);
    }

    private static Chart chart(TrackPlot plot, Axis x) {
        Axis y = Axis.ends(0, plot.top()).reversed();
        List<Chart.Line> lines = plot.lines().stream()
                .map(line -> new Chart.Line(
                        new Series(line.label(), line.colour()), steps(line.seconds(), line.values(), x, y)))
                .toList();
        String title = plot.title() + ", " + plot.unit();
        return new Chart(title, "seconds", title, x, y, lines);
    }

    private static String style(Trace.SensorLine sensor) {
        return switch (sensor.key()) {
            case "frameRateFps" -> "steady";
            case "cpuLoadPercent", "cpuTemperatureC", "cpuPowerW" -> "cpu";
            case "gpuTemperatureLimited" -> "tail";
            default -> "gpu";
        };
    }

    /** A reading stands for the time since the one before it. */
    private static List<Chart.Point> steps(double[] seconds, List<Float> values, Axis x, Axis y) {
        List<Chart.Point> corners = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            if (i == 0 || !values.get(i).equals(values.get(i - 1))) {
                corners.add(new Chart.Point(x.at(seconds[Math.max(0, i - 1)]), y.at(values.get(i))));
            }
            if (i == values.size() - 1 || !values.get(i).equals(values.get(i + 1))) {
                corners.add(new Chart.Point(x.at(seconds[i]), y.at(values.get(i))));
            }
        }
        return corners;
    }

    private static String extent(Trace.SensorLine sensor) {
        DoubleSummaryStatistics range = range(Stream.of(sensor));
        String unit = sensor.unit();
        if (unit.isEmpty()) {
            return range.getMin() > 0 ? "throughout" : range.getMax() > 0 ? "at times" : "at no time";
        }
        return Stream.of(range.getMin(), range.getMax())
                .map(value -> String.format(Locale.ROOT, unit.equals("GiB") ? "%.1f" : "%,.0f", value))
                .distinct()
                .collect(Collectors.joining("–", "", unit.equals("%") ? unit : " " + unit));
    }

    private static DoubleSummaryStatistics range(Stream<Trace.SensorLine> sensors) {
        return sensors.flatMap(sensor -> sensor.values().stream())
                .mapToDouble(Float::doubleValue)
                .summaryStatistics();
    }
}
