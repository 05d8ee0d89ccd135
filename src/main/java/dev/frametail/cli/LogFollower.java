package dev.frametail.cli;

import dev.frametail.logs.LiveLog;
import dev.frametail.logs.Logs;
import dev.frametail.platform.Platform;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a growing log, or each new log in a folder, and then any file that replaces it, until told to stop. */
final class LogFollower {
    /** A log in a folder that has not changed for this long belongs to an earlier game. */
    private static final long STALE_MS = 5000;

    /** A log that changed more recently than this is still being written, so newer files are ignored. */
    private static final long SILENT_MS = 2000;

    private static final long SCAN_EVERY_MS = 250;
    private static final int TELLING_BYTES = 100;

    private final Path given;
    private final ReadFlags flags;
    private final Set<Channel> channels;
    private final LiveLog.Listener listener;
    private final BooleanSupplier stop;
    private final Clock clock;
    private final long staleBeforeMs;
    private final Set<Path> followed = new HashSet<>();
    private @Nullable Path successor;
    private long nextScanMs;

    LogFollower(
            Path given,
            ReadFlags flags,
            Set<Channel> channels,
            LiveLog.Listener listener,
            BooleanSupplier stop,
            Clock clock) {
        this.given = given;
        this.flags = flags;
        this.channels = channels;
        this.listener = listener;
        this.stop = stop;
        this.clock = clock;
        staleBeforeMs = clock.millis() - STALE_MS;
    }

    void follow() throws IOException, InterruptedException {
        Path log = awaitFirst();
        while (log != null) {
            followed.add(log);
            Path current = log;
            try (InputStream tail = openWhenFree(log, () -> hasSuccessor(current))) {
                LiveLog.read(
                        String.valueOf(log.getFileName()), tail, flags.options(), channels, flags.maxBytes(), listener);
            } catch (BadInputException e) {
                if (e.kind() != BadInputException.Kind.NO_FRAMES || !Files.isDirectory(given)) {
                    throw e;
                }
                listener.note("Skipped " + e.getMessage());
                log = successor == null ? awaitFirst() : successor;
                successor = null;
                continue;
            }
            if (stop.getAsBoolean()) {
                return;
            }
            if (successor == null) {
                listener.note(log + " was truncated or replaced; the run goes on with its new rows.");
            } else {
                listener.note(log + " has gone silent; the run goes on with " + successor.getFileName() + ".");
                log = successor;
                successor = null;
            }
        }
    }

    /** Waits while the log's writer lets nobody else open it. */
    private InputStream openWhenFree(Path log, BooleanSupplier hasSuccessor) throws IOException, InterruptedException {
        for (boolean isFirstTry = true; ; isFirstTry = false) {
            boolean isLastTry = stop.getAsBoolean();
            try {
                return new FileTail(log, hasSuccessor, stop);
            } catch (IOException e) {
                if (!Platform.CURRENT.isHeldByAnotherProgram(e)) {
                    throw e;
                }
            }
            if (isLastTry) {
                throw BadInputException.invalid(
                        log
                                + " was not sent, because another program still holds it; stream it when the capture has ended");
            }
            if (isFirstTry) {
                listener.note("Another program holds " + log + " and lets nobody read it. Its frames will be sent when"
                        + " the capture ends. To watch them live, use --exec PresentMon --output_stdout, or a pipe.");
            }
            Thread.sleep(SCAN_EVERY_MS);
        }
    }

    private @Nullable Path awaitFirst() throws InterruptedException {
        Path log = findNew();
        if (log == null) {
            listener.note("Waiting for " + (Files.isDirectory(given) ? "a new log in " : "") + given + ".");
        }
        while (log == null && !stop.getAsBoolean()) {
            Thread.sleep(SCAN_EVERY_MS);
            log = findNew();
        }
        return log;
    }

    private boolean hasSuccessor(Path current) {
        if (successor == null && clock.millis() >= nextScanMs) {
            nextScanMs = clock.millis() + SCAN_EVERY_MS;
            successor = clock.millis() - changedMs(current) < SILENT_MS ? null : findNew();
        }
        return successor != null;
    }

    /** Skips logs that were already followed, whose frames would count twice. */
    private @Nullable Path findNew() {
        if (!Files.isDirectory(given)) {
            return Files.notExists(given) || followed.contains(given) ? null : given;
        }
        try (Stream<Path> files = Files.list(given)) {
            return files.filter(file -> !followed.contains(file) && changedMs(file) >= staleBeforeMs && isLog(file))
                    .min(Comparator.comparingLong(LogFollower::changedMs))
                    .orElse(null);
        } catch (IOException gone) {
            return null;
        }
    }

    /** Games write other text files all the time, so one is taken only if it starts as a dump. */
    private static boolean isLog(Path file) {
        String name = String.valueOf(file.getFileName());
        if (!name.matches("(?i)[^.].*\\.txt") || !Files.isRegularFile(file)) {
            return name.matches("(?i)[^.].*(?<!summary|-stats)\\.csv");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return Logs.isAndroidDump(in.readNBytes(TELLING_BYTES));
        } catch (IOException gone) {
            return false;
        }
    }

    private static long changedMs(Path file) {
        return file.toFile().lastModified();
    }
}
