package dev.frametail.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.frametail.testing.Patience;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** Somebody else's web app, on an origin of its own, that has installed the SDK from its packed tarball. */
final class HostApp implements AutoCloseable {
    private static final String PAGE = """
            <!doctype html>
            <meta charset="utf-8">
            <link rel="icon" href="data:,">
            <script type="importmap">
              {"imports": {"frametail": "/node_modules/frametail/frametail.js",
                           "frametail/overlay": "/node_modules/frametail/overlay.js"}}
            </script>
            <script type="module" src="/game.js?key=secret"></script>
            """;
    private static final String GAME = """
            import { record } from "frametail";
            import { showOverlay } from "frametail/overlay";

            const frame = () => new Promise(requestAnimationFrame);
            const stall = (ms) => requestAnimationFrame(function spawnBoss() {
              for (const until = performance.now() + ms; performance.now() < until; );
            });
            const frames = async (count) => { while (count--) await frame(); };
            const until = async (condition) => { while (!condition()) await frame(); };
            window.app = { record, showOverlay, stall, frames, until };
            """;

    private final Path folder;
    private final HttpServer listener;

    HostApp(Path folder) throws IOException, InterruptedException {
        this.folder = folder;
        Files.writeString(folder.resolve("package.json"), "{\"type\": \"module\"}");
        Files.writeString(folder.resolve("index.html"), PAGE);
        Files.writeString(folder.resolve("game.js"), GAME);
        String sdk = Path.of("web/sdk").toAbsolutePath().toString();
        String tarball = run("npm", "pack", "--silent", "--offline", sdk).strip();
        run("npm", "install", "--offline", "--no-audit", "--no-fund", "./" + tarball);
        listener = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        listener.createContext("/", this::serve);
        listener.start();
    }

    int port() {
        return listener.getAddress().getPort();
    }

    Path installed(String file) {
        return folder.resolve("node_modules/frametail").resolve(file);
    }

    /** Runs a command in the app's folder, and gives its output. */
    String run(String... command) throws IOException, InterruptedException {
        Path output = folder.resolve("output.txt");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(output.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            assertThat(process.waitFor(Patience.LIMIT.toSeconds(), TimeUnit.SECONDS))
                    .isTrue();
            assertThat(process.exitValue()).as(String.join(" ", command)).isZero();
        } finally {
            process.destroy();
        }
        return Files.readString(output);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            byte[] body = Files.readAllBytes(folder.resolve(path.substring(1)));
            exchange.getResponseHeaders().set("Content-Type", path.endsWith(".js") ? "text/javascript" : "text/html");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        listener.stop(0);
    }
}
