package dev.frametail.record.web;

import com.fasterxml.jackson.databind.JsonNode;
import dev.frametail.logs.Conditions;
import dev.frametail.logs.Logs;
import dev.frametail.logs.Source;
import dev.frametail.logs.Words;
import dev.frametail.logs.chrome.ChromeTrace;
import dev.frametail.record.Recorder;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Condition;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Loads a page in a new browser, traces it, and reads the trace while the page can still give its source maps. */
public final class PageRecorder implements Recorder {
    /** The trace of a busy page grows by a megabyte or two a second. */
    public static final int MOST_SECONDS = 300;

    static final Map<String, ?> TRACING = Map.of(
            "transferMode",
            "ReturnAsStream",
            "traceConfig",
            Map.of(
                    "traceBufferSizeInKb",
                    1 << 19,
                    "excludedCategories",
                    List.of("*"),
                    "includedCategories",
                    List.of(
                            "devtools.timeline",
                            "v8.execute",
                            "disabled-by-default-devtools.timeline",
                            "disabled-by-default-devtools.timeline.frame",
                            "disabled-by-default-v8.cpu_profiler")));

    private static final Duration USUAL_LENGTH = Duration.ofSeconds(10);

    /** Time for the frame after a stall, without which the stall has no end and is not counted. */
    private static final Duration AFTER_STALL = Duration.ofMillis(200);

    private final Page page;
    private final Options options;
    private final Path browser;

    /**
     * What to do with the page.
     *
     * @param cpuSlowdown 1 for none
     * @param browser null for the one that is installed
     */
    public record Options(
            boolean scrolls,
            @Nullable Script script,
            double cpuSlowdown,
            boolean isHeaded,
            @Nullable Path browser) {}

    /** The user's JavaScript, which may use {@code await}. */
    public record Script(String fileName, String text) {}

    public PageRecorder(Page page, Options options) {
        this.page = page;
        this.options = options;
        browser = Chromium.find(options.browser());
    }

    @Override
    public String subject() {
        return page.name();
    }

    @Override
    public Result record(Request request) throws IOException, InterruptedException {
        Path file = page.file();
        try (Site site = file == null ? null : new Site(file);
                Chromium chromium = new Chromium(browser, options.isHeaded(), request.workFolder());
                DevTools devTools = new DevTools(chromium.devToolsAddress())) {
            Tab tab = new Tab(devTools, request);
            tab.load(site == null ? page.url() : site.address());
            Conditions conditions = conditions(devTools, tab);
            Path trace = request.workFolder().resolve("trace.json");
            startTracing(devTools, tab);
            play(devTools, tab, request);
            endTracing(devTools, tab, trace);
            return new Result(read(trace, new OfferedMaps(devTools, tab), conditions, request), 0);
        } catch (PageException e) {
            request.notes().accept(String.valueOf(e.getMessage()));
            return new Result(null, 0);
        }
    }

    /** The address is none of them: two builds of one app are seldom served at the same. */
    private Conditions conditions(DevTools devTools, Tab tab) throws IOException, InterruptedException {
        Script script = options.script();
        String settings = (options.isHeaded() ? "headed" : "headless")
                + (options.scrolls() ? ", scrolling" : "")
                + (script == null ? "" : ", running " + script.fileName())
                + (options.cpuSlowdown() > 1 ? ", processor slowed " + options.cpuSlowdown() + " times" : "");
        String product =
                devTools.call("Browser.getVersion", Map.of()).path("product").asText();
        return new Conditions("Trace of " + product.replaceFirst("/(\\d+).*", " $1"))
                .with(Condition.TOOL_SETTINGS, settings)
                .with(
                        Condition.RESOLUTION,
                        tab.evaluate("innerWidth + 'x' + innerHeight").asText());
    }

    private void startTracing(DevTools devTools, Tab tab) throws IOException, InterruptedException {
        devTools.call("Tracing.start", TRACING);
        // The profiler starts with the next script, and stalls the page while it lists all code.
        tab.evaluate("0");
        if (options.cpuSlowdown() > 1) {
            devTools.call("Emulation.setCPUThrottlingRate", Map.of("rate", options.cpuSlowdown()));
        }
        devTools.pause(AFTER_STALL);
        tab.evaluate("console.timeStamp('" + ChromeTrace.START_STAMP + "')");
    }

