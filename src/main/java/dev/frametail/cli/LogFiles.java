package dev.frametail.cli;

import dev.frametail.analysis.Scene;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.logs.Logs;
import dev.frametail.logs.NaturalOrder;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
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
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the logs that a command names, and remembers where each came from, so that a report can include it. */
final class LogFiles {
    /** A longer log is read by itself: it has all cores anyway, and two at once might not fit in the heap. */
    private static final long SHORT_FILE_BYTES = 4 << 20;

    private static final int FILES_AHEAD = 4;

    private final ReadFlags flags;
    private final PrintWriter err;
    private final Progress progress;
    private final LogSources finder;
    private final Set<Channel> channels;
    private final Map<Key, Log> logs = new HashMap<>();
    private final Set<Path> inputs = new HashSet<>();

    /** The methods that a record would generate take the JVM 20 ms to set up, in a command of 250. */
    private record Key(String file, ReadOptions options) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && file.equals(key.file) && Objects.equals(options, key.options);
        }

        @Override
        public int hashCode() {
            return file.hashCode();
        }
    }

    private record Log(Bundle.Original original, List<Recording> recordings) {}

    /** The logs in one file, and why any other part of it was skipped. */
    private record Content(LogSource source, List<Log> logs, List<BadInputException> skipped) {}

    LogFiles(ReadFlags flags, PrintWriter err) {
        this(flags, err, false, Set.of());
    }

    /**
     * @param keepsOriginals whether {@link #original} will be asked for, which a pipe can give only from a copy
     * @param channels those to read beside the intervals
     */
    LogFiles(ReadFlags flags, PrintWriter err, boolean keepsOriginals, Set<Channel> channels) {
        this.channels = channels;
        this.flags = flags;
        this.err = err;
        this.progress = Progress.forTerminal(err);
        this.finder = new LogSources(flags.maxBytes(), keepsOriginals, err);
    }

    /** The files that these paths and links stand for. */
    List<LogSource> find(List<String> given) {
        return finder.find(given);
    }

    List<StudyPlan.Run> read(List<String> given, boolean validation) {
        return readRuns(find(given), validation);
    }

    /** The runs in logs and zips. A file without frames is skipped with a note, unless none has any. */
    List<StudyPlan.Run> readRuns(List<LogSource> sources, boolean validation) {
        List<StudyPlan.Run> runs = new ArrayList<>();
        List<BadInputException> skipped = new ArrayList<>();
        try {
            for (Content content : readAll(sources)) {
                content.logs().forEach(log -> runs.addAll(add(log, content.source(), validation)));
                skipped.addAll(content.skipped());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            progress.clear();
        }
        if (runs.isEmpty() && !sources.isEmpty()) {
            throw skipped.isEmpty()
                    ? BadInputException.invalid(sources.get(sources.size() - 1).place() + ": the archive has no files")
                    : skipped.get(0);
        }
        skipped.forEach(note -> noteSkipped(String.valueOf(note.getMessage())));
        return runs;
    }

    /** The study of a report's zip or folder, with its logs read as the study says; empty for any other files. */
    Optional<StudyPlan> readStudy(List<LogSource> sources) {
        Map<String, Bundle.Opener> files = filesOf(sources);
        try {
            Optional<PackedStudy> study = PackedStudy.findIn(files);
            if (study.isPresent()) {
                readLogs(study.get(), files);
                sources.forEach(this::noteInput);
            }
            return study.map(PackedStudy::plan);
        } catch (IOException e) {
            throw BadInputException.invalid(
                    sources.get(0).place() + ": the report cannot be read: " + FileErrors.describe(e));
        }
    }

    Recording recording(StudyPlan.Run run) {
        List<Recording> recordings = logOf(run).recordings();
        if (run.index() >= recordings.size()) {
            throw BadInputException.invalid(run.file() + ": it has no run number " + (run.index() + 1));
        }
        return recordings.get(run.index());
    }

    Bundle.Original original(StudyPlan.Run run) {
        return logOf(run).original();
    }

    boolean includes(Path file) {
        return inputs.contains(file.toAbsolutePath().normalize());
    }

    private static Map<String, Bundle.Opener> filesOf(List<LogSource> sources) {
        Map<String, Bundle.Opener> files = new HashMap<>();
        for (LogSource source : sources) {
            try {
                files.putAll(source.files());
            } catch (IOException e) {
                throw unreadable(source, e);
            }
        }
        return files;
    }

    private void readLogs(PackedStudy study, Map<String, Bundle.Opener> files) throws IOException {
        // A comparison diagnoses its runs.
        Set<Channel> wanted = study.plan().groups().size() > 1 ? Channel.ALL : channels;
        for (StudyPlan.Run run : study.plan().runs()) {
            PackedStudy.Log log = study.logOf(run);
            Bundle.Opener file = Objects.requireNonNull(files.get(log.path()));
            if (!logs.containsKey(keyOf(run))) {
                try (InputStream in = file.open()) {
                    List<Recording> recordings = recordings(log.name(), in, run.read(), wanted);
                    logs.put(keyOf(run), new Log(new Bundle.Original(run.file(), file, log.name()), recordings));
                }
            }
        }
        study.strangers().forEach(path -> noteSkipped(path + ": " + PackedStudy.STRANGER_NOTE));
    }

    /** Short files are read side by side. Results and the first failure are taken in the order of the files. */
    private List<Content> readAll(List<LogSource> sources) throws IOException {
        Map<String, Bundle.Opener> files = filesOf(sources);
        ReportFolders reports = ReportFolders.among(files.keySet());
        progress.begin(sources.stream().mapToLong(LogFiles::bytesOf).sum());
        List<Content> contents = new ArrayList<>();
        InOrder<Content> ahead = new InOrder<>();
        for (LogSource source : sources) {
            if (sources.size() > 1 && isShort(source)) {
                ahead.start(() -> contentOf(source, source::open, files, reports));
                takeUntil(FILES_AHEAD - 1, ahead, contents);
            } else {
                takeUntil(0, ahead, contents);
                contents.add(contentOf(source, () -> progress.watch(source.name(), source.open()), files, reports));
            }
        }
        takeUntil(0, ahead, contents);
        return contents;
    }

    private void takeUntil(int left, InOrder<Content> ahead, List<Content> contents) throws IOException {
        while (ahead.size() > left) {
            Content content = ahead.take();
            contents.add(content);
            progress.advance(content.source().name(), bytesOf(content.source()));
        }
    }

    private static boolean isShort(LogSource source) {
        return !source.isPipe() && bytesOf(source) <= SHORT_FILE_BYTES && !source.mayBePacked();
    }

    private static long bytesOf(LogSource source) {
        try {
            return source.bytes();
        } catch (IOException e) {
            throw unreadable(source, e);
        }
    }

    private Content contentOf(
            LogSource source, Bundle.Opener opener, Map<String, Bundle.Opener> files, ReportFolders reports) {
        List<BadInputException> skipped = new ArrayList<>();
        try (InputStream file = opener.open()) {
            return new Content(source, readLogs(source, file, files, reports, skipped), skipped);
        } catch (IOException e) {
            throw unreadable(source, e);
        }
    }

    private static BadInputException unreadable(LogSource source, IOException failure) {
        return BadInputException.invalid(source.place() + ": " + FileErrors.describe(failure));
    }

    /** The one log in a file, or those of a zip in natural order. */
    private List<Log> readLogs(
            LogSource source,
            InputStream file,
            Map<String, Bundle.Opener> files,
            ReportFolders reports,
            List<BadInputException> skipped)
            throws IOException {
        boolean isZip = source.isZip();
        List<Log> found = new ArrayList<>();
        List<String> names = new ArrayList<>();
        Logs.unpack(source.name(), file, flags.maxBytes(), (name, bytes) -> {
            String place = isZip ? source.placeOf(name) : source.place();
            BadInputException cause = reports.readIfLog(place, () -> {
                names.add(name);
                String fileName = source.isDownload() ? name.replace('/', '-') + ".json" : name;
                Bundle.Opener opener = files.getOrDefault(place, () -> {
                    throw new IOException("the directory of " + source.place() + " is damaged");
                });
                found.add(new Log(
                        new Bundle.Original(fileName, isZip ? opener : source::open, name),
                        recordings(name, bytes, optionsFor(source), channels)));
            });
            if (cause != null) {
                skipped.add(cause);
            }
        });
        if (!ReportFolders.among(names).isEmpty()) {
            throw BadInputException.invalid(source.place() + ": a report's zip must be given whole, as a file");
        }
        found.sort(NaturalOrder.by(log -> log.original().name()));
        return found;
    }

    private List<Recording> recordings(String name, InputStream in, ReadOptions options, Set<Channel> wanted)
            throws IOException {
        return Logs.recordings(name, in, options, wanted, flags.maxBytes(), Logs.DEFAULT_MOST_FRAMES).stream()
                .toList();
    }

    /** Logs are numbered, because two may have one name. */
    private List<StudyPlan.Run> add(Log log, LogSource source, boolean validation) {
        Key key = new Key(String.valueOf(logs.size()), optionsFor(source));
        logs.put(key, log);
        noteInput(source);
        return IntStream.range(0, log.recordings().size())
                .mapToObj(
                        index -> new StudyPlan.Run(key.file(), index, key.options(), Scene.WHOLE, validation, Map.of()))
                .toList();
    }

    private ReadOptions optionsFor(LogSource source) {
        return source.isDownload() ? ReadOptions.AUTOMATIC : flags.options();
    }

    private void noteInput(LogSource source) {
        inputs.add(source.path().toAbsolutePath().normalize());
    }

    private void noteSkipped(String note) {
        err.println("Skipped " + Page.printable(note));
    }

    private Log logOf(StudyPlan.Run run) {
        return Objects.requireNonNull(logs.get(keyOf(run)));
    }

    private static Key keyOf(StudyPlan.Run run) {
        return new Key(run.file(), run.read());
    }
}
