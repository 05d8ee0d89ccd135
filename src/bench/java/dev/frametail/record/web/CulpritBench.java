package dev.frametail.record.web;

import com.fasterxml.jackson.databind.JsonNode;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.diagnosis.Spike;
import dev.frametail.record.Recorder;
import dev.frametail.testing.PlantedPage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** How often {@code record} names the function behind a planted stall, and how much its tracing slows a page. */
public final class CulpritBench {
    private static final List<String> PAGES =
            List.of("Animated/AnimatedStar", "Paperjs.org/BouncingBalls", "Animated/Space");

    /** Each plants every kind of stall once on a page, and measures one pair of stretches for the overhead. */
    private static final int ROUNDS = Integer.getInteger("rounds", 5);

    private static final int SHORTEST_MS = 55;
    private static final int LONGEST_MS = 200;
    private static final int APART_MS = 250;

    /** For the frames that a stall waits for, and for a collection that outlasts it. */
    private static final int SPARE_MS = 120;

    private static final Duration STRETCH = Duration.ofSeconds(1);

    private final Random random = new Random(1);
    private final Path folder;
    private int planted;
    private int named;
    private int others;

    /** The main thread's processor time for a frame, and the frame rate. */
    private record Load(double frameMs, double fps) {}

    private CulpritBench(Path folder) {
        this.folder = folder;
    }

    public static void run() throws IOException, InterruptedException {
        if (!PlantedPage.isInstalled()) {
            throw new IllegalStateException("the pages come from npm: run 'npm ci' first");
        }
        Path folder = Files.createTempDirectory("frametail-culprits");
        try {
            CulpritBench bench = new CulpritBench(folder);
            for (String example : PAGES) {
                System.out.println(example);
                Path site = PlantedPage.build(example, folder.resolve(example));
                bench.plant(site);
                bench.measureOverhead(site);
            }
            System.out.printf(
                    "Named with file and line: %d of %d planted stalls of %d to %d ms (%.1f%%). Other spikes over 50 ms that"
                            + " name a function: %d%n",
                    bench.named,
                    bench.planted,
                    SHORTEST_MS,
                    LONGEST_MS,
                    100.0 * bench.named / bench.planted,
                    bench.others);
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            }
        }
    }

    private void plant(Path site) throws IOException, InterruptedException {
        List<Integer> lengthsMs = random.ints((long) ROUNDS * PlantedPage.STALLS.size(), SHORTEST_MS, LONGEST_MS + 1)
                .boxed()
                .toList();
        Duration length = Duration.ofMillis(
                lengthsMs.stream().mapToInt(ms -> ms + APART_MS + SPARE_MS).sum());
        PageRecorder.Script script = new PageRecorder.Script("play.js", "plant(" + lengthsMs + ", " + APART_MS + ")");
        PageRecorder recorder = new PageRecorder(
                Page.named(site.toString()).orElseThrow(), new PageRecorder.Options(false, script, 1, false, null));
        List<Spike> spikes = Diagnosis.of(
                        Objects.requireNonNull(recorder.record(request(length)).recording()))
                .spikes();
        List<String> found = spikes.stream()
                .filter(spike -> spike.ms() > 45 && spike.culprit() != null)
                .map(Spike::culprit)
                .toList();
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < lengthsMs.size(); i++) {
            expected.add(PlantedPage.culprit(PlantedPage.STALLS.get(i % PlantedPage.STALLS.size())));
        }
        int right = inSameOrder(expected, found);
        planted += expected.size();
        named += right;
        others += found.size() - right;
        List<String> missed = new ArrayList<>(expected);
        List<String> extra = new ArrayList<>(found);
        found.forEach(missed::remove);
        expected.forEach(extra::remove);
        System.out.printf("  named %d of %d; missed %s; also named %s%n", right, expected.size(), missed, extra);
    }

    /** The longest common subsequence, so that a name counts once, and only in its stall's turn. */
    private static int inSameOrder(List<String> expected, List<String> found) {
        int[][] longest = new int[expected.size() + 1][found.size() + 1];
        for (int i = 0; i < expected.size(); i++) {
            for (int j = 0; j < found.size(); j++) {
                longest[i + 1][j + 1] = expected.get(i).equals(found.get(j))
                        ? longest[i][j] + 1
                        : Math.max(longest[i][j + 1], longest[i + 1][j]);
            }
        }
        return longest[expected.size()][found.size()];
    }

    /** Stretches without and with tracing take turns in one tab. */
    private void measureOverhead(Path files) throws IOException, InterruptedException {
        Recorder.Request request = request(STRETCH);
        List<Load> plain = new ArrayList<>();
        List<Load> traced = new ArrayList<>();
        try (Site site = new Site(files.resolve("index.html"));
                Chromium chromium = new Chromium(Chromium.find(null), false, request.workFolder());
                DevTools devTools = new DevTools(chromium.devToolsAddress())) {
            Tab tab = new Tab(devTools, request);
            tab.load(site.address());
            devTools.call("Performance.enable", Map.of("timeDomain", "threadTicks"));
            tab.evaluate("var drawn = 0; (function count() { drawn++; requestAnimationFrame(count); })()");
            devTools.pause(STRETCH);
            for (int round = 0; round < ROUNDS; round++) {
                plain.add(load(devTools, tab));
                devTools.call("Tracing.start", PageRecorder.TRACING);
                traced.add(load(devTools, tab));
                CompletableFuture<JsonNode> complete = new CompletableFuture<>();
                devTools.on("Tracing.tracingComplete", complete::complete);
                devTools.call("Tracing.end", Map.of());
                devTools.waitUntil(complete::isDone, DevTools.PATIENCE);
            }
        }
        Load before = median(plain);
        Load after = median(traced);
        System.out.printf(
                "  main thread, a frame: %.2f ms untraced, %.2f ms traced (%+.0f%%); %.1f and %.1f FPS%n",
                before.frameMs(),
                after.frameMs(),
                100 * (after.frameMs() / before.frameMs() - 1),
                before.fps(),
                after.fps());
    }

    private static Load load(DevTools devTools, Tab tab) throws IOException, InterruptedException {
        devTools.pause(STRETCH.dividedBy(4));
        JsonNode from = tab.evaluate("[drawn, performance.now()]");
        double busySeconds = busySeconds(devTools);
        devTools.pause(STRETCH);
        busySeconds = busySeconds(devTools) - busySeconds;
        JsonNode to = tab.evaluate("[drawn, performance.now()]");
        double frames = to.get(0).asDouble() - from.get(0).asDouble();
        return new Load(
                1000 * busySeconds / frames,
                1000 * frames / (to.get(1).asDouble() - from.get(1).asDouble()));
    }

    private static double busySeconds(DevTools devTools) throws IOException, InterruptedException {
        for (JsonNode metric : devTools.call("Performance.getMetrics", Map.of()).path("metrics")) {
            if (metric.path("name").asText().equals("TaskDuration")) {
                return metric.path("value").asDouble();
            }
        }
        throw new IllegalStateException("The browser gives no TaskDuration");
    }

    private static Load median(List<Load> loads) {
        return new Load(
                loads.stream().mapToDouble(Load::frameMs).sorted().toArray()[loads.size() / 2],
                loads.stream().mapToDouble(Load::fps).sorted().toArray()[loads.size() / 2]);
    }

    private Recorder.Request request(Duration length) throws IOException {
        return new Recorder.Request(
                length, false, Files.createTempDirectory(folder, "work"), () -> false, null, System.out::println);
    }
}
