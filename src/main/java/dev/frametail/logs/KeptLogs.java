package dev.frametail.logs;

import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Choice;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import java.io.IOException;
import java.util.List;

/**
 * Reads the log of a stored study or a report's zip, which must open even if it was accepted on a guess. A refusal's
 * first choice is that guess.
 */
public final class KeptLogs {
    private static final Choice AS_GIVEN = Choice.of("As given", "values", "intervals");
    private static final Warning UNPROVEN = new Warning(
            Warning.Code.DOUBTFUL_TIMES,
            "Nothing in this table proves that these are its frame times. It is read as it was when it was stored.");

    private KeptLogs() {}

    @FunctionalInterface
    public interface Reader {
        List<Recording> read(ReadOptions options) throws IOException;
    }

    public static List<Recording> read(ReadOptions options, Reader reader) throws IOException {
        try {
            return reader.read(options);
        } catch (BadInputException refusal) {
            boolean wasChosen = options.column() != null && refusal.kind() == BadInputException.Kind.NO_FRAMES;
            if (refusal.columns().isEmpty() && !wasChosen) {
                throw refusal;
            }
            Choice guess = refusal.choices().stream().findFirst().orElse(AS_GIVEN);
            return reader.read(options.with(guess)).stream()
                    .map(run -> run.with(UNPROVEN))
                    .toList();
        }
    }
}
