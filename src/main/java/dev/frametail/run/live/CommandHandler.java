package dev.frametail.run.live;

import dev.frametail.recording.Mark;
import dev.frametail.run.RunHeader;
import dev.frametail.run.Token;
import dev.frametail.run.metrics.RunMetrics;
import dev.frametail.run.store.RunServices;
import dev.frametail.stats.Tally;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Applies clients' requests to the runs that one worker owns. One thread at a time. */
final class CommandHandler {
    private final HeldRuns held;
    private final Committer committer;
    private final RunOwnership ownership;
    private final RunServices services;
    private final RunMetrics metrics;

    CommandHandler(HeldRuns held, RunOwnership ownership, RunServices services, RunMetrics metrics) {
        this.held = held;
        this.committer = held.committer();
        this.ownership = ownership;
        this.services = services;
        this.metrics = metrics;
    }

    void handle(Command command) {
        Request request = command.request();
        try {
            if (request instanceof Request.Batch batch) {
                batch(sessionOf(command), batch);
            } else if (request instanceof Request.Start start) {
                start(command, start);
            } else if (request instanceof Request.Resume resume) {
                ownership.resume(command.run(), command.client(), resume);
            } else if (request instanceof Request.Finish finish) {
                finish(sessionOf(command), finish);
            } else if (request instanceof Request.AddMark added) {
                mark(sessionOf(command), added.mark());
            } else {
                leave(command);
            }
        } catch (RuntimeException e) {
            command.client().refuse(e);
        }
    }

    private void start(Command command, Request.Start start) {
        Token token = Token.random();
        Instant now = services.clock().instant().truncatedTo(ChronoUnit.MILLIS);
        RunHeader header = new RunHeader(command.run(), token.hash(), now, start.options());
        Tally empty = start.options().emptyTally();
        LiveRun run =
                new LiveRun(header, 0, start.store(), empty, services.memory().open(), metrics);
        held.admit(run).start(command.client(), token, start.statsRate(), now.toEpochMilli());
        if (run.isStored()) {
            committer.create(run);
        }
    }

    private void batch(Session session, Request.Batch batch) {
        long startNanos = System.nanoTime();
        LiveRun run = session.run();
        int added = run.accept(batch.offset(), batch.rows(), services.limits());
        session.received(added, services.clock().millis());
        if (added > 0 && run.isFarAhead()) {
            committer.append(run);
            committer.commitSoon();
        }
        metrics.batch(added, System.nanoTime() - startNanos);
    }

    private void mark(Session session, Mark mark) {
        if (session.run().addMark(mark)) {
            committer.saveMarks(session.run());
        }
        session.received(0, services.clock().millis());
    }

    private void finish(Session session, Request.Finish finish) {
        LiveRun run = session.run();
        run.requireReceived(finish.offset());
        session.finish();
        if (run.isStored()) {
            committer.release(run, true);
            committer.commitSoon();
        } else {
            held.drop(session, run.result());
        }
    }

    private void leave(Command command) {
        Session session = held.find(command.run());
        if (session != null) {
            session.leave(command.client(), services.clock().millis());
        }
    }

    private Session sessionOf(Command command) {
        Session session = held.find(command.run());
        if (session == null || !session.takesRequestsFrom(command.client())) {
            throw Session.notYours();
        }
        return session;
    }
}
