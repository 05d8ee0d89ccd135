package dev.frametail.server.stream;

import dev.frametail.run.Answer;
import io.vertx.core.Future;
import io.vertx.core.http.ServerWebSocket;
import org.jspecify.annotations.Nullable;

/** Sends answers to one client. However slowly that client reads, they take bounded memory. */
final class Outbox {
    private final ServerWebSocket socket;
    private Answer.@Nullable Progress waiting;

    Outbox(ServerWebSocket socket) {
        this.socket = socket;
        socket.drainHandler(drained -> sendWaiting());
    }

    /**
     * While the client is behind, figures are merged into the newest. Other answers cannot be, so the future then
     * completes only once the client has caught up, and the caller reads nothing until it does.
     */
    Future<?> send(Answer answer) {
        if (socket.isClosed()) {
            return Future.succeededFuture();
        }
        boolean isBehind = socket.writeQueueFull();
        if (answer instanceof Answer.Progress progress) {
            waiting = waiting == null ? progress : progress.absorbing(waiting);
            if (!isBehind) {
                sendWaiting();
            }
            return Future.succeededFuture();
        }
        sendWaiting();
        Future<?> written = socket.writeTextMessage(AnswerWriter.text(answer));
        return isBehind ? written : Future.succeededFuture();
    }

    private void sendWaiting() {
        if (waiting != null) {
            String text = AnswerWriter.text(waiting);
            waiting = null;
            socket.writeTextMessage(text);
        }
    }
}
