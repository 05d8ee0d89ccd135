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
import dev.frametail.report.export.PrivateLogs;
import dev.frametail.run.Token;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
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
    private final UploadedFiles upload;
    private final ImportTransaction transaction;

    private final boolean dropsProgramNames;
    private final Map<Bundle.Opener, UUID> stored = new HashMap<>();
    private final List<Object> runs = new ArrayList<>();

    private Import(
            Kind kind,
            LabServices services,
            MemoryReservation memory,
            ImportTransaction transaction,
            boolean dropsProgramNames) {
        this.dropsProgramNames = dropsProgramNames;
        this.kind = kind;
        this.services = services;
        this.limits = services.limits();
        this.upload = new UploadedFiles(kind, limits, memory);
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
            // A visitor's link shows all that is stored, and no page has asked about the recordings inside a zip.
            Import job = new Import(kind, services, memory, transaction, project == null && upload.isZip());
            Imported imported = job.add(upload.name(), job.upload.filesOf(upload, folder), options);
            transaction.commit();
            return imported;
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
        List<Recording> recordings = upload.read(log, options);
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
            List<Recording> recordings = KeptLogs.read(run.read(), options -> upload.read(log, options));
            Recording recording = run.in(recordings);
            UUID id = store(log, run.read(), recordings);
            if (kind == Kind.STUDY) {
                runs.add(storeRun(recording, id, run.index()));
            }
        }
        return report.planWith((run, log) -> Plans.fileOf(Objects.requireNonNull(stored.get(log.opener()))));
    }

    /** The study that follows an upload finds the log in the cache. */
    private UUID store(LogFile log, ReadOptions options, List<Recording> recordings) throws IOException {
        UUID id = stored.get(log.opener());
        if (id == null) {
            boolean hasNames = recordings.stream().anyMatch(run -> run.system().namesPrograms());
            id = transaction.log(
                    limits.fitted(log.name()),
                    upload.sizeOf(log),
                    dropsProgramNames && hasNames ? withoutNames(log) : log);
            stored.put(log.opener(), id);
        }
        if (kind == Kind.STUDY) {
            services.cache()
                    .put(
                            new LabCache.LogKey(id, options, upload.columnsOf(log)),
                            recordings.stream().map(this::toKeep).toList());
        }
        return id;
    }

    private Recording toKeep(Recording recording) {
        return dropsProgramNames ? recording.withoutProgramNames() : recording;
    }

    private static LogFile withoutNames(LogFile log) throws IOException {
        Bundle.Opener copy = PrivateLogs.withoutSystemsNames(new Bundle.Original(log.name(), log.opener()))
                .opener();
        try (InputStream in = copy.open()) {
            return new LogFile(log.path(), log.name(), in.transferTo(OutputStream.nullOutputStream()), copy);
        }
    }

    private Imported.ImportedRun storeRun(Recording read, UUID log, int index) {
        Recording recording = toKeep(read);
        UUID id = UUID.randomUUID();
        Token token = transaction.run(id, recording, log);
        RunSummary result = RunSummary.of(
                new Study.Run(recording, Scene.WHOLE, false, Map.of()), recording.conditions(), Method.DEFAULT);
        return new Imported.ImportedRun(id, token.secret(), Plans.fileOf(log), index, recording.choices(), result);
    }
}
