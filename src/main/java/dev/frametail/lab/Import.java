package dev.frametail.lab;

import dev.frametail.analysis.Method;
import dev.frametail.analysis.RunResult;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.Study;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.job.MemoryReservation;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.report.FindingsView;
import dev.frametail.report.bundle.PackedStudy;
import dev.frametail.report.bundle.ReportFolders;
import dev.frametail.run.Token;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** Turns one upload into stored logs and finished runs: all of them, or none. */
final class Import {
    private final LabServices services;
    private final MemoryReservation memory;
    private final ImportTransaction transaction;
    private final List<Imported.ImportedRun> runs = new ArrayList<>();

    private Import(LabServices services, MemoryReservation memory, ImportTransaction transaction) {
        this.services = services;
        this.memory = memory;
        this.transaction = transaction;
    }

    static Imported of(
            String name, Unpacked upload, ReadOptions options, LabServices services, MemoryReservation memory)
            throws IOException {
        try (ImportTransaction transaction = new ImportTransaction(services)) {
            Import job = new Import(services, memory, transaction);
            Imported imported = upload.study().isPresent()
                    ? job.ofReport(upload.study().get(), upload.entries())
                    : job.ofLogs(name, upload.entries(), options);
            transaction.commit();
            return imported;
        }
    }

    private Imported ofLogs(String name, List<Unpacked.Entry> entries, ReadOptions options) throws IOException {
        List<Imported.Skipped> skipped = new ArrayList<>();
        ReportFolders reports =
                ReportFolders.among(entries.stream().map(Unpacked.Entry::name).toList());
        for (Unpacked.Entry entry : entries) {
            BadInputException cause =
                    reports.readIfLog(entry.name(), () -> addAll(entry, options, entries.size() == 1));
            if (cause != null) {
                if (entries.size() == 1) {
                    throw cause;
                }
                skipped.add(new Imported.Skipped(entry.name(), String.valueOf(cause.getMessage())));
            }
        }
        if (runs.isEmpty()) {
            throw new BadInputException(
                    BadInputException.Kind.NO_FRAMES, name + ": none of its files holds frame times");
        }
        return new Imported(runs, skipped, null);
    }

    private void addAll(Unpacked.Entry entry, ReadOptions options, boolean isAlone) throws IOException {
        List<Recording> recordings = read(entry, options);
        if (!isAlone && recordings.stream().allMatch(run -> run.samplesNanos().length == 0)) {
            throw new BadInputException(
                    BadInputException.Kind.NO_FRAMES,
                    entry.name() + ": has sensors and no frames, so it cannot be compared; upload it alone to read it");
        }
        UUID log = store(entry);
        cache(log, entry, options, recordings);
        for (int index = 0; index < recordings.size(); index++) {
            addRun(recordings.get(index), log, index);
        }
    }

    private Imported ofReport(PackedStudy study, List<Unpacked.Entry> entries) throws IOException {
        StudyPlan plan = study.plan();
        services.limits().check(plan);
        Map<String, UUID> logs = new HashMap<>();
        for (StudyPlan.Run run : plan.runs()) {
            PackedStudy.Log packed = study.logOf(run);
            Unpacked.Entry entry = entries.stream()
                    .filter(one -> one.name().equals(packed.path()))
                    .findFirst()
                    .map(one -> new Unpacked.Entry(packed.name(), one.file(), one.size()))
                    .orElseThrow();
            List<Recording> recordings = read(entry, run.read());
            Recording recording = Plans.pick(recordings, run);
            UUID log = logs.containsKey(run.file()) ? logs.get(run.file()) : store(entry);
            logs.put(run.file(), log);
            cache(log, entry, run.read(), recordings);
            addRun(recording, log, run.index());
        }
        StudyPlan stored =
                plan.withRuns(run -> run.withFile(Plans.fileOf(Objects.requireNonNull(logs.get(run.file())))));
        List<Imported.Skipped> skipped = study.strangers().stream()
                .map(path -> Imported.Skipped.because(path, PackedStudy.STRANGER_NOTE))
                .toList();
        return new Imported(runs, skipped, stored);
    }

    /** The memory that is reserved for reading also covers the analysis that follows. */
    private List<Recording> read(Unpacked.Entry entry, ReadOptions options) throws IOException {
        LabLimits limits = services.limits();
        boolean withChannels = channelsFit(entry);
        entry.size().reserveToRead(withChannels, memory);
        try (InputStream in = Files.newInputStream(entry.file())) {
            return entry.size()
                    .read(
                            limits.fitted(entry.name()),
                            in,
                            options,
                            withChannels,
                            limits.uploadBytes(),
                            limits.runFrames());
        } catch (BadInputException e) {
            throw e.kind() == BadInputException.Kind.TOO_LARGE && entry.size().rows() > limits.runFrames()
                    ? new BadInputException(e.kind(), e.getMessage() + " (max-run-frames)")
                    : e;
        }
    }

    private boolean channelsFit(Unpacked.Entry entry) {
        return LogSize.channelsFit(List.of(entry.size()), memory);
    }

    /** The study that follows an upload then need not parse the log again. */
    private void cache(UUID log, Unpacked.Entry entry, ReadOptions options, List<Recording> recordings) {
        services.cache().put(new CaptureCache.Key(log, options, channelsFit(entry)), recordings);
    }

    private UUID store(Unpacked.Entry entry) throws IOException {
        return transaction.log(services.limits().fitted(entry.name()), entry.size(), entry.file());
    }

    private void addRun(Recording recording, UUID log, int index) {
        UUID id = UUID.randomUUID();
        Token token = transaction.run(id, recording, log);
        RunResult result = RunResult.of(
                new Study.Run(recording, Scene.WHOLE, false, Map.of()), recording.conditions(), Method.DEFAULT);
        runs.add(new Imported.ImportedRun(id, token.secret(), Plans.fileOf(log), index, FindingsView.Run.of(result)));
    }
}
