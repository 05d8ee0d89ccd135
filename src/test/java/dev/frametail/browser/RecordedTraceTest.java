package dev.frametail.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.diagnosis.Spike;
import dev.frametail.logs.Logs;
import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import java.io.ByteArrayInputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RecordedTraceTest {
    private static final int PAUSE_MS = 1500;
    private static final String PAGE = """
            <!doctype html>
            <link rel="icon" href="data:,">
            <div id="box" style="width: 20px; height: 20px; background: red"></div>
            <div id="text" style="height: 0; overflow: hidden"></div>
            <script>
              text.innerHTML = "<p>some <b>words</b> that must be wrapped again and again</p>".repeat(1500);
              let step = 0;
              const move = () => { box.style.marginLeft = `${step++ % 100}px`; };
              const frames = async (count) => { while (count--) { await new Promise(requestAnimationFrame); move(); } };
              function spawnBoss() {
                for (const until = performance.now() + 300; performance.now() < until; );
              }
              function measureRows() {
                for (const until = performance.now() + 300; performance.now() < until; text.scrollHeight) {
                  text.style.width = `${50 + step++ % 200}px`;
                }
              }
              async function play(pauseMs) {
                await frames(25);
                requestAnimationFrame(spawnBoss);
                await frames(25);
                await new Promise((resolve) => setTimeout(resolve, pauseMs));
                await frames(25);
                requestAnimationFrame(measureRows);
                await frames(25);
              }
            </script>
            """;

    @RegisterExtension
    static final Browser browser = new Browser();

    @Test
    void eachStallInChromiumsOwnTraceIsFoundWithItsCauseAndAPauseIsNone() throws Exception {
        HttpServer site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        site.createContext("/", exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().set("Content-Type", "text/html");
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(PAGE.getBytes(UTF_8));
            }
        });
        site.start();
        String trace;
        try {
            browser.open(site.getAddress().getPort(), "/stalls.html");
            trace = TraceRecorder.record(
                    browser.devToolsAddress(), () -> browser.script("return play(arguments[0])", PAUSE_MS));
        } finally {
            site.stop(0);
        }

        Recording run = Logs.recordings(
                        "trace.json",
                        new ByteArrayInputStream(trace.getBytes(UTF_8)),
                        ReadOptions.AUTOMATIC,
                        Channel.ALL,
                        Long.MAX_VALUE,
                        Long.MAX_VALUE)
                .get(0);
        List<Spike> spikes = Diagnosis.of(run).spikes();

        // A busy machine adds spikes of its own, so the stalls are picked by their functions.
        assertThat(spikes).anySatisfy(spike -> assertStall(spike, Cause.SCRIPT, "spawnBoss (stalls.html:"));
        assertThat(spikes).anySatisfy(spike -> assertStall(spike, Cause.LAYOUT, "measureRows (stalls.html:"));
        assertThat(spikes).noneMatch(spike -> spike.ms() >= PAUSE_MS && spike.script() == null);
        assertThat(run.reading().notes()).anyMatch(note -> note.contains("idle gap"));
    }

    private static void assertStall(Spike spike, Cause cause, String script) {
        assertThat(spike.script()).startsWith(script);
        assertThat(spike.cause()).isEqualTo(cause);
        assertThat(spike.ms()).isGreaterThan(200);
    }
}
