package dev.frametail.record.web;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * A browser's DevTools protocol, for one thread. Events are handled on that thread while it waits, so a handler can end
 * the wait with an exception.
 */
final class DevTools implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(30);

    /** A script's event can hold its whole source map. */
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build());

    private static final String CLOSED = "";
    private static final int POLL_MS = 50;
    private static final int READ_BYTES = 1 << 20;

    private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
    private final Map<Integer, CompletableFuture<JsonNode>> calls = new HashMap<>();
    private final Map<String, Handler> handlers = new HashMap<>();
    private final WebSocket socket;
    private String session = "";
    private int lastId;

    @FunctionalInterface
    interface Handler {
        void handle(JsonNode parameters) throws IOException;
    }

    DevTools(URI browser) throws PageException {
        try {
            socket = HttpClient.newBuilder()
                    .proxy(HttpClient.Builder.NO_PROXY)
                    .build()
                    .newWebSocketBuilder()
                    .connectTimeout(PATIENCE)
                    .buildAsync(browser, new Inbox())
                    .join();
        } catch (CompletionException e) {
            throw closed();
        }
    }

    /** Later commands go to the first tab. */
    void attachToTab() throws IOException, InterruptedException {
        CompletableFuture<String> tab = new CompletableFuture<>();
        on("Target.targetCreated", event -> {
            if (event.at("/targetInfo/type").asText().equals("page")) {
                tab.complete(event.at("/targetInfo/targetId").asText());
            }
        });
        call("Target.setDiscoverTargets", Map.of("discover", true));
        if (!waitUntil(tab::isDone, PATIENCE)) {
            throw new PageException("The browser opened no tab.");
        }
        session = call("Target.attachToTarget", Map.of("targetId", tab.join(), "flatten", true))
                .path("sessionId")
                .asText();
        on("Target.detachedFromTarget", event -> {
            throw closed();
        });
    }

    /** Takes the place of that event's earlier handler. */
    void on(String event, Handler handler) {
        handlers.put(event, handler);
    }

    /** The answer has either {@code result} or {@code error}. It arrives only while this thread waits here. */
    CompletableFuture<JsonNode> send(String method, Map<String, ?> parameters) throws IOException {
        Map<String, Object> message = new HashMap<>(Map.of("id", ++lastId, "method", method, "params", parameters));
        if (!session.isEmpty()) {
            message.put("sessionId", session);
        }
        CompletableFuture<JsonNode> answer = new CompletableFuture<>();
        calls.put(lastId, answer);
        try {
            socket.sendText(JSON.writeValueAsString(message), true).join();
        } catch (CompletionException e) {
            throw closed();
        }
        return answer;
    }

    /** A missing node if it does not come in time. */
    JsonNode answer(String method, Map<String, ?> parameters, Duration patience)
            throws IOException, InterruptedException {
        CompletableFuture<JsonNode> answer = send(method, parameters);
        waitUntil(answer::isDone, patience);
        return answer.getNow(MissingNode.getInstance());
    }

    JsonNode call(String method, Map<String, ?> parameters) throws IOException, InterruptedException {
        JsonNode answer = answer(method, parameters, PATIENCE);
        if (answer.isMissingNode()) {
            throw new PageException("The page froze: it has not answered for " + PATIENCE.toSeconds() + " s.");
        }
        if (answer.has("error")) {
            throw new PageException("The browser refused " + method + ": "
                    + answer.at("/error/message").asText());
        }
        return answer.path("result");
    }

    /** Says whether the condition came true in time. */
    boolean waitUntil(BooleanSupplier condition, Duration patience) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline >= 0) {
                return false;
            }
            String message = messages.poll(POLL_MS, TimeUnit.MILLISECONDS);
            if (message != null) {
                receive(message);
            }
        }
        return true;
    }

    void pause(Duration length) throws IOException, InterruptedException {
        waitUntil(() -> false, length);
    }

    /** Empties one of the browser's streams. */
    void copy(String stream, OutputStream out) throws IOException, InterruptedException {
        JsonNode part;
        do {
            part = call("IO.read", Map.of("handle", stream, "size", READ_BYTES));
            String data = part.path("data").asText();
            out.write(
                    part.path("base64Encoded").asBoolean()
                            ? Base64.getDecoder().decode(data)
                            : data.getBytes(StandardCharsets.UTF_8));
        } while (!part.path("eof").asBoolean());
        call("IO.close", Map.of("handle", stream));
    }

    private void receive(String text) throws IOException {
        if (text.equals(CLOSED)) {
            throw closed();
        }
        JsonNode message = JSON.readTree(text);
        CompletableFuture<JsonNode> call = calls.remove(message.path("id").asInt());
        if (call != null) {
            call.complete(message);
        } else {
            handlers.getOrDefault(message.path("method").asText(), unwanted -> {})
                    .handle(message.path("params"));
        }
    }

    private static PageException closed() {
        return new PageException("The browser was closed, or crashed, before the recording was done.");
    }

    /** Asks the browser to end, which lets it remove its temporary files. */
    @Override
    public void close() throws JsonProcessingException {
        socket.sendText(JSON.writeValueAsString(Map.of("id", ++lastId, "method", "Browser.close")), true)
                .exceptionally(alreadyGone -> socket)
                .join();
    }

    private final class Inbox implements WebSocket.Listener {
        private final StringBuilder partial = new StringBuilder();

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean isLast) {
            partial.append(text);
            if (isLast) {
                messages.add(partial.toString());
                partial.setLength(0);
            }
            return WebSocket.Listener.super.onText(from, text, isLast);
        }

        @Override
        public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
            messages.add(CLOSED);
            return CompletableFuture.completedFuture(from);
        }

        @Override
        public void onError(WebSocket from, Throwable error) {
            messages.add(CLOSED);
        }
    }
}
