package dev.frametail.run.live;

import dev.frametail.run.LocalBus;
import dev.frametail.run.metrics.RunMetrics;
import dev.frametail.run.store.RunServices;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;
import java.time.Duration;
import java.time.Instant;
import org.slf4j.LoggerFactory;

/** A worker verticle that owns a share of the runs. Being their only owner, it needs no lock. */
final class AnalysisVerticle extends VerticleBase {
    private static final long TICK_MILLIS = 200;
    private static final long LAST_TICKS_MILLIS = 20;
    private static final Duration LAST_COMMIT_WAIT = Duration.ofSeconds(5);

    private final LocalBus bus;
    private final WorkerAddresses addresses;
    private final RunServices services;
    private final HeldRuns held;
    private final RunOwnership ownership;
    private final CommandHandler handler;

    AnalysisVerticle(
            LocalBus bus,
            WorkerAddresses addresses,
            RunServices services,
            RunMetrics metrics,
            Peers peers,
            int workers) {
        this.bus = bus;
        this.addresses = addresses;
        this.services = services;
        this.held = new HeldRuns(services, metrics);
        this.ownership = new RunOwnership(held, services, metrics, peers, workers);
        this.handler = new CommandHandler(held, ownership, services, metrics);
    }

    @Override
    public Future<?> start() {
        bus.listen(addresses.commands(), commands -> commands.forEach(handler::handle));
        bus.listen(addresses.losses(), ownership::dropIfLost);
        bus.listen(addresses.watchers(), held::noteWatcher);
        bus.answer(addresses.views(), ownership::view);
        bus.answer(addresses.flushes(), id -> held.flush(id).map(true));
        bus.answer(addresses.absences(), id -> Future.succeededFuture(held.awaitsClient(id)));
        bus.answer(addresses.headers(), id -> Future.succeededFuture(ownership.headerIfHeld(id)));
        bus.answer(addresses.deletions(), ownership::delete);
        vertx.setPeriodic(TICK_MILLIS, timer -> held.tick());
        return Future.succeededFuture();
    }

    @Override
    public Future<?> stop() {
        held.evictAll();
        Instant deadline = services.clock().instant().plus(LAST_COMMIT_WAIT);
        Promise<Void> stopped = Promise.promise();
        vertx.setPeriodic(1, LAST_TICKS_MILLIS, timer -> {
            held.tick();
            if (!held.committer().hasWork()) {
                stopped.tryComplete();
            } else if (services.clock().instant().isAfter(deadline) && stopped.tryComplete()) {
                LoggerFactory.getLogger(AnalysisVerticle.class)
                        .warn("Stopping without the database; clients still hold what was not durable");
            }
        });
        return stopped.future();
    }
}
