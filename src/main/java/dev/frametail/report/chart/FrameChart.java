package dev.frametail.report.chart;

import static dev.frametail.report.Wording.counted;

import dev.frametail.analysis.Phrases;
import dev.frametail.analysis.Trim;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.diagnosis.Spike;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A run's frame times, with those on screen, the CPU's and the GPU's, its outliers, and its spikes marked by cause. */
public final class FrameChart {
    private static final Map<Channel, String> STYLES = Map.of(
            Channel.DISPLAYED,
            "wait",
            Channel.CPU_BUSY,
            "cpu",
            Channel.GPU_BUSY,
            "gpu",
            Channel.GAME_THREAD,
            "cpu",
            Channel.RENDER_THREAD,
            "wait",
            Channel.ENGINE_GPU,
            "gpu",
            Channel.WORK,
            "cpu");

    /** In percent of the chart's width and height: about the room that a mark takes on a wide screen. */
    private static final double MARK_WIDTH = 1;

    private static final double MARK_HEIGHT = 5;

    private FrameChart() {}

    public static Trace trace(Recording run, Trim trim, Detail detail) {
        Set<Channel> channels = Diagnosis.usableChannels(run).stream()
                .filter(channel -> STYLES.containsKey(channel) || channel == Channel.PRESENT_MODE)
                .collect(Collectors.toSet());
        return Trace.of(run, trim, new Trace.Request(0, Double.POSITIVE_INFINITY, detail.points(), channels));
    }

    /** It holds every frame time, and all but the shortest tenth of a channel's, which can be next to zero. */
    public static Axis axis(Stream<Trace> traces) {
        return Chart.frameTimes(traces.flatMap(trace ->
                Stream.concat(Stream.of(trace.ms()), trace.channels().stream().map(FrameChart::longer))));
    }

    static Chart of(String runName, Trace trace, List<Spike> longestFirst, int allSpikes, Axis y, Detail detail) {
        Axis x = Axis.linear(trace.durationSeconds());
        List<Chart.Mark> marks = marks(longestFirst, x, y, detail);
        List<Chart.Line> lines = new ArrayList<>();
        trace.channels().forEach(channel -> lines.addAll(lines(channel, trace.seconds(), x, y)));
        boolean hasDisplayed =
                trace.channels().stream().anyMatch(line -> line.key().equals(Channel.DISPLAYED.key()));
        lines.add(new Chart.Line(
                new Series(hasDisplayed ? "Presented" : "Frame time", "steady"),
                Chart.points(x, trace.seconds(), y, trace.ms())));
        List<Chart.Shade> leftOut = List.of(
                new Chart.Shade(0, x.at(trace.trimmedFromSeconds())),
                new Chart.Shade(x.at(trace.trimmedToSeconds()), 100));
        return new Chart(
                "Frame times of " + runName,
                "seconds",
                "ms",
                x,
                y,
                lines,
                dots(trace.outliers(), x, y, detail),
                leftOut,
                marks,
                marks.size() < allSpikes
                        ? "There is room to mark " + marks.size() + " of " + counted(allSpikes, "spike") + "."
                        : "",
                trace.bands());
    }

    private static double[] longer(Trace.ChannelLine channel) {
        return channel.values().stream()
                .filter(Objects::nonNull)
                .mapToDouble(Float::doubleValue)
                .filter(ms -> ms > 0)
                .sorted()
                .skip(channel.values().size() / 10)
                .toArray();
    }

    /** The line breaks where the log has no value. A frame that was never displayed leaves no gap on screen, though. */
    private static List<Chart.Line> lines(Trace.ChannelLine channel, double[] seconds, Axis x, Axis y) {
        Channel kind = Channel.withKey(channel.key()).orElseThrow();
        Series series = new Series(channel.label(), Objects.requireNonNull(STYLES.get(kind)), true);
        List<Chart.Line> lines = new ArrayList<>();
        List<Chart.Point> points = new ArrayList<>();
        for (int i = 0; i <= seconds.length; i++) {
            Float ms = i < seconds.length ? channel.values().get(i) : null;
            if (ms != null && ms > 0) {
                points.add(new Chart.Point(x.at(seconds[i]), y.at(ms)));
            } else if (!points.isEmpty() && (kind != Channel.DISPLAYED || i == seconds.length)) {
                lines.add(new Chart.Line(series, points));
                points = new ArrayList<>();
            }
        }
        return lines;
    }

    private static List<Chart.Dot> dots(Trace.Outliers outliers, Axis x, Axis y, Detail detail) {
        double[] seconds = outliers.seconds();
        double[] ms = outliers.ms();
        return IntStream.range(0, ms.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -ms[i]))
                .limit(detail.marks())
                .map(i -> new Chart.Dot(x.at(seconds[i]), y.at(ms[i]), hint(ms[i], seconds[i])))
                .toList();
    }

    /** Where marks would cover each other, the longer spike keeps its own. */
    private static List<Chart.Mark> marks(List<Spike> longestFirst, Axis x, Axis y, Detail detail) {
        List<Spike> marked = new ArrayList<>();
        for (Spike spike : longestFirst) {
            if (marked.size() < detail.marks()
                    && marked.stream()
                            .noneMatch(other ->
                                    Math.abs(x.percent(other.atSeconds()) - x.percent(spike.atSeconds())) < MARK_WIDTH
                                            && Math.abs(y.percent(other.ms()) - y.percent(spike.ms())) < MARK_HEIGHT)) {
                marked.add(spike);
            }
        }
        return marked.stream()
                .map(spike -> new Chart.Mark(
                        x.at(spike.atSeconds()),
                        y.at(spike.ms()),
                        spike.key(),
                        hint(spike.ms(), spike.atSeconds()) + (spike.culprit() == null ? "" : ", " + spike.culprit())))
                .toList();
    }

    private static String hint(double ms, double seconds) {
        return Phrases.number(ms) + " ms at " + Phrases.number(seconds) + " s";
    }
}
