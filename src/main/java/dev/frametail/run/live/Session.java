package dev.frametail.run.live;

import dev.frametail.run.Refusal;
import dev.frametail.run.Token;
import dev.frametail.run.metrics.RunMetrics;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The state machine between a live run and its client. It alone decides when the client is answered. A socket reads
 * nothing while it waits for a reply, so withholding one is also how a client is slowed down.
 *
 * <pre>
 * DETACHED  ── start ──────────────────────────────▶ STARTING
 * STARTING  ── the row is committed, or 2 s pass ──▶ STREAMING
 * STREAMING ── a batch far ahead of the database ──▶ THROTTLED
 * THROTTLED ── it has caught up, or 2 s pass ──────▶ STREAMING
 * STREAMING ── finish ─────────────────────────────▶ FINISHING
 * any       ── resume, on a new socket ────────────▶ STREAMING   (FINISHING stays)
 * any       ── its socket closes ──────────────────▶ DETACHED    (FINISHING stays)
 * any       ── released, moved, deleted or evicted ▶ ENDED
 * </pre>
 */
final class Session {
    /** How long a client waits for the database before its live figures go on without it. */
    static final long DATABASE_WAIT_MILLIS = 2000;

    /** A client is quiet after this long without a batch. On a busy node, its usual pause between batches is added. */
    static final long QUIET_MILLIS = 300;

    /** The protocol promises news of the last commit within two seconds, so no longer pause is waited for. */
    private static final long LONGEST_PAUSE_MILLIS = 1000;

    private static final long WATCHED_MILLIS = 3 * WatchedRun.ANNOUNCE_EVERY_MILLIS;

    enum State {
        /** No client. The run stays in memory for a while, so that a resume is quick. */
        DETACHED,
        /** The client waits for {@code started}. */
        STARTING,
        /** The client has all its replies and may send. */
        STREAMING,
        /** The client waits for the {@code stats} of its last batch. */
        THROTTLED,
        /** The client waits for {@code result}, however long the last commit takes. */
        FINISHING,
        ENDED
    }

    private final LiveRun run;
    private final RunMetrics metrics;
    private State state = State.DETACHED;
    private @Nullable ReplyChannel client;
    /** Only while STARTING. After that the server keeps just its hash. */
    private @Nullable Token token;

    private long lastHeardMillis;
    private long lastFramesMillis;
    private long usualPauseMillis;
    private long watchedUntilMillis;
    private long durableSent;
    private StatsRate statsRate = StatsRate.ALWAYS;
    private long statsDueMillis;
    private boolean statsAreBehind;

    Session(LiveRun run, RunMetrics metrics) {
        this.run = run;
        this.metrics = metrics;
    }

    static Refusal notYours() {
        return new Refusal(Refusal.Code.FORBIDDEN, "The run was resumed on another socket, or deleted.");
    }

    static Answer resultFollows() {
        return new Answer.Refused(new Refusal(Refusal.Code.FINISHED, "The run is finished. Its result follows."));
    }

    LiveRun run() {
        return run;
    }

    State state() {
        return state;
    }

    long silentMillis(long nowMillis) {
        return nowMillis - lastHeardMillis;
    }

    boolean takesRequestsFrom(ReplyChannel socket) {
        return state == State.STREAMING && socket.equals(client);
    }

    void start(ReplyChannel socket, Token newToken, StatsRate rate, long nowMillis) {
        attach(socket, rate, nowMillis);
        token = newToken;
        state = State.STARTING;
        if (!run.isStored()) {
            sendPendingReply();
        }
    }

    void resume(ReplyChannel socket, StatsRate rate, long nowMillis) {
        if (owesReply()) {
            client().refuse(notYours());
        }
        attach(socket, rate, nowMillis);
        if (state == State.FINISHING) {
            socket.push(resultFollows());
        } else {
            durableSent = 0;
            reply(new Answer.Resumed(
                    run.received(), run.durable(), run.header().options().provenance(), run.isStored()));
        }
    }

