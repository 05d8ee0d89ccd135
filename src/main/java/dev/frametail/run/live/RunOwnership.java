package dev.frametail.run.live;

import dev.frametail.run.Refusal;
import dev.frametail.run.RunHeader;
import dev.frametail.run.RunState;
import dev.frametail.run.RunView;
import dev.frametail.run.live.Session.State;
import dev.frametail.run.metrics.RunMetrics;
import dev.frametail.run.store.RunLoader;
import dev.frametail.run.store.RunServices;
import io.vertx.core.Future;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** Resumes and deletes runs, and notices when another node has done either. One thread at a time. */
final class RunOwnership {
    private final HeldRuns held;
    private final Committer committer;
    private final RunServices services;
    private final Peers peers;
    private final RunLoader loader;
    private final Takeover takeover;
    private final PerRunQueue queue = new PerRunQueue();

    RunOwnership(HeldRuns held, RunServices services, RunMetrics metrics, Peers peers, int workers) {
        this.held = held;
        this.committer = held.committer();
        this.services = services;
        this.peers = peers;
        this.loader = new RunLoader(services);
        this.takeover = new Takeover(loader, services.memory(), metrics, committer, workers);
    }

    void resume(UUID id, ReplyChannel client, Request.Resume resume) {
        queue.add(
                        id,
                        () -> headerOf(id)
                                .map(found -> found.filter(
                                                header -> resume.token().matches(header.tokenHash()))
                                        .orElseThrow(Refusal::noSuchRun))
                                .compose(header -> resumeNow(header, client, resume)))
                .onFailure(client::refuse);
    }

    /** Says whether there was such a run.  */
    Future<Boolean> delete(UUID id) {
        return queue.add(
                id,
                () -> headerOf(id)
                        .compose(found -> found.isEmpty()
                                ? Future.succeededFuture(false)
                                : erase(id)
                                        .onSuccess(erased -> peers.announceLoss(id))
                                        .map(true)));
    }

    Optional<RunHeader> headerIfHeld(UUID id) {
        return Optional.ofNullable(held.find(id)).map(session -> session.run().header());
    }

    Future<Optional<RunView>> view(UUID id) {
        return dropIfLost(id)
                .map(checked -> Optional.ofNullable(held.find(id))
                        .map(session ->
                                session.run().view(held.awaitsClient(id) ? RunState.INTERRUPTED : RunState.STREAMING)));
    }

    /** A run that has nothing to commit would not notice by itself that another node has resumed or deleted it. */
    Future<?> dropIfLost(UUID id) {
        Session session = held.find(id);
        if (session == null) {
            return Future.succeededFuture();
        }
        return isStillOurs(session.run())
                .compose(ours -> ours
                        ? Future.succeededFuture()
                        : finalMessageFor(id).onSuccess(last -> dropUnlessFinishing(session, last)));
    }

    private Future<?> resumeNow(RunHeader header, ReplyChannel client, Request.Resume resume) {
        Session session = held.find(header.id());
        if (session != null) {
            return isStillOurs(session.run()).compose(ours -> {
                if (ours && session.state() != State.ENDED) {
                    session.run().resendFrom(resume.fromSecond());
                    session.resume(client, resume.statsRate(), services.clock().millis());
                    return Future.succeededFuture();
                }
                held.drop(session, new Answer.Moved());
                return resumeNow(header, client, resume).mapEmpty();
            });
        }
        return takeover.load(header).onSuccess(loaded -> {
            LiveRun run = loaded.run();
            run.resendFrom(resume.fromSecond());
            if (loaded.isFinished()) {
                client.push(Session.resultFollows());
                client.reply(run.result());
                run.discard();
            } else {
                held.admit(run)
                        .resume(client, resume.statsRate(), services.clock().millis());
                peers.announceLoss(header.id());
            }
        });
    }

    private Future<Optional<RunHeader>> headerOf(UUID id) {
        Session live = held.find(id);
        return live != null ? Future.succeededFuture(Optional.of(live.run().header())) : loader.header(id);
    }

    /** The stream ends only once the row is gone, so that a delete that fails loses nothing. */
    private Future<?> erase(UUID id) {
        Session session = held.find(id);
        if (session == null) {
            return services.runs().delete(id);
        }
        return held.flush(id)
                .compose(flushed -> services.runs().delete(id))
                .onSuccess(deleted -> held.drop(session, new Answer.Refused(Session.notYours())));
    }

    /** The client may have resumed on another node meanwhile. If the database does not answer, the next commit tells. */
    private Future<Boolean> isStillOurs(LiveRun run) {
        if (!run.isStored() || !committer.isCreated(run)) {
            return Future.succeededFuture(true);
        }
        return services.runs()
                .isCurrent(run.lease())
                .timeout(Session.DATABASE_WAIT_MILLIS, TimeUnit.MILLISECONDS)
                .otherwise(true);
    }

    private Future<Answer> finalMessageFor(UUID lost) {
        return services.runs()
                .find(lost)
                .<Answer>map(found -> found.isPresent() ? new Answer.Moved() : new Answer.Refused(Session.notYours()))
                .timeout(Session.DATABASE_WAIT_MILLIS, TimeUnit.MILLISECONDS)
                .otherwise(new Answer.Moved());
    }

    /** A finishing run releases its own lease, which looks like a loss. Its client must still get the result. */
    private void dropUnlessFinishing(Session session, Answer last) {
        if (session.state() != State.ENDED && session.state() != State.FINISHING) {
            held.drop(session, last);
        }
    }
}
