package dev.frametail.bench;

import dev.frametail.testing.PlantedGame;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How often {@code record} names a planted stall rightly, what it costs, and whether the game notices it. */
public final class RecordBench {
    private static final double SECONDS_PER_GAP = 18 / 59.0;
    private static final int GAME_THREADS = 100;
    private static final int PROCESSES = 400;
    private static final int COST_SECONDS = 15;
    private static final int COMPARED_RUNS = 4;
    private static final String COMPARED_SECONDS = "3";

    /** A launcher that starts the game and leaves, so that the game is no descendant of the recorder. */
    private static final List<String> LAUNCHER = List.of("sh", "-c", "sh -c '\"$@\" &' sh \"$@\"", "sh");

    /** The recordings stay there, each with a list of its planted stalls, so that other rules can be tried on them. */
    private static final Path KEPT = Path.of("target/record-bench");

    private static final int BESIDE_SECONDS = 16;

    private final PlantedGame game;

    private RecordBench(PlantedGame game) {
        this.game = game;
    }

    static void run() throws IOException, InterruptedException {
        main(new String[] {"207", "quiet", "loaded", "short", "xz", "cost", "compare"});
    }

    /** Takes the number of stalls, and then the parts to run. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        int stalls = Integer.parseInt(arguments[0]);
        Path jar = Path.of("target/frametail.jar");
        try (PlantedGame game =
                PlantedGame.start(Files.exists(jar) ? jar.toString() : System.getProperty("java.class.path"))) {
            RecordBench bench = new RecordBench(game);
            for (String part : List.of(arguments).subList(1, arguments.length)) {
                switch (part) {
                    case "quiet" ->
                        bench.accuracy(part, "40 to 80 ms, behind a launcher", stalls, 40, 80, "thread", LAUNCHER);
                    case "loaded" -> {
                        Process load = game.beside("./planted", "steady");
                        bench.accuracy(part, "40 to 80 ms, one core kept busy", stalls, 40, 80, "main", List.of());
                        load.destroy();
                    }
                    case "short" -> bench.accuracy(part, "20 ms", stalls / 3, 20, 20, "main", List.of());
                    case "xz" -> {
                        bench.besideXz("vkcube", "--width", "200", "--height", "200");
                        bench.besideXz(
                                "godot3",
                                "--path",
                                bench.godotProject(),
                                "--resolution",
                                "200x200",
                                "--audio-driver",
                                "Dummy");
                    }
                    case "cost" -> bench.cost();
                    case "compare" -> bench.compare();
                    default -> throw new IllegalArgumentException(part);
                }
            }
        }
    }

    private void accuracy(
            String part, String title, int count, int leastMs, int mostMs, String renderer, List<String> launcher)
            throws IOException, InterruptedException {
        Random random = new Random(count);
        List<String> stalls = new ArrayList<>();
        IntStream.range(0, count)
                .forEach(i -> stalls.add(PlantedGame.KINDS.get(i % PlantedGame.KINDS.size()) + ":"
                        + (leastMs + random.nextInt(mostMs - leastMs + 1))));
        Collections.shuffle(stalls, random);
        long seconds = 4 + Math.round(count * (SECONDS_PER_GAP + (leastMs + mostMs) / 2000.0 + 0.015));
        List<String> command = Stream.concat(launcher.stream(), PlantedGame.command(0, renderer, stalls).stream())
                .toList();
        finish(game.record(flags(seconds, part), command));
        keep(part);
        Map<String, Integer> outcomes = new TreeMap<>(Map.of("right", 0, "unnamed", 0, "wrong", 0));
        Map<String, Integer> misses = new TreeMap<>();
        List<PlantedGame.Stall> planted = game.stalls();
        List<String> truth = new ArrayList<>();
        for (PlantedGame.Stall stall : planted) {
            JsonObject spike = stall.spike();
            String answer = spike == null ? "no spike" : answerOf(spike);
            truth.add(stall.kind() + "," + (spike == null ? "" : spike.getInteger("frame")));
            String outcome = judge(stall.kind(), answer, renderer.equals("main") ? "planted" : "renderer");
            outcomes.merge(outcome, 1, Integer::sum);
            if (!outcome.equals("right")) {
                misses.merge(stall.kind() + " as " + answer + " (" + outcome + ")", 1, Integer::sum);
            }
        }
        Files.write(KEPT.resolve(part + ".planted"), truth);
        System.out.printf("%d stalls of %s:", planted.size(), title);
        outcomes.forEach((outcome, times) -> System.out.printf(" %.1f%% %s;", 100.0 * times / planted.size(), outcome));
        System.out.println(misses.isEmpty() ? "" : " " + misses);
    }

    private static String answerOf(JsonObject spike) {
        return (spike.getString("cause") + " " + Objects.requireNonNullElse(spike.getString("culprit"), "")).strip();
    }

    private void keep(String name) throws IOException {
        Files.copy(
                game.folder().resolve(name + "/run1.json.gz"),
                Files.createDirectories(KEPT).resolve(name + ".json.gz"),
                StandardCopyOption.REPLACE_EXISTING);
    }

    /** A program that we did not write, capped at 60 FPS, while xz runs with eight threads for one second in three. */
    private void besideXz(String... program) throws IOException, InterruptedException {
        Files.writeString(
                Files.createDirectories(game.folder().resolve(".config/MangoHud"))
                        .resolve(program[0] + ".conf"),
                "fps_limit=60\n");
        Process bursts =
                game.beside("sh", "-c", "while sleep 2; do timeout 1 xz -T8 --block-size=1MiB <data >/dev/null; done");
        finish(game.record(flags(BESIDE_SECONDS, program[0]), List.of(program)));
        bursts.destroy();
        keep(program[0]);
        Map<String, Integer> answers = new TreeMap<>();
        new JsonObject(game.text("out"))
                .getJsonArray("runs")
                .getJsonObject(0)
                .getJsonArray("spikes")
                .forEach(spike -> answers.merge(answerOf((JsonObject) spike), 1, Integer::sum));
        System.out.println("The spikes of " + program[0] + " beside xz: " + answers);
    }

