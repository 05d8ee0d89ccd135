package dev.frametail.server.stream;

import static dev.frametail.testing.StreamProbe.distinctIntervals;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestServer;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.WebSocket;
import io.vertx.core.http.WebSocketClient;
import io.vertx.core.http.WebSocketClientOptions;
import io.vertx.core.json.JsonObject;
import io.vertx.junit5.VertxExtension;
import io.vertx.junit5.VertxTestContext;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(VertxExtension.class)
class StreamLimitsTest {
    private static final int MIB = 1 << 20;

    @AutoClose
    private static final TestServer SERVER = TestServer.start("max-run-frames=200000", "max-run-hours=2");

    @AutoClose
    private final StreamProbe client = StreamProbe.connect(SERVER.port());

    @Test
    void aMessageOfExactlyTheLimitIsTaken() {
        client.start();

        assertThat(client.batch(0, distinctIntervals(0, MIB / 8 - 1)).getLong("received"))
                .isEqualTo(MIB / 8 - 1);
    }

    @ParameterizedTest(name = "in frames of {0} bytes")
    @ValueSource(ints = {65_536, 4 * MIB})
    void aMessageOverTheLimitIsRefusedByName(int frameBytes, Vertx vertx, VertxTestContext test) {
        WebSocketClient sockets = vertx.createWebSocketClient(
                new WebSocketClientOptions().setMaxFrameSize(frameBytes).setMaxMessageSize(4 * MIB));
        WebSocket socket =
                sockets.connect(SERVER.port(), "127.0.0.1", "/api/v1/stream").await();
        socket.textMessageHandler(text -> test.verify(() -> {
            assertThat(new JsonObject(text).getString("code")).isEqualTo("too-large");
            assertThat(text).contains("1,048,576", "max-message-bytes");
            sockets.close().onComplete(test.succeedingThenComplete());
        }));

        socket.writeBinaryMessage(Buffer.buffer(new byte[MIB + 8]));
    }

    @Test
    void aRunTakesFramesUpToItsLimitAndCanStillFinish() {
        client.start();
        client.batch(0, distinctIntervals(0, 100_000));
        client.batch(100_000, distinctIntervals(100_000, 200_000));

        assertThat(client.sendBinary(200_000, 16).expectError("too-large")).contains("200,000", "max-run-frames");

        assertThat(client.finish().getJsonObject("stats").getLong("frames")).isEqualTo(200_000);
    }

    @Test
    void aRunLastsUpToItsLimit() {
        client.start(JsonObject.of("rules", "capture"));
        client.batch(0, 3_600_000, 3_600_000);

        assertThat(client.sendBinary(2, 0.001).expectError("too-large")).contains("2 hours", "max-run-hours");
    }

    @Test
    void labelsAndTagsAreTakenUpToTheirLimitsCountedInCharacters() {
        String longest = "🎮".repeat(200);

        assertThat(refusalOf(JsonObject.of("label", longest + "x"))).contains("max-label-chars");
        assertThat(refusalOf(JsonObject.of("tags", JsonObject.of("a", longest + "x"))))
                .contains("max-tag-chars");
        assertThat(refusalOf(JsonObject.of("tags", JsonObject.of(longest + "x", "a"))))
                .contains("max-tag-chars");
        assertThat(refusalOf(JsonObject.of("tags", tags(33, "a")))).contains("max-tags");
        JsonObject started = client.start(JsonObject.of("label", longest, "tags", tags(32, longest)));
        client.finish();

        assertThat(SERVER.run(started).getString("label")).isEqualTo(longest);
        assertThat(SERVER.run(started).getJsonObject("tags")).isEqualTo(tags(32, longest));
    }

    private String refusalOf(JsonObject options) {
        return client.send(options.put("type", "start")).expectError("too-large");
    }

    private static JsonObject tags(int count, String value) {
        JsonObject tags = new JsonObject();
        IntStream.range(0, count).forEach(i -> tags.put("tag" + i, value));
        return tags;
    }
}
