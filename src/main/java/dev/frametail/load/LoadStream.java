package dev.frametail.load;

import dev.frametail.load.LoadPlan.Mode;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.WebSocket;
import io.vertx.core.http.WebSocketClient;
import io.vertx.core.http.WebSocketConnectOptions;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** One synthetic run. Unless the plan lets it resume, a lost connection is a failure. */
final class LoadStream {
    private static final Set<String> PASSING_ERRORS = Set.of("overloaded", "gap");
    private static final int MAX_BATCHES_PER_MESSAGE = 64;
    private static final long FIRST_RETRY_MILLIS = 250;
    private static final long LONGEST_RETRY_MILLIS = 2000;

    private final int number;
    private final Shared shared;
    private final Promise<JsonObject> started = Promise.promise();
    private final Promise<JsonObject> result = Promise.promise();
    /** Null until the server has answered {@code start} or {@code resume}. */
    private @Nullable WebSocket socket;

    private int server;
    private long retryMillis = FIRST_RETRY_MILLIS;
    private long lostNanos;
    private long[] dueNanos = new long[64];
    private int sent;
    private int answered;
    private int durable;
    private boolean flatOut;
    private boolean finishing;

    /** What all streams have in common; they run on one event loop. */
    record Shared(
            LoadPlan plan,
            Vertx vertx,
            WebSocketClient sockets,
            SyntheticFrames frames,
            Stopwatch answered,
            Stopwatch durable,
            Stopwatch resumed) {}

    LoadStream(int number, Shared shared) {
        this.number = number;
        this.server = number;
        this.shared = shared;
    }

    Future<JsonObject> start() {
        connect(JsonObject.of(
                "type",
                "start",
                "store",
                !shared.plan().has(Mode.NO_STORE),
                "label",
                "synthetic load",
                "tags",
                JsonObject.of("synthetic", "load")));
        return started.future();
    }

    void send(long due) {
        if (sent == dueNanos.length) {
            dueNanos = Arrays.copyOf(dueNanos, 2 * sent);
        }
        if (!result.future().isComplete()) {
            dueNanos[sent++] = due;
            sendFrom(sent - 1);
        }
    }

    void runFlatOut(boolean on) {
        flatOut = on;
        if (on) {
            send(System.nanoTime());
        }
    }

    Future<JsonObject> finish() {
        finishing = true;
        sendFrom(sent);
        return result.future();
    }

    /** Stops trying to resume. */
    void giveUp() {
        fail("the server did not answer");
    }

    /** Whether the server's result is, to the last digit, what this stream's frames give. */
    boolean isExact() {
        return result.future().succeeded()
                && holds(
                        result.future().result().getValue("stats"),
                        new JsonObject(JsonObject.mapFrom(shared.frames().expected(number, sent))
                                .encode()));
    }

    /** A newer server's objects may have further fields, at any depth. */
    static boolean holds(@Nullable Object answer, @Nullable Object expected) {
        if (answer instanceof JsonObject given && expected instanceof JsonObject wanted) {
            return wanted.stream().allMatch(field -> holds(given.getValue(field.getKey()), field.getValue()));
        }
        // JsonArray's equality takes 1 and 1.0 for the same number.
        return new JsonArray().add(expected).equals(new JsonArray().add(answer));
    }

    /** On the server that the stream used last. */
    String runUrl() {
        return shared.plan().url(server, "/api/v1/runs/" + identity("run"));
    }

    String token() {
        return identity("token");
    }

    private String identity(String field) {
        return started.future().result().getString(field);
    }

