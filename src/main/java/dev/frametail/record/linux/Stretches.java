package dev.frametail.record.linux;

import dev.frametail.stats.Nanos;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes MangoHud 0.6.8 save its frames every few seconds, since it loses whatever it holds when the game ends.
 *
 * <p>Its control socket stops a log and starts the next within one frame. That frame is long, since the render thread
 * writes the file, but it is never logged: a log gets no rows until the sensors have next been read, up to half a second
 * later.
 *
 * <p>Only one process can have the socket, and that may be a launcher. Any other stops its log by itself after
 * {@code log_duration}, and starts the next a second after its settings file has changed.
 */
final class Stretches implements AutoCloseable {
    static final Duration LONGEST = Duration.ofSeconds(8);

    private static final Duration LONGEST_WITHOUT_SOCKET = Duration.ofSeconds(10);
    private static final long SHORTEST_NANOS = 2 * Nanos.PER_SECOND;
    private static final String START = ":logging=1;";
    private static final String STOP = ":logging=0;";

    /** It greets in its first frame. Only this version is known to bear a log without rows. */
    private static final String GREETING = "MangoHud v0.6.8";

    private final Path settingsFile;
    private final @Nullable Duration length;
    private final Consumer<String> notes;
    private final String socketName = "frametail-" + UUID.randomUUID();
    private boolean canConnect = true;
    private @Nullable AbstractSocket socket;
    private State state = State.UNGREETED;
    private @Nullable LogPart previous;
    private long firstNanos;

    private enum State {
        UNGREETED,
        LOGGING,
        SAVING,
        SAVING_LAST,
        OVER
    }

    /** @param length of the whole recording, if it has one */
    Stretches(Path settingsFile, @Nullable Duration length, Consumer<String> notes) {
        this.settingsFile = settingsFile;
        this.length = length;
        this.notes = notes;
    }

    /** The variable would not do for this: MangoHud reads that twice, and fails to open the socket again. */
    String fileSetting() {
        return "control=" + socketName;
    }

    Duration logDuration() {
        return length == null ? LONGEST_WITHOUT_SOCKET : length;
    }

    /** Takes the logs that have been completed since the last call. */
    void advance(List<LogPart> completed) {
        for (LogPart part : completed) {
            if (part.elapsedNanos() < logDuration().toNanos()) {
                saved(part);
            } else if (length == null) {
                restartByFile();
            }
        }
        listen();
        LogPart last = previous;
        if (state == State.LOGGING && last != null) {
            // Short at first, so that a short session keeps most of its frames, and a long one has few gaps.
            long sofarNanos = last.writtenNanos() - firstNanos;
            long nextNanos = Math.min(Math.max(SHORTEST_NANOS, sofarNanos / 2), LONGEST.toNanos());
            long leftNanos = length == null ? Long.MAX_VALUE : length.toNanos() - sofarNanos;
            // Logs are named by the second, so none may be shorter than that.
            boolean isLast = leftNanos < nextNanos + Nanos.PER_SECOND;
            if (System.nanoTime() - last.writtenNanos() >= (isLast ? leftNanos : nextNanos)) {
                send(isLast ? STOP : STOP + START, isLast ? State.SAVING_LAST : State.SAVING);
            }
        }
    }

    /** Asks a game that still runs for the frames that it holds. */
    void stop() {
        LogPart last = previous;
        if (state == State.LOGGING && last != null && System.nanoTime() - last.writtenNanos() >= Nanos.PER_SECOND) {
            send(STOP, State.SAVING_LAST);
        }
    }

    boolean isSaving() {
        return state == State.SAVING || state == State.SAVING_LAST;
    }

    /** Whether the last stretch is saved. */
    boolean isOver() {
        return state == State.OVER;
    }

    /** Such a log is written a frame after its last row, however long that took, so its own file cannot date it. */
    private void saved(LogPart part) {
        if (previous == null) {
            firstNanos = part.writtenNanos();
        } else {
            part.beganAt(previous.writtenNanos());
        }
        previous = part;
        if (isSaving()) {
            state = state == State.SAVING_LAST ? State.OVER : State.LOGGING;
        }
    }

    private void listen() {
        try {
            socket = socket == null && canConnect ? AbstractSocket.connect(socketName) : socket;
        } catch (LinkageError e) {
            canConnect = false;
            notes.accept("MangoHud cannot be asked to save, so more frames may be lost: " + e.getMessage());
        }
        String heard = socket == null ? "" : socket.read();
        if (heard == null) {
            close();
        } else if (state == State.UNGREETED && heard.contains(GREETING)) {
            // This first log has few rows or none. Its file says when the second began.
            previous = null;
            send(START + STOP + START, State.SAVING);
        }
    }

    private void send(String commands, State next) {
        if (socket != null) {
            socket.write(commands);
            state = next;
        }
    }

    private void restartByFile() {
        try {
            Files.writeString(settingsFile, "\n", StandardOpenOption.APPEND);
        } catch (IOException e) {
            notes.accept("No more frames can be recorded: " + e.getMessage());
        }
    }

    @Override
    public void close() {
        if (socket != null) {
            socket.close();
            socket = null;
            state = isOver() ? state : State.UNGREETED;
        }
    }
}
