package dev.frametail.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.recording.Channel;
import dev.frametail.testing.CuttingProxy;
import dev.frametail.testing.StoredRows;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The packed SDK in a page of another origin. */
class SdkTest {
    private static final Pattern IMPORT = Pattern.compile("(?m)^import .*\"\\./(.+)\";$");

    @RegisterExtension
    static final Browser browser = new Browser();

    private static HostApp app;
    private static TestServer server;

    @BeforeAll
    static void installAndStart(@TempDir Path folder) throws Exception {
        app = new HostApp(folder);
        server = TestServer.start("allow-origin=http://" + Browser.INSECURE_HOST + ":" + app.port());
    }

    @AfterAll
    static void stop() {
        server.close();
        app.close();
    }

    @BeforeEach
    void openTheApp() {
        browser.open(Browser.INSECURE_HOST, app.port(), "/index.html");
    }

    @Test
    void theSdkAndItsImportsGzipToUnderNineKilobytesFileByFile() throws IOException {
        var files = new ArrayList<>(List.of("frametail.js"));
        var gzipped = new ByteArrayOutputStream();
        for (int i = 0; i < files.size(); i++) {
            String source = Files.readString(app.installed(files.get(i)));
            IMPORT.matcher(source).results().map(found -> found.group(1)).forEach(files::add);
            try (var gzip = new GZIPOutputStream(gzipped)) {
                gzip.write(source.getBytes(UTF_8));
            }
        }
        assertThat(files).contains("recorder.js", "stream.js");
        assertThat(gzipped.size()).isLessThanOrEqualTo(8600);
    }

    @Test
    void thePackageHasTypesAndCanBeImportedWhereThereIsNoPage() throws Exception {
        assertThat(List.of("frametail.d.ts", "overlay.d.ts", "types.d.ts"))
                .allSatisfy(file -> assertThat(app.installed(file)).exists());
        assertThat(app.run("node", "--input-type=module", "-e", """
                        import { record } from "frametail";
                        import "frametail/overlay";
                        console.log((await record({ server: "http://127.0.0.1", sampleRate: 0 }).stop()).code);
                        """)).isEqualTo("sampled-out\n");
    }

    @Test
    void aRecordingSendsAQuarterAsOftenUntilSomethingReadsItsFigures() {
        JsonObject result = inApp(server.port(), """
                const batches = {};
                const send = WebSocket.prototype.send;
                WebSocket.prototype.send = function (message) {
                  if (typeof message === "string") this.label ??= JSON.parse(message).label;
                  else batches[this.label] = (batches[this.label] ?? 0) + 1;
                  send.call(this, message);
                };
                const countWhileAReaderSends16 = async () => {
                  const before = { ...batches };
                  await until(() => batches.reader >= before.reader + 16);
                  return { unread: batches.unread - before.unread, overlay: batches.overlay - before.overlay };
                };
                const reader = record({ server, label: "reader", onUpdate() {} });
                const unread = record({ server, label: "unread" });
                const overlay = record({ server, label: "overlay" });
                showOverlay(overlay);
                await until(() => batches.reader > 2 && batches.unread > 2 && batches.overlay > 2);

                const before = await countWhileAReaderSends16();
                const lateFrames = unread.stats.frames;
                const after = await countWhileAReaderSends16();
                await Promise.all([reader, unread, overlay].map((recording) => recording.stop()));
                return { before, after, lateFrames };
                """);

        assertThat(result.getJsonObject("before").getInteger("unread")).isBetween(2, 10);
        assertThat(result.getJsonObject("before").getInteger("overlay")).isGreaterThan(12);
        assertThat(result.getInteger("lateFrames")).isPositive();
        assertThat(result.getJsonObject("after").getInteger("unread")).isGreaterThan(12);
    }

    @Test
    void leavingThePageSendsAtOnceWhatAnUnreadRecordingHolds() {
        JsonObject result = inApp(server.port(), """
                const sent = [];
                const send = WebSocket.prototype.send;
                WebSocket.prototype.send = function (message) {
                  if (typeof message !== "string") sent.push(...message.slice(1));
                  send.call(this, message);
                };
                const recording = record({ server, manual: true });
                recording.add(10);
                await until(() => sent.length);
                recording.add(11);
                await until(() => sent.length === 2);
                recording.add(12);
                dispatchEvent(new PageTransitionEvent("pagehide"));
                return { sent: [...sent], ...(await recording.stop()) };
                """);

        assertThat(result.getJsonArray("sent")).containsExactly(10, 11, 12);
        assertThat(server.storedIntervals(result)).containsExactly(10, 11, 12);
    }

