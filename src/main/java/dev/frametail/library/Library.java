package dev.frametail.library;

import dev.frametail.database.Sql;
import dev.frametail.job.JobExecutor;
import dev.frametail.job.MemoryReservation;
import dev.frametail.job.TempFiles;
import dev.frametail.lab.LabLimits;
import dev.frametail.recording.BadInputException;
import dev.frametail.run.live.Runs;
import dev.frametail.run.store.FinishedRuns;
import dev.frametail.run.store.RunServices;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A node's libraries. Summaries that are due, imports and views each have threads of their own, so none waits for another. */
public final class Library implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Library.class);
    private static final long CATCH_UP_MILLIS = 1000;

    private final Vertx vertx;
    private final LabLimits limits;
    private final Catalogue catalogue;
    private final ViewStore views;
    private final Summariser summariser;
    private final Importer importer;
    private final JobExecutor summaryJobs;
    private final JobExecutor importJobs;
    private final JobExecutor viewJobs;
    private final AtomicBoolean isCatchingUp = new AtomicBoolean();
    private final long timer;

    /** How a change to a view ended. */
    public enum Change {
        SAVED,
        /** Someone else has changed the view since that revision. */
        OUTDATED,
        PUBLISHED
    }

    /** Makes something of a view, off the event loop. */
    @FunctionalInterface
    public interface ViewReader<T> {
        T read(ViewResult view) throws IOException;
    }

    public Library(Vertx vertx, Sql sql, Runs runs, RunServices services, LabLimits limits) {
        int threads = Math.max(2, Runtime.getRuntime().availableProcessors() / 2);
        this.vertx = vertx;
        this.limits = limits;
        this.catalogue = new Catalogue(sql, limits);
        this.views = new ViewStore(sql);
        this.summariser = new Summariser(new SummaryStore(sql), runs);
        this.importer = new Importer(
                sql,
                catalogue,
                new FinishedRuns(services),
                summariser,
                limits,
                services.clock().instant());
        this.summaryJobs = new JobExecutor(vertx, services.memory(), "summaries", 1);
        this.importJobs = new JobExecutor(vertx, services.memory(), "imports", threads + 1);
        this.viewJobs = new JobExecutor(vertx, services.memory(), "views", threads);
        this.timer = vertx.setPeriodic(CATCH_UP_MILLIS, due -> catchUp());
    }

    public Catalogue catalogue() {
        return catalogue;
    }

    public ViewStore views() {
        return views;
    }

    public Future<Catalogue.Page> page(Catalogue.Search search, Cursor after, int most) {
        return viewJobs.submit(memory -> catalogue.page(search, after, most));
    }

    public Future<Addition.Outcome> add(Addition upload, Path file, TempFiles.Folder folder) {
        return importJobs.submit(memory -> importer.add(upload, file, folder, memory));
    }

    /** {@code tab} spares the work on the others; with null it has them all. */
    public <T> Future<T> read(UUID id, @Nullable String tab, ViewReader<T> reader) {
        return viewJobs.submit(memory -> {
            ViewStore.Stored stored = views.get(id);
            return reader.read(ViewResult.of(
                    stored, runsOf(stored, place -> tab == null || tab.equals(place.tab()), memory)));
        });
    }

    /** The question alone, which can be mended even if it asks for too much. */
    public Future<ViewResult> question(UUID id) {
        return viewJobs.submit(memory -> ViewResult.of(views.get(id), new ViewRuns(List.of(), List.of(), 0)));
    }

    /** {@code changes} is a JSON object, as {@link View#changed} takes it. */
    public Future<Change> change(UUID id, int revision, byte[] changes) {
        return viewJobs.submit(memory -> {
            ViewStore.Stored stored = views.get(id);
            if (stored.frozen() != null) {
                return Change.PUBLISHED;
            }
            return views.replace(id, revision, stored.view().changed(changes, limits))
                            .await()
                    ? Change.SAVED
                    : Change.OUTDATED;
        });
    }

    /** Makes a copy that no longer follows the library, and gives its id. */
    public Future<UUID> publish(UUID id) {
        return viewJobs.submit(memory -> {
            ViewStore.Stored stored = views.get(id);
            ViewRuns runs = runsOf(stored, place -> true, memory);
            if (ViewResult.of(stored, runs).tabs().isEmpty()) {
                throw BadInputException.invalid("The view has no runs to publish.");
            }
            return views.create(stored.project(), stored.view(), StoredSummary.write(runs))
                    .await();
        });
    }

    @Override
    public void close() {
        vertx.cancelTimer(timer);
        List.of(summaryJobs, importJobs, viewJobs).forEach(JobExecutor::close);
    }

    private ViewRuns runsOf(ViewStore.Stored stored, Predicate<ViewRuns.Place> wanted, MemoryReservation memory) {
        String frozen = stored.frozen();
        if (frozen == null) {
            return ViewRuns.of(stored.project(), stored.view(), wanted, summariser, memory);
        }
        memory.hold(3L * frozen.length());
        ViewRuns all = StoredSummary.read(frozen, ViewRuns.class);
        return new ViewRuns(
                all.runs().stream().filter(run -> wanted.test(run.place())).toList(), all.columns(), all.unread());
    }

    private void catchUp() {
        if (isCatchingUp.compareAndSet(false, true)) {
            summaryJobs
                    .submit(memory -> {
                        summariser.catchUp(memory);
                        return true;
                    })
                    .onFailure(failure -> LOG.debug("Summarising is put off", failure))
                    .onComplete(ended -> isCatchingUp.set(false));
        }
    }
}
