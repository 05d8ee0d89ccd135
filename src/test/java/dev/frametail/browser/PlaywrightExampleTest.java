package dev.frametail.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpServer;
import dev.frametail.logs.Logs;
import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlaywrightExampleTest {
    private static final Path PLAYWRIGHT = Path.of("node_modules/@playwright/test/cli.js");

    @TempDir
    private Path folder;

    @Test
    void theExampleRecordsAnAppThatKnowsNothingOfFrametailAndNamesItsSlowScript() throws Exception {
        assumeTrue(Files.exists(PLAYWRIGHT), "needs 'npm ci'");
        HttpServer app = serve(Path.of("examples/ci/builds/candidate/index.html"));
        String origin = "http://127.0.0.1:" + app.getAddress().getPort();
        Path links = folder.resolve("links");
        try (TestServer server = TestServer.start("allow-origin=" + origin)) {
            runExample(Map.of(
                    "SERVER", server.uri("/").toString(),
                    "APP_URL", origin,
                    "COMMIT", "abc",
                    "LINKS", links.toString(),
                    "CHROMIUM",
                            Browser.program("chromium", "chromium-browser", "google-chrome")
                                    .toString()));

            String path = "/api/v1/runs/" + Files.readString(links).strip().replaceFirst(".*/", "");
            JsonObject run = server.getJson(path);
            assertThat(run.getString("state")).isEqualTo("finished");
            assertThat(run.getString("rules")).isEqualTo("capture");
            assertThat(run.getJsonObject("tags").getMap())
                    .containsEntry("scene", "home")
                    .containsEntry("commit", "abc");
            assertThat(server.get(path + "/recording.json").body()).contains("draw (page)");
        } finally {
            app.stop(0);
        }
    }

    @Test
    void withoutAServerItWritesATraceThatNamesTheSlowFunction() throws Exception {
        assumeTrue(Files.exists(PLAYWRIGHT), "needs 'npm ci'");
        HttpServer app = serve(Path.of("examples/ci/builds/candidate/index.html"));
        try {
            runExample(Map.of(
                    "APP_URL", "http://127.0.0.1:" + app.getAddress().getPort(),
                    "OUT", folder.toString(),
                    "CHROMIUM",
                            Browser.program("chromium", "chromium-browser", "google-chrome")
                                    .toString()));
        } finally {
            app.stop(0);
        }

        try (Stream<Path> files = Files.list(folder.resolve("home"));
                InputStream trace = Files.newInputStream(files.findFirst().orElseThrow())) {
            Recording run = Logs.recordings(
                            "trace", trace, ReadOptions.AUTOMATIC, Channel.ALL, Long.MAX_VALUE, Long.MAX_VALUE)
                    .get(0);
            assertThat(run.marks()).anyMatch(mark -> mark.text().startsWith("packInventory ("));
        }
    }

    private void runExample(Map<String, String> environment) throws IOException, InterruptedException {
        Path log = folder.resolve("log");
        ProcessBuilder command = new ProcessBuilder(
                        "node",
                        PLAYWRIGHT.toString(),
                        "test",
                        "--config=examples/playwright",
                        "--output=" + folder.resolve("results"))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        command.environment().putAll(environment);
        Process playwright = command.start();
        try {
            assertThat(playwright.waitFor(2, TimeUnit.MINUTES))
                    .as("ends in time")
                    .isTrue();
            assertThat(playwright.exitValue()).as(Files.readString(log)).isZero();
        } finally {
            playwright.descendants().forEach(ProcessHandle::destroy);
            playwright.destroy();
        }
    }

    /** With a policy that allows no other host. */
    private static HttpServer serve(Path page) throws IOException {
        byte[] html = Files.readAllBytes(page);
        HttpServer app = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        app.createContext("/", exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "text/html");
            exchange.getResponseHeaders().add("Content-Security-Policy", "default-src 'self' 'unsafe-inline'");
            exchange.sendResponseHeaders(200, html.length);
            exchange.getResponseBody().write(html);
            exchange.close();
        });
        app.start();
        return app;
    }
}
