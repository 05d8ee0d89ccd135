package dev.frametail.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.logs.TraceSamples;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TracesTest {
    private static TestServer server;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        server = TestServer.start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void aStreamedOrUploadedTraceIsExplainedAsItsFileIs() throws IOException {
        for (Path file : samples()) {
            JsonObject expected = explain(file);
            String streamed = Cli.run("stream", file, "--server", server.uri("/"), "--json")
                    .json()
                    .getString("link");
            String uploaded = new JsonObject(TestServer.send(server.request("/api/v1/captures?name=trace")
                                    .POST(BodyPublishers.ofFile(file)))
                            .body())
                    .getJsonArray("runs")
                    .getJsonObject(0)
                    .getString("id");

            assertThat(expected.getJsonArray("spikes")).hasSize(1);
            for (String link : List.of(streamed, streamed.replaceFirst("[0-9a-f-]{36}", uploaded))) {
                JsonObject stored = explain(link);
                assertThat(stored.getJsonArray("spikes")).isEqualTo(expected.getJsonArray("spikes"));
                assertThat(stored.getString("summary")).isEqualTo(expected.getString("summary"));
            }
        }
    }

    @Test
    void aReportOfAFolderOfTracesNamesTheirCauses() throws IOException {
        Path logs = samples().get(0).getParent();
        Path report = folder.resolve("report.html");

        Cli.run("analyze", logs, "--skip-seconds", "0", "--report", report);

        assertThat(report).content().contains("in spawn (app.js:7)", "Layout took 45.0 ms", "surfaceflinger");
    }

    private static JsonObject explain(Object fileOrLink) {
        return Cli.run("explain", fileOrLink, "--json")
                .json()
                .getJsonArray("runs")
                .getJsonObject(0);
    }

    private List<Path> samples() throws IOException {
        Path logs = Files.createDirectory(folder.resolve("logs"));
        long[] shownMs =
                LongStream.range(0, 40).map(i -> 10 * i + (i > 20 ? 40 : 0)).toArray();
        return List.of(
                Files.writeString(logs.resolve("page.json"), TraceSamples.chrome()),
                Files.writeString(logs.resolve("app.txt"), TraceSamples.gfxinfo()),
                Files.writeString(logs.resolve("game.txt"), TraceSamples.surfaceFlinger(shownMs)));
    }
}
