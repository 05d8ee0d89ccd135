package dev.frametail.cli;

import static java.util.Objects.requireNonNull;

import dev.frametail.analysis.Study;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.client.RunLink;
import dev.frametail.intake.CommitFolders;
import dev.frametail.intake.LogFile;
import dev.frametail.intake.LogTree;
import dev.frametail.intake.Skipped;
import dev.frametail.intake.SuiteLayout;
import dev.frametail.logs.KeptLogs;
import dev.frametail.logs.Logs;
import dev.frametail.logs.NaturalOrder;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
import dev.frametail.recording.InOrder;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.report.Wording;
import dev.frametail.report.export.Bundle;
import dev.frametail.report.export.PrivateLogs;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a command's arguments into a plan, and reads the plan's logs. A study's are read at once and kept. A suite's and a
 * history's are read a part at a time by {@link #load}, and no frames are kept.
 */
final class Inputs {
    /** A longer log is read by itself: it has all cores anyway, and two at once might not fit in the heap. */
    private static final long SHORT_FILE_BYTES = 4 << 20;

    private static final int FILES_AHEAD = 4;

    private final ReadFlags flags;
    private final PrintWriter err;
    private final Progress progress;
    private final GivenFiles given;
    private final boolean keepsOriginals;
    private final Set<String> notes = new HashSet<>();
    private Set<Channel> channels;

    /** By a run's {@code file}, which is a number because two logs may have one name. */
    private final Map<String, Log> logs = new HashMap<>();

    private final Map<String, List<Recording>> kept = new HashMap<>();
    private final Map<String, Integer> runCounts = new HashMap<>();

    /**
     * @param isPlanned whether a report's plan says which of its runs to take; else one run stands for all
     * @param place what goes before its name in a message, since every commit may have a run1.csv
     */
    private record Log(LogFile file, ReadOptions options, boolean isPlanned, String place) {}

    /** A file's runs, or why it has none. */
    private record Content(List<Recording> runs, @Nullable BadInputException skipped) {}

    Inputs(ReadFlags flags, PrintWriter err) {
        this(flags, err, false, Set.of());
    }

    /**
     * @param keepsOriginals whether {@link #original} will be asked for, which a pipe can give only from a copy
     * @param channels those to read beside the intervals
     */
    Inputs(ReadFlags flags, PrintWriter err, boolean keepsOriginals, Set<Channel> channels) {
        this.flags = flags;
        this.err = err;
        this.keepsOriginals = keepsOriginals;
        this.channels = channels;
        this.progress = Progress.forTerminal(err);
        this.given = new GivenFiles(flags.maxBytes(), flags.keys(), err);
    }

    /** The runs of these logs. A file without frames is skipped with a note, unless none has any. */
    List<StudyPlan.Run> runs(List<String> arguments) {
        Set<LogFile> downloads = new HashSet<>();
        LogTree tree = treeOf(arguments, downloads);
        return tree.report() == null
                ? runs(tree, downloads, arguments)
                : keep(tree.report().logs().values().stream()
                        .sorted(NaturalOrder.by(LogFile::path))
                        .map(file -> add(file, flags.options()))
                        .toList());
    }

    /** The study of a report that is given by itself, or else one group of all the runs. */
    StudyPlan study(List<String> arguments, List<String> validation) {
        Set<LogFile> downloads = new HashSet<>();
        LogTree tree = treeOf(arguments, downloads);
        if (tree.report() == null) {
            List<StudyPlan.Run> runs = new ArrayList<>(runs(tree, downloads, arguments));
            if (!validation.isEmpty()) {
                runs(validation).forEach(run -> runs.add(run.forValidation()));
            }
            return StudyPlan.of(List.of(new StudyPlan.Group("All runs", Map.of(), runs)));
        }
        StudyPlan plan = planOf(tree, arguments.get(0), !validation.isEmpty());
        if (plan.groups().size() > 1) {
            // A comparison diagnoses its runs.
            channels = Channel.ALL;
        }
        keep(plan.runs());
        return plan;
    }

    /** The cells of a suite's folder, zip or report. Few logs have been read. */
    StudyPlan suite(Path folder, @Nullable SuiteLayout layout) {
        LogTree tree = sorted(
                given.list(folder.toString(), true).stream()
                        .map(file -> file.named(file.path()))
                        .toList(),
                true);
        if (tree.report() != null) {
            return planOf(tree, folder.toString(), layout != null);
        }
        List<StudyPlan.Group> groups = new ArrayList<>();
        tree.suites().forEach(report -> groups.addAll(planOf(report).groups()));
        groups.add(new StudyPlan.Group(
                "",
                Map.of(),
                tree.logs().stream().map(file -> add(file, flags.options())).toList()));
        StudyPlan plan = tree.suites().isEmpty()
                ? StudyPlan.of(groups)
                : tree.suites().get(0).plan().withGroups(groups);
        List<Content> otherFiles = new ArrayList<>();
        SuiteLayout.Arranged arranged =
                SuiteLayout.arrange(plan, layout, run -> logOf(run).file().path(), run -> {
                    Content content = read(logOf(run), false);
                    if (content.skipped() != null) {
                        otherFiles.add(content);
                    }
                    return content.runs().stream().findFirst();
                });
        otherFiles.forEach(this::noteIfSkipped);
        tree.skipped().forEach(file -> noteSkipped(file.reason()));
        arranged.skipped().forEach(file -> noteSkipped(file.reason()));
        given.emptyFolders().forEach(path -> noteSkipped(folder.resolve(path) + ": the folder has no files"));
        logs.keySet()
                .retainAll(
                        arranged.plan().runs().stream().map(StudyPlan.Run::file).collect(Collectors.toSet()));
        return arranged.plan();
    }

