package dev.frametail.run;

import dev.frametail.run.Refusal.Code;
import io.vertx.core.Future;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** The runs that one worker holds in memory, and the stream protocol played against them. One thread at a time. */
final class RunOwner {
    /** After this long without a batch, a client is told unasked that more is durable. */
    private static final long QUIET_MILLIS = 300;
    /** How long a client waits for the database before its live figures go on without it. */
    private static final long PATIENCE_MILLIS = 2000;
    /** A client that is this far ahead of the database waits for it before its next batch is read. */
    private static final int BACKLOG_TO_WAIT_AT = 2 * ChunkStore.PAGE;

    private final RunServices services;
    private final Peers peers;
    private final Committer committer;
    private final Map<UUID, Session> sessions = new HashMap<>();
    private final Turns turns = new Turns();

    RunOwner(RunServices services, Peers peers) {
        this.services = services;
        this.peers = peers;
        this.committer = new Committer(services, this::committed);
    }

    void handle(Command command) {
        try {
            if (command instanceof Command.Batch batch) {
                batch(batch);
            } else if (command instanceof Command.Start start) {
                start(start);
            } else if (command instanceof Command.Resume resume) {
                turns.take(resume.run(), () -> resume(resume)).onFailure(resume.client()::refuse);
            } else if (command instanceof Command.Finish finish) {
                finish(finish);
            } else if (command instanceof Command.Annotate annotation) {
                annotate(annotation);
            } else {
                leave(command);
            }
        } catch (RuntimeException e) {
            command.client().refuse(e);
        }
    }

    /** Does what is due by the clock: the next commit, news for quiet clients, and parting with abandoned runs. */
    void tick() {
        long now = services.clock().millis();
        for (Session session : List.copyOf(sessions.values())) {
            long silentMillis = now - session.lastHeardMillis();
            LiveRun run = session.run();
            if (run.isFinishing()) {
                continue;
            }
            if (silentMillis >= PATIENCE_MILLIS) {
                session.sendHeldReply();
            }
            if (silentMillis >= QUIET_MILLIS) {
                session.tellIfMoreIsDurable();
            }
            if (!session.hasClient()
                    && silentMillis >= services.limits().resumeWindow().toMillis()
                    && committer.isSettled(run)) {
                evict(session);
            }
        }
        committer.commit();
    }

    Future<Optional<RunView>> view(UUID id) {
        return letGoIfLost(id)
                .map(checked -> Optional.ofNullable(sessions.get(id))
                        .map(session ->
                                session.run().view(session.hasClient() ? RunState.STREAMING : RunState.INTERRUPTED)));
    }

    /** A run that has nothing to commit would not notice by itself that another node has resumed or deleted it. */
    Future<?> letGoIfLost(UUID id) {
        Session session = sessions.get(id);
        if (session == null) {
            return Future.succeededFuture();
        }
        return isStillOurs(session.run())
                .compose(ours -> ours
                        ? Future.succeededFuture()
                        : lastWordOn(id).andThen(word -> letGo(session, word.result())));
    }

    private Future<Answer> lastWordOn(UUID lost) {
        return services.runs()
                .find(lost)
                .<Answer>map(found -> found.isPresent() ? new Answer.Moved() : new Answer.Refused(Session.notYours()))
                .timeout(PATIENCE_MILLIS, TimeUnit.MILLISECONDS)
                .otherwise(new Answer.Moved());
    }

    /** A finishing run gives its lease up itself, and is left to that commit: its client is owed the result. */
    private void letGo(Session session, Answer lastWord) {
        if (session.equals(sessions.get(session.run().header().id()))
                && !session.run().isFinishing()) {
            drop(session, lastWord);
        }
    }

    /** Commits what the run has received, if the database will take it now. */
    Future<Void> flush(UUID id) {
        Session session = sessions.get(id);
        if (session == null || committer.isSettled(session.run())) {
            return Future.succeededFuture();
        }
        return committer.roundEnd().compose(ended -> {
            committer.commit();
            return committer.roundEnd();
        });
    }

    /** Says whether there was such a run. */
    Future<Boolean> delete(UUID id, Token token) {
        return turns.take(
                id,
                () -> headerOf(id).compose(found -> {
                    if (found.isPresent() && !token.matches(found.get().tokenHash())) {
                        throw new Refusal(Code.FORBIDDEN, "This is not the run's token.");
                    }
                    return found.isEmpty()
                            ? Future.succeededFuture(false)
                            : erase(id)
                                    .onSuccess(erased -> peers.announceLoss(id))
                                    .map(true);
                }));
    }

    /** Gives every run up. They are committed by the ticks that follow. */
    void evictAll() {
        List.copyOf(sessions.values()).forEach(this::evict);
    }

    boolean hasUncommitted() {
        return committer.hasWork();
    }

    private Future<Optional<RunHeader>> headerOf(UUID id) {
        Session live = sessions.get(id);
        return live != null
                ? Future.succeededFuture(Optional.of(live.run().header()))
                : services.runs().find(id).map(found -> found.map(StoredRun::header));
    }

