package dev.frametail.browser;

import static dev.frametail.testing.Patience.await;
import static dev.frametail.testing.Vectors.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.frametail.testing.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Stands between the browser and a server, where it sees the requests of workers too. It refuses WebSockets, and gives
 * the processor workers a loop whose pace does not depend on how busy the machine is.
 */
final class PageProxy implements AutoCloseable {
    private static final Set<String> UNCOPIED_HEADERS = Set.of("content-length", "transfer-encoding", "etag");
    private static final String LOOP = """
            let block = 0;
            let clockMs = 0;
            performance.now = () => clockMs;
            function sleep(ms) {
              Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
              clockMs += ms;
            }
            export function runBlock() { block++; BODY return 0; }
            """;

    record Request(String method, String uri, String body) {}

    private record Refusal(int status, String code, String detail) {}

    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final AtomicInteger answersToLose = new AtomicInteger();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final TestServer server;
    private final HttpServer listener;
    private volatile @Nullable String loopBody;
    private volatile boolean holdsAnswers;
    private volatile @Nullable Refusal refusal;

    PageProxy(TestServer server) throws IOException {
        this.server = server;
        paceBlocks("100");
        listener = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        listener.createContext("/", this::forward);
        listener.setExecutor(threads);
        listener.start();
    }

    int port() {
        return listener.getAddress().getPort();
    }

    List<Request> requests() {
        return List.copyOf(requests);
    }

    /**
     * Each block sleeps for this JavaScript expression's milliseconds, in which {@code block} counts from 1. The
     * worker's clock advances by just that, however late it wakes.
     */
    void paceBlocks(String milliseconds) {
        // The scale refuses blocks that are all alike, so they are a little longer and shorter by turns.
        loopBody = "sleep((" + milliseconds + ") + (block % 2 ? 0.25 : -0.25));";
    }

    /** Leaves the page's own loop in place. WebKitGTK has no SharedArrayBuffer, which the paced one sleeps on. */
    void useRealBlocks() {
        loopBody = null;
    }

    void breakBlocks() {
        loopBody = "throw new Error('broken loop');";
    }

    /** The server handles the next POST, and the browser gets a 503. */
    void loseNextAnswer() {
        answersToLose.set(1);
    }

    /** The server handles every POST, and the browser waits for the answer until {@link #passPosts}. */
    void holdAnswers() {
        holdsAnswers = true;
    }

    /** Every POST gets this problem, and none reaches the server. */
    void refusePosts(int status, String code, String detail) {
        refusal = new Refusal(status, code, detail);
    }

    void passPosts() {
        holdsAnswers = false;
        refusal = null;
    }

    private void forward(HttpExchange exchange) throws IOException {
        try (exchange) {
            var request = new Request(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().toString(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            requests.add(request);
            if (exchange.getRequestHeaders().containsKey("Upgrade")) {
                exchange.sendResponseHeaders(502, -1);
                return;
            }
            boolean isPost = request.method().equals("POST");
            Refusal problem = refusal;
            if (isPost && problem != null) {
                exchange.sendResponseHeaders(problem.status(), 0);
                exchange.getResponseBody().write(JSON.writeValueAsBytes(problem));
                return;
            }
            var response = TestServer.send(server.request(request.uri())
                    .header("Content-Type", "application/json")
                    .method(request.method(), BodyPublishers.ofString(request.body())));
            if (isPost && holdsAnswers) {
                await().until(() -> !holdsAnswers);
            }
            if (isPost && answersToLose.getAndDecrement() > 0) {
                exchange.sendResponseHeaders(503, -1);
                return;
            }
            response.headers().map().forEach((name, values) -> {
                if (!UNCOPIED_HEADERS.contains(name)) {
                    exchange.getResponseHeaders().put(name, values);
                }
            });
            exchange.getResponseHeaders().set("Cache-Control", "no-store");
            String loop = request.uri().equals("/device/cpu-loop.js") ? loopBody : null;
            String body = loop == null ? response.body() : LOOP.replace("BODY", loop);
            exchange.sendResponseHeaders(response.statusCode(), 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }

    @Override
    public void close() {
        passPosts();
        listener.stop(0);
        threads.shutdown();
    }
}
