package dev.frametail.record.windows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.frametail.logs.Header;
import dev.frametail.logs.LiveLog;
import dev.frametail.logs.Logs;
import dev.frametail.logs.Utf8Text;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import dev.frametail.recording.ReadOptions;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The game's rows of what PresentMon prints. They go to a file as they come, so a slow server never holds it up. */
final class GameLog {
    /** The program's name, which may hold commas, its process's id, and a swap chain. */
    private static final Pattern ROW = Pattern.compile("(.*?),(\\d{1,10}),0x");

    private static final Duration POLL = Duration.ofMillis(50);

    private final Path file;
    private final String gameName;
    private final LongPredicate isOfGame;
    private final Consumer<String> notes;
    private final Set<Long> drawingIds = ConcurrentHashMap.newKeySet();
    private final List<Thread> threads = new ArrayList<>();
    private volatile @Nullable Header header;
    private volatile boolean hasEnded;
    private volatile boolean isComplete;

    GameLog(Path file, String gameName, LongPredicate isOfGame, Consumer<String> notes) throws IOException {
        this.file = Files.createFile(file);
        this.gameName = gameName;
        this.isOfGame = isOfGame;
        this.notes = notes;
    }

    void follow(InputStream output, LiveLog.@Nullable Listener live) {
        threads.add(new Thread(() -> copy(output), "frametail-presentmon"));
        if (live != null) {
            threads.add(new Thread(() -> send(live), "frametail-live"));
        }
        for (Thread thread : threads) {
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** The processes of the game that have drawn a frame. */
    Set<Long> drawingIds() {
        return drawingIds;
    }

    /** PresentMon prints on while it is being stopped. */
    void keepNoMore() {
        isComplete = true;
    }

    boolean hasEnded() {
        return hasEnded;
    }

    /** Once PresentMon has ended. */
    Logs.Clocked read() throws IOException, InterruptedException {
        for (Thread thread : threads) {
            thread.join();
        }
        try (InputStream log = Files.newInputStream(file)) {
            return Logs.clocked(gameName, log);
        }
    }

    /** When each row's frame ended. Null if the log is not timed by the performance counter, as version 2 does it. */
    long @Nullable [] endNanos(Logs.Clocked log, PerformanceCounter counter) {
        Header names = header;
        if (names == null || !names.has("TimeInQPC", "CPUStartQPC")) {
            return null;
        }
        boolean marksStarts = !names.has("TimeInQPC");
        Frames frames = log.recording().frames();
        long[] ends = frames.intervalsNanos(0, frames.rows());
        for (int row = 0; row < ends.length; row++) {
            long end = counter.nanosAt(log.clock()[row]) + (marksStarts ? ends[row] : 0);
            ends[row] = row == 0 ? end : Math.max(end, ends[row - 1]);
        }
        return ends;
    }

    private void copy(InputStream output) {
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(Utf8Text.of(output), UTF_8));
                Writer kept = Files.newBufferedWriter(file)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (!isComplete && isKept(line)) {
                    kept.append(line).append('\n');
                }
                if (!lines.ready()) {
                    kept.flush();
                }
            }
        } catch (IOException e) {
            notes.accept("No more frames can be recorded: " + e.getMessage());
        } finally {
            hasEnded = true;
        }
    }

    private boolean isKept(String line) {
        if (header == null && line.startsWith("Application,")) {
            header = Header.of(List.of(line.split(",", -1)));
            return true;
        }
        Matcher row = ROW.matcher(line);
        if (!row.lookingAt()) {
            return false;
        }
        long id = Long.parseLong(row.group(2));
        boolean isKept = row.group(1).equalsIgnoreCase(gameName) || isOfGame.test(id);
        if (isKept) {
            drawingIds.add(id);
        }
        return isKept;
    }

    private void send(LiveLog.Listener live) {
        try (InputStream tail = new Tail()) {
            LiveLog.read(gameName, tail, ReadOptions.AUTOMATIC, Channel.ALL, Long.MAX_VALUE, live);
        } catch (IOException | BadInputException | InterruptedException e) {
            // The same fault is reported when the whole log is read.
        }
    }

    /** Waits at the file's end for as long as PresentMon prints. */
    private final class Tail extends FileInputStream {
        Tail() throws IOException {
            super(file.toFile());
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            while (!hasEnded && available() == 0) {
                LockSupport.parkNanos(POLL.toNanos());
            }
            return super.read(into, offset, length);
        }
    }
}
