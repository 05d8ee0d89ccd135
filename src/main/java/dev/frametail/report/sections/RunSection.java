package dev.frametail.report.sections;

import static dev.frametail.analysis.Phrases.number;
import static dev.frametail.analysis.Phrases.percent;
import static dev.frametail.report.Wording.count;
import static dev.frametail.report.Wording.counted;
import static dev.frametail.report.document.Block.Section.Kind.GROUP;
import static dev.frametail.report.document.Span.Kind.PLAIN;
import static java.util.stream.Collectors.joining;

import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.Stages;
import dev.frametail.analysis.Validation;
import dev.frametail.diagnosis.ReturningSpike;
import dev.frametail.recording.Recording;
import dev.frametail.report.Measure;
import dev.frametail.report.document.Block;
import dev.frametail.report.document.Block.Bullets;
import dev.frametail.report.document.Block.Paragraph;
import dev.frametail.report.document.Block.Table;
import dev.frametail.report.document.Cell;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Stats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The figures of single runs and of their pools. */
final class RunSection {
    private static final int OUTLIERS_LISTED = 5;

    private RunSection() {}

    static String name(RunSummary run) {
        return run.name() + (run.isValidation() ? " (validation)" : "");
    }

    /** A row for each run. */
    static Block runs(Stream<RunSummary> runs, @Nullable Stages pooled, Low low) {
        List<Measure> measures = new ArrayList<>(Measure.headline(low));
        measures.addAll(List.of(new Measure(Figure.LOW_01_FPS, low), new Measure(Figure.WORST_MS, low)));
        List<List<Cell>> rows = new ArrayList<>();
        runs.forEach(run -> rows.add(row(name(run), measures, measure -> cell(measure, run.trimmed()))));
        if (pooled != null) {
            rows.add(row("Pooled", measures, measure -> cell(measure, pooled.trimmed())));
        }
        return new Table(
                pooled == null ? "" : "pooled-runs",
                "",
                "lr",
                Stream.concat(
                                Stream.of("Trimmed"),
                                measures.stream()
                                        .map(measure -> measure.figure().isRate() ? measure.name() : measure.label()))
                        .toList(),
                rows);
    }

    static Block stages(Stages stages, Low low) {
        return sideBySide(
                "stages",
                List.of("Raw", "Trimmed", "Cleaned"),
                List.of(stages.raw(), stages.trimmed(), stages.cleaned()),
                low);
    }

    /** Every figure down the side, and a column for each set of frames. */
    static Block sideBySide(String role, List<String> names, List<Stats> columns, Low low) {
        List<List<Cell>> rows = new ArrayList<>();
        rows.add(row("Frames", columns, stats -> Cell.of(count(stats.frames()))));
        rows.add(row("Seconds", columns, stats -> Cell.of(number(stats.durationMs() / 1000))));
        Measure.all(low).forEach(measure -> rows.add(row(measure.label(), columns, stats -> cell(measure, stats))));
        rows.add(row("Hitches", columns, stats -> Cell.of(stats.hitches() == null ? "-" : count(stats.hitches()))));
        return new Table(
                role,
                "",
                "lr",
                Stream.concat(Stream.of("Figure"), names.stream()).toList(),
                rows);
    }

    static Block otherTools(RunSummary run) {
        Function<@Nullable Double, Cell> low =
                fps -> fps == null ? Cell.lacking("too few frames") : Cell.of(number(fps));
        return new Table(
                "tools",
                "",
                "lr",
                List.of("Raw frames, as shown by", "1% low", "0.1% low"),
                run.otherTools().stream()
                        .map(other -> List.of(
                                Cell.of(other.tool(), other.rule()),
                                low.apply(other.low1Fps()),
                                low.apply(other.low01Fps())))
                        .toList());
    }