    private void play(DevTools devTools, Tab tab, Request request) throws IOException, InterruptedException {
        long endNanos = System.nanoTime()
                + Objects.requireNonNullElse(request.length(), USUAL_LENGTH).toNanos();
        Script script = options.script();
        CompletableFuture<JsonNode> run = script == null ? new CompletableFuture<>() : start(script, devTools);
        Scroller scroller = new Scroller(devTools, tab);
        for (boolean goesOn = true; goesOn; ) {
            CompletableFuture<JsonNode> gesture =
                    options.scrolls() ? scroller.nextGesture() : new CompletableFuture<>();
            devTools.waitUntil(
                    () -> gesture.isDone() || hasThrown(run) || request.stop().getAsBoolean(),
                    Duration.ofNanos(endNanos - System.nanoTime()));
            goesOn = gesture.isDone() && System.nanoTime() - endNanos < 0;
            if (script != null && hasThrown(run)) {
                throw failure(script, run.join().at("/result/exceptionDetails"));
            }
            goesOn &= !request.stop().getAsBoolean();
        }
        if (options.scrolls() && !scroller.hasHadRoom()) {
            request.notes().accept("Nothing in the middle of the window is long enough to scroll.");
        }
    }

    private static CompletableFuture<JsonNode> start(Script script, DevTools devTools) throws IOException {
        String named = script.text() + "\n//# sourceURL=" + script.fileName().replaceAll("[\\s'\"]", "_");
        return devTools.send(
                "Runtime.evaluate",
                Map.of("expression", named, "replMode", true, "awaitPromise", true, "userGesture", true));
    }

    private static boolean hasThrown(CompletableFuture<JsonNode> run) {
        return run.isDone() && run.join().path("result").has("exceptionDetails");
    }

    private static PageException failure(Script script, JsonNode details) {
        JsonNode thrown = details.path("exception");
        String text = thrown.path("description").asText(thrown.path("value").asText());
        return new PageException(
                script.fileName() + " failed in the page: " + Words.brief(text.replaceAll("\\s+", " ")));
    }

    private static void endTracing(DevTools devTools, Tab tab, Path trace) throws IOException, InterruptedException {
        // A page that never comes back from a stall must not pass with the smooth frames before it.
        tab.evaluate("0");
        devTools.pause(AFTER_STALL);
        tab.allowInterruptions();
        CompletableFuture<JsonNode> complete = new CompletableFuture<>();
        devTools.on("Tracing.tracingComplete", complete::complete);
        devTools.call("Tracing.end", Map.of());
        if (!devTools.waitUntil(complete::isDone, Duration.ofSeconds(MOST_SECONDS))
                || complete.join().path("dataLossOccurred").asBoolean()) {
            throw new PageException("The browser could not keep the whole trace. Record fewer --seconds.");
        }
        try (OutputStream out = Files.newOutputStream(trace)) {
            devTools.copy(complete.join().path("stream").asText(), out);
        }
    }

    private Recording read(Path trace, OfferedMaps maps, Conditions conditions, Request request) throws IOException {
        Source source = new Source("The trace", ReadOptions.AUTOMATIC, Channel.ALL, Logs.DEFAULT_MOST_FRAMES);
        try (InputStream in = Files.newInputStream(trace)) {
            Recording recording = ChromeTrace.read(source, in, maps::of);
            maps.failures().ifPresent(request.notes());
            return recording.withConditions(conditions.byKey());
        } catch (BadInputException e) {
            throw new PageException(
                    e.kind() == BadInputException.Kind.NO_FRAMES
                            ? "Nothing on the page animated, so it has no frames to measure. Make it move with"
                                    + (options.scrolls() ? "" : " --scroll or") + " a --script. If it animates in an"
                                    + " iframe, record that iframe's address."
                            : String.valueOf(e.getMessage()));
        }
    }
}
