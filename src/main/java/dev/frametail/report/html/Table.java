package dev.frametail.report.html;

import dev.frametail.analysis.Comparison;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.Stages;
import dev.frametail.analysis.change.Changes;
import dev.frametail.report.ChangeWording;
import dev.frametail.report.Wording;
import dev.frametail.stats.Stats;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report's tables. The first heading stands over the rows' labels. */
record Table(String caption, String style, List<String> headings, List<Row> rows) {
    static final List<Figure> HEADLINE = List.of(Figure.AVERAGE_FPS, Figure.LOW_1_FPS, Figure.LOW_01_FPS);

    record Row(String label, String note, List<Cell> cells) {}

    record Cell(String text, String tone) {}

    static Table stages(String caption, Stages stages, Low low) {
        List<Stats> all = List.of(stages.raw(), stages.trimmed(), stages.cleaned());
        List<Row> rows = new ArrayList<>();
        rows.add(row("Frames", all, stats -> count(stats.frames())));
        rows.add(row("Seconds", all, stats -> new Cell(Wording.number(stats.durationMs() / 1000), "")));
        for (Figure figure : Figure.LISTED) {
            rows.add(row(figure.label(), all, stats -> figure(figure, stats, low)));
        }
        return new Table(caption, "stages", List.of("Figure", "Raw", "Trimmed", "Cleaned"), rows);
    }

    static Table runs(RunGroup group, Low low) {
        List<Row> rows = new ArrayList<>();
        for (RunSummary run : group.runs()) {
            rows.add(summary(run.name(), run.isValidation() ? "validation, not pooled" : "", run.stages(), low));
        }
        rows.add(summary("Pooled", "", group.pooled(), low));
        List<String> headings = new ArrayList<>(List.of("Run"));
        HEADLINE.forEach(figure -> headings.add(figure.label()));
        headings.addAll(List.of("Frames", "Outliers"));
        return new Table("Each run, trimmed", "runs", headings, rows);
    }

    static Table comparison(Comparison comparison) {
        List<Row> rows = new ArrayList<>();
        Figure.listed(comparison.figures())
                .forEach((figure, difference) -> rows.add(new Row(
                        figure.label(),
                        "",
                        List.of(
                                side(difference.baseline()),
                                side(difference.candidate()),
                                new Cell(Wording.change(difference), ""),
                                new Cell(Wording.verdict(difference), "words " + difference.verdict())))));
        return new Table("Every figure", "comparison", headings(comparison), rows);
    }

    static Table changes(Comparison comparison, Changes changes) {
        List<Row> rows = changes.figures().stream()
                .map(figure -> new Row(
                        figure.label(),
                        "",
                        List.of(
                                new Cell(ChangeWording.value(figure.baseline()), ""),
                                new Cell(ChangeWording.value(figure.candidate()), ""),
                                new Cell(ChangeWording.change(figure), ""),
                                new Cell(ChangeWording.verdict(figure), "words " + figure.verdict()))))
                .toList();
        return new Table("Besides the frame rate", "comparison changes", headings(comparison), rows);
    }

    private static List<String> headings(Comparison comparison) {
        return List.of("Figure", comparison.baseline(), comparison.candidate(), "Change and 95% interval", "Verdict");
    }

    static Table otherTools(RunSummary run, Low low) {
        Stats raw = run.raw();
        List<Row> rows = run.otherTools().stream()
                .map(other -> new Row(
                        other.tool(),
                        other.rule(),
                        List.of(
                                otherLow(other.low1Fps(), figure(Figure.LOW_1_FPS, raw, low)),
                                otherLow(other.low01Fps(), figure(Figure.LOW_01_FPS, raw, low)))))
                .toList();
        return new Table(
                "What other tools would print for the raw frames",
                "tools",
                List.of("Tool and its rule", "1% low", "0.1% low"),
                rows);
    }

    static Cell side(@Nullable Double mean) {
        return new Cell(Wording.side(mean), mean == null ? "lacking" : "");
    }

    static Cell figure(Figure figure, Stats stats, Low low) {
        return new Cell(Wording.figure(figure, stats, low), figure.of(stats, low) == null ? "lacking" : "");
    }

    /** Another tool's low is absent exactly when ours is, and for the same reason. */
    private static Cell otherLow(@Nullable Double fps, Cell ours) {
        return fps == null ? ours : new Cell(Wording.number(fps), "");
    }

    private static Row summary(String label, String note, Stages stages, Low low) {
        Stats trimmed = stages.trimmed();
        Stream<Cell> counts = Stream.of(
                count(trimmed.frames()),
                count(trimmed.frames() - stages.cleaned().frames()));
        return new Row(
                label,
                note,
                Stream.concat(HEADLINE.stream().map(figure -> figure(figure, trimmed, low)), counts)
                        .toList());
    }

    private static Row row(String label, List<Stats> columns, Function<Stats, Cell> cell) {
        return new Row(label, "", columns.stream().map(cell).toList());
    }

    private static Cell count(long count) {
        return new Cell(Wording.count(count), "");
    }
}