    /** A group for each commit, from old to new. One without logs has no runs. No log has been read. */
    List<StudyPlan.Group> history(Path folder) {
        LogTree tree = sorted(given.list(folder.toString(), true), false);
        List<Skipped> skipped = new ArrayList<>(tree.skipped());
        List<LogFile> files = tree.report() == null
                ? tree.logs()
                : List.copyOf(tree.report().logs().values());
        Map<String, List<LogFile>> commits = CommitFolders.of(files, given.emptyFolders(), skipped);
        if (commits.isEmpty()) {
            throw BadInputException.invalid(folder + ": it has no sub-folders; a history takes a folder or zip with one"
                    + " for each commit, as in 001-a1b2c3d/run1.csv");
        }
        skipped.forEach(file -> noteSkipped(file.reason()));
        return commits.entrySet().stream()
                .map(commit -> new StudyPlan.Group(
                        commit.getKey(),
                        Map.of(),
                        commit.getValue().stream()
                                .map(file -> add(new Log(file, flags.options(), false, commit.getKey() + "/")))
                                .map(file -> LogTree.runOf(file, 0, flags.options()))
                                .toList()))
                .toList();
    }

    /** Reads a scene or a commit. A file without frames is skipped with a note, and so is a group of only such files. */
    Study load(StudyPlan part) {
        Map<String, Content> contents = readAll(part.runs(), false);
        contents.values().forEach(this::noteIfSkipped);
        return asRead(part)
                .load(run -> run.in(requireNonNull(contents.get(run.file())).runs()));
    }

    /** The plan with the runs that its files have turned out to hold. */
    StudyPlan asRead(StudyPlan plan) {
        return plan.withGroups(plan.groups().stream()
                .map(group -> group.withRuns(
                        group.runs().stream().flatMap(this::asRead).toList()))
                .filter(group -> !group.runs().isEmpty())
                .toList());
    }

    /** Of a run from {@link #runs} or {@link #study}. */
    Recording recording(StudyPlan.Run run) {
        return run.in(requireNonNull(kept.get(run.file())));
    }

    Bundle.Originals originals(boolean sharesNames) {
        return (run, measured) ->
                sharesNames ? original(run) : PrivateLogs.withoutNames(original(run), run.read(), measured);
    }

    private Bundle.Original original(StudyPlan.Run run) {
        LogFile file = logOf(run).file();
        return new Bundle.Original(file.path(), file.opener(), file.name());
    }

    /** Whether a report of this name would overwrite a log. */
    boolean includes(Path file) {
        return logs.entrySet().stream()
                .anyMatch(log -> runCounts.getOrDefault(log.getKey(), 1) > 0
                        && given.isFrom(log.getValue().file(), file));
    }

    /** Several arguments get their places before their paths, so that two folders' files stay apart. */
    private LogTree treeOf(List<String> arguments, Set<LogFile> downloads) {
        List<LogFile> files = new ArrayList<>();
        for (String argument : arguments) {
            for (LogFile file : given.list(argument, keepsOriginals || arguments.size() > 1)) {
                String place = argument.replace(File.separatorChar, '/').replaceFirst("/$", "");
                boolean isItself = ("/" + place).endsWith("/" + file.path());
                LogFile placed = file.movedTo(isItself ? place : place + "/" + file.path());
                files.add(placed);
                if (RunLink.isLink(argument)) {
                    downloads.add(placed);
                }
            }
        }
        return sorted(files, false);
    }

    private static LogTree sorted(List<LogFile> files, boolean isForSuite) {
        try {
            return isForSuite ? LogTree.forSuite(files) : LogTree.of(files);
        } catch (IOException e) {
            throw BadInputException.invalid("the report cannot be read: " + FileErrors.describe(e));
        }
    }

    private List<StudyPlan.Run> runs(LogTree tree, Set<LogFile> downloads, List<String> arguments) {
        if (tree.logs().isEmpty()) {
            throw BadInputException.invalid(arguments.get(arguments.size() - 1) + ": the folder has no files");
        }
        // The flags are for other tools' logs, and a server's recording is none.
        List<StudyPlan.Run> runs = keep(tree.logs().stream()
                .map(file ->
                        add(file, downloads.contains(file) ? flags.options().onlySection() : flags.options()))
                .toList());
        tree.skipped().forEach(file -> noteSkipped(file.reason()));
        return runs;
    }

