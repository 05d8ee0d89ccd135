package dev.frametail.lab;

import dev.frametail.database.Sql;
import dev.frametail.intake.LogFile;
import dev.frametail.job.JobExecutor;
import dev.frametail.job.TempFiles;
import dev.frametail.project.Things;
import dev.frametail.recording.ReadOptions;
import dev.frametail.run.MemoryBudget;
import dev.frametail.run.live.Runs;
import dev.frametail.run.store.FinishedRuns;
import dev.frametail.run.store.RunServices;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A node's capture lab. Uploads have threads of their own, so that a long one keeps no study waiting. */
public final class Lab implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Lab.class);
    private static final long SWEEP_EVERY_MILLIS = 2000;
    private static final int UPLOADS_ON_DISK = 8;

    private final Vertx vertx;
    private final LabServices services;
    private final JobExecutor uploadJobs;
    private final JobExecutor studyJobs;
    private final long sweeper;

    /** Blocks. */
    public Lab(Vertx vertx, Sql sql, Runs runs, RunServices runServices, LabLimits limits, Path temporaryFolder) {
        MemoryBudget memory = runServices.memory();
        TempFiles tempFiles =
                new TempFiles(temporaryFolder, Math.max(1L << 30, UPLOADS_ON_DISK * limits.uploadBytes()));
        tempFiles.removeAbandoned(runServices.clock().instant());
        LogStore logs = new LogStore(sql);
        int threads = Math.max(2, Runtime.getRuntime().availableProcessors() / 4);
        this.vertx = vertx;
        this.services = new LabServices(
                logs,
                new StudyStore(sql),
                new StudyLogs(sql),
                new Things(sql, runs),
                runs,
                new FinishedRuns(runServices),
                new LabCache(memory),
                tempFiles,
                limits);
        this.uploadJobs = new JobExecutor(vertx, memory, "uploads", threads);
        this.studyJobs = new JobExecutor(vertx, memory, "studies", threads);
        this.sweeper = vertx.setPeriodic(
                SWEEP_EVERY_MILLIS,
                timer -> logs.sweep()
                        .compose(swept -> services.studies().forgetErasedRuns())
                        .onFailure(failure -> LOG.debug("Sweeping is put off", failure)));
    }

    public LabLimits limits() {
        return services.limits();
    }

    public Studies studies() {
        return new Studies(services, studyJobs);
    }

    public Erasure erasure() {
        return new Erasure(services, studyJobs);
    }

    public RunAnalyses runAnalyses() {
        return new RunAnalyses(services, studyJobs);
    }

    /** Lends a folder for temporary files. It is removed before the future completes, whatever the outcome. */
    public <T> Future<T> withFolder(Function<TempFiles.Folder, Future<T>> work) {
        return vertx.executeBlocking(services.tempFiles()::open, false)
                .compose(folder -> Future.succeededFuture(folder)
                        .compose(work)
                        .eventually(() -> vertx.executeBlocking(Executors.callable(folder::close), false)));
    }

    public Future<Imported> importFile(
            Kind kind, @Nullable String project, String name, Path file, TempFiles.Folder folder, ReadOptions options) {
        return uploadJobs.submit(
                memory -> Import.of(kind, project, LogFile.at(file, name), options, folder, services, memory));
    }

    @Override
    public void close() {
        vertx.cancelTimer(sweeper);
        uploadJobs.close();
        studyJobs.close();
        services.tempFiles().close();
    }
}