    @Test
    void anEnginesChannelsAreStoredWithTheirFrames() {
        JsonObject result = inApp(server.port(), """
                const recording = record({ server, manual: true });
                recording.add(10);
                recording.add(11, { gpuBusyMs: 5.5 });
                await until(() => recording.stats?.frames === 2);
                await new Promise((durable) => setTimeout(durable, 700));
                recording.add([12, 13], { gpuBusyMs: new Float32Array([6, 7]), cpuBusyMs: [null, 3] });
                return recording.stop();
                """);

        var channels =
                StoredRows.of(server.databaseUrl(), result.getString("run")).channels();
        assertThat(channels.get(Channel.GPU_BUSY)).isEqualTo(new float[] {Float.NaN, 5.5f, 6, 7});
        assertThat(channels.get(Channel.CPU_BUSY)).isEqualTo(new float[] {Float.NaN, Float.NaN, Float.NaN, 3});
    }

    @Test
    void aRunIsTaggedWithItsBrowserUnlessToldNotToAndAMisspeltChannelIsNamed() {
        JsonObject seen = inApp(server.port(), """
                const warnings = [];
                console.warn = (...words) => warnings.push(words.join(" "));
                const run = (options) => {
                  const recording = record({ server, manual: true, ...options });
                  const timers = Array.from({ length: 17 }, (_, i) => [`timer.t${i}`, 1]);
                  recording.add(10, { gpuMs: 1, ...Object.fromEntries(timers) });
                  return recording.stop();
                };
                return { tagged: await run({ tags: { device: "kiosk" } }), bare: await run({ deviceTags: false }), warnings };
                """);

        JsonObject tagged = server.run(seen.getJsonObject("tagged"));
        assertThat(tagged.getJsonObject("tags").getMap())
                .containsOnlyKeys("browser", "browserVersion", "device")
                .containsEntry("browser", "Chrome")
                .containsEntry("device", "kiosk");
        assertThat(tagged.getJsonArray("channels")).hasSize(16).contains("timer.t15");
        assertThat(server.run(seen.getJsonObject("bare")).getJsonObject("tags")).isEmpty();
        assertThat(seen.getJsonArray("warnings"))
                .hasSize(2)
                .containsOnly("Frametail: unused channels: gpuMs,timer.t16");
    }

    @Test
    void theRunsPageShowsMarkedSectionsAndTheScriptBehindALongFrame() {
        JsonObject result = inApp(server.port(), """
                const recording = record({ server, label: "Level 1", tags: { release: 1.4 }, longFrames: true });
                showOverlay(recording);
                await frames(10);
                recording.mark("<b>boss</b> fight");
                await frames(3);
                stall(300);
                await frames(10);
                await until(() => /Worst +\\d/.test(document.querySelector("frametail-overlay").textContent));
                return recording.stop();
                """);
        assertThat(browser.text("frametail-overlay")).contains("1% low (mean of slowest)", "1% low (percentile)");
        String page = "/runs/" + result.getString("run");
        assertThat(result.getString("link")).isEqualTo("http://127.0.0.1:" + server.port() + page);
        assertThat(result.getJsonObject("stats")).isEqualTo(server.run(result).getJsonObject("stats"));

        browser.open(server.port(), page);
        browser.awaitText("#sections", "<b>boss</b> fight");
        assertThat(browser.text("#sections")).contains("Before the first mark");
        browser.eventually(() -> browser.find(".spike label").click());
        browser.awaitText(".evidence", "spawnBoss (game.js)");
        assertThat(browser.text("body")).contains("in <b>boss</b> fight");
        assertThat(browser.text("#record")).contains("release", "1.4", "Clock step");
    }

    @Test
    void aLongFrameIsPlacedOnItsIntervalAlsoAfterOneThatIsNoSample() {
        JsonObject result = inApp(server.port(), """
                // Chromium repeats a timestamp rather than go back, which gives an interval of 0 ms.
                const request = requestAnimationFrame;
                const firstMs = await new Promise(request);
                window.requestAnimationFrame = (callback) => request(() => callback(firstMs));
                const recording = record({ server, longFrames: true });
                await frames(2);
                window.requestAnimationFrame = request;
                await frames(5);
                stall(300);
                await frames(20);
                return recording.stop();
                """);
        assertThat(result.getJsonObject("stats").getInteger("rejected")).isPositive();
        assertThat(notes(result, "longFrames"))
                .filteredOn(frame -> "spawnBoss (game.js)".equals(frame.getString("script")))
                .singleElement()
                // The next timestamp can date from within the stall, and split it between two intervals.
                .satisfies(frame -> assertThat(sampleMsAt(result, frame.getDouble("seconds")))
                        .isGreaterThan(100));
    }

