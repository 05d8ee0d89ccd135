package dev.frametail.cli;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import dev.frametail.report.DiagnosedLog;
import dev.frametail.report.sections.Reports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "explain",
        description = "Says what limits each run, why it stutters, and what to try.",
        abbreviateSynopsis = true,
        sortOptions = false)
final class ExplainCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "Logs, folders or zips of logs, or runs' links; or one report's zip or folder.")
    private List<String> files;

    @Mixin
    private OutputFlags output;

    @Option(names = "--report", paramLabel = "OUT.html", description = "Also write one page, with plots.")
    private @Nullable Path report;

    @Mixin
    private ReadFlags reading;

    record Json(List<DiagnosedLog> runs) {}

    @Override
    public Integer call() throws IOException {
        Inputs logs = new Inputs(reading, command.commandLine().getErr(), false, Channel.ALL);
        List<Recording> recordings = logs.study(files, List.of()).runs().stream()
                .map(run -> logs.recording(run))
                .toList();
        List<DiagnosedLog> runs = recordings.stream().map(DiagnosedLog::of).toList();
        if (report != null) {
            ReportFile.checkName(report, List.of(".html"), logs::includes);
            ReportFile.replace(report, Reports.diagnoses(recordings, runs, true));
        }
        output.print(
                command.commandLine().getOut(), () -> new Json(runs), () -> Reports.diagnoses(recordings, runs, false));
        return ExitStatus.DONE;
    }
}
