package dev.frametail.run.live;

import dev.frametail.run.LocalBus;
import dev.frametail.run.RunHeader;
import dev.frametail.run.RunView;
import dev.frametail.run.metrics.RunMetrics;
import dev.frametail.run.store.ArchiveVerticle;
import dev.frametail.run.store.ChunkStore;
import dev.frametail.run.store.RunServices;
import dev.frametail.run.store.Sections;
import dev.frametail.run.store.StoredRecording;
import dev.frametail.run.store.StoredRun;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.ThreadingModel;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/** The entry to a node's workers: sends each request to the one that owns the run, chosen by the run's id. */
public final class Runs {
    private final LocalBus bus;
    private final RunServices services;
    private final RunMetrics metrics;
    private final Peers peers;
    private final List<WorkerAddresses> workers;
    private final List<CommandBatcher> batchers;

    public Runs(LocalBus bus, RunServices services, RunMetrics metrics, Peers peers, int workerCount) {
        this.bus = bus;
        this.services = services;
        this.metrics = metrics;
        this.peers = peers;
        this.workers =
                IntStream.range(0, workerCount).mapToObj(WorkerAddresses::of).toList();
        this.batchers = workers.stream()
                .map(worker -> new CommandBatcher(bus, worker.commands()))
                .toList();
    }

    /** Gives the deployments. Undeploying them commits what was received. */
    public Future<List<String>> deploy(Vertx vertx) {
        DeploymentOptions onWorker = new DeploymentOptions().setThreadingModel(ThreadingModel.WORKER);
        List<Future<String>> deployments = new ArrayList<>();
        for (WorkerAddresses addresses : workers) {
            deployments.add(vertx.deployVerticle(
                    new AnalysisVerticle(bus, addresses, services, metrics, peers, workers.size()), onWorker));
        }
        deployments.add(vertx.deployVerticle(new ArchiveVerticle(bus, services), onWorker));
        return Future.all(deployments).map(all -> all.<String>list());
    }

    public void send(Command command) {
        batchers.get(indexOf(command.run())).add(command, command.client().context());
    }

    /** The run as it stands: from memory while this node or one that answers holds it, else from the database. */
    public Future<Optional<RunView>> view(UUID id) {
        return viewIfHeld(id)
                .compose(held -> held.isPresent() ? Future.succeededFuture(held) : peers.view(id))
                .compose(live -> live.isPresent() ? Future.succeededFuture(live) : bus.ask(ArchiveVerticle.VIEWS, id));
    }

    public Future<Optional<RunView>> viewIfHeld(UUID id) {
        return bus.ask(ownerOf(id).views(), id);
    }

    public Future<Optional<RunView>> viewOnOtherNodes(UUID id) {
        return peers.view(id);
    }

    public Future<Optional<RunHeader>> headerIfHeld(UUID id) {
        return bus.ask(ownerOf(id).headers(), id);
    }

    /** Whether this node keeps the run for a client that has gone. The database still calls such a run streaming. */
    Future<Boolean> awaitsClient(UUID id) {
        return bus.ask(ownerOf(id).absences(), id);
    }

    /** Close it when done. */
    public WatchedRun follow(RunHeader run) {
        return new WatchedRun(this, services, run);
    }

    /** Tells the run's owner, on whichever node, that it is being watched. */
    void announceWatcher(UUID id) {
        noteWatcher(id);
        peers.announceWatcher(id);
    }

    /** If this node holds the run, it commits it without delay for the next few seconds. */
    public void noteWatcher(UUID id) {
        bus.send(ownerOf(id).watchers(), id);
    }

    /** Drops this node's copy of the run and tells its client, if the database says that it has moved or is gone. */
    public void dropIfLost(UUID id) {
        bus.send(ownerOf(id).losses(), id);
    }

    /** The run's row, after committing what this node has received of it. */
    public Future<Optional<StoredRun>> findStored(UUID id) {
        return bus.ask(ownerOf(id).flushes(), id)
                .compose(flushed -> services.runs().find(id));
    }

    /** What is stored of the run, to be loaded as a recording, after committing what this node has received of it. */
    public Future<Optional<StoredRecording>> recording(UUID id) {
        return findStored(id)
                .compose(found -> found.isEmpty()
                        ? Future.succeededFuture(Optional.empty())
                        : services.runs().recordings().describe(found.get()).map(Optional::of));
    }

    public Future<Sections> sections(StoredRun run) {
        return bus.ask(ArchiveVerticle.SECTIONS, run);
    }

    /** Reads a run's durable intervals, samples or not, a page at a time. */
    public Future<Void> readIntervals(UUID id, long offset, ChunkStore.PageReader reader) {
        return services.chunks().read(id, offset, reader);
    }

    /** One such page, for a caller that sets its own pace; empty at the run's end. */
    public Future<long[]> page(UUID id, long offset) {
        return services.chunks().page(id, offset);
    }

    /** Says whether there was such a run. */
    public Future<Boolean> delete(UUID id) {
        return bus.ask(ownerOf(id).deletions(), id);
    }

    private WorkerAddresses ownerOf(UUID run) {
        return workers.get(indexOf(run));
    }

    private int indexOf(UUID run) {
        return Math.floorMod(run.hashCode(), workers.size());
    }
}
