package dev.frametail.cli;

import dev.frametail.record.Recorder;
import dev.frametail.record.web.Page;
import dev.frametail.record.web.PageRecorder;
import dev.frametail.recording.BadInputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of {@code record} for a page. */
final class PageFlags {
    private static final int MOST_SLOWDOWN = 100;
    private static final int LONGEST_SCRIPT_BYTES = 10 << 20;

    @Option(names = "--scroll", description = "For a page: scroll down and up meanwhile.")
    private boolean scrolls;

    @Option(
            names = "--script",
            paramLabel = "FILE",
            description = "For a page: run this JavaScript in it meanwhile. It may use await.")
    private @Nullable Path script;

    @Option(
            names = "--cpu-slowdown",
            paramLabel = "N",
            description = "For a page: make its main thread N times slower, as on a phone.")
    private @Nullable Double cpuSlowdown;

    @Option(names = "--headed", description = "For a page: show the browser's window.")
    private boolean isHeaded;

    @Option(
            names = "--browser",
            paramLabel = "PROGRAM",
            description = "For a page: this Chrome, Chromium or Edge. Default: the one that is installed.")
    private @Nullable Path browser;

    /** Empty if the words name no page. Those after {@code --} are a game's, even if a folder has its name. */
    Optional<Recorder> recorder(List<String> words, boolean followDashes, @Nullable Integer seconds) {
        Optional<Page> page = words.isEmpty() || followDashes ? Optional.empty() : Page.named(words.get(0));
        if (page.isEmpty()) {
            require(
                    !scrolls && script == null && cpuSlowdown == null && !isHeaded && browser == null,
                    "--scroll, --script, --cpu-slowdown, --headed and --browser are for a page: name its address with"
                            + " https:// or http://, or a folder with an index.html");
            return Optional.empty();
        }
        double slowdown = cpuSlowdown == null ? 1 : cpuSlowdown;
        require(
                words.size() == 1,
                "one page is recorded at a time, so '" + words.get(words.size() - 1) + "' is too much");
        require(slowdown >= 1 && slowdown <= MOST_SLOWDOWN, "--cpu-slowdown must be from 1 to " + MOST_SLOWDOWN);
        require(
                seconds == null || seconds <= PageRecorder.MOST_SECONDS,
                "--seconds must be from 1 to " + PageRecorder.MOST_SECONDS + " for a page");
        return Optional.of(new PageRecorder(
                page.get(),
                new PageRecorder.Options(scrolls, script == null ? null : read(script), slowdown, isHeaded, browser)));
    }

    private static PageRecorder.Script read(Path file) {
        try {
            require(Files.size(file) <= LONGEST_SCRIPT_BYTES, file + ": a script may have 10 MB");
            return new PageRecorder.Script(
                    String.valueOf(file.getFileName()), new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw BadInputException.invalid(file + ": " + FileErrors.describe(e));
        }
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw BadInputException.invalid(otherwise);
        }
    }
}
