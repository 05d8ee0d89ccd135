package dev.frametail.cli;

import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.recording.Channel;
import dev.frametail.report.html.HtmlReport;
import dev.frametail.report.html.HtmlReport.Diagnosed;
import dev.frametail.report.text.DiagnosisText;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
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

    record Json(List<Diagnosis> runs) {}

    @Override
    public Integer call() throws IOException {
        Inputs logs = new Inputs(reading, command.commandLine().getErr(), false, Channel.ALL);
        List<Diagnosed> diagnosed = logs.study(files, List.of()).runs().stream()
                .map(run -> logs.recording(run))
                .map(recording -> new Diagnosed(recording, Diagnosis.of(recording)))
                .toList();
        if (report != null) {
            ReportFile.checkName(report, List.of(".html"), logs::includes);
            ReportFile.replace(report, file -> {
                try (Writer html = Files.newBufferedWriter(file)) {
                    HtmlReport.writeDiagnoses(diagnosed, html);
                }
            });
        }
        List<Diagnosis> runs = diagnosed.stream().map(Diagnosed::diagnosis).toList();
        output.print(
                command.commandLine().getOut(),
                () -> new Json(runs),
                page -> runs.forEach(run -> new DiagnosisText(run, page).write()));
        return ExitStatus.DONE;
    }
}
