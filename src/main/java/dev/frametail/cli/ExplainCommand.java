package dev.frametail.cli;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import dev.frametail.report.Wording;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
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
    private ExplainFlags answer;

    @Mixin
    private ReadFlags reading;

    @Override
    public Integer call() throws IOException {
        Inputs logs = new Inputs(reading, command.commandLine().getErr(), false, Channel.ALL);
        List<Recording> recordings = logs.study(files, List.of()).runs().stream()
                .map(run -> logs.recording(run))
                .toList();
        // A misspelt timer would otherwise just be missing from the answer.
        recordings.stream()
                .flatMap(recording -> recording.reading().notes().stream())
                .filter(note -> note.startsWith(Recording.Reading.UNUSED))
                .distinct()
                .forEach(note -> command.commandLine().getErr().println(Wording.printable(note)));
        answer.print(recordings, command.commandLine().getOut(), logs::includes);
        return ExitStatus.DONE;
    }
}
