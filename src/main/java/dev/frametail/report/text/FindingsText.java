package dev.frametail.report.text;

import static dev.frametail.report.Wording.count;
import static dev.frametail.report.Wording.number;
import static dev.frametail.report.Wording.plain;

import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.Comparison;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.Stages;
import dev.frametail.analysis.change.Changes;
import dev.frametail.diagnosis.ReturningSpike;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import dev.frametail.report.ChangeWording;
import dev.frametail.report.Wording;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Stats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays findings out on a {@link Page}. */
public final class FindingsText {
    private static final int OUTLIERS_LISTED = 5;
    private static final List<Figure> OF_EACH_RUN =
            List.of(Figure.AVERAGE_FPS, Figure.LOW_1_FPS, Figure.LOW_01_FPS, Figure.WORST_MS);

    private final Analysis findings;
    private final Method method;
    private final Page page;

    public FindingsText(Analysis findings, Page page) {
        this.findings = findings;
        this.method = findings.result().method();
        this.page = page;
    }

    /** Each run in full, each group's pool, and any verdicts last, where a terminal leaves them in view. */
    public void analysis(boolean withOtherTools) {
        for (RunGroup group : findings.result().groups()) {
            group.runs().forEach(run -> run(group, run, withOtherTools));
            if (group.runs().size() > 1) {
                page.heading(group.name() + ": " + group.pooledRuns().size() + " pooled");
                runs(group);
                stages(group.pooled());
                page.list(lines(group.warnings()).toList());
            }
        }
        comparisons();
        method();
    }

    /** The verdicts, then each group's runs and warnings in brief. */
    public void comparison() {
        comparisons();
        for (RunGroup group : findings.result().groups()) {
            page.heading(group.name());
            runs(group);
            page.list(Stream.concat(
                            lines(group.warnings()),
                            group.runs().stream()
                                    .flatMap(run -> remarks(run).map(remark -> run.name() + ": " + remark)))
                    .toList());
        }
        method();
    }

    private void run(RunGroup group, RunSummary run, boolean withOtherTools) {
        Recording.Reading reading = run.reading();
        page.heading((findings.result().groups().size() > 1 ? group.name() + ": " : "")
                + run.name()
                + (run.isValidation() ? " (validation)" : ""));
        page.paragraph("Read as " + run.format() + ": " + reading.column() + " in " + reading.unit()
                + (reading.stream() == null ? "" : ", of " + reading.stream()) + ".");
        stages(run.stages());
        page.list(Stream.of(reading.notes().stream(), outliers(run), remarks(run))
                .flatMap(lines -> lines)
                .toList());
        if (withOtherTools) {
            List<List<String>> rows =
                    new ArrayList<>(List.of(List.of("Raw frames, as shown by", "1% low", "0.1% low", "Rule")));
            run.otherTools()
                    .forEach(row ->
                            rows.add(List.of(row.tool(), orDash(row.low1Fps()), orDash(row.low01Fps()), row.rule())));
            page.table("lrrl", rows);
        }
    }

    private void stages(Stages stages) {
        page.table(
                "lrrr",
                sideBySide(
                        List.of("raw", "trimmed", "cleaned"),
                        List.of(stages.raw(), stages.trimmed(), stages.cleaned()),
                        method));
    }