    /** An empty scene. */
    private String godotProject() throws IOException {
        Path project = Files.createDirectories(game.folder().resolve("empty"));
        Files.writeString(project.resolve("main.tscn"), "[gd_scene format=2]\n[node name=\"Main\" type=\"Node2D\"]\n");
        Files.writeString(project.resolve("project.godot"), "[application]\nrun/main_scene=\"res://main.tscn\"\n");
        return project.toString();
    }

    /** Right takes the cause and the culprit. The right cause without its culprit, or no cause, is unnamed. */
    private static String judge(String kind, String answer, String renderer) {
        Set<String> right = switch (kind) {
            case "work" -> Set.of("cpu " + renderer);
            case "worker" -> Set.of("cpu pathfinder");
            case "shader" -> Set.of("shader");
            case "read", "map" -> Set.of("disk");
            case "program" -> Set.of("program indexer");
            case "brief" -> Set.of("program thumbnailer");
            case "several" -> Set.of("program", "program indexer", "program updater");
            default -> Set.of("blocked");
        };
        boolean saysLess = Set.of("no spike", "unknown").contains(answer)
                || right.stream().anyMatch(each -> each.startsWith(answer + " "));
        return right.contains(answer) ? "right" : saysLess ? "unnamed" : "wrong";
    }

    /** Of the recorder's whole process, once it has started. */
    private void cost() throws IOException, InterruptedException {
        long others = PROCESSES - ProcessHandle.allProcesses().count();
        Process crowd = game.beside("sh", "-c", "for i in $(seq " + others + "); do sleep 600 & done; wait");
        Process recorder = game.record(
                List.of("--seconds", String.valueOf(COST_SECONDS + 8)),
                PlantedGame.command(GAME_THREADS - 8, "main", List.of()));
        Thread.sleep(8000);
        Duration before = recorder.info().totalCpuDuration().orElseThrow();
        Thread.sleep(COST_SECONDS * 1000L);
        Duration used = recorder.info().totalCpuDuration().orElseThrow().minus(before);
        String memory = Files.readString(Path.of("/proc/" + recorder.pid() + "/status"))
                .replaceFirst("(?s).*VmHWM:\\s*(\\d+).*", "$1");
        List<ProcessHandle> stillPlaying = recorder.descendants().toList();
        finish(recorder);
        stillPlaying.forEach(ProcessHandle::destroy);
        crowd.descendants().forEach(ProcessHandle::destroy);
        System.out.printf(
                "With %d game threads and %d processes: %.1f%% of one core, %d MB while recording%n",
                GAME_THREADS,
                PROCESSES,
                used.toMillis() / 10.0 / COST_SECONDS,
                Long.parseLong(memory) * 1024 / 1_000_000);
    }

    /** Against MangoHud by itself, in turns. Its first frame, which the recorder leaves out, is skipped on both sides. */
    private void compare() throws IOException, InterruptedException {
        List<String> command = PlantedGame.command(GAME_THREADS - 8, "main", List.of());
        game.asUser(List.of("mkdir", "without")).start().waitFor();
        for (int run = 1; run <= COMPARED_RUNS; run++) {
            ProcessBuilder alone = game.asUser(Stream.concat(Stream.of("mangohud", "--dlsym"), command.stream())
                            .toList())
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD);
            alone.environment()
                    .put(
                            "MANGOHUD_CONFIG",
                            "output_folder=without,autostart_log=1,log_interval=0,log_duration=" + COMPARED_SECONDS);
            Process process = alone.start();
            while (summaries().size() < run && process.isAlive()) {
                Thread.sleep(200);
            }
            Thread.sleep(200);
            process.destroy();
            finish(game.record(flags(Long.parseLong(COMPARED_SECONDS), "with"), command));
        }
        summaries().forEach(file -> file.toFile().delete());
        System.out.println("Without the recorder and with it:");
        game.asUser(List.of(
                        "./frametail",
                        "compare",
                        "--baseline",
                        "without",
                        "--candidate",
                        "with",
                        "--skip-seconds",
                        "0.1"))
                .inheritIO()
                .start()
                .waitFor();
    }

    private List<Path> summaries() throws IOException {
        try (Stream<Path> files = Files.list(game.folder().resolve("without"))) {
            return files.filter(file -> file.toString().endsWith("_summary.csv"))
                    .toList();
        }
    }

    private static List<String> flags(long seconds, String out) {
        return List.of("--json", "--runs", "1", "--seconds", String.valueOf(seconds), "--out", out);
    }

    private void finish(Process recorder) throws IOException, InterruptedException {
        if (recorder.waitFor() != 0) {
            throw new IOException(game.text("err"));
        }
    }
}
