package dev.frametail.server.stream;

import static dev.frametail.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.TestServer;
import io.vertx.core.Vertx;
import io.vertx.core.http.WebSocket;
import io.vertx.core.http.WebSocketClient;
import io.vertx.core.http.WebSocketClientOptions;
import io.vertx.core.json.JsonObject;
import io.vertx.junit5.VertxExtension;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class SlowReaderTest {
    private static final int BATCHES = 15_000;

    @Test
    void answersAreMergedWhileAClientDoesNotReadAndNoSecondIsLost(Vertx vertx) {
        WebSocketClient sockets = vertx.createWebSocketClient(new WebSocketClientOptions()
                .setReceiveBufferSize(4096)
                .setMaxFrameSize(1 << 24)
                .setMaxMessageSize(1 << 24));
        try (TestServer server = TestServer.start()) {
            List<JsonObject> answers = new CopyOnWriteArrayList<>();
            WebSocket socket = sockets.connect(server.port(), "127.0.0.1", "/api/v1/stream")
                    .await();
            socket.textMessageHandler(text -> answers.add(new JsonObject(text))).pause();

            socket.writeTextMessage("{\"type\":\"start\",\"store\":false}");
            for (int i = 0; i < BATCHES; i++) {
                socket.writeTextMessage("{\"type\":\"batch\",\"offset\":" + 2 * i + ",\"intervalsMs\":[333.3,666.7]}");
            }
            await().until(() -> server.metric("frametail_intervals_total") == 2 * BATCHES);
            socket.resume();
            await().until(() -> answers.stream().anyMatch(answer -> answer.getLong("received", 0L) == 2 * BATCHES));

            assertThat(answers.size()).isLessThan(BATCHES);
            assertThat(answers.stream()
                            .skip(1)
                            .flatMap(answer -> answer.getJsonArray("seconds").stream())
                            .map(point -> ((JsonObject) point).getInteger("second")))
                    .isEqualTo(IntStream.range(0, BATCHES).boxed().toList());
        } finally {
            sockets.close().await();
        }
    }
}