    /** Every figure down the side, and a column for each set of frames. */
    static List<List<String>> sideBySide(List<String> names, List<Stats> columns, Method method) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(row("", names, name -> name));
        rows.add(row("Frames", columns, stats -> count(stats.frames())));
        rows.add(row("Seconds", columns, stats -> number(stats.durationMs() / 1000)));
        for (Figure figure : Figure.LISTED) {
            rows.add(row(figure.label(), columns, stats -> Wording.figure(figure, stats, method.low())));
        }
        rows.add(row("Hitches", columns, stats -> stats.hitches() == null ? "-" : count(stats.hitches())));
        return rows;
    }

    private void runs(RunGroup group) {
        List<List<String>> rows = new ArrayList<>(List.of(row("Trimmed", OF_EACH_RUN, Figure::label)));
        for (RunSummary run : group.runs()) {
            rows.add(row(
                    run.name() + (run.isValidation() ? " (validation)" : ""),
                    OF_EACH_RUN,
                    figure -> Wording.figure(figure, run.trimmed(), method.low())));
        }
        page.table("lrrrr", rows);
        List<ReturningSpike> spikes = group.returningSpikes();
        if (!spikes.isEmpty()) {
            page.paragraph(Wording.returningSpikes(spikes));
        }
    }

    private void comparisons() {
        for (Comparison comparison : findings.result().comparisons()) {
            verdicts(comparison);
            Stream.ofNullable(comparison.changes()).forEach(changes -> changes(comparison, changes));
        }
    }

    private void changes(Comparison comparison, Changes changes) {
        if (!changes.figures().isEmpty()) {
            List<List<String>> rows = new ArrayList<>(List.of(headings("Besides the frame rate", comparison)));
            changes.figures()
                    .forEach(figure -> rows.add(List.of(
                            figure.label(),
                            ChangeWording.value(figure.baseline()),
                            ChangeWording.value(figure.candidate()),
                            ChangeWording.change(figure),
                            ChangeWording.verdict(figure))));
            page.table("lrrrl", rows);
        }
        page.list(ChangeWording.sentences(changes));
    }

    private static List<String> headings(String corner, Comparison comparison) {
        return List.of(corner, comparison.baseline(), comparison.candidate(), "Change (95% interval)", "Verdict");
    }

    private void verdicts(Comparison comparison) {
        page.heading(comparison.candidate() + " against " + comparison.baseline());
        List<List<String>> rows = new ArrayList<>();
        rows.add(headings("", comparison));
        Figure.listed(comparison.figures())
                .forEach((figure, difference) -> rows.add(List.of(
                        figure.label(),
                        Wording.side(difference.baseline()),
                        Wording.side(difference.candidate()),
                        Wording.change(difference),
                        Wording.verdict(difference))));
        page.table("lrrrl", rows);
        Wording.hiddenStutter(comparison).ifPresent(page::paragraph);
    }

    private void method() {
        List<String> rules = new ArrayList<>(List.of(
                "Trimmed, the headline, leaves out the first " + plain(method.skipSeconds()) + " s of the scene.",
                "Cleaned also leaves out frames over " + plain(method.outlierFactor())
                        + " times the median, and real stutter with them.",
                "The 1% low is " + method.low().meaning() + " (" + method.low() + ")."));
        if (!findings.result().comparisons().isEmpty()) {
            rules.add("Verdicts rest on single runs, by Welch's t. A change within " + plain(method.tolerancePercent())
                    + "% does not count.");
        }
        page.heading("Method");
        page.list(rules);
    }

    private Stream<String> outliers(RunSummary run) {
        record Outlier(long nanos, long endNanos) {}
        List<Outlier> outliers = new ArrayList<>();
        long[] samples = findings.recording(run).samplesNanos();
        long endNanos = 0;
        for (int i = 0; i < samples.length; i++) {
            endNanos = findings.recording(run).frames().endNanos(i, endNanos);
            if (run.trim().isOutlier(findings.recording(run), i)) {
                outliers.add(new Outlier(samples[i], endNanos));
            }
        }
        String worst = outliers.stream()
                .sorted(Comparator.comparingLong(Outlier::nanos).reversed())
                .limit(OUTLIERS_LISTED)
                .map(one -> number(Nanos.toMs((double) one.nanos())) + " ms at "
                        + number(Nanos.toMs((double) one.endNanos()) / 1000) + " s")
                .collect(Collectors.joining(", "));
        String which = outliers.size() == 1
                ? " outlier: "
                : outliers.size() > OUTLIERS_LISTED ? " outliers, the worst: " : " outliers: ";
        return outliers.isEmpty() ? Stream.empty() : Stream.of(count(outliers.size()) + which + worst + ".");
    }

    private static Stream<String> remarks(RunSummary run) {
        return Stream.concat(
                lines(run.warnings()), Stream.ofNullable(run.validation()).map(Wording::validation));
    }

    private static Stream<String> lines(List<Warning> warnings) {
        return warnings.stream().map(warning -> "Warning (" + warning.code() + "): " + warning.message());
    }

    private static <T> List<String> row(String name, List<T> items, Function<T, String> cell) {
        return Stream.concat(Stream.of(name), items.stream().map(cell)).toList();
    }

    private static String orDash(@Nullable Double value) {
        return value == null ? "-" : number(value);
    }
}
