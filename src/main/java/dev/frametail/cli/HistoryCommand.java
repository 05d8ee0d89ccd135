package dev.frametail.cli;

import dev.frametail.analysis.History;
import dev.frametail.analysis.HistoryBuilder;
import dev.frametail.analysis.RunResult;
import dev.frametail.analysis.Study;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.logs.NaturalOrder;
import dev.frametail.recording.BadInputException;
import dev.frametail.report.bundle.RunSheet;
import dev.frametail.report.html.HistoryReport;
import dev.frametail.report.text.HistoryText;
import dev.frametail.report.text.Page;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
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

    @Parameters(
            paramLabel = "FOLDER",
            description = "A folder with a sub-folder of logs for each commit, whose names sort from old to new.")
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
        if (report != null) {
            ReportFile.checkName(report, List.of(".html"), this::isInCommit);
        }
        StudyPlan plan = rules.plan(List.of());
        HistoryBuilder builder = new HistoryBuilder(plan.method());
        List<List<String>> rows = new ArrayList<>();
        for (Path commit : commitFolders()) {
            List<RunResult> runs = read(commit);
            builder.add(nameOf(commit), runs);
            runs.forEach(run ->
                    rows.add(RunSheet.row(nameOf(commit), run, plan.method().low())));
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

    private List<Path> commitFolders() {
        List<Path> entries = entriesOf(folder);
        List<Path> commits = entries.stream().filter(Files::isDirectory).toList();
        if (commits.isEmpty()) {
            throw BadInputException.invalid(
                    folder + ": " + (entries.isEmpty() ? "it is empty" : "it has no sub-folders")
                            + "; a history takes one for each commit, as in 001-a1b2c3d/run1.csv");
        }
        entries.stream()
                .filter(entry -> !Files.isDirectory(entry))
                .forEach(file -> note("Skipped " + file + ": it is in no commit's folder"));
        return commits;
    }

    /** Empty if the commit has no log with frames, as when its build failed. */
    private List<RunResult> read(Path commit) {
        if (entriesOf(commit).isEmpty()) {
            return List.of();
        }
        LogFiles logs = new LogFiles(reading, command.commandLine().getErr());
        List<StudyPlan.Run> runs;
        try {
            runs = logs.read(List.of(commit.toString()), false);
        } catch (BadInputException e) {
            if (e.kind() == BadInputException.Kind.NO_FRAMES) {
                note("Skipped " + nameOf(commit) + "/" + e.getMessage());
                return List.of();
            }
            // Every commit may have a run1.csv.
            throw new BadInputException(e.kind(), "in " + nameOf(commit) + ": " + e.getMessage(), e.options());
        }
        Study study = rules.plan(List.of(new StudyPlan.Group(nameOf(commit), Map.of(), runs)))
                .load(logs::recording);
        Study.Group group = study.groups().get(0);
        return group.runs().stream()
                .map(run -> RunResult.of(run, study.conditionsOf(group, run), study.method()))
                .toList();
    }

    /** Without hidden ones, in natural order. */
    private static List<Path> entriesOf(Path parent) {
        if (Files.isRegularFile(parent)) {
            throw BadInputException.invalid(parent + ": a history takes a folder, with a sub-folder for each commit");
        }
        try (Stream<Path> entries = Files.list(parent)) {
            return entries.filter(entry -> !nameOf(entry).startsWith("."))
                    .sorted(NaturalOrder.by(HistoryCommand::nameOf))
                    .toList();
        } catch (IOException e) {
            throw BadInputException.invalid(parent + ": " + FileErrors.describe(e));
        }
    }

    private boolean isInCommit(Path file) {
        Path root = folder.toAbsolutePath().normalize();
        Path place = file.toAbsolutePath().normalize();
        return place.startsWith(root) && root.relativize(place).getNameCount() > 1;
    }

    private void note(String text) {
        command.commandLine().getErr().println(Page.printable(text));
    }

    private static String nameOf(Path path) {
        return String.valueOf(path.getFileName());
    }
}
