package dev.frametail.testing;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A real OpenGL program that stalls on purpose ({@code record/planted.c}), with a display, other programs to disturb it,
 * and a copy of Frametail. All of them run as an ordinary user.
 */
public final class PlantedGame implements AutoCloseable {
    public static final List<String> KINDS =
            List.of("work", "worker", "shader", "read", "map", "program", "brief", "several", "sleep");

    private static final int DATA_BYTES = 32 << 20;

    private final Path folder;
    private final List<Process> processes = new ArrayList<>();
    private String display = "";

    /** A planted stall, and the spike at its frame if there is one. */
    public record Stall(String kind, @Nullable JsonObject spike) {}

    private PlantedGame(Path folder) {
        this.folder = folder;
    }

    public static boolean canRun() {
        return Stream.of("mangohud", "Xvfb", "cc").allMatch(tool -> Files.exists(Path.of("/usr/bin", tool)))
                && Files.exists(Path.of("/usr/include/GL/glx.h"));
    }

    /** In a folder on a real disk, which {@code /tmp} may not be. */
    public static PlantedGame start(String classPath) throws IOException, InterruptedException {
        PlantedGame game = new PlantedGame(Files.createTempDirectory(Path.of("/var/tmp"), "frametail-planted-"));
        try {
            game.prepare(classPath);
            return game;
        } catch (IOException | InterruptedException | RuntimeException e) {
            game.close();
            throw e;
        }
    }

    private void prepare(String classPath) throws IOException, InterruptedException {
        OrdinaryUser.give(folder);
        install(classPath);
        try (InputStream source = PlantedGame.class.getResourceAsStream("/record/planted.c")) {
            Files.copy(Objects.requireNonNull(source), folder.resolve("planted.c"));
        }
        byte[] data = new byte[DATA_BYTES];
        new Random(1).nextBytes(data);
        try (FileChannel file = FileChannel.open(Files.write(folder.resolve("data"), data), StandardOpenOption.WRITE)) {
            file.force(true);
        }
        String build = "cc -O1 -o planted planted.c -lGL -lX11 -pthread && mkfifo fifo";
        if (asUser(List.of("sh", "-c", build)).inheritIO().start().waitFor() != 0) {
            throw new IOException("planted.c does not compile");
        }
        display = ":"
                + beside("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset")
                        .inputReader()
                        .readLine();
        beside("./planted", "neighbours", "fifo");
    }

    /** The real launcher script, and a jar that only names a copy of the class path, which may lie in root's home. */
    private void install(String classPath) throws IOException {
        Files.copy(Path.of("frametail"), folder.resolve("frametail"), StandardCopyOption.COPY_ATTRIBUTES);
        Path lib = Files.createDirectory(folder.resolve("lib"));
        List<String> names = new ArrayList<>();
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            Path from = Path.of(entry);
            String name = names.size() + (Files.isDirectory(from) ? "/" : ".jar");
            if (Files.isRegularFile(from)
                    || Files.exists(from.resolve("dev/frametail/cli/Main.class"))
                    || Files.exists(from.resolve("openapi.yaml"))) {
                names.add(name);
                try (Stream<Path> files = Files.walk(from)) {
                    for (Path file : files.toList()) {
                        link(file, lib.resolve(name).resolve(from.relativize(file)));
                    }
                }
            }
        }
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, "dev.frametail.cli.Main");
        manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, String.join(" ", names));
        new JarOutputStream(Files.newOutputStream(lib.resolve("frametail.jar")), manifest).close();
    }

    private static void link(Path from, Path to) throws IOException {
        try {
            Files.createLink(to, from);
        } catch (FileSystemException folderOrOtherDisk) {
            Files.copy(from, to);
        }
    }

    public Path folder() {
        return folder;
    }

    /** The game's command. It renders on {@code main} or on a {@code thread}; a stall is such as {@code sleep:80}. */
    public static List<String> command(int idleThreads, String renderer, List<String> stalls) {
        return Stream.concat(
                        Stream.of("./planted", "game", "fifo", "data", "truth", String.valueOf(idleThreads), renderer),
                        stalls.stream())
                .toList();
    }

    /** Starts a program that lasts until it is destroyed, or this is closed. */
    public Process beside(String... command) throws IOException {
        Process process =
                asUser(List.of(command)).redirectError(Redirect.DISCARD).start();
        processes.add(process);
        return process;
    }

    /** Starts {@code frametail record}, with its output in the files {@code out} and {@code err}. */
    public Process record(List<String> flags, List<String> game) throws IOException {
        List<String> command = Stream.of(List.of("./frametail", "record"), flags, List.of("--"), game)
                .flatMap(List::stream)
                .toList();
        Process process = asUser(command)
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile())
                .start();
        processes.add(process);
        return process;
    }

    public ProcessBuilder asUser(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(OrdinaryUser.launcher().stream(), command.stream())
                        .toList())
                .directory(folder.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("XDG_") || name.startsWith("MANGOHUD"));
        builder.environment()
                .putAll(Map.of(
                        "DISPLAY", display,
                        "HOME", folder.toString(),
                        "XDG_CACHE_HOME", folder.resolve("cache").toString(),
                        "MANGOHUD_LOG_LEVEL", "off",
                        "JAVA_HOME", System.getProperty("java.home")));
        return builder;
    }

    public String text(String file) throws IOException {
        return Files.readString(folder.resolve(file));
    }

    /**
     * The last game's stalls with their spikes in the JSON that {@code record} printed. The log starts some frames into
     * the game, so the two are shifted to where they fit best.
     */
    public List<Stall> stalls() throws IOException {
        JsonArray found = new JsonObject(text("out"))
                .getJsonArray("runs")
                .getJsonObject(0)
                .getJsonArray("spikes");
        Map<Integer, JsonObject> spikes = new HashMap<>();
        IntStream.range(0, found.size())
                .mapToObj(found::getJsonObject)
                .forEach(spike -> spikes.put(spike.getInteger("frame"), spike));
        List<String[]> planted =
                text("truth").lines().map(line -> line.split(" ", -1)).toList();
        int shift = IntStream.rangeClosed(0, Integer.parseInt(planted.get(0)[0]))
                .boxed()
                .max(Comparator.comparingLong(frames -> planted.stream()
                        .filter(stall -> spikes.containsKey(Integer.parseInt(stall[0]) - frames))
                        .count()))
                .orElseThrow();
        return planted.stream()
                .map(stall -> new Stall(stall[1], spikes.get(Integer.parseInt(stall[0]) - shift)))
                .toList();
    }

    @Override
    public void close() throws IOException {
        for (Process process : processes) {
            process.descendants().forEach(ProcessHandle::destroy);
            process.destroy();
            process.onExit().join();
        }
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        }
    }
}
