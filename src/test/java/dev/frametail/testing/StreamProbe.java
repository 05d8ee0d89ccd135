package dev.frametail.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Speaks the stream protocol by hand, on the JDK's WebSocket. A close shows as {@code {"type":"closed","code":N}}. */
public final class StreamProbe implements AutoCloseable {
    private final BlockingQueue<JsonObject> inbox = new LinkedBlockingQueue<>();
    private final WebSocket socket;

    private StreamProbe(int port, WebSocket.Builder builder) {
        socket = builder.buildAsync(URI.create("ws://127.0.0.1:" + port + "/api/v1/stream"), new Inbox())
                .join();
    }

    public static StreamProbe connect(int port) {
        return new StreamProbe(port, TestServer.HTTP.newWebSocketBuilder());
    }

    /** As a page of this origin would. */
    public static StreamProbe connect(int port, String origin) {
        return new StreamProbe(port, TestServer.HTTP.newWebSocketBuilder().header("Origin", origin));
    }

    /** Streams a whole run, and gives its {@code started} message. */
    public static JsonObject record(int port, JsonObject options, double... intervalsMs) {
        try (StreamProbe probe = connect(port)) {
            JsonObject started = probe.start(options);
            probe.batch(0, intervalsMs);
            probe.finish();
            return started;
        }
    }

    public JsonObject start() {
        return start(new JsonObject());
    }

    public JsonObject start(JsonObject options) {
        return send(options.copy().put("type", "start")).expect("started");
    }

    /** Intervals that differ from each other, so that a lost, doubled or misplaced one shows. */
    public static double[] distinctIntervals(int from, int to) {
        return IntStream.range(from, to)
                .mapToDouble(i -> (10_000_000 + i) / 1e6)
                .toArray();
    }

    /** Sends a resume for the run of a {@code started} message, without waiting. */
    public StreamProbe sendResume(JsonObject started) {
        return send(started.copy().put("type", "resume"));
    }

    public JsonObject resume(JsonObject started) {
        return sendResume(started).expect("resumed");
    }

    /** Sends a binary batch and gives the first answer that covers it. */
    public JsonObject batch(long offset, double... intervalsMs) {
        return sendBinary((double) offset, intervalsMs)
                .stats(stats -> stats.getLong("received") >= offset + intervalsMs.length);
    }

    public JsonObject awaitDurable(long intervals) {
        return stats(stats -> stats.getLong("durable") >= intervals);
    }

    public JsonObject finish() {
        return send(JsonObject.of("type", "finish")).expect("result");
    }

    public StreamProbe sendJson(long offset, double... intervalsMs) {
        return send(jsonBatch(offset, intervalsMs));
    }

    public static JsonObject jsonBatch(long offset, double... intervalsMs) {
        JsonArray intervals = new JsonArray(Arrays.stream(intervalsMs).boxed().toList());
        return JsonObject.of("type", "batch", "offset", offset, "intervalsMs", intervals);
    }

    public StreamProbe sendBinary(double offset, double... intervalsMs) {
        ByteBuffer message =
                ByteBuffer.allocate(Double.BYTES * (1 + intervalsMs.length)).order(ByteOrder.LITTLE_ENDIAN);
        message.asDoubleBuffer().put(offset).put(intervalsMs);
        return send(message.array());
    }

    public StreamProbe send(JsonObject message) {
        return send(message.encode());
    }

    public StreamProbe send(String text) {
        socket.sendText(text, true).join();
        return this;
    }

    public StreamProbe send(byte[] bytes) {
        socket.sendBinary(ByteBuffer.wrap(bytes), true).join();
        return this;
    }

    public void sayGoodbye() {
        socket.sendClose(WebSocket.NORMAL_CLOSURE, "").join();
    }

    public JsonObject next() {
        try {
            JsonObject message = inbox.poll(30, TimeUnit.SECONDS);
            assertThat(message).as("an answer within 30 seconds").isNotNull();
            return message;
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** As {@link #next}, but pings while it waits: now and then the JDK reports a cut connection only to a sender. */
    public JsonObject nextWhilePinging() throws InterruptedException {
        for (int pings = 0; pings < 100; pings++) {
            JsonObject message = inbox.poll(300, TimeUnit.MILLISECONDS);
            if (message != null) {
                return message;
            }
            socket.sendPing(ByteBuffer.allocate(0)).join();
        }
        throw new AssertionError("No answer within 30 seconds");
    }

    /** The next message of a type. Only {@code stats}, which may come unasked, is skipped on the way. */
    public JsonObject expect(String type) {
        JsonObject message = next();
        while (!type.equals("stats") && message.getString("type").equals("stats")) {
            message = next();
        }
        assertThat(message.getString("type")).as(message.encode()).isEqualTo(type);
        return message;
    }

    /** Gives the error's text. */
    public String expectError(String code) {
        JsonObject error = expect("error");
        assertThat(error.getString("code")).as(error.encode()).isEqualTo(code);
        return error.getString("message");
    }

    private JsonObject stats(Predicate<JsonObject> wanted) {
        JsonObject stats = expect("stats");
        while (!wanted.test(stats)) {
            stats = expect("stats");
        }
        return stats;
    }

    /** Drops the connection without a close frame, as a network failure does. */
    @Override
    public void close() {
        socket.abort();
    }

    private final class Inbox implements WebSocket.Listener {
        private final StringBuilder parts = new StringBuilder();

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
            parts.append(part);
            if (last) {
                inbox.add(new JsonObject(parts.toString()));
                parts.setLength(0);
            }
            from.request(1);
            return null;
        }

        @Override
        public CompletionStage<?> onClose(WebSocket from, int code, String reason) {
            inbox.add(JsonObject.of("type", "closed", "code", code));
            return null;
        }

        @Override
        public void onError(WebSocket from, Throwable error) {
            inbox.add(JsonObject.of("type", "closed", "code", 1006));
        }
    }
}
