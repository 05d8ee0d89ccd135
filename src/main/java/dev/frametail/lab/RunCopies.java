package dev.frametail.lab;

import dev.frametail.analysis.StudyPlan;
import dev.frametail.job.TempFiles;
import dev.frametail.project.Rights;
import dev.frametail.project.Thing;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.ReadOptions;
import dev.frametail.run.Refusal;
import dev.frametail.run.store.RecordingExport;
import dev.frametail.run.store.StoredRecording;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * Copies each stored run that joins a study into a recording file. Deleting the run erases the copy. Only that of someone
 * who may change the run outlives the run's expiry; a reader's lasts no longer than the run.
 */
final class RunCopies {
    /** A sensor's reading has a time too, and takes as much memory as this many values of a channel. */
    private static final int VALUES_PER_READING = 4;

    private final LabServices services;
    private final ImportTransaction transaction;
    private final Author author;

    RunCopies(LabServices services, ImportTransaction transaction, Author author) {
        this.author = author;
        this.services = services;
        this.transaction = transaction;
    }

    /** The plan with a log in place of each {@code run:}. */
    StudyPlan into(StudyPlan plan) {
        return plan.withRuns(run -> Plans.namesRun(run) ? copy(run) : run);
    }

    private StudyPlan.Run copy(StudyPlan.Run run) {
        Thing source = services.things()
                .find(Thing.Kind.RUN, Plans.idOf(run))
                .await()
                .filter(found -> Rights.mayRead(author.caller(), found))
                .orElseThrow(() -> noSuchRun(run));
        if (!Rights.mayGoInto(author.project(), source.project())) {
            throw BadInputException.invalid(
                    run.file() + ": belongs to another project, and goes only into that project's studies");
        }
        StoredRecording stored = services.runs().recording(source.id()).await().orElseThrow(() -> noSuchRun(run));
        Map<String, String> conditions =
                services.limits().fitted(stored.run().header().options().tags());
        conditions.putAll(run.conditions());
        try {
            UUID log = store(stored, !Rights.mayChange(author.caller(), source), services, transaction)
                    .orElseThrow(() -> noSuchRun(run));
            return new StudyPlan.Run(
                    Plans.fileOf(log), 0, ReadOptions.AUTOMATIC, run.scene(), run.validation(), conditions);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Gives the copy's log, or nothing if the run was deleted meanwhile. */
    static Optional<UUID> store(
            StoredRecording stored, boolean isReaders, LabServices services, ImportTransaction transaction)
            throws IOException {
        try (TempFiles.Folder folder = services.tempFiles().open()) {
            Path file = folder.newFile();
            write(new RecordingExport(stored, true), file);
            LogSize size = new LogSize(
                    stored.rows(), stored.rows() * stored.columns().size() + VALUES_PER_READING * stored.readings());
            UUID log = transaction.log(stored.name(), size, file);
            return services.logs().markAsCopy(log, stored.run().header().id(), isReaders)
                    ? Optional.of(log)
                    : Optional.empty();
        } catch (Refusal refusal) {
            // Reading needs no token, so FORBIDDEN can only mean that the run was deleted meanwhile.
            if (refusal.code() == Refusal.Code.FORBIDDEN) {
                return Optional.empty();
            }
            throw refusal;
        }
    }

    private static BadInputException noSuchRun(StudyPlan.Run run) {
        return BadInputException.invalid(run.file() + ": there is no such run; it may have been deleted");
    }

    private static void write(RecordingExport export, Path file) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            while (export.hasNext()) {
                out.write(export.next().await().get());
            }
        }
    }
}
