package dev.frametail.lab;

import dev.frametail.analysis.StudyPlan;
import dev.frametail.job.JobExecutor;
import dev.frametail.job.MemoryReservation;
import dev.frametail.recording.ReadOptions;
import dev.frametail.run.store.StoredRecording;
import io.vertx.core.Future;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Deletes a run with all that tells of it. Its log goes too, even one that holds other runs as well: studies first get
 * copies of those, and so lose only the run that is deleted.
 */
public final class Erasure {
    private final LabServices services;
    private final JobExecutor jobs;

    Erasure(LabServices services, JobExecutor jobs) {
        this.services = services;
        this.jobs = jobs;
    }

    /** Says whether there was such a run. */
    public Future<Boolean> deleteRun(UUID run) {
        return services.logs()
                .sharedBy(run)
                .compose(shared -> shared.isEmpty() ? Future.succeededFuture() : keepOthers(shared.get()))
                .compose(kept -> services.runs().delete(run))
                .eventually(services.studies()::forgetErasedRuns);
    }

    private Future<?> keepOthers(LogStore.Shared log) {
        return jobs.submit(memory -> {
            for (UUID study : services.studies().naming(log.id())) {
                // A study that was edited meanwhile is read again.
                while (!copyOthersInto(study, log, memory)) {
                    memory.releaseAll();
                }
            }
            return log;
        });
    }

    private boolean copyOthersInto(UUID id, LogStore.Shared log, MemoryReservation memory) throws IOException {
        StudyStore.Stored study = services.studies().find(id).await().orElse(null);
        if (study == null || !study.readable().contains(log.id())) {
            return true;
        }
        Set<UUID> kept = new HashSet<>(study.kept());
        try (ImportTransaction transaction = new ImportTransaction(services, log.project())) {
            StudyPlan plan = study.asStored().withRuns(run -> {
                if (!Plans.idOf(run).equals(log.id())) {
                    return run;
                }
                Optional<UUID> copy = amongOthers(run, log.otherRuns(), memory)
                        .flatMap(other -> copy(other, !study.kept().contains(log.id()), transaction));
                copy.ifPresent(kept::add);
                return copy.map(file -> new StudyPlan.Run(
                                Plans.fileOf(file),
                                0,
                                ReadOptions.AUTOMATIC,
                                run.scene(),
                                run.validation(),
                                run.conditions()))
                        .orElse(run);
            });
            boolean isReplaced = services.studies().replaceIfUnchanged(study, plan, kept);
            if (isReplaced) {
                transaction.commit();
            }
            return isReplaced;
        }
    }

    /** Nothing says where in its log a stored run was, so it is known by its samples. */
    private Optional<StoredRecording> amongOthers(StudyPlan.Run run, List<UUID> others, MemoryReservation memory) {
        memory.releaseAll();
        long[] samplesNanos = Loader.loadAlone(run, services, memory).samplesNanos();
        for (UUID id : others) {
            StoredRecording other = services.runs().recording(id).await().orElse(null);
            if (other != null) {
                memory.borrow(other.heapBytes(Set.of(), StoredRecording.ALL_ROWS));
                if (Arrays.equals(other.load(Set.of(), StoredRecording.ALL_ROWS).samplesNanos(), samplesNanos)) {
                    return Optional.of(other);
                }
            }
        }
        return Optional.empty();
    }

    private Optional<UUID> copy(StoredRecording run, boolean isReaders, ImportTransaction transaction) {
        try {
            return RunCopies.store(run, isReaders, services, transaction);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