    @Test
    void aLongFrameThatTheBrowserBlamesOnNoScriptIsKeptWithoutAName() {
        JsonObject result = inApp(server.port(), """
                // As for a script of another origin, which the browser keeps to itself.
                Object.defineProperty(PerformanceLongAnimationFrameTiming.prototype, "scripts", { get: () => [] });
                const recording = record({ server, longFrames: true });
                await frames(3);
                stall(200);
                await frames(20);
                return recording.stop();
                """);
        assertThat(result.getBoolean("ok")).as(result.encode()).isTrue();
        assertThat(notes(result, "longFrames"))
                .isNotEmpty()
                .allSatisfy(frame -> assertThat(frame.getString("script")).isEmpty());
    }

    @Test
    void layoutIsBlamedForLayoutAndTheSdkForNothing() {
        JsonObject result = inApp(server.port(), """
                const text = document.body.appendChild(document.createElement("div"));
                text.innerHTML = "<p>some words to wrap again and again</p>".repeat(8000);
                await frames(3);
                const burn = (ms) => { for (const end = performance.now() + ms; performance.now() < end; ); };
                const recording = record({ server, longFrames: true });
                await frames(20);
                requestAnimationFrame(function small() { burn(7); text.style.fontSize = "13px"; });
                await frames(20);
                requestAnimationFrame(function measure() { text.style.fontSize = "15px"; text.offsetHeight; });
                await frames(20);
                // The next frame's time goes to the SDK's own callback, as it does when the system holds the page up.
                const request = requestAnimationFrame;
                window.requestAnimationFrame = (callback) => {
                  if (callback.name === "frametailFrame") {
                    window.requestAnimationFrame = request;
                    burn(200);
                  }
                  return request(callback);
                };
                await frames(20);
                return recording.stop();
                """);

        assertThat(notes(result, "longFrames"))
                .extracting(frame -> frame.getString("script"))
                .containsSubsequence("(layout)", "(layout) measure (page)", "")
                .noneMatch(script -> script.contains("small") || script.contains("recorder"));
        assertThat(server.getJson("/api/v1/runs/" + result.getString("run") + "/diagnosis")
                        .encode())
                .contains("\"cause\":\"layout\"", "forced by measure (page)");
    }

    @Test
    void aFreezeIsAFrameByDefaultAlsoAtTheStartAndTheEndButSleepIsNone() {
        JsonObject result = inApp(server.port(), """
                const burn = (ms) => { for (const end = performance.now() + ms; performance.now() < end; ); };
                const recording = record({ server });
                burn(700);
                await frames(5);
                await new Promise((next) => setTimeout(next));
                burn(1500);
                await frames(5);
                // In sleep the wall clock runs on, and the page's counts only the falling asleep and the waking.
                const wallClock = Date.now;
                Date.now = () => wallClock() + 3_600_000;
                burn(700);
                await frames(5);
                burn(700);
                return recording.stop();
                """);

        assertThat(DoubleStream.of(server.storedIntervals(result)).filter(ms -> ms > 600))
                .hasSize(3);
        assertThat(result.getJsonObject("stats").getDouble("worstMs")).isGreaterThan(1400);
        assertThat(result.getJsonObject("stats").getValue("gaps")).isNull();
    }

    @Test
    void timeSpentHiddenIsNoFrameAndLongFramesStayUnsentUnlessAskedFor() {
        inApp(server.port(), """
                const { recording } = await import(`${server}/sdk/frametail.js`)
                  .then(served => ({ recording: served.record({ server }) }));
                window.recording = recording;
                window.engine = record({ server, manual: true });
                window.startMs = performance.now();
                window.changesMs = [];
                document.addEventListener("visibilitychange", () => changesMs.push(performance.now()));
                stall(80);
                await frames(10);
                return {};
                """);
        browser.whileHidden(() -> browser.script("return new Promise(resolve => setTimeout(resolve, 1000))"));
        JsonObject result = inApp(server.port(), """
                engine.add([16, changesMs[1] - changesMs[0] + 16, 17, 1500]);
                await frames(10);
                const visibleMs = performance.now() - startMs - (changesMs[1] - changesMs[0]);
                return { ...(await recording.stop()), visibleMs, engine: await engine.stop() };
                """);

        JsonObject stats = result.getJsonObject("stats");
        assertThat(stats.getInteger("frames")).isGreaterThanOrEqualTo(18);
        // A frame's timestamp can precede the call that asked for it.
        assertThat(stats.getDouble("durationMs")).isLessThan(result.getDouble("visibleMs") + 500);
        assertThat(notes(result, "longFrames")).isEmpty();
        assertThat(server.storedIntervals(result.getJsonObject("engine"))).containsExactly(16, 17, 1500);
    }

