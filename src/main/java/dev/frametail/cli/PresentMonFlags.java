package dev.frametail.cli;

import dev.frametail.record.Game;
import dev.frametail.record.Recorder;
import dev.frametail.record.windows.WindowsRecorder;
import dev.frametail.recording.BadInputException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How {@code record} gets a game's frames on Windows. */
final class PresentMonFlags {
    @Option(
            names = "--process",
            paramLabel = "GAME.exe",
            description = "On Windows, the program to record, whether it runs already or starts later.")
    private @Nullable String process;

    @Option(
            names = "--presentmon",
            paramLabel = "FILE",
            description = "On Windows, PresentMon's console program. Default: the installed one.")
    private @Nullable Path presentMon;

    /** Null on another system, or if no game is named. */
    @Nullable
    Recorder recorder(List<String> game) {
        if (!System.getProperty("os.name").startsWith("Windows")) {
            if (process != null || presentMon != null) {
                throw BadInputException.invalid(
                        "--process and --presentmon are for Windows. Here, start the game: frametail record -- ./game");
            }
            return null;
        }
        return process == null && game.isEmpty()
                ? null
                : new WindowsRecorder(process, game.isEmpty() ? null : new Game(game), presentMon);
    }
}
