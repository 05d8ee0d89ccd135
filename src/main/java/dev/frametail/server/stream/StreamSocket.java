package dev.frametail.server.stream;

import dev.frametail.project.Denial;
import dev.frametail.project.Rights;
import dev.frametail.run.Provenance;
import dev.frametail.run.Refusal;
import dev.frametail.run.Refusal.Code;
import dev.frametail.run.live.Answer;
import dev.frametail.run.live.Command;
import dev.frametail.run.live.ReplyChannel;
import dev.frametail.run.live.Request;
import dev.frametail.run.live.Runs;
import dev.frametail.server.access.StreamAdmission;
import dev.frametail.server.guard.ClientLimits;
import dev.frametail.server.guard.ReadLimiter;
import dev.frametail.server.http.Credentials;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.http.ServerWebSocket;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * One client's socket, and so one run. It reads a message, hands it to the run's worker and reads no more until that
 * has replied, so a client that floods fills its own TCP window and not the server's heap.
 */
final class StreamSocket {
    /** Parsing more text than this on the event loop would delay its other sockets. */
    private static final int LONG_TEXT = 16_384;

    private static final long DRAIN_MILLIS = 20;

    private final Context context;
    private final ServerWebSocket socket;
    private final ClientLimits clientLimits;
    private final StreamAdmission admission;
    private final ReadLimiter readLimiter;
    private final Runs runs;
    private final StreamLimits limits;
    private final RequestReader reader;
    private final Outbox outbox;
    private final ReplyChannel replies;
    private boolean busy;
    private long messages;
    private int messageBytes;
    private State state = State.NEW;
    private @Nullable UUID run;
    private @Nullable UUID key;
    private boolean fillsVisitorsStorage;

    private enum State {
        NEW,
        STREAMING,
        FINISHED,
        REVOKED
    }

    StreamSocket(
            Context context,
            ServerWebSocket socket,
            ClientLimits clientLimits,
            StreamAdmission admission,
            Runs runs,
            StreamLimits limits) {
        this.context = context;
        this.socket = socket;
        this.runs = runs;
        this.admission = admission;
        this.limits = limits;
        this.clientLimits = clientLimits;
        this.readLimiter = clientLimits.limitReads(limits.messageBytes());
        this.reader = new RequestReader(limits);
        this.outbox = new Outbox(socket, limits, reader, clientLimits.newByteCounter());
        this.replies = new ReplyChannel(context, this::replied, this::pushed);
    }

    void listen() {
        socket.textMessageHandler(text ->
                        receive(() -> reader.text(text), ByteBufUtil.utf8Bytes(text), text.length() > LONG_TEXT))
                .binaryMessageHandler(bytes -> receive(() -> reader.binary(bytes), bytes.length(), false))
                .exceptionHandler(this::failed)
                .shutdownHandler(shutdown -> shutDown())
                .closeHandler(closed -> {
                    admission.closed();
                    leaveOnceDrained();
                });
    }

    private void receive(Callable<Request> message, int bytes, boolean isLong) {
        messageBytes = bytes;
        readLimiter.messageStarted();
        socket.pause();
        busy = true;
        messages++;
        (isLong ? context.executeBlocking(message, false) : readNow(message)).onComplete(this::handle, this::refuse);
    }

    private void handle(Request request) {
        try {
            if (state == State.NEW && request instanceof Request.Start start) {
                admit(start).onComplete(this::send, this::refuse);
            } else {
                send(commandFor(request));
            }
        } catch (RuntimeException e) {
            refuse(e);
        }
    }

    private Future<Command> admit(Request.Start start) {
        clientLimits.countRequest();
        clientLimits.countStream();
        return admission.admit(start.key(), start.project()).map(provenance -> {
            if (start.store()) {
                clientLimits.requireStorageFor(provenance.project());
            }
            noteRun(provenance, start.store());
            return new Command(UUID.randomUUID(), replies, start.admitted(provenance));
        });
    }

    private void noteRun(Provenance provenance, boolean isStored) {
        key = provenance.key();
        fillsVisitorsStorage = isStored && provenance.project() == null;
    }

    private void send(Command command) {
        run = command.run();
        runs.send(command);
    }

    private void refuse(Throwable failure) {
        replied(new Answer.Refused(failure instanceof Denial denial ? forbidden(denial) : Refusal.of(failure)));
    }

    private static Refusal forbidden(Denial denial) {
        return new Refusal(Code.FORBIDDEN, String.valueOf(denial.getMessage()));
    }

