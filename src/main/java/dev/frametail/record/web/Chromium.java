package dev.frametail.record.web;

import dev.frametail.logs.Words;
import dev.frametail.platform.ExternalCommand;
import dev.frametail.platform.Platform;
import dev.frametail.record.CannotRecordException;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A process of the user's Chrome, Chromium or Edge, with a new profile. */
final class Chromium implements AutoCloseable {
    private static final List<String> NAMES = List.of(
            "google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "chrome", "microsoft-edge");

    private static final List<String> FLAGS = List.of(
            "--remote-debugging-port=0",
            "--window-size=1280,800",
            "--no-first-run",
            "--no-default-browser-check",
            "--password-store=basic",
            "--use-mock-keychain",
            "--mute-audio",
            // The browser's own errands would take the page's time.
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-default-apps",
            "--disable-extensions",
            "--disable-sync",
            // A window that something covers must go on drawing.
            "--disable-backgrounding-occluded-windows",
            "--disable-renderer-backgrounding");

    private static final Pattern LISTENING = Pattern.compile("DevTools listening on (ws://\\S+)\\s");
    private static final int POLL_MS = 50;
    private static final int SECONDS_TO_END = 3;

    private final Path program;
    private final Path log;
    private final Process process;

    Chromium(Path program, boolean isHeaded, Path folder) throws IOException {
        this.program = program;
        log = folder.resolve("browser.log");
        List<String> command = new ArrayList<>(List.of(program.toString()));
        command.addAll(FLAGS);
        command.add("--user-data-dir=" + folder.resolve("profile"));
        if (!isHeaded) {
            command.add("--headless");
        }
        if (Platform.CURRENT.isRoot()) {
            command.add("--no-sandbox");
        }
        command.add("about:blank");
        ProcessBuilder builder = new ProcessBuilder(Platform.CURRENT.asCompanion(command))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        // Crash reports would go beside the user's profile, whichever one is in use.
        builder.environment().put("CHROME_CONFIG_HOME", folder.toString());
        process = builder.start();
    }

    /** The one that the user named, by its path or its name, or else the first that is installed. */
    static Path find(@Nullable Path named) {
        if (named != null) {
            return firstProgram(Stream.concat(Stream.of(named.toAbsolutePath()), onPath(named.toString())))
                    .orElseThrow(() -> new CannotRecordException("--browser " + named + ": there is no such program"));
        }
        return firstProgram(Stream.concat(
                        NAMES.stream().flatMap(Chromium::onPath), Platform.CURRENT.chromiumPlaces().stream()))
                .orElseThrow(() -> new CannotRecordException("recording a page takes Chrome, Chromium or Edge, and none"
                        + " was found; install one, or give its path with --browser"));
    }

    private static Stream<Path> onPath(String name) {
        return ExternalCommand.searchPath().map(folder -> Platform.CURRENT.executable(folder, name));
    }

    private static Optional<Path> firstProgram(Stream<Path> places) {
        return places.filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    /** Waits until the browser has opened its port. */
    URI devToolsAddress() throws IOException, InterruptedException {
        long deadline = System.nanoTime() + DevTools.PATIENCE.toNanos();
        while (true) {
            boolean hasEnded = process.waitFor(POLL_MS, TimeUnit.MILLISECONDS);
            String output = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
            Matcher listening = LISTENING.matcher(output);
            if (listening.find()) {
                return URI.create(listening.group(1));
            }
            if (hasEnded || System.nanoTime() - deadline > 0) {
                throw new PageException(program + " did not start as Chrome, Chromium or Edge does." + reason(output));
            }
        }
    }

    private static String reason(String output) {
        if (output.contains("Missing X server")) {
            return " --headed needs a display.";
        }
        List<String> lines = output.lines().filter(line -> !line.isBlank()).toList();
        return lines.stream()
                .filter(line -> line.contains("FATAL"))
                .findFirst()
                .or(() -> lines.stream().reduce((earlier, later) -> later))
                .map(line -> " It said: " + Words.brief(line.replaceFirst("^\\[[^]]*]", "")))
                .orElse("");
    }

    /** Gives it a moment to end as it was asked to, and then ends whatever is left. */
    @Override
    public void close() {
        List<ProcessHandle> all = Stream.concat(process.descendants(), Stream.of(process.toHandle()))
                .toList();
        try {
            process.waitFor(SECONDS_TO_END, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        all.forEach(ProcessHandle::destroyForcibly);
    }
}
