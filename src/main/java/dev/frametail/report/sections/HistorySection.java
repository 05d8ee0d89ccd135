package dev.frametail.report.sections;

import static dev.frametail.analysis.Phrases.number;
import static dev.frametail.analysis.Phrases.percent;
import static dev.frametail.analysis.Phrases.plain;
import static dev.frametail.report.Wording.count;
import static dev.frametail.report.Wording.counted;
import static dev.frametail.report.document.Block.Section.Kind.CARD;
import static dev.frametail.report.document.Block.Section.Kind.GROUP;
import static dev.frametail.report.document.Block.Section.Kind.PART;
import static dev.frametail.report.document.Span.Kind.NOTE;
import static dev.frametail.report.document.Span.Kind.STRONG;

import dev.frametail.analysis.History;
import dev.frametail.analysis.Trend;
import dev.frametail.analysis.Verdict;
import dev.frametail.recording.Warning;
import dev.frametail.report.Measure;
import dev.frametail.report.chart.TrendChart;
import dev.frametail.report.document.Block;
import dev.frametail.report.document.Block.Bullets;
import dev.frametail.report.document.Block.Paragraph;
import dev.frametail.report.document.Block.Picture;
import dev.frametail.report.document.Block.Section;
import dev.frametail.report.document.Block.Table;
import dev.frametail.report.document.Cell;
import dev.frametail.report.document.Document;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where the figures of many commits stepped, and how they drifted. */
public final class HistorySection {
    private static final int LATEST_COMMITS = 10;

    private HistorySection() {}

    /** The findings first, and a table that is short however long the history. */
    public static Document text(History history) {
        Set<String> named = history.figures().values().stream()
                .flatMap(trend -> Stream.concat(
                        trend.steps().stream().flatMap(step -> Stream.of(step.before(), step.at())),
                        trend.oddCommits().stream().map(Trend.OddCommit::name)))
                .collect(Collectors.toSet());
        int commits = history.points().size();
        List<Integer> listed = IntStream.range(0, commits)
                .filter(i -> i == 0
                        || i >= commits - LATEST_COMMITS
                        || named.contains(history.points().get(i).name()))
                .boxed()
                .toList();
        return Document.of(PART.of(
                "",
                "History of " + extent(history),
                trends(history),
                GROUP.of("", "Warnings", Bullets.of(history.warnings().stream().map(Warning::message))),
                table(history, listed.stream()),
                Paragraph.note(SpecSection.lows(history.method().low())),
                Paragraph.note(
                        listed.size() == commits
                                ? ""
                                : "The table has the first commit, both sides of each step, odd commits and the latest "
                                        + LATEST_COMMITS + "; --report and --csv have all.")));
    }

    public static Document report(History history, String title) {
        List<String> names = history.points().stream().map(History.Point::name).toList();
        return new Document(
                title.isBlank() ? "History" : title,
                List.of(
                        Paragraph.note(extent(history) + ", each without its first "
                                + plain(history.method().skipSeconds()) + " seconds. "
                                + SpecSection.lows(history.method().low())),
                        Section.of(history.warnings().stream()
                                .map(Warning::message)
                                .map(Paragraph::notice)),
                        PART.of(
                                "trends",
                                "Steps and drift",
                                Section.of(measures(history).stream()
                                        .map(measure -> CARD.of(
                                                "trend",
                                                measure.label(),
                                                findings(trend(history, measure)),
                                                new Picture(TrendChart.html(
                                                        measure.label(), names, trend(history, measure)))))),
                                Paragraph.note(
                                        "Higher is better, and the axes do not start at zero. A dot is one run, the line is the fitted trend, and a step is shaded."
                                                + " Steps and drift within the tolerance of ±"
                                                + plain(history.method().tolerancePercent()) + "% are not reported.")),
                        PART.of(
                                "commits",
                                "Commits",
                                CARD.of(
                                        "",
                                        "The geometric mean of each commit's runs",
                                        table(
                                                history,
                                                IntStream.range(0, names.size()).boxed())))));
    }

    /** A list for each figure, with the figure's key as its role. Its first items are the steps, in order. */
    public static Block trends(History history) {
        return GROUP.of(
                "trends",
                "",
                measures(history).stream()
                        .map(measure -> GROUP.of(
                                measure.figure().toString(), measure.label(), findings(trend(history, measure))))
                        .toList());
    }

    private static Block findings(Trend trend) {
        List<Paragraph> found = new ArrayList<>();
        for (Trend.Step step : trend.steps()) {
            found.add(finding(
                    step.verdict(),
                    step.verdict() + " at " + step.at(),
                    "a step of " + percent(step.changePercent()) + " (" + percent(step.interval()[0]) + " to "
                            + percent(step.interval()[1]) + ")"));
        }
        Double drift = trend.driftPercent();
        if (drift != null) {
            found.add(finding(
                    drift < 0 ? Verdict.WORSE : Verdict.BETTER,
                    "a slow drift of " + percent(drift),
                    "from the first to the last" + (found.isEmpty() ? "" : ", apart from steps")));
        }
        if (found.isEmpty()) {
            found.add(
                    trend.scatterPercent() == null
                            ? finding(
                                    Verdict.TOO_FEW_RUNS,
                                    "too few commits to tell",
                                    "it takes four that have this figure")
                            : finding(
                                    Verdict.EQUIVALENT,
                                    "no step or drift found",
                                    String.format(
                                            Locale.ROOT, "the commits scatter by %.1f%%", trend.scatterPercent())));
        }
        trend.oddCommits()
                .forEach(odd -> found.add(finding(
                        odd.verdict(),
                        odd.verdict() + " at " + odd.name() + " alone",
                        "an odd commit, " + percent(odd.changePercent()) + " off the trend"
                                + (odd.runsDisagree() ? ", but its own runs disagree; record it again" : ""))));
        return new Bullets("steps", found);
    }

    private static Paragraph finding(Verdict tone, String outcome, String detail) {
        return new Paragraph(tone.toString(), STRONG.of(outcome + ":"), NOTE.of(" " + detail));
    }

    private static Block table(History history, Stream<Integer> indexes) {
        List<Measure> measures = measures(history);
        return new Table(
                "commits",
                "",
                "lr",
                Stream.concat(Stream.of("Commit", "Runs"), measures.stream().map(Measure::label))
                        .toList(),
                indexes.map(index -> {
                            History.Point point = history.points().get(index);
                            return Stream.concat(
                                            Stream.of(Cell.of(point.name()), Cell.of(count(point.runs()))),
                                            measures.stream()
                                                    .map(measure -> cell(trend(history, measure), index, point.name())))
                                    .toList();
                        })
                        .toList());
    }

    private static Cell cell(Trend trend, int index, String commit) {
        Double value = trend.values().get(index);
        if (value == null) {
            return Cell.lacking("too few frames");
        }
        return trend.steps().stream()
                .filter(step -> step.at().equals(commit))
                .map(step ->
                        Cell.of(number(value), percent(step.changePercent())).toned(step.verdict()))
                .findFirst()
                .orElse(Cell.of(number(value)));
    }

    private static String extent(History history) {
        return counted(history.points().size(), "commit") + ", "
                + counted(
                        history.points().stream().mapToInt(History.Point::runs).sum(), "run");
    }

    private static List<Measure> measures(History history) {
        return Measure.headline(history.method().low());
    }

    private static Trend trend(History history, Measure measure) {
        return Objects.requireNonNull(history.figures().get(measure.figure()));
    }
}
