package dev.frametail.cli;

import dev.frametail.analysis.Alignment;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Recording;
import dev.frametail.report.sections.AlignmentSection;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "align",
        description = "Lines up two tools' logs of one run, and shows where they differ.",
        abbreviateSynopsis = true,
        sortOptions = false)
final class AlignCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Parameters(index = "0", paramLabel = "FIRST", description = "The log whose clock is kept.")
    private String firstFile;

    @Parameters(index = "1", paramLabel = "SECOND", description = "Another tool's log of the same run.")
    private String secondFile;

    @Mixin
    private OutputFlags output;

    @Mixin
    private ReadFlags reading;

    @Override
    public Integer call() throws IOException {
        Inputs logs = new Inputs(reading, command.commandLine().getErr());
        Recording first = onlyRunOf(firstFile, logs);
        Recording second = onlyRunOf(secondFile, logs);
        Alignment alignment = Alignment.of(first, second);
        output.print(
                command.commandLine().getOut(),
                () -> alignment,
                () -> AlignmentSection.of(alignment, first.name() + " and " + second.name(), Method.DEFAULT.low()));
        return ExitStatus.DONE;
    }

    private static Recording onlyRunOf(String file, Inputs logs) {
        List<StudyPlan.Run> runs = logs.runs(List.of(file));
        if (runs.size() > 1) {
            throw BadInputException.invalid(file + ": it holds " + runs.size() + " runs, and aligning takes one");
        }
        return logs.recording(runs.get(0));
    }
}
