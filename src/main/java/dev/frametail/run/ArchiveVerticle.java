package dev.frametail.run;

import dev.frametail.database.Sql;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A worker verticle for the runs that are not in memory, so that reading and packing them delays no live stream. */
final class ArchiveVerticle extends VerticleBase {
    static final LocalBus.Desk<UUID, Optional<RunView>> VIEWS = new LocalBus.Desk<>("frametail.archive.views");

    static final LocalBus.Desk<StoredRun, Sections> SECTIONS = new LocalBus.Desk<>("frametail.archive.sections");

    private static final Logger LOG = LoggerFactory.getLogger(ArchiveVerticle.class);
    private static final long PACK_EVERY_MILLIS = 2000;
    private static final int RUNS_PER_PASS = 500;

    private final LocalBus bus;
    private final RunServices services;
    private Future<?> packing = Future.succeededFuture();

    ArchiveVerticle(LocalBus bus, RunServices services) {
        this.bus = bus;
        this.services = services;
    }

    @Override
    public Future<?> start() {
        bus.answer(
                VIEWS,
                id -> services.runs()
                        .find(id)
                        .compose(found -> found.map(this::view).orElse(Future.succeededFuture(Optional.empty()))));
        bus.answer(SECTIONS, new SectionReader(services)::read);
        vertx.setPeriodic(PACK_EVERY_MILLIS, timer -> {
            if (packing.isComplete()) {
                packing = packEndedRuns().onFailure(failure -> LOG.debug("Packing is put off", failure));
            }
        });
        return Future.succeededFuture();
    }

    private Future<Optional<RunView>> view(StoredRun run) {
        MemoryBudget.Share share = services.memory().open();
        return services.replay(run.header(), share)
                .map(tally -> Optional.of(RunView.of(run.header(), run.state(), tally)))
                .andThen(outcome -> share.close());
    }

    /** A stream leaves a row for every commit, and a row's overhead is larger than its few intervals. */
    private Future<?> packEndedRuns() {
        return services.runs()
                .releaseOrphans()
                .compose(done -> services.runs().unpacked(RUNS_PER_PASS))
                .compose(leases -> {
                    Future<?> pass = Future.succeededFuture();
                    for (Lease lease : leases) {
                        pass = pass.compose(done -> pack(lease));
                    }
                    return pass;
                });
    }

    private Future<?> pack(Lease lease) {
        ChunkStore chunks = services.chunks();
        return chunks.read(lease.run(), 0, (offset, intervalsNanos) -> chunks.replace(lease, offset, intervalsNanos))
                .compose(done -> services.runs().markPacked(lease))
                .recover(failure -> {
                    if (failure instanceof Sql.Failure) {
                        return Future.failedFuture(failure);
                    }
                    // Its chunks stay as they are. Trying again would only keep newer runs waiting.
                    if (!(failure instanceof Refusal)) {
                        LOG.warn("A run cannot be packed", failure);
                    }
                    return services.runs().markPacked(lease);
                });
    }
}