    @Test
    void intervalsAndMarksHandedInAcrossACutSocketArriveExactlyOnce() {
        browser.expectError("WebSocket");
        try (var proxy = CuttingProxy.to(server.port())) {
            inApp(proxy.port(), """
                    window.recording = record({ server, manual: true });
                    recording.mark("menu");
                    recording.add([10, 11]);
                    await until(() => recording.stats?.frames === 2);
                    return {};
                    """);
            proxy.refuse(true);
            proxy.cut();
            inApp(proxy.port(), """
                    await until(() => recording.state === "offline");
                    recording.add(12);
                    recording.mark("x".repeat(199) + "🐉");
                    recording.add(new Float32Array([13, 14]));
                    return {};
                    """);
            proxy.refuse(false);
            JsonObject result = inApp(proxy.port(), "return recording.stop();");

            assertThat(server.storedIntervals(result)).containsExactly(10, 11, 12, 13, 14);
            assertThat(notes(result, "sections"))
                    .extracting(section -> section.getString("name") + "@" + section.getInteger("offset"))
                    .containsExactly("menu@0", "x".repeat(199) + "@3");
        }
    }

    @Test
    void marksPastTheServersLimitAreDroppedAndTheRunGoesOn() {
        JsonObject result = inApp(server.port(), """
                const recording = record({ server, manual: true });
                for (let i = 0; i < 510; i++) {
                  recording.mark(`wave ${i}`);
                  recording.add(16);
                }
                return recording.stop();
                """);
        assertThat(result.getJsonObject("stats").getInteger("frames")).isEqualTo(510);
        assertThat(notes(result, "sections")).hasSize(500);
    }

    @Test
    void whateverGoesWrongStopResolvesAndNothingIsThrown() {
        browser.expectError("WebSocket");
        try (var absent = CuttingProxy.to(server.port())) {
            absent.refuse(true);
            JsonObject result = inApp(absent.port(), """
                    const recordings = [
                      record({ server, stopTimeoutMs: 200, onUpdate() { throw new Error("the host's own"); } }),
                      record({ server, manual: true, maxBuffered: 2 }),
                      record({ server, sampleRate: 0 }),
                      record({ server: "frames.example" }),
                      record(),
                    ];
                    const codes = [];
                    for (const recording of recordings) {
                      recording.add([16, 16, 16]);
                      recording.add(null);
                      recording.mark(Object.create(null));
                      codes.push((await recording.stop()).code);
                      recording.mark("too late");
                    }
                    return { codes };
                    """);
            assertThat(result.getJsonArray("codes"))
                    .containsExactly("unreachable", "buffer-full", "sampled-out", "cannot-start", "cannot-start");
        }
    }

    @Test
    void aFullServersReasonReachesTheHandleAndTheResult() {
        try (var full = FullServer.start()) {
            JsonObject result = inApp(full.port(), """
                    const recording = record({ server, manual: true, stopTimeoutMs: 200 });
                    await until(() => recording.problem);
                    return recording.stop();
                    """);
            assertThat(result.getString("message")).contains(FullServer.REASON);
        }
    }

    /** The sample that begins at this time. An offset is no index of the samples, since it counts every interval. */
    private static double sampleMsAt(JsonObject result, double seconds) {
        double[] samplesMs = server.storedIntervals(result);
        int index = 0;
        for (double leftMs = seconds * 1000; leftMs > 0.001; index++) {
            leftMs -= samplesMs[index];
        }
        return samplesMs[index];
    }

    private static List<JsonObject> notes(JsonObject result, String kind) {
        var notes = server.getJson("/api/v1/runs/" + result.getString("run") + "/sections")
                .getJsonArray(kind);
        return IntStream.range(0, notes.size()).mapToObj(notes::getJsonObject).toList();
    }

    /** Runs an async function's body with the app's functions and {@code server}, the address of that port. */
    private static JsonObject inApp(int port, String body) {
        return new JsonObject((String) browser.script(
                "return (async ({ record, showOverlay, stall, frames, until }, server) => {" + body
                        + "})(app, arguments[0]).then(JSON.stringify);",
                "http://127.0.0.1:" + port));
    }
}
