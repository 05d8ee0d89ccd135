package dev.frametail.cli;

import dev.frametail.capture.Capture;
import dev.frametail.capture.CaptureException;
import dev.frametail.capture.ReadOptions;
import dev.frametail.capture.read.Logs;
import dev.frametail.capture.study.Scene;
import dev.frametail.capture.study.StudyPlan;
import dev.frametail.client.RunDownload;
import dev.frametail.client.RunLink;
import dev.frametail.report.bundle.Bundle;
import dev.frametail.report.text.Page;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Reads the logs that a command names, and remembers where each came from, so that a report can include it. */
final class LogFiles {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final ReadFlags flags;
    private final PrintWriter err;
    private final Progress progress;
    private final Map<Key, Log> logs = new HashMap<>();

    private record Key(String file, ReadOptions options) {}

    private record Log(LogSource source, @Nullable String entry, List<Capture> captures) {}

    LogFiles(ReadFlags flags, PrintWriter err) {
        this.flags = flags;
        this.err = err;
        this.progress = Progress.forTerminal(err);
    }

    /** The runs in files, folders, zips and links. A file without frames is skipped with a note, unless none has any. */
    List<StudyPlan.Run> read(List<String> given, boolean validation) {
        List<StudyPlan.Run> runs = new ArrayList<>();
        List<CaptureException> skipped = new ArrayList<>();
        String current = "";
        try {
            List<LogSource> sources = new ArrayList<>();
            long totalBytes = 0;
            for (String path : given) {
                current = path;
                for (LogSource source : RunLink.isLink(path) ? List.of(fetch(path)) : LogSource.at(Path.of(path))) {
                    sources.add(source);
                    totalBytes += source.bytes();
                }
            }
            progress.begin(totalBytes);
            for (LogSource source : sources) {
                current = source.path().toString();
                readInto(runs, skipped, source, validation);
            }
        } catch (IOException e) {
            throw CaptureException.invalid(current + ": " + FileTrouble.describe(e));
        } finally {
            progress.clear();
        }
        if (runs.isEmpty() && !given.isEmpty()) {
            throw skipped.isEmpty() ? CaptureException.invalid(current + ": the archive has no files") : skipped.get(0);
        }
        skipped.forEach(note -> err.println("Skipped " + Page.printable(String.valueOf(note.getMessage()))));
        return runs;
    }

    /** The study in a report's zip, with its logs read as the study says; empty for any other file. */
    Optional<StudyPlan> readStudy(String given) {
        if (RunLink.isLink(given)) {
            return Optional.empty();
        }
        LogSource source = new LogSource(Path.of(given), given);
        try {
            Optional<StudyPlan> plan = source.isZip() ? planIn(source.path()) : Optional.empty();
            for (StudyPlan.Run run : plan.stream()
                    .flatMap(study -> study.groups().stream())
                    .flatMap(group -> group.runs().stream())
                    .toList()) {
                if (!logs.containsKey(keyOf(run))) {
                    try (InputStream in = source.open(run.file())) {
                        logs.put(
                                keyOf(run),
                                new Log(
                                        source,
                                        run.file(),
                                        Logs.read(lastName(run.file()), in, run.read(), flags.maxBytes())));
                    }
                }
            }
            return plan;
        } catch (IOException e) {
            throw CaptureException.invalid(given + ": a log of its study cannot be read: " + e.getMessage());
        }
    }

    Capture capture(StudyPlan.Run run) {
        List<Capture> captures = logOf(run).captures();
        if (run.index() >= captures.size()) {
            throw CaptureException.invalid(run.file() + ": it has no run number " + (run.index() + 1));
        }
        return captures.get(run.index());
    }

    Bundle.Original original(StudyPlan.Run run) {
        Log log = logOf(run);
        return new Bundle.Original(
                lastName(Objects.requireNonNullElse(log.entry(), log.source().fileName())),
                () -> log.source().open(log.entry()));
    }

    boolean includes(Path file) {
        Path wanted = file.toAbsolutePath().normalize();
        return logs.values().stream()
                .anyMatch(
                        log -> log.source().path().toAbsolutePath().normalize().equals(wanted));
    }

    /** The download is kept until the command ends, for a report to include. */
    private LogSource fetch(String given) throws IOException {
        RunLink link = RunLink.parse(given);
        Path file = Files.createTempFile("frametail-run-", ".csv");
        file.toFile().deleteOnExit();
        RunDownload run = RunDownload.fetch(link, file, flags.maxBytes(), PATIENCE);
        if (!run.isFinished()) {
            err.println(link + " is not finished; taking the frames stored so far.");
        }
        return new LogSource(file, run.name(), true);
    }

    private void readInto(
            List<StudyPlan.Run> runs, List<CaptureException> skipped, LogSource source, boolean validation)
            throws IOException {
        boolean isZip = source.isZip();
        ReadOptions options = source.isDownload() ? ReadOptions.AUTOMATIC : flags.options();
        try (InputStream file = progress.watch(source.name(), source.open(null))) {
            Logs.unpack(source.name(), file, flags.maxBytes(), (name, bytes) -> {
                try {
                    Log log = new Log(source, isZip ? name : null, Logs.read(name, bytes, options, flags.maxBytes()));
                    Key key = new Key(source.path() + "!" + name, options);
                    logs.put(key, log);
                    for (int index = 0; index < log.captures().size(); index++) {
                        runs.add(
                                new StudyPlan.Run(key.file(), index, key.options(), Scene.WHOLE, validation, Map.of()));
                    }
                } catch (CaptureException e) {
                    if (e.kind() != CaptureException.Kind.NO_FRAMES) {
                        throw e;
                    }
                    skipped.add(e);
                }
            });
        }
    }

    /** A zip whose directory is damaged is left to the readers, which say what is wrong with it. */
    private static Optional<StudyPlan> planIn(Path file) {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            return Bundle.planOf(zip);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private Log logOf(StudyPlan.Run run) {
        return Objects.requireNonNull(logs.get(keyOf(run)));
    }

    private static Key keyOf(StudyPlan.Run run) {
        return new Key(run.file(), run.read());
    }

    private static String lastName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