    private static Future<Request> readNow(Callable<Request> message) {
        try {
            return Future.succeededFuture(message.call());
        } catch (Exception e) {
            return Future.failedFuture(e);
        }
    }

    private Command commandFor(Request request) {
        if (state == State.FINISHED) {
            throw new Refusal(Code.FINISHED, "The run is finished. Open a new socket for another.");
        }
        if (state == State.STREAMING && run != null) {
            if (request instanceof Request.Start || request instanceof Request.Resume) {
                throw new Refusal(Code.BAD_MESSAGE, "This socket already has a run. Open a new socket for another.");
            }
            if (fillsVisitorsStorage && !(request instanceof Request.Finish)) {
                clientLimits.requireStorageForVisitorsBatch();
            }
            return new Command(run, replies, request);
        }
        if (state == State.REVOKED) {
            throw Rights.revoked();
        }
        if (request instanceof Request.Resume resume) {
            clientLimits.countStream();
            return new Command(Credentials.id(resume.run()).orElseThrow(Refusal::noSuchRun), replies, resume);
        }
        throw new Refusal(Code.NOT_STARTED, "Send 'start' or 'resume' first.");
    }

    private void replied(Answer answer) {
        if (answer instanceof Answer.Moved) {
            askToResume();
            return;
        }
        if (answer instanceof Answer.Resumed resumed) {
            noteRun(resumed.provenance(), resumed.stored());
            if (admission.isRevoked(key)) {
                busy = false;
                endRevoked();
                return;
            }
        }
        if (answer instanceof Answer.Started || answer instanceof Answer.Resumed) {
            state = State.STREAMING;
            clientLimits.protectFromEviction();
            if (!socket.isClosed()) {
                admission.onRevoked(key, () -> context.runOnContext(nothing -> endRevoked()));
            }
        } else if (answer instanceof Answer.Result) {
            state = State.FINISHED;
        }
        outbox.send(answer).onComplete(sent -> {
            busy = false;
            readLimiter.messageDone(messageBytes);
            socket.resume();
            if (socket.isClosed()) {
                leaveOnceDrained();
            }
        });
    }

    private void pushed(Answer answer) {
        if (answer instanceof Answer.Moved) {
            askToResume();
        } else {
            state = answer instanceof Answer.Result ? State.FINISHED : state;
            outbox.send(answer);
        }
    }

    private void endRevoked() {
        if (state != State.REVOKED) {
            state = State.REVOKED;
            outbox.send(new Answer.Refused(forbidden(Rights.revoked())));
            socket.close((short) WebSocketCloseStatus.POLICY_VIOLATION.code());
        }
    }

    /** After an oversized or malformed frame, the bytes that follow cannot be trusted to start a message. */
    private void failed(Throwable failure) {
        WebSocketCloseStatus status = failure instanceof CorruptedWebSocketFrameException corrupt
                ? corrupt.closeStatus()
                : failure instanceof IllegalStateException ? WebSocketCloseStatus.MESSAGE_TOO_BIG : null;
        if (status == null) {
            return;
        }
        String limit = String.format(
                Locale.ROOT, "A message has at most %,d bytes (max-message-bytes).", limits.messageBytes());
        outbox.send(new Answer.Refused(
                status.equals(WebSocketCloseStatus.MESSAGE_TOO_BIG)
                        ? new Refusal(Code.TOO_LARGE, limit)
                        : new Refusal(Code.BAD_MESSAGE, "The WebSocket frame is malformed.")));
        socket.close((short) status.code());
    }

    /** Vert.x leaves the first close of a socket to this handler, whoever asked for it and with whatever code. */
    private void shutDown() {
        if (state == State.REVOKED) {
            socket.close((short) WebSocketCloseStatus.POLICY_VIOLATION.code());
        } else {
            askToResume();
        }
    }

    private void askToResume() {
        socket.close((short) WebSocketCloseStatus.SERVICE_RESTART.code(), "Reconnect and resume");
    }

    /**
     * Vert.x reports a close at once, ahead of earlier messages that are still queued. The queue is known to be empty
     * only when an idle socket has delivered nothing for a moment.
     */
    private void leaveOnceDrained() {
        if (busy) {
            return;
        }
        long messagesBefore = messages;
        context.owner().setTimer(DRAIN_MILLIS, timer -> {
            if (run != null && messages == messagesBefore) {
                runs.send(new Command(run, replies, new Request.Leave()));
            }
        });
    }
}
