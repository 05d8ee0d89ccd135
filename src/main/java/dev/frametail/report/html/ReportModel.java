package dev.frametail.report.html;

import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.Validation;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import dev.frametail.report.TestSpec;
import dev.frametail.report.Wording;
import dev.frametail.report.plot.Plots;
import dev.frametail.report.plot.Trace;
import dev.frametail.stats.Nanos;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All that the template shows, already in words and positions. */
record ReportModel(
        String title,
        String extent,
        String lowMeaning,
        String tolerance,
        List<Verdicts> verdicts,
        List<Check> checks,
        InlineChart bars,
        @Nullable Shape shape,
        List<Group> groups,
        TestSpec spec) {

    /** A warning, or the outcome of a validation run. */
    record Check(String kind, String subject, String message, boolean passed) {}

    record Shape(Chart percentiles, Chart histogram) {}

    record Group(
            Series series,
            Table summary,
            Table pooled,
            @Nullable RunOverlay overlay,
            List<RunSection> runs) {}

    record RunSection(
            String name,
            boolean validation,
            String outliers,
            RunDiagnosis diagnosis,
            String reading,
            List<String> notes,
            Table stages,
            Table otherTools) {}

    static ReportModel of(Analysis findings) {
        Method method = findings.result().method();
        List<RunSummary> runs = findings.result().groups().stream()
                .flatMap(group -> group.runs().stream())
                .toList();
        long frames = findings.result().groups().stream()
                .mapToLong(group -> group.pooled().trimmed().frames())
                .sum();

        Plots plots = Plots.of(findings);
        return new ReportModel(
                findings.result().title().isBlank()
                        ? "Frame-time report"
                        : findings.result().title(),
                counted(findings.result().groups().size(), "group") + " · " + counted(runs.size(), "run") + " · "
                        + counted(frames, "pooled frame"),
                method.low().meaning(),
                Wording.plain(method.tolerancePercent()),
                findings.result().comparisons().stream()
                        .map(comparison -> Verdicts.of(comparison, method))
                        .toList(),
                checks(findings),
                InlineChart.of(BarChart.of(findings, Table.HEADLINE), ChartStyle.DEFAULT),
                frames == 0 ? null : new Shape(Chart.percentiles(plots), Chart.histogram(plots)),
                groups(findings, Detail.forRuns(runs.size(), true), method.low()),
                TestSpec.of(findings));
    }

    /** The count shown at the top, so that nobody quotes a verdict without seeing that it has warnings. */
    String warnings() {
        long count = checks.stream().filter(check -> !check.passed()).count();
        return count == 0 ? "" : counted(count, "warning");
    }

    boolean hasVerdicts() {
        return !verdicts.isEmpty();
    }

    private static List<Check> checks(Analysis findings) {
        List<Check> checks = new ArrayList<>();
        for (RunGroup group : findings.result().groups()) {
            group.warnings().forEach(warning -> checks.add(check(group.name(), warning)));
            for (RunSummary run : group.runs()) {
                String subject = group.name() + " · " + run.name();
                run.warnings().forEach(warning -> checks.add(check(subject, warning)));
                Validation validation = run.validation();
                if (validation != null) {
                    checks.add(new Check("validation", subject, Wording.validation(validation), validation.agrees()));
                }
            }
        }
        return checks;
    }

    private static Check check(String subject, Warning warning) {
        return new Check(warning.code().toString(), subject, warning.message(), false);
    }

    private static List<Group> groups(Analysis findings, Detail detail, Low low) {
        List<RunGroup> groups = findings.result().groups();
        IdentityHashMap<RunSummary, Trace> traces = new IdentityHashMap<>();
        groups.forEach(group -> group.runs()
                .forEach(run -> traces.put(run, FrameChart.trace(findings.recording(run), run.trim(), detail))));
        Axis shared = FrameChart.axis(traces.values().stream());
        // Each run is diagnosed where it is drawn, since hundreds of diagnoses at once would take much memory.
        return IntStream.range(0, groups.size())
                .mapToObj(index -> {
                    RunGroup group = groups.get(index);
                    return new Group(
                            Series.of(index, group.name()),
                            Table.runs(group, low),
                            Table.stages("The three stages, pooled", group.pooled(), low),
                            group.pooledRuns().size() < 2 ? null : RunOverlay.of(findings, group),
                            group.runs().stream()
                                    .map(run -> section(
                                            run,
                                            findings.recording(run),
                                            Objects.requireNonNull(traces.remove(run)),
                                            shared,
                                            detail,
                                            low))
                                    .toList());
                })
                .toList();
    }

    private static RunSection section(
            RunSummary run, Recording capture, Trace trace, Axis frameTimes, Detail detail, Low low) {
        Recording recording = capture;
        return new RunSection(
                capture.name(),
                run.isValidation(),
                outliers(run, detail),
                RunDiagnosis.of(recording, Diagnosis.of(recording), trace, frameTimes, detail),
                reading(capture),
                capture.reading().notes(),
                Table.stages("The three stages", run.stages(), low),
                Table.otherTools(run, low));
    }

    private static String outliers(RunSummary run, Detail detail) {
        if (run.outliers() == 0) {
            return "no outliers";
        }
        return counted(run.outliers(), "outlier") + " above "
                + Wording.number(Nanos.toMs((double) run.trim().longestKeptNanos())) + " ms"
                + (run.outliers() > detail.marks() ? ", the worst " + detail.marks() + " marked" : "");
    }

    static String reading(Recording capture) {
        Recording.Reading reading = capture.reading();
        return "Read as " + capture.format() + ": column " + reading.column() + ", in " + reading.unit()
                + (reading.stream() == null ? "" : ", stream " + reading.stream())
                + (capture.frames().rejected() == 0
                        ? "."
                        : "; " + counted(capture.frames().rejected(), "interval") + " rejected.");
    }

    private static String counted(long count, String thing) {
        return Wording.count(count) + " " + thing + (count == 1 ? "" : "s");
    }
}