    /** The stream ends only once the row is gone, so that a delete that fails loses nothing. */
    private Future<?> erase(UUID id) {
        Session session = sessions.get(id);
        if (session == null) {
            return services.runs().delete(id);
        }
        return flush(id)
                .compose(flushed -> services.runs().delete(id))
                .onSuccess(deleted -> drop(session, new Answer.Refused(Session.notYours())));
    }

    private void start(Command.Start start) {
        Token token = Token.random();
        Instant now = services.clock().instant().truncatedTo(ChronoUnit.MILLIS);
        RunHeader header = new RunHeader(start.run(), token.hash(), now, start.options());
        LiveRun run = new LiveRun(
                header,
                0,
                start.store(),
                start.options().emptyTally(),
                services.memory().open());
        Session session = admit(run);
        session.attach(start.client(), now.toEpochMilli());
        session.hold(() -> new Answer.Started(header.id(), token));
        if (run.isStored()) {
            committer.create(run);
        } else {
            session.sendHeldReply();
        }
    }

    private void batch(Command.Batch batch) {
        long startNanos = System.nanoTime();
        Session session = sessionOf(batch);
        LiveRun run = session.run();
        session.heard(services.clock().millis());
        int added = session.accept(batch, services.limits());
        if (added > 0 && run.isStored()) {
            committer.append(run);
        }
        if (added > 0 && run.backlog().size() >= BACKLOG_TO_WAIT_AT) {
            session.hold(session::progress);
            committer.hurry();
        } else {
            batch.client().reply(session.progress());
        }
        services.metrics().batch(added, System.nanoTime() - startNanos);
    }

    private void annotate(Command.Annotate annotation) {
        Session session = sessionOf(annotation);
        if (session.run().annotate(annotation.note())) {
            committer.annotate(session.run());
        }
        annotation.client().reply(session.progress());
    }

    private void finish(Command.Finish finish) {
        Session session = sessionOf(finish);
        LiveRun run = session.run();
        run.requireReceived(finish.offset());
        run.beginFinishing();
        session.hold(run::result);
        if (run.isStored()) {
            committer.release(run);
            committer.hurry();
        } else {
            drop(session, run.result());
        }
    }

    private void leave(Command command) {
        Session session = sessions.get(command.run());
        if (session != null && session.belongsTo(command.client())) {
            session.detach();
            session.heard(services.clock().millis());
        }
    }

    private Future<Void> resume(Command.Resume resume) {
        Session session = sessions.get(resume.run());
        if (session == null) {
            return new Takeover(services, resume, committer::release)
                    .load()
                    .onSuccess(loaded -> loaded.ifPresent(run -> {
                        rejoin(admit(run), resume);
                        peers.announceLoss(resume.run());
                    }))
                    .mapEmpty();
        }
        Takeover.requireToken(resume, Optional.of(session.run().header()));
        return isStillOurs(session.run()).compose(ours -> {
            if (ours && session.equals(sessions.get(resume.run()))) {
                rejoin(session, resume);
                return Future.succeededFuture();
            }
            drop(session, new Answer.Moved());
            return resume(resume);
        });
    }

    /** The client may have been to another node meanwhile. If the database cannot say, the next commit will. */
    private Future<Boolean> isStillOurs(LiveRun run) {
        if (!run.isStored() || !committer.isCreated(run)) {
            return Future.succeededFuture(true);
        }
        return services.runs()
                .isCurrent(run.lease())
                .timeout(PATIENCE_MILLIS, TimeUnit.MILLISECONDS)
                .otherwise(true);
    }

    private void rejoin(Session session, Command.Resume resume) {
        session.attach(resume.client(), services.clock().millis());
        if (resume.fromSecond() != null) {
            session.run().retellFrom(resume.fromSecond());
        }
        if (session.run().isFinishing()) {
            resume.client().tell(Takeover.resultFollows());
            session.hold(session.run()::result);
        } else {
            resume.client().reply(session.resumed());
        }
    }

    private void committed(LiveRun run, Committer.Outcome outcome) {
        Session session = sessions.get(run.header().id());
        if (session == null || !session.run().equals(run)) {
            if (outcome != Committer.Outcome.ADVANCED) {
                committer.forget(run);
                run.discard();
            }
        } else if (outcome != Committer.Outcome.ADVANCED) {
            drop(session, outcome == Committer.Outcome.RELEASED ? run.result() : new Answer.Moved());
        } else if (!run.isFinishing() && run.backlog().size() < BACKLOG_TO_WAIT_AT) {
            session.sendHeldReply();
        }
    }

    private Session sessionOf(Command command) {
        Session session = sessions.get(command.run());
        if (session == null || !session.belongsTo(command.client())) {
            throw Session.notYours();
        }
        return session;
    }

    private Session admit(LiveRun run) {
        Session session = new Session(run, services.metrics());
        sessions.put(run.header().id(), session);
        return session;
    }

    /** Takes a run out of service and leaves the rest of it to the committer. */
    private void evict(Session session) {
        LiveRun run = session.run();
        if (run.isStored()) {
            sessions.remove(run.header().id());
            session.end(new Answer.Moved());
            committer.release(run);
        } else {
            drop(session, new Answer.Moved());
        }
    }

    private void drop(Session session, Answer lastWord) {
        sessions.remove(session.run().header().id(), session);
        session.end(lastWord);
        committer.forget(session.run());
        session.run().discard();
    }
}
