package dev.frametail.report.chart;

import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.RunSummary;
import dev.frametail.diagnosis.ReturningSpike;
import dev.frametail.recording.Recording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The frame times of a group's runs, drawn over each other from the scene's start. */
public final class RunOverlay {
    private static final int POINTS_PER_RUN = 400;

    private RunOverlay() {}

    public static Chart of(RunGroup group, Analysis analysis) {
        List<RunSummary> runs = group.pooledRuns();
        List<Trace> traces = runs.stream()
                .map(run -> traceOfScene(analysis.recording(run), run))
                .toList();
        List<double[]> seconds = new ArrayList<>();
        for (RunSummary run : runs) {
            double start = run.scene().startSeconds();
            seconds.add(Arrays.stream(traces.get(seconds.size()).seconds())
                    .map(at -> at - start)
                    .toArray());
        }
        Axis x = Axis.linear(
                seconds.stream().flatMapToDouble(Arrays::stream).max().orElse(0));
        Axis y = Chart.frameTimes(traces.stream().map(Trace::ms));
        List<Chart.Line> lines = new ArrayList<>();
        for (int index = 0; index < runs.size(); index++) {
            lines.add(new Chart.Line(
                    Series.of(index, runs.get(index).name()),
                    Chart.points(x, seconds.get(index), y, traces.get(index).ms())));
        }
        List<ReturningSpike> spikes = group.returningSpikes();
        List<Chart.Dot> dots = spikes.stream()
                .map(spike -> new Chart.Dot(
                        x.at(spike.atSeconds()),
                        y.at(spike.ms()),
                        "Returns in " + spike.runs() + " of " + spike.ofRuns() + " runs"))
                .toList();
        String description = "Frame times of the runs of " + group.name();
        return new Chart(
                description, "seconds into the scene", "ms", x, y, lines, dots, List.of(), List.of(), "", List.of());
    }

    private static Trace traceOfScene(Recording recording, RunSummary run) {
        double end = Objects.requireNonNullElse(run.scene().endSeconds(), Double.POSITIVE_INFINITY);
        return Trace.of(
                recording, run.trim(), new Trace.Request(run.scene().startSeconds(), end, POINTS_PER_RUN, Set.of()));
    }
}