    static Block reading(String format, Recording.Reading reading, long rejected) {
        String how = "Read as " + format + ": " + reading.column() + " in " + reading.unit()
                + (reading.stream() == null ? "" : ", of " + reading.stream())
                + (rejected == 0 ? "." : "; " + counted(rejected, "interval") + " left out.");
        return GROUP.of("reading", "", Paragraph.note(how), Bullets.of(reading.notes().stream()));
    }

    static Block reading(RunSummary run) {
        return reading(run.format(), run.reading(), run.raw().rejected());
    }

    static Block cleaning(RunSummary run) {
        Double aboveMs = run.outlierAboveMs();
        return Paragraph.note("Verdicts use trimmed. "
                + (run.outliers() == 0 || aboveMs == null
                        ? "With no outliers, cleaned is the same."
                        : "Cleaned also drops " + counted(run.outliers(), "frame") + " above " + number(aboveMs)
                                + " ms: quote it only if you know that was noise."));
    }

    static Block outliers(RunSummary run, Recording recording) {
        record Outlier(long nanos, long endNanos) {}
        List<Outlier> outliers = new ArrayList<>();
        long[] samples = recording.samplesNanos();
        long endNanos = 0;
        for (int i = 0; i < samples.length; i++) {
            endNanos = recording.frames().endNanos(i, endNanos);
            if (run.trim().isOutlier(recording, i)) {
                outliers.add(new Outlier(samples[i], endNanos));
            }
        }
        String worst = outliers.stream()
                .sorted(Comparator.comparingLong(Outlier::nanos).reversed())
                .limit(OUTLIERS_LISTED)
                .map(one -> number(Nanos.toMs((double) one.nanos())) + " ms at "
                        + number(Nanos.toMs((double) one.endNanos()) / 1000) + " s")
                .collect(joining(", "));
        return Paragraph.note(
                outliers.isEmpty()
                        ? ""
                        : counted(outliers.size(), "outlier")
                                + (outliers.size() > OUTLIERS_LISTED ? ", the worst: " : ": ") + worst + ".");
    }

    static Block validation(RunSummary run) {
        Validation validation = run.validation();
        if (validation == null) {
            return Paragraph.note(
                    run.isValidation() ? "This validation run has too little to be checked against." : "");
        }
        return new Paragraph(validation.agrees() ? "note" : "notice", PLAIN.of(validation(validation)));
    }

    static String validation(Validation validation) {
        return "This validation run " + (validation.agrees() ? "bears" : "does not bear") + " out its group: "
                + validation.checks().stream()
                        .map(check -> check.figure().label() + " " + percent(check.changePercent()))
                        .collect(joining(", "))
                + ".";
    }

    /** Empty if there are none. */
    static String returningSpikes(RunGroup group) {
        List<ReturningSpike> spikes = group.returningSpikes();
        if (spikes.isEmpty()) {
            return "";
        }
        return (spikes.size() == 1
                        ? "A spike returns at the same time in the scene, so it is"
                        : "Spikes return at the same time in the scene, so they are")
                + " the game's and not noise: "
                + spikes.stream()
                        .map(spike -> String.format(
                                Locale.ROOT,
                                "%.0f ms at %.1f s in %d of %d runs",
                                spike.ms(),
                                spike.atSeconds(),
                                spike.runs(),
                                spike.ofRuns()))
                        .collect(joining(", "))
                + ".";
    }

    static Cell cell(Measure measure, Stats stats) {
        Double value = measure.of(stats);
        Figure figure = measure.figure() == Figure.PERCENTILE_LOW ? Figure.LOW_1_FPS : measure.figure();
        int needed = stats.needs().getOrDefault(figure.toString(), 1);
        return value == null
                ? Cell.lacking("needs " + counted(needed, "frame") + ", has " + count(stats.frames()))
                : Cell.of(number(value));
    }

    static <T> List<Cell> row(String name, List<T> items, Function<T, Cell> cell) {
        return Stream.concat(Stream.of(Cell.of(name)), items.stream().map(cell)).toList();
    }
}
