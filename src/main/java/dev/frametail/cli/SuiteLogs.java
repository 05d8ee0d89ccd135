package dev.frametail.cli;

import dev.frametail.analysis.Scene;
import dev.frametail.analysis.Study;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.analysis.SuiteLayout;
import dev.frametail.logs.Logs;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.InOrder;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.report.bundle.Bundle;
import dev.frametail.report.bundle.PackedStudy;
import dev.frametail.report.bundle.ReportFolders;
import dev.frametail.report.text.Page;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The logs in a suite's folder or zip, or in its report. They are read a scene at a time, and no frames are kept. */
final class SuiteLogs {
    private final Path given;
    private final ReadFlags flags;
    private final PrintWriter err;
    private final Progress progress;
    /** By their paths below what was given. */
    private final Map<String, Bundle.Opener> files = new HashMap<>();
    /** By a run's {@code file}. */
    private final Map<String, Bundle.Original> logs = new HashMap<>();

    private final Map<String, Integer> runCounts = new HashMap<>();
    private final Optional<PackedStudy> report;

    /** A file's runs, or why it has none. */
    private record Log(List<Recording> runs, @Nullable String skipped) {}

    SuiteLogs(Path given, ReadFlags flags, PrintWriter err) {
        this.given = given;
        this.flags = flags;
        this.err = err;
        this.progress = Progress.forTerminal(err);
        try {
            list();
            report = PackedStudy.findIn(files);
        } catch (IOException e) {
            throw BadInputException.invalid(given + ": " + FileErrors.describe(e));
        }
    }

    /** A report's own plan. Else each file stands for one run, until {@link #read} has found how many it holds. */
    StudyPlan plan(@Nullable SuiteLayout layout, StudyFlags rules) throws IOException {
        if (report.isPresent()) {
            if (layout != null || !flags.options().equals(ReadOptions.AUTOMATIC)) {
                throw BadInputException.invalid(given
                        + ": a report fixes its runs and how they are read; give its logs/ folder to change that");
            }
            report.get().logs().forEach((file, log) -> add(file, log.path(), log.name()));
            report.get().strangers().forEach(path -> noteSkipped(path + ": " + PackedStudy.STRANGER_NOTE));
            return rules.over(report.get().plan());
        }
        if (!ReportFolders.among(files.keySet()).isEmpty()) {
            throw BadInputException.invalid(
                    given + ": there is a report among its logs; move that out, or give it alone");
        }
        files.keySet().forEach(path -> add(path, path, path));
        List<String> misplaced = new ArrayList<>();
        List<SuiteLayout.Folder> folders = SuiteLayout.foldersOf(
                files.keySet().stream()
                        .map(path -> new StudyPlan.Run(path, 0, flags.options(), Scene.WHOLE, false, Map.of()))
                        .toList(),
                StudyPlan.Run::file,
                misplaced);
        SuiteLayout found = layout != null
                ? layout
                : SuiteLayout.detect(
                        folders, run -> readLog(run).runs().stream().findFirst());
        misplaced.forEach(path -> noteSkipped(path + ": a suite's logs lie two folders deep"));
        noteEmptyFolders();
        return rules.plan(found.arrange(folders));
    }

    /** One scene's study. A file without frames is skipped with a note, and so is a group that has only such files. */
    Study read(StudyPlan scene) {
        InOrder<Log> reading = new InOrder<>();
        scene.runs().forEach(run -> reading.start(() -> readLog(run)));
        Map<String, List<Recording>> recordings = new HashMap<>();
        try {
            for (StudyPlan.Run run : scene.runs()) {
                Log log = reading.take();
                if (log.skipped() != null) {
                    noteSkipped(log.skipped());
                }
                recordings.put(run.file(), log.runs());
                runCounts.put(run.file(), log.runs().size());
                progress.count(run.file(), runCounts.size(), logs.size());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            progress.clear();
        }
        return asRead(scene).load(run -> {
            List<Recording> runs = Objects.requireNonNull(recordings.get(run.file()));
            if (run.index() >= runs.size()) {
                throw BadInputException.invalid(run.file() + ": it has no run number " + (run.index() + 1));
            }
            return runs.get(run.index());
        });
    }

    /** The plan with the runs that its files have turned out to hold. */
    StudyPlan asRead(StudyPlan plan) {
        return report.isPresent()
                ? plan
                : plan.withGroups(plan.groups().stream()
                        .map(group -> group.withRuns(
                                group.runs().stream().flatMap(this::runsIn).toList()))
                        .filter(group -> !group.runs().isEmpty())
                        .toList());
    }

    Bundle.Original original(StudyPlan.Run run) {
        return Objects.requireNonNull(logs.get(run.file()));
    }

    /** Whether a report of this name would overwrite an input. */
    boolean includes(Path file) {
        Path place = file.toAbsolutePath().normalize();
        Path root = given.toAbsolutePath().normalize();
        return place.equals(root)
                || (place.startsWith(root) && root.relativize(place).getNameCount() > 1);
    }

    private void list() throws IOException {
        boolean isFolder =
                Files.readAttributes(given, BasicFileAttributes.class).isDirectory();
        for (LogSource source : LogSource.at(given)) {
            if (isFolder && !source.name().contains("/") && source.isZip()) {
                // Most likely an earlier report of this suite.
                files.put(source.name(), source::open);
                continue;
            }
            Map<String, Bundle.Opener> within = source.files();
            if (within.isEmpty()) {
                throw BadInputException.invalid(source.place() + ": the zip is empty or damaged");
            }
            within.forEach((place, file) -> {
                String below = place.substring(source.place().length());
                files.put(isFolder || below.isEmpty() ? source.name() + below : below.substring(1), file);
            });
        }
    }

    private void noteEmptyFolders() throws IOException {
        try (Stream<Path> tree = Files.walk(given, 2)) {
            tree.filter(path -> Files.isDirectory(path) && !path.toFile().isHidden())
                    .filter(folder -> Objects.requireNonNullElse(folder.toFile().list(), new String[1]).length == 0)
                    .sorted()
                    .forEach(folder -> noteSkipped(folder + ": the folder has no files"));
        }
    }

    private void add(String file, String path, String name) {
        logs.put(file, new Bundle.Original(file, Objects.requireNonNull(files.get(path)), name));
    }

    private Stream<StudyPlan.Run> runsIn(StudyPlan.Run file) {
        return IntStream.range(0, runCounts.getOrDefault(file.file(), 0)).mapToObj(file::withIndex);
    }

    private Log readLog(StudyPlan.Run run) {
        Bundle.Original log = original(run);
        try (InputStream in = log.opener().open()) {
            return new Log(Logs.read(log.name(), in, run.read(), flags.maxBytes()), null);
        } catch (IOException e) {
            throw BadInputException.invalid(log.name() + ": " + FileErrors.describe(e));
        } catch (BadInputException e) {
            if (e.kind() != BadInputException.Kind.NO_FRAMES || report.isPresent()) {
                throw e;
            }
            return new Log(List.of(), e.getMessage());
        }
    }

    private void noteSkipped(String note) {
        progress.clear();
        err.println("Skipped " + Page.printable(note));
    }
}
