package dev.frametail.cli;

import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.Grid;
import dev.frametail.analysis.History;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.Study;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.recording.BadInputException;
import dev.frametail.report.Wording;
import dev.frametail.report.export.RunSheet;
import dev.frametail.report.sections.HistorySection;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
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

    @Parameters(paramLabel = "FOLDER", description = "A folder or zip with a sub-folder of logs for each commit.")
    private Path folder;

    @Option(
            names = "--order",
            paramLabel = "BY",
            description =
                    "name, the default: the sub-folders' names sort from old to new. arrival: by when each one's first log was written.")
    private String order = "name";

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
        History.Order later = History.Order.named(order);
        List<RunGroup> commits = new ArrayList<>();
        for (StudyPlan.Group commit : later == History.Order.NAME ? plan.groups() : byArrival(plan.groups())) {
            Study study = logs.load(plan.withGroups(List.of(commit)));
            commits.add(RunGroup.unpooled(
                    commit.name(),
                    study.groups().stream()
                            .flatMap(group -> Analysis.summarise(study, group).stream())
                            .toList()));
        }
        Grid grid = Grid.ofOneRow(plan.method(), commits, Set.of());
        History history = History.of(grid, later);
        if (history.points().isEmpty()) {
            throw BadInputException.invalid(folder + ": none of its sub-folders has a log with frames");
        }
        if (report != null) {
            ReportFile.replace(report, HistorySection.report(history, plan.title()));
        }
        output.print(
                command.commandLine().getOut(),
                () -> history,
                () -> {
                    // The table has no place for them.
                    history.warnings().forEach(warning -> note(warning.message()));
                    return RunSheet.ofCommits(grid);
                },
                () -> HistorySection.text(history));
        return ExitStatus.DONE;
    }

    private List<StudyPlan.Group> byArrival(List<StudyPlan.Group> commits) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw BadInputException.invalid(folder + ": --order arrival takes a folder; unpack the zip first");
        }
        Map<String, Instant> arrivals = new HashMap<>();
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Instant written = Files.getLastModifiedTime(file).toInstant();
                folder.relativize(file)
                        .forEach(name ->
                                arrivals.merge(name.toString(), written, BinaryOperator.minBy(Instant::compareTo)));
            }
        }
        return commits.stream()
                .sorted(Comparator.comparing(commit -> arrivals.getOrDefault(commit.name(), Instant.MAX)))
                .toList();
    }

    private void note(String text) {
        command.commandLine().getErr().println(Wording.printable(text));
    }
}
