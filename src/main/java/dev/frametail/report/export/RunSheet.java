package dev.frametail.report.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Grid;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.SuiteResult;
import dev.frametail.recording.Condition;
import dev.frametail.report.Wording;
import dev.frametail.stats.Stats;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table for a spreadsheet: a header, and one row for each run with its trimmed figures. Studies and suites share its columns. */
public record RunSheet(List<String> columns, List<List<String>> rows) {
    private static final List<String> COLUMNS = Stream.of(
                    Stream.of("scene", "configuration", "run", "role", "low", "warnings"),
                    Stream.of("frames", "durationMs", "hitches"),
                    Figure.LISTED.stream().map(Figure::toString))
            .flatMap(names -> names)
            .toList();

    public static final RunSheet EMPTY = new RunSheet(COLUMNS, List.of());

    /** A study's groups are the configurations, and its scene is the condition of that name, or else the program. */
    public static RunSheet of(Grid study) {
        List<List<String>> rows = new ArrayList<>();
        Low low = study.method().low();
        study.row(Grid.ONLY_ROW).forEach(group -> group.runs().forEach(run -> rows.add(row(group.name(), run, low))));
        return new RunSheet(COLUMNS, rows);
    }

    public static RunSheet of(SuiteResult suite) {
        List<List<String>> rows = new ArrayList<>();
        for (String scene : suite.scenes()) {
            for (RunGroup group : suite.resultOf(scene).groups()) {
                group.runs()
                        .forEach(run -> rows.add(
                                row(scene, group.name(), run, suite.method().low())));
            }
        }
        return new RunSheet(COLUMNS, rows);
    }

    /** A commit stands in place of a configuration. */
    public static RunSheet ofCommits(Grid history) {
        return new RunSheet(
                COLUMNS.stream()
                        .map(name -> name.equals("configuration") ? "commit" : name)
                        .toList(),
                of(history).rows());
    }

    private static List<String> row(String group, RunSummary run, Low low) {
        String program = run.conditions().getOrDefault(Condition.APPLICATION.key(), "");
        return row(run.conditions().getOrDefault(Condition.SCENE.key(), program), group, run, low);
    }

    /** With more columns at the end. {@code cells} has each row's: text, numbers, or null for none. */
    public RunSheet with(List<String> names, List<List<?>> cells) {
        List<List<String>> longer = new ArrayList<>();
        for (List<String> row : rows) {
            Stream<String> more = cells.get(longer.size()).stream()
                    .map(cell -> cell instanceof String text
                            ? Sheets.text(Wording.printable(text))
                            : Sheets.number((Number) cell));
            longer.add(Stream.concat(row.stream(), more).toList());
        }
        return new RunSheet(Stream.concat(columns.stream(), names.stream()).toList(), longer);
    }

    /** The writer is flushed and left open. */
    public void writeCsv(Writer out) throws IOException {
        CsvWriter csv = CsvWriter.builder().build(out);
        csv.writeRecord(columns);
        rows.forEach(csv::writeRecord);
        csv.flush();
    }

    private static List<String> row(String scene, String configuration, RunSummary run, Low low) {
        Stats trimmed = run.trimmed();
        List<String> cells = new ArrayList<>(List.of(
                Sheets.text(Wording.printable(scene)),
                Sheets.text(Wording.printable(configuration)),
                Sheets.text(Wording.printable(run.name())),
                run.isValidation() ? "validation" : "run",
                low.toString(),
                run.warnings().stream()
                        .map(one -> one.code().toString())
                        .distinct()
                        .collect(Collectors.joining(" ")),
                Sheets.number(trimmed.frames()),
                Sheets.number(trimmed.durationMs()),
                Sheets.number(trimmed.hitches())));
        Figure.LISTED.forEach(figure -> cells.add(Sheets.number(figure.of(trimmed, low))));
        return cells;
    }
}