    private List<StudyPlan.Run> keep(List<StudyPlan.Run> files) {
        Map<String, Content> contents = readAll(files, true);
        contents.forEach((file, content) -> kept.put(file, content.runs()));
        List<StudyPlan.Run> runs = files.stream().flatMap(this::asRead).toList();
        for (Content content : contents.values()) {
            if (runs.isEmpty() && content.skipped() != null) {
                throw content.skipped();
            }
            noteIfSkipped(content);
            content.runs().forEach(run -> Remedies.tell(run, err));
        }
        return runs;
    }

    private StudyPlan planOf(LogTree tree, String argument, boolean isRearranged) {
        if (isRearranged || !flags.options().equals(ReadOptions.AUTOMATIC)) {
            throw BadInputException.invalid(
                    argument + ": a report fixes its runs and how they are read; give its logs/ folder to change that");
        }
        tree.skipped().forEach(file -> noteSkipped(file.reason()));
        return planOf(requireNonNull(tree.report()));
    }

    private StudyPlan planOf(LogTree.Report report) {
        Map<Log, String> numbers = new HashMap<>();
        return report.planWith((run, file) -> numbers.computeIfAbsent(new Log(file, run.read(), true, ""), this::add));
    }

    private StudyPlan.Run add(LogFile file, ReadOptions options) {
        return LogTree.runOf(add(new Log(file, options, false, "")), 0, options);
    }

    private String add(Log log) {
        String number = String.valueOf(logs.size());
        logs.put(number, log);
        return number;
    }

    private Stream<StudyPlan.Run> asRead(StudyPlan.Run run) {
        return logOf(run).isPlanned()
                ? Stream.of(run)
                : IntStream.range(0, runCounts.getOrDefault(run.file(), 0)).mapToObj(run::withIndex);
    }

    /** Files are read side by side, but for the long ones of a study. The first failure in their order is thrown. */
    private Map<String, Content> readAll(List<StudyPlan.Run> runs, boolean isStudy) {
        List<String> files = runs.stream().map(StudyPlan.Run::file).distinct().toList();
        Map<String, Content> contents = new LinkedHashMap<>();
        InOrder<Content> ahead = new InOrder<>();
        try {
            for (int started = 0; contents.size() < files.size(); ) {
                while (started < files.size()
                        && ahead.size() < (isStudy ? FILES_AHEAD : files.size())
                        && files.size() > 1
                        && (!isStudy
                                || isShort(requireNonNull(logs.get(files.get(started)))
                                        .file()))) {
                    Log log = requireNonNull(logs.get(files.get(started++)));
                    ahead.start(() -> read(log, false));
                }
                String file = files.get(contents.size());
                Log log = requireNonNull(logs.get(file));
                Content content = ahead.size() > 0 ? ahead.take() : read(log, true);
                contents.put(file, content);
                started = Math.max(started, contents.size());
                runCounts.put(file, content.runs().size());
                progress.count(log.file().name(), runCounts.size(), logs.size());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            progress.clear();
        }
        return contents;
    }

    /** The size of a gzip says little of its log. */
    private static boolean isShort(LogFile file) {
        return file.bytes() <= SHORT_FILE_BYTES
                && !file.name().regionMatches(true, file.name().length() - 3, ".gz", 0, 3);
    }

    private Content read(Log log, boolean showsProgress) {
        LogFile file = log.file();
        KeptLogs.Reader reader = options -> {
            try (InputStream in = file.open()) {
                if (showsProgress) {
                    progress.begin(file.bytes() == Long.MAX_VALUE ? 0 : file.bytes());
                }
                InputStream watched = showsProgress ? progress.watch(file.name(), in) : in;
                return Logs.recordings(
                        file.name(), watched, options, channels, flags.maxBytes(), Logs.DEFAULT_MOST_FRAMES);
            }
        };
        try {
            return new Content(
                    log.isPlanned() ? KeptLogs.read(log.options(), reader) : reader.read(log.options()), null);
        } catch (IOException e) {
            throw BadInputException.invalid(file.path() + ": " + FileErrors.describe(e));
        } catch (BadInputException e) {
            BadInputException placed = e.withMessage(log.place() + e.getMessage());
            if (e.kind() != BadInputException.Kind.NO_FRAMES || log.isPlanned()) {
                throw placed;
            }
            return new Content(List.of(), placed);
        }
    }

    private void noteIfSkipped(Content content) {
        if (content.skipped() != null) {
            noteSkipped(String.valueOf(content.skipped().getMessage()));
        }
    }

    private void noteSkipped(String note) {
        if (notes.add(note)) {
            err.println("Skipped " + Wording.printable(note));
        }
    }

    private Log logOf(StudyPlan.Run run) {
        return requireNonNull(logs.get(run.file()));
    }
}