    private void connect(JsonObject greeting) {
        if (shared.plan().has(Mode.NO_STATS)) {
            greeting.put("stats", false);
        }
        String url = shared.plan().url(server, "/api/v1/stream").replaceFirst("^http", "ws");
        shared.sockets()
                .connect(new WebSocketConnectOptions()
                        .setAbsoluteURI(url)
                        .setAllowOriginHeader(false)
                        .setSsl(url.startsWith("wss")))
                .onFailure(failure -> lost(String.valueOf(failure.getMessage())))
                .onSuccess(opened -> opened.textMessageHandler(text -> read(opened, text))
                        // The benchmarks' baseline, a plain echo server, replies with the batch itself.
                        .binaryMessageHandler(echo -> answeredUpTo(answered + 1))
                        .exceptionHandler(alwaysFollowedByAClose -> {})
                        .closeHandler(closed -> lost("the server closed the connection"))
                        .writeTextMessage(greeting.encode()));
    }

    private void lost(String why) {
        if (!mayResume()) {
            fail(why);
            return;
        }
        if (socket != null) {
            socket = null;
            lostNanos = System.nanoTime();
            retryMillis = FIRST_RETRY_MILLIS;
        }
        // The lost server's streams spread over the others, each after a pause of its own, as the SDK's do.
        ThreadLocalRandom random = ThreadLocalRandom.current();
        server += 1 + random.nextInt(Math.max(1, shared.plan().servers().size() - 1));
        shared.vertx()
                .setTimer(
                        random.nextLong(retryMillis / 2, retryMillis),
                        timer -> connect(JsonObject.of("type", "resume", "run", identity("run"), "token", token())));
        retryMillis = Math.min(2 * retryMillis, LONGEST_RETRY_MILLIS);
    }

    private boolean mayResume() {
        return shared.plan().has(Mode.RESUME)
                && started.future().succeeded()
                && !result.future().isComplete();
    }

    private void sendFrom(int firstBatch) {
        if (socket == null) {
            return;
        }
        for (int from = firstBatch; from < sent; from += MAX_BATCHES_PER_MESSAGE) {
            socket.writeBinaryMessage(
                    shared.frames().message(number, from, Math.min(sent, from + MAX_BATCHES_PER_MESSAGE)));
        }
        if (finishing) {
            socket.writeTextMessage("{\"type\":\"finish\"}");
        }
    }

    private void read(WebSocket from, String text) {
        // Fully parsing each reply would take more CPU than the server's work that is being measured.
        if (text.startsWith("{\"type\":\"stats\"") || text.startsWith("{\"type\":\"ack\"")) {
            acknowledged(text);
            return;
        }
        JsonObject message = new JsonObject(text);
        switch (message.getString("type", "")) {
            case "started" -> {
                socket = from;
                started.tryComplete(message);
            }
            case "resumed" -> {
                socket = from;
                shared.resumed().stop(lostNanos);
                sendFrom(batchesIn(text, "\"received\":"));
                acknowledged(text);
            }
            case "result" -> result.tryComplete(message);
            default -> refused(from, message.getString("code", ""), message.getString("message", text));
        }
    }

    private void refused(WebSocket from, String code, String message) {
        if (mayResume() && PASSING_ERRORS.contains(code)) {
            from.close();
        } else if (!(mayResume() && code.equals("finished"))) {
            fail(message);
        }
    }

    private void acknowledged(String answer) {
        int batches = batchesIn(answer, "\"durable\":");
        if (batches > durable) {
            durable = record(shared.durable(), durable, batches);
        }
        answeredUpTo(batchesIn(answer, "\"received\":"));
    }

    private void answeredUpTo(int batches) {
        if (batches > answered) {
            answered = record(shared.answered(), answered, batches);
            runFlatOut(flatOut);
        }
    }

    private int record(Stopwatch stopwatch, int from, int to) {
        for (int batch = from; batch < to; batch++) {
            stopwatch.stop(dueNanos[batch]);
        }
        return to;
    }

    private static int batchesIn(String answer, String field) {
        int start = answer.indexOf(field) + field.length();
        int end = start;
        while (Character.isDigit(answer.charAt(end))) {
            end++;
        }
        return (int) (Long.parseLong(answer, start, end, 10) / SyntheticFrames.BATCH);
    }

    private void fail(String why) {
        started.tryFail(why);
        result.tryFail(why);
    }
}