    /** After the run has taken a batch or a mark. One that brought no frames never waits. */
    void received(int newFrames, long nowMillis) {
        if (newFrames > 0) {
            // The longest recent pause, so that one batch that comes early does not make the next seem late.
            usualPauseMillis =
                    Math.min(LONGEST_PAUSE_MILLIS, Math.max(nowMillis - lastFramesMillis, usualPauseMillis * 7 / 8));
            lastFramesMillis = nowMillis;
            statsAreBehind = true;
        }
        lastHeardMillis = nowMillis;
        if (newFrames > 0 && run.isFarAhead()) {
            state = State.THROTTLED;
        } else {
            reply(progress(nowMillis));
        }
    }

    void noteWatcher(long nowMillis) {
        watchedUntilMillis = nowMillis + WATCHED_MILLIS;
    }

    /** Whether new frames keep coming, and nobody watches the run. */
    boolean nobodyAwaitsCommit(long nowMillis) {
        return state == State.STREAMING
                && nowMillis - lastFramesMillis < usualPauseMillis + QUIET_MILLIS
                && nowMillis >= watchedUntilMillis;
    }

    void finish() {
        state = State.FINISHING;
    }

    /** The database has the run's row, or more of its frames. */
    void committed() {
        if (!run.isFarAhead()) {
            sendPendingReply();
        }
    }

    /**
     * A quiet client is told without asking when more is durable, and gets the figures of its last frames. On a busy node
     * that waits until its next batch is overdue, or a client that sends once a second would get twice the messages.
     */
    void tick(long nowMillis, boolean isNodeBusy) {
        if (silentMillis(nowMillis) >= DATABASE_WAIT_MILLIS) {
            sendPendingReply();
        }
        boolean isQuiet = silentMillis(nowMillis) >= QUIET_MILLIS + (isNodeBusy ? usualPauseMillis : 0);
        boolean hasNews = run.durable() > durableSent || (statsAreBehind && nowMillis >= statsDueMillis);
        if (state == State.STREAMING && isQuiet && hasNews) {
            client().push(progress(nowMillis));
        }
    }

    /** A socket has closed. That matters only if it is the run's, and the run is not finishing anyway. */
    void leave(ReplyChannel socket, long nowMillis) {
        if (socket.equals(client) && state != State.FINISHING) {
            detach(State.DETACHED);
            lastHeardMillis = nowMillis;
        }
    }

    /** Sends the final message: as the pending reply if there is one, otherwise as a push. */
    void end(Answer last) {
        if (owesReply()) {
            client().reply(last);
        } else if (state == State.STREAMING) {
            client().push(last);
        }
        detach(State.ENDED);
    }

    private boolean owesReply() {
        return state == State.STARTING || state == State.THROTTLED || state == State.FINISHING;
    }

    private void sendPendingReply() {
        if (state == State.STARTING) {
            reply(new Answer.Started(run.header().id(), Objects.requireNonNull(token)));
        } else if (state == State.THROTTLED) {
            reply(progress(lastHeardMillis));
        }
    }

    private void reply(Answer answer) {
        client().reply(answer);
        token = null;
        state = State.STREAMING;
    }

    private Answer progress(long nowMillis) {
        durableSent = run.durable();
        if (nowMillis < statsDueMillis) {
            return new Answer.Ack(run.received(), run.durable());
        }
        statsDueMillis = statsRate.nextMillis(nowMillis);
        statsAreBehind = false;
        return run.progress();
    }

    private void attach(ReplyChannel socket, StatsRate rate, long nowMillis) {
        metrics.streamsChanged(client == null ? 1 : 0);
        client = socket;
        statsRate = rate;
        statsDueMillis = rate.firstMillis();
        lastFramesMillis = nowMillis;
        lastHeardMillis = nowMillis;
    }

    private void detach(State next) {
        metrics.streamsChanged(client == null ? 0 : -1);
        client = null;
        state = next;
    }

    private ReplyChannel client() {
        return Objects.requireNonNull(client);
    }
}
