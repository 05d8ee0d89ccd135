package dev.frametail.cli;

import dev.frametail.analysis.History;
import dev.frametail.analysis.HistoryBuilder;
import dev.frametail.analysis.RunResult;
import dev.frametail.analysis.Study;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.recording.BadInputException;
import dev.frametail.report.Wording;
import dev.frametail.report.bundle.RunSheet;
import dev.frametail.report.html.HistoryReport;
import dev.frametail.report.text.HistoryText;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Only one commit's frames are in memory at a time. */
@Command(
        name = "history",
        description = "Finds the commit at which the frame rate stepped, and slow drift.",
        abbreviateSynopsis = true,
        sortOptions = false)
final class HistoryCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Parameters(
            paramLabel = "FOLDER",
            description =
                    "A folder or zip with a sub-folder of logs for each commit, whose names sort from old to new.")
    private Path folder;

    @Mixin
    private SheetOutputFlags output;

    @Option(names = "--report", paramLabel = "FILE", description = "Write the charts as one page, OUT.html.")
    private @Nullable Path report;

    @Mixin
    private StudyFlags rules;

    @Mixin
    private ReadFlags reading;

    @Override
    public Integer call() throws IOException {
        Inputs logs = new Inputs(reading, command.commandLine().getErr());
        StudyPlan plan = rules.plan(logs.history(folder));
        if (report != null) {
            ReportFile.checkName(report, List.of(".html"), logs::includes);
        }
        HistoryBuilder builder = new HistoryBuilder(plan.method());
        List<List<String>> rows = new ArrayList<>();
        for (StudyPlan.Group commit : plan.groups()) {
            Study study = logs.load(plan.withGroups(List.of(commit)));
            List<RunResult> runs = study.groups().stream()
                    .flatMap(group -> group.runs().stream()
                            .map(run -> RunResult.of(run, study.conditionsOf(group, run), study.method())))
                    .toList();
            builder.add(commit.name(), runs);
            runs.forEach(run ->
                    rows.add(RunSheet.row(commit.name(), run, plan.method().low())));
        }
        History history = builder.build();
        if (history.points().isEmpty()) {
            throw BadInputException.invalid(folder + ": none of its sub-folders has a log with frames");
        }
        if (report != null) {
            ReportFile.replace(report, file -> {
                try (Writer html = Files.newBufferedWriter(file)) {
                    HistoryReport.write(history, plan.title(), html);
                }
            });
        }
        output.print(
                command.commandLine().getOut(),
                () -> history,
                () -> {
                    // The table has no place for them.
                    history.warnings().forEach(warning -> note(warning.message()));
                    return RunSheet.ofCommits(rows);
                },
                page -> HistoryText.write(history, page));
        return ExitStatus.DONE;
    }

    private void note(String text) {
        command.commandLine().getErr().println(Wording.printable(text));
    }
}
