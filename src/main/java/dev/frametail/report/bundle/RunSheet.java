package dev.frametail.report.bundle;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Findings;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.RunResult;
import dev.frametail.recording.Condition;
import dev.frametail.report.FindingsView;
import dev.frametail.report.SuiteFindings;
import dev.frametail.stats.Stats;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table for a spreadsheet: a header, and one row for each run with its trimmed figures. Studies and suites share its columns. */
public record RunSheet(List<String> columns, List<List<String>> rows) {
    private static final List<String> COLUMNS = Stream.of(
                    Stream.of("scene", "configuration", "run", "role", "low", "warnings"),
                    Stream.of("frames", "durationMs", "hitches"),
                    Arrays.stream(Figure.values()).map(Figure::toString))
            .flatMap(names -> names)
            .toList();

    /** A study's groups are the configurations, and its scene is the condition of that name, or else the program. */
    public static RunSheet of(Findings findings) {
        List<List<String>> rows = new ArrayList<>();
        Low low = findings.study().method().low();
        findings.groups().forEach(group -> group.runs().forEach(run -> rows.add(row(group.name(), run, low))));
        return new RunSheet(COLUMNS, rows);
    }

    public static RunSheet of(SuiteFindings suite) {
        List<List<String>> rows = new ArrayList<>();
        for (String scene : suite.scenes()) {
            for (FindingsView.Group group : suite.resultOf(scene).groups()) {
                group.runs()
                        .forEach(run -> rows.add(
                                row(scene, group.name(), run, suite.method().low())));
            }
        }
        return new RunSheet(COLUMNS, rows);
    }

    /** A history keeps no runs, so its rows are made as they are read. A commit stands in place of a configuration. */
    public static RunSheet ofCommits(List<List<String>> rows) {
        return new RunSheet(
                COLUMNS.stream()
                        .map(name -> name.equals("configuration") ? "commit" : name)
                        .toList(),
                rows);
    }

    public static List<String> row(String group, RunResult run, Low low) {
        String program = run.conditions().getOrDefault(Condition.APPLICATION.key(), "");
        return row(run.conditions().getOrDefault(Condition.SCENE.key(), program), group, FindingsView.Run.of(run), low);
    }

    /** The writer is flushed and left open. */
    public void writeCsv(Writer out) throws IOException {
        CsvWriter csv = CsvWriter.builder().build(out);
        csv.writeRecord(columns);
        rows.forEach(csv::writeRecord);
        csv.flush();
    }

    private static List<String> row(String scene, String configuration, FindingsView.Run run, Low low) {
        Stats trimmed = run.trimmed();
        List<String> cells = new ArrayList<>(List.of(
                Sheets.text(scene),
                Sheets.text(configuration),
                Sheets.text(run.name()),
                run.isValidation() ? "validation" : "run",
                low.toString(),
                run.warnings().stream()
                        .map(one -> one.code().toString())
                        .distinct()
                        .collect(Collectors.joining(" ")),
                Sheets.number(trimmed.frames()),
                Sheets.number(trimmed.durationMs()),
                Sheets.number(trimmed.hitches())));
        Arrays.stream(Figure.values()).forEach(figure -> cells.add(Sheets.number(figure.of(trimmed, low))));
        return cells;
    }
}
