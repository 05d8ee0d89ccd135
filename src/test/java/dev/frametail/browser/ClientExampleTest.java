package dev.frametail.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ClientExampleTest {
    /** The first socket is lost after its first batch. The intervals are synthetic. */
    private static final String CALL = """
            let sockets = 0;
            window.WebSocket = class extends WebSocket {
              isFirst = sockets++ === 0;
              sent = 0;
              send(text) {
                if (this.isFirst && ++this.sent > 2) this.close();
                else super.send(text);
              }
            };
            const intervalsMs = Array.from({ length: 2500 }, (_, i) => 5 + i / 8);
            return sendRun(location.origin, "menu", intervalsMs).then((result) => JSON.stringify({ ...result, sockets }));
            """;

    @RegisterExtension
    static final Browser BROWSER = new Browser();

    @Test
    void theManualsClientStoresEveryIntervalAcrossALostConnection() throws IOException {
        Matcher example =
                Pattern.compile("(?s)```js\n(.*?)```").matcher(Files.readString(Path.of("docs/writing-a-client.md")));
        assertThat(example.find()).isTrue();
        try (TestServer server = TestServer.start()) {
            BROWSER.open(server.port(), "/");

            JsonObject result = new JsonObject(String.valueOf(BROWSER.script(example.group(1) + CALL)));

            String link = result.getString("link");
            JsonObject started = JsonObject.of("run", link.substring(link.lastIndexOf('/') + 1));
            assertThat(result.getInteger("sockets")).isEqualTo(2);
            assertThat(result.getJsonObject("stats").getInteger("frames")).isEqualTo(2500);
            assertThat(server.run(started).getString("state")).isEqualTo("finished");
            assertThat(server.storedIntervals(started))
                    .isEqualTo(IntStream.range(0, 2500)
                            .mapToDouble(i -> 5 + i / 8.0)
                            .toArray());
        }
    }
}
