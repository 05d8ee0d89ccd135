package dev.frametail.record;

import dev.frametail.logs.LiveLog;
import dev.frametail.recording.Recording;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A way to record one run. The command saves, sends and explains what it returns. */
public interface Recorder {
    /** What is recorded, such as a game's base name or a page's host. It names the file and the run. */
    String subject();

    /**
     * Records until the run is over, and leaves no process of its own behind.
     *
     * @throws CannotRecordException only before the game has been started
     */
    Result record(Request request) throws IOException, InterruptedException;

    /**
     * What the command asks of one run.
     *
     * @param length null if the user gave none
     * @param endsGame whether the game is to be ended once that time is up, as between several runs
     * @param workFolder is empty, and is deleted afterwards
     * @param stop true after Ctrl-C: the recorder returns soon, with the frames so far
     * @param live null without a server. A recorder may hand it every frame as it comes; if it hands it none, the whole
     *     run is sent afterwards
     * @param notes takes sentences for standard error
     */
    record Request(
            @Nullable Duration length,
            boolean endsGame,
            Path workFolder,
            BooleanSupplier stop,
            LiveLog.@Nullable Listener live,
            Consumer<String> notes) {}

    /**
     * How a run ended.
     *
     * @param recording null if there were no frames, of which a note has given the reason
     * @param exitStatus the game's, if it ended by itself; else 0
     */
    record Result(@Nullable Recording recording, int exitStatus) {}
}
