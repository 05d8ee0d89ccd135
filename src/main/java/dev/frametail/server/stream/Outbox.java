package dev.frametail.server.stream;

import dev.frametail.run.live.Answer;
import dev.frametail.server.guard.Connections;
import io.vertx.core.Future;
import io.vertx.core.http.ServerWebSocket;
import org.jspecify.annotations.Nullable;

/** Sends answers to one client. However slowly that client reads, they take bounded memory. */
final class Outbox {
    private static final int BYTES_PER_SECOND_HELD = 48;

    private final ServerWebSocket socket;
    private final StreamLimits limits;
    private final RequestReader reader;
    private final Connections.ByteCounter bytesInTransit;
    /** The newest {@code stats} or {@code ack} that is not yet written. */
    private @Nullable Answer waiting;

    private long unwrittenBytes;

    Outbox(ServerWebSocket socket, StreamLimits limits, RequestReader reader, Connections.ByteCounter bytesInTransit) {
        this.bytesInTransit = bytesInTransit;
        this.socket = socket;
        this.limits = limits;
        this.reader = reader;
        socket.drainHandler(drained -> sendWaiting());
    }

    /**
     * While the client reads slowly, each {@code stats} or {@code ack} is merged into the next. Other answers cannot be
     * merged, so their future then completes only once they are written, and the caller reads no further request
     * until it does.
     */
    Future<?> send(Answer answer) {
        if (socket.isClosed()) {
            return Future.succeededFuture();
        }
        boolean isBehind = socket.writeQueueFull();
        if (answer instanceof Answer.Progress || answer instanceof Answer.Ack) {
            waiting = waiting instanceof Answer.Progress older ? merged(older, answer) : answer;
            if (isBehind) {
                account();
            } else {
                sendWaiting();
            }
            return Future.succeededFuture();
        }
        sendWaiting();
        Future<?> written = write(answer);
        return isBehind ? written : Future.succeededFuture();
    }

    private static Answer merged(Answer.Progress older, Answer newer) {
        return newer instanceof Answer.Ack ack ? older.updatedBy(ack) : ((Answer.Progress) newer).mergedWith(older);
    }

    private void sendWaiting() {
        if (waiting != null) {
            Answer answer = waiting;
            waiting = null;
            write(answer);
        }
    }

    private Future<?> write(Answer answer) {
        String text = AnswerWriter.text(answer, limits, reader.unusedKeys());
        unwrittenBytes += text.length();
        account();
        return socket.writeTextMessage(text).andThen(written -> {
            unwrittenBytes -= text.length();
            account();
        });
    }

    private void account() {
        bytesInTransit.set(unwrittenBytes
                + (waiting instanceof Answer.Progress progress
                        ? (long) BYTES_PER_SECOND_HELD * progress.seconds().size()
                        : 0));
    }
}
