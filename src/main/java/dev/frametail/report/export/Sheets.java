package dev.frametail.report.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.Comparison;
import dev.frametail.analysis.Difference;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.Stages;
import dev.frametail.analysis.SuiteResult;
import dev.frametail.analysis.Trim;
import dev.frametail.analysis.change.FigureChange;
import dev.frametail.recording.Recording;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Stats;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The zip's CSV files. Numbers are unrounded, and a figure that lacks the frames is an empty cell. */
final class Sheets {
    /** Also after a separator that another locale's spreadsheet would split the cell at. */
    private static final Pattern FORMULA_START = Pattern.compile("(^|[;\\t\\r\\n])(?=[\\s\"]*[=+@-])");

    private static final int BUFFER_CHARS = 8192;
    private static final List<String> COMPARISON_COLUMNS = List.of(
            "baselineGroup",
            "candidateGroup",
            "figure",
            "baseline",
            "candidate",
            "changePercent",
            "intervalLowPercent",
            "intervalHighPercent",
            "verdict",
            "runsToSettle");
    /** For spikes a minute, whose baseline can be zero, so that their change is no percentage. */
    private static final List<String> ABSOLUTE_COLUMNS = List.of("change", "intervalLow", "intervalHigh");

    private static final List<String> NO_CHANGE = List.of("", "", "");

    private Sheets() {}

    static void figures(Analysis findings, Writer out) throws IOException {
        CsvWriter csv = CsvWriter.builder().build(out);
        List<String> header =
                new ArrayList<>(List.of("group", "run", "role", "stage", "low", "frames", "rejected", "durationMs"));
        Figure.LISTED.forEach(figure -> header.add(figure.toString()));
        csv.writeRecord(header);
        Low low = findings.result().method().low();
        for (RunGroup group : findings.result().groups()) {
            for (RunSummary run : group.runs()) {
                String role = run.isValidation() ? "validation" : "run";
                stages(csv, List.of(text(group.name()), text(run.name()), role), run.stages(), low);
            }
            stages(csv, List.of(text(group.name()), "", "pooled"), group.pooled(), low);
        }
        csv.flush();
    }

    /** The figures of the diagnosis follow those of every comparison's frame times. */
    static void comparisons(Analysis findings, Writer out) throws IOException {
        CsvWriter csv = CsvWriter.builder().build(out);
        csv.writeRecord(joined(COMPARISON_COLUMNS, ABSOLUTE_COLUMNS));
        for (Comparison comparison : findings.result().comparisons()) {
            String baseline = comparison.baseline();
            String candidate = comparison.candidate();
            Figure.listed(comparison.figures())
                    .forEach((figure, difference) -> csv.writeRecord(
                            joined(row(baseline, candidate, figure.toString(), difference), NO_CHANGE)));
        }
        for (Comparison comparison : findings.result().comparisons()) {
            Stream.ofNullable(comparison.changes())
                    .flatMap(changes -> changes.figures().stream())
                    .forEach(figure -> csv.writeRecord(row(comparison, figure)));
        }
        csv.flush();
    }

    /** The overall rows come first, and have no scene; of several tables, they have only the table, in brackets. */
    static void comparisons(SuiteResult suite, Writer out) throws IOException {
        CsvWriter csv = CsvWriter.builder().build(out);
        csv.writeRecord(inScene("scene", COMPARISON_COLUMNS));
        for (SuiteResult table : suite.byTable()) {
            String scene = table.table().isEmpty() ? "" : "(" + table.table() + ")";
            table.overall().comparisons().values().forEach(one -> rows(csv, scene, one));
        }
        for (String scene : suite.scenes()) {
            suite.resultOf(scene).comparisons().forEach(one -> rows(csv, scene, one));
        }
        csv.flush();
    }

    private static void rows(CsvWriter csv, String scene, Comparison one) {
        for (Figure figure : Figure.LISTED) {
            csv.writeRecord(inScene(scene, row(one.baseline(), one.candidate(), figure.toString(), one.of(figure))));
        }
    }

    private static List<String> inScene(String scene, List<String> cells) {
        return joined(List.of(text(scene)), cells);
    }

    private static List<String> joined(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** In the form of a run's export, exact to the nanosecond. */
    static void cleaned(Recording recording, Trim trim, Writer out) throws IOException {
        StringBuilder lines = new StringBuilder("intervalMs\n");
        long[] samples = recording.samplesNanos();
        for (int sample = trim.from(); sample < trim.to(); sample++) {
            if (!trim.isOutlier(recording, sample)) {
                appendLine(samples[sample], lines);
            }
            if (lines.length() > BUFFER_CHARS) {
                out.append(lines);
                lines.setLength(0);
            }
        }
        out.append(lines);
    }

    /** In milliseconds, with no zeros at the end. A BigDecimal takes several times as long. */
    private static void appendLine(long nanos, StringBuilder lines) {
        lines.append(nanos / Nanos.PER_MS);
        long rest = nanos % Nanos.PER_MS;
        if (rest > 0) {
            lines.append('.');
        }
        for (; rest > 0; rest = 10 * rest % Nanos.PER_MS) {
            lines.append((char) ('0' + 10 * rest / Nanos.PER_MS));
        }
        lines.append('\n');
    }

    private static void stages(CsvWriter csv, List<String> subject, Stages stages, Low low) {
        csv.writeRecord(row(subject, "raw", stages.raw(), low));
        csv.writeRecord(row(subject, "trimmed", stages.trimmed(), low));
        csv.writeRecord(row(subject, "cleaned", stages.cleaned(), low));
    }

    private static List<String> row(List<String> subject, String stage, Stats stats, Low low) {
        List<String> cells = new ArrayList<>(subject);
        cells.addAll(List.of(
                stage, low.toString(), number(stats.frames()), number(stats.rejected()), number(stats.durationMs())));
        Figure.LISTED.forEach(figure -> cells.add(number(figure.of(stats, low))));
        return cells;
    }

    private static List<String> row(String baseline, String candidate, String figure, Difference difference) {
        double[] interval = difference.interval();
        return List.of(
                text(baseline),
                text(candidate),
                figure,
                number(difference.baseline()),
                number(difference.candidate()),
                number(difference.changePercent()),
                interval == null ? "" : number(interval[0]),
                interval == null ? "" : number(interval[1]),
                difference.verdict().toString(),
                number(difference.runsToSettle()));
    }

    private static List<String> row(Comparison comparison, FigureChange figure) {
        double[] interval = figure.interval();
        List<String> change = List.of(
                number(figure.change()),
                interval == null ? "" : number(interval[0]),
                interval == null ? "" : number(interval[1]));
        List<String> cells = new ArrayList<>(List.of(
                text(comparison.baseline()),
                text(comparison.candidate()),
                figure.figure(),
                number(figure.baseline()),
                number(figure.candidate())));
        cells.addAll(figure.inPercent() ? change : NO_CHANGE);
        cells.addAll(List.of(figure.verdict().toString(), number(figure.runsToSettle())));
        cells.addAll(figure.inPercent() ? NO_CHANGE : change);
        return cells;
    }

    static String number(@Nullable Number value) {
        return value == null ? "" : value.toString();
    }

    /** A leading apostrophe makes a spreadsheet show what it would otherwise run. */
    static String text(String name) {
        return FORMULA_START.matcher(name).replaceAll("$1'");
    }
}
