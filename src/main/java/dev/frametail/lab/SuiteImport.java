package dev.frametail.lab;

import dev.frametail.analysis.Scene;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.job.MemoryReservation;
import dev.frametail.logs.Logs;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.report.bundle.PackedStudy;
import dev.frametail.report.bundle.ReportFolders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Stores one upload's logs for a suite: all of them, or none. They do not become runs, of which a suite would make a
 * thousand, so the sweep deletes those that no suite has taken within an hour.
 */
final class SuiteImport {
    private final LabLimits limits;
    private final MemoryReservation memory;
    private final ImportTransaction transaction;

    private SuiteImport(LabLimits limits, MemoryReservation memory, ImportTransaction transaction) {
        this.limits = limits;
        this.memory = memory;
        this.transaction = transaction;
    }

    static SuiteUpload of(Unpacked upload, ReadOptions options, LabServices services, MemoryReservation memory)
            throws IOException {
        try (ImportTransaction transaction = new ImportTransaction(services)) {
            SuiteImport job = new SuiteImport(services.limits(), memory, transaction);
            SuiteUpload stored = upload.study().isPresent()
                    ? job.ofReport(upload.study().get(), upload.entries())
                    : job.ofLogs(upload.entries(), options);
            transaction.commit();
            return stored;
        }
    }

    private SuiteUpload ofLogs(List<Unpacked.Entry> entries, ReadOptions options) throws IOException {
        List<StudyPlan.Run> runs = new ArrayList<>();
        List<Imported.Skipped> skipped = new ArrayList<>();
        ReportFolders reports =
                ReportFolders.among(entries.stream().map(Unpacked.Entry::name).toList());
        for (Unpacked.Entry entry : entries) {
            BadInputException cause = reports.readIfLog(entry.name(), () -> {
                int count = read(entry, options).size();
                String file = store(entry.name(), entry);
                for (int index = 0; index < count; index++) {
                    runs.add(new StudyPlan.Run(file, index, options, Scene.WHOLE, false, Map.of()));
                }
            });
            if (cause != null) {
                skipped.add(new Imported.Skipped(entry.name(), String.valueOf(cause.getMessage())));
            }
        }
        return new SuiteUpload(runs, skipped, null);
    }

    private SuiteUpload ofReport(PackedStudy report, List<Unpacked.Entry> entries) throws IOException {
        report.plan().requireSuite();
        limits.checkSuite(report.plan());
        Map<String, Unpacked.Entry> byPath = entries.stream()
                .collect(Collectors.toMap(Unpacked.Entry::name, entry -> entry, (first, again) -> again));
        Map<String, String> files = new HashMap<>();
        for (StudyPlan.Run run : report.plan().runs()) {
            PackedStudy.Log log = report.logOf(run);
            Unpacked.Entry entry = Objects.requireNonNull(byPath.get(log.path()));
            if (!files.containsKey(run.file())) {
                // Stored logs are later read without limits, so each is held to them now.
                read(entry, run.read());
                files.put(run.file(), store(log.name(), entry));
            }
        }
        return new SuiteUpload(
                List.of(),
                report.strangers().stream()
                        .map(path -> Imported.Skipped.because(path, PackedStudy.STRANGER_NOTE))
                        .toList(),
                report.plan().withRuns(run -> run.withFile(Objects.requireNonNull(files.get(run.file())))));
    }

    private List<Recording> read(Unpacked.Entry entry, ReadOptions options) throws IOException {
        entry.size().reserveToRead(false, memory);
        try (InputStream in = Files.newInputStream(entry.file())) {
            return Logs.read(limits.fitted(entry.name()), in, options, limits.uploadBytes(), limits.runFrames());
        }
    }

    private String store(String name, Unpacked.Entry entry) throws IOException {
        return Plans.fileOf(transaction.log(limits.fitted(name), entry.size(), entry.file()));
    }
}
