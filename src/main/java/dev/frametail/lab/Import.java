package dev.frametail.lab;

import dev.frametail.analysis.Method;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.Study;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.intake.LogFile;
import dev.frametail.intake.LogTree;
import dev.frametail.intake.Skipped;
import dev.frametail.job.MemoryReservation;
import dev.frametail.job.TempFiles;
import dev.frametail.logs.KeptLogs;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.report.export.Bundle;
import dev.frametail.run.Token;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stores one upload's logs: all of them, or none. A study's also become finished runs. A suite's do not, as it would make a
 * thousand, so the sweep deletes those that no suite has taken within an hour.
 */
final class Import {
    private final Kind kind;
    private final LabServices services;
    private final LabLimits limits;
    private final MemoryReservation memory;
    private final ImportTransaction transaction;
    private final Map<Bundle.Opener, LogSize> sizes = new HashMap<>();
    private final Map<Bundle.Opener, UUID> stored = new HashMap<>();
    private final List<Object> runs = new ArrayList<>();
    private int filesUnpacked;

    private Import(Kind kind, LabServices services, MemoryReservation memory, ImportTransaction transaction) {
        this.kind = kind;
        this.services = services;
        this.limits = services.limits();
        this.memory = memory;
        this.transaction = transaction;
    }

    static Imported of(
            Kind kind,
            @Nullable String project,
            LogFile upload,
            ReadOptions options,
            TempFiles.Folder folder,
            LabServices services,
            MemoryReservation memory)
            throws IOException {
        try (ImportTransaction transaction = new ImportTransaction(services, project)) {
            Import job = new Import(kind, services, memory, transaction);
            Imported imported = job.add(upload.name(), job.filesOf(upload, folder), options);
            transaction.commit();
            return imported;
        }
    }

    /** Each is on disk and measured, so that one which is too large is refused before anything is stored. */
    private List<LogFile> filesOf(LogFile upload, TempFiles.Folder folder) throws IOException {
        List<LogFile> files = upload.isZip() ? unpack(upload, folder) : List.of(upload);
        long bytesLeft = limits.uploadBytes();
        for (LogFile file : files) {
            SizeEstimate size = SizeEstimate.of(file.opener(), bytesLeft);
            bytesLeft -= size.bytes();
            if (bytesLeft < 0) {
                throw limits.uploadTooLarge();
            }
            sizes.put(file.opener(), size.log());
        }
        return files;
    }

    private List<LogFile> unpack(LogFile zip, TempFiles.Folder folder) throws IOException {
        LogFile.Scratch scratch = content -> {
            limits.checkFilesInZip(kind, ++filesUnpacked);
            Path file = folder.newFile();
            folder.count(Files.copy(content, file));
            return file;
        };
        // In a suite's folder a zip is a level like any other.
        String place = kind == Kind.SUITE && zip.path().contains("/") ? zip.path() + "/" : "";
        try {
            return LogFile.withInnerZips(zip.unpack(limits.uploadBytes(), scratch), limits.uploadBytes(), scratch)
                    .stream()
                    .map(file -> file.movedTo(place + file.path()).named(place + file.name()))
                    .toList();
        } catch (BadInputException e) {
            throw e.kind() == BadInputException.Kind.TOO_LARGE ? limits.uploadTooLarge() : e;
        }
    }

    private Imported add(String name, List<LogFile> files, ReadOptions options) throws IOException {
        LogTree tree = kind == Kind.SUITE ? LogTree.forSuite(files) : LogTree.of(files);
        List<Skipped> skipped = new ArrayList<>(tree.skipped());
        StudyPlan plan = null;
        for (LogTree.Report report : tree.report() == null ? tree.suites() : List.of(tree.report())) {
            plan = joined(plan, add(report));
        }
        for (LogFile log : tree.logs()) {
            try {
                add(log, options, files.size() == 1);
            } catch (BadInputException e) {
                if (e.kind() != BadInputException.Kind.NO_FRAMES || (kind == Kind.STUDY && files.size() == 1)) {
                    throw e;
                }
                skipped.add(new Skipped(log.name(), String.valueOf(e.getMessage())));
            }
        }
        if (kind == Kind.STUDY && plan == null && runs.isEmpty()) {
            throw new BadInputException(
                    BadInputException.Kind.NO_FRAMES, name + ": none of its files holds frame times");
        }
        return new Imported(runs, skipped, plan);
    }

