package dev.frametail.report.chart;

import static java.util.stream.Collectors.joining;

import dev.frametail.analysis.Trim;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.diagnosis.Limit;
import dev.frametail.diagnosis.Spike;
import dev.frametail.recording.Recording;
import dev.frametail.report.DiagnosedLog;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run's charts, on one time axis.
 *
 * @param timeline the frame times, or the first sensor of a log without frames
 */
public record RunCharts(@Nullable Chart timeline, List<Chart> sensors) {
    public static final RunCharts NONE = new RunCharts(null, List.of());

    /** Untrimmed, on a scale of its own. */
    public static RunCharts alone(Recording run, Diagnosis diagnosis, Detail detail) {
        Trace trace = wholeTrace(run, detail);
        return of(run, diagnosis, trace, FrameChart.axis(Stream.of(trace)), detail);
    }

    public static Trace wholeTrace(Recording run, Detail detail) {
        return FrameChart.trace(run, new Trim(0, run.samplesNanos().length, Long.MAX_VALUE), detail);
    }

    public static RunCharts of(Recording run, Diagnosis diagnosis, Trace trace, Axis frameTimes, Detail detail) {
        List<Spike> spikes = Objects.requireNonNullElse(diagnosis.spikes(), List.<Spike>of()).stream()
                .sorted(Comparator.comparingDouble(Spike::ms).reversed())
                .toList();
        List<Chart> charts = new ArrayList<>(SensorCharts.of(run, detail));
        if (diagnosis.frames() > 0) {
            charts.add(
                    0,
                    FrameChart.of(run.name(), trace, spikes, DiagnosedLog.spikeCount(diagnosis), frameTimes, detail));
        }
        if (charts.isEmpty()) {
            return NONE;
        }
        Chart timeline = charts.remove(0);
        if (diagnosis.limitSpans().stream().anyMatch(span -> span.limit() != Limit.UNKNOWN)) {
            timeline = timeline.with(Band.ofLimits(diagnosis.limitSpans(), detail.bandSpans()));
        }
        return new RunCharts(timeline, charts);
    }

    public String timelineHtml() {
        return wrapped("timeline", Stream.ofNullable(timeline).toList());
    }

    public String sensorsHtml() {
        return wrapped("sensors", sensors);
    }

    private static String wrapped(String role, List<Chart> charts) {
        return charts.isEmpty()
                ? ""
                : charts.stream().map(Chart::html).collect(joining("", "<div class=\"" + role + "\">", "</div>"));
    }
}
