package dev.frametail.report.html;

import dev.frametail.analysis.Findings;
import dev.frametail.analysis.GroupResult;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.RunResult;
import dev.frametail.analysis.Validation;
import dev.frametail.analysis.change.Changes;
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

    static ReportModel of(Findings findings) {
        Method method = findings.study().method();
        List<RunResult> runs = findings.groups().stream()
                .flatMap(group -> group.runs().stream())
                .toList();
        long frames = findings.groups().stream()
                .mapToLong(group -> group.pooled().trimmed().frames())
                .sum();
        List<Changes> changes = Changes.of(findings);
        Plots plots = Plots.of(findings);
        return new ReportModel(
                findings.study().title().isBlank()
                        ? "Frame-time report"
                        : findings.study().title(),
                counted(findings.groups().size(), "group") + " · " + counted(runs.size(), "run") + " · "
                        + counted(frames, "pooled frame"),
                method.low().meaning(),
                Wording.plain(method.tolerancePercent()),
                IntStream.range(0, changes.size())
                        .mapToObj(index -> Verdicts.of(findings.comparisons().get(index), changes.get(index), method))
                        .toList(),
                checks(findings),
                InlineChart.of(BarChart.of(findings, Table.HEADLINE), ChartStyle.DEFAULT),
                frames == 0 ? null : new Shape(Chart.percentiles(plots), Chart.histogram(plots)),
                groups(findings.groups(), Detail.forRuns(runs.size(), true), method.low()),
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

    private static List<Check> checks(Findings findings) {
        List<Check> checks = new ArrayList<>();
        for (GroupResult group : findings.groups()) {
            group.warnings().forEach(warning -> checks.add(check(group.name(), warning)));
            for (RunResult run : group.runs()) {
                String subject = group.name() + " · " + run.recording().name();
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

    private static List<Group> groups(List<GroupResult> groups, Detail detail, Low low) {
        IdentityHashMap<RunResult, Trace> traces = new IdentityHashMap<>();
        groups.forEach(group -> group.runs().forEach(run -> traces.put(run, trace(run, detail))));
        Axis shared = FrameChart.axis(traces.values().stream());
        // Each run is diagnosed where it is drawn, since hundreds of diagnoses at once would take much memory.
        return IntStream.range(0, groups.size())
                .mapToObj(index -> {
                    GroupResult group = groups.get(index);
                    return new Group(
                            Series.of(index, group.name()),
                            Table.runs(group, low),
                            Table.stages("The three stages, pooled", group.pooled(), low),
                            group.pooledRuns().size() < 2 ? null : RunOverlay.of(group),
                            group.runs().stream()
                                    .map(run -> section(
                                            run, Objects.requireNonNull(traces.remove(run)), shared, detail, low))
                                    .toList());
                })
                .toList();
    }

    private static Trace trace(RunResult run, Detail detail) {
        return FrameChart.trace(run.recording(), run.trim(), detail);
    }

    private static RunSection section(RunResult run, Trace trace, Axis frameTimes, Detail detail, Low low) {
        Recording capture = run.recording();
        Recording recording = capture;
        return new RunSection(
                capture.name(),
                run.run().validation(),
                outliers(run, detail),
                RunDiagnosis.of(recording, Diagnosis.of(recording), trace, frameTimes, detail),
                reading(capture),
                capture.reading().notes(),
                Table.stages("The three stages", run.stages(), low),
                Table.otherTools(run, low));
    }

    private static String outliers(RunResult run, Detail detail) {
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