    private static StudyPlan joined(@Nullable StudyPlan first, StudyPlan next) {
        return first == null
                ? next
                : first.withGroups(Stream.concat(first.groups().stream(), next.groups().stream())
                        .toList());
    }

    private void add(LogFile log, ReadOptions options, boolean isAlone) throws IOException {
        List<Recording> recordings = read(log, options);
        if (kind == Kind.STUDY && !isAlone && recordings.stream().allMatch(run -> run.samplesNanos().length == 0)) {
            throw new BadInputException(
                    BadInputException.Kind.NO_FRAMES,
                    log.name() + ": has sensors and no frames, so it cannot be compared; upload it alone to read it");
        }
        UUID id = store(log, options, recordings);
        for (int index = 0; index < recordings.size(); index++) {
            runs.add(
                    kind == Kind.STUDY
                            ? storeRun(recordings.get(index), id, index)
                            : LogTree.runOf(Plans.fileOf(id), index, options));
        }
    }

    /** Stored logs are later read without limits, so each is held to them now. */
    private StudyPlan add(LogTree.Report report) throws IOException {
        limits.check(kind, report.plan());
        if (kind == Kind.SUITE) {
            report.plan().requireSuite();
        }
        for (StudyPlan.Run run : report.plan().runs()) {
            LogFile log = Objects.requireNonNull(report.logs().get(run.file()));
            List<Recording> recordings = KeptLogs.read(run.read(), options -> read(log, options));
            Recording recording = run.in(recordings);
            UUID id = store(log, run.read(), recordings);
            if (kind == Kind.STUDY) {
                runs.add(storeRun(recording, id, run.index()));
            }
        }
        return report.planWith((run, log) -> Plans.fileOf(Objects.requireNonNull(stored.get(log.opener()))));
    }

    /** The memory that is reserved for reading also covers the analysis that follows. */
    private List<Recording> read(LogFile log, ReadOptions options) throws IOException {
        LogSize size = sizeOf(log);
        LogSize.Columns columns = columnsOf(log);
        size.reserveToRead(columns, memory);
        try (InputStream in = log.open()) {
            return size.read(limits.fitted(log.name()), in, options, columns, limits.uploadBytes(), limits.runFrames());
        } catch (BadInputException e) {
            throw e.kind() == BadInputException.Kind.TOO_LARGE && size.rows() > limits.runFrames()
                    ? new BadInputException(e.kind(), e.getMessage() + " (max-run-frames)")
                    : e;
        }
    }

    /** The study that follows an upload finds the log in the cache. */
    private UUID store(LogFile log, ReadOptions options, List<Recording> recordings) throws IOException {
        UUID id = stored.get(log.opener());
        if (id == null) {
            id = transaction.log(limits.fitted(log.name()), sizeOf(log), log);
            stored.put(log.opener(), id);
        }
        if (kind == Kind.STUDY) {
            services.cache().put(new LabCache.LogKey(id, options, columnsOf(log)), recordings);
        }
        return id;
    }

    private Imported.ImportedRun storeRun(Recording recording, UUID log, int index) {
        UUID id = UUID.randomUUID();
        Token token = transaction.run(id, recording, log);
        RunSummary result = RunSummary.of(
                new Study.Run(recording, Scene.WHOLE, false, Map.of()), recording.conditions(), Method.DEFAULT);
        return new Imported.ImportedRun(id, token.secret(), Plans.fileOf(log), index, recording.choices(), result);
    }

    private LogSize.Columns columnsOf(LogFile log) {
        return LogSize.columnsFor(kind, List.of(sizeOf(log)), memory);
    }

    private LogSize sizeOf(LogFile log) {
        return Objects.requireNonNull(sizes.get(log.opener()));
    }
}
