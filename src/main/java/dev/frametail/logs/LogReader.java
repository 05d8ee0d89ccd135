package dev.frametail.logs;

import dev.frametail.recording.Recording;
import java.io.IOException;
import java.util.List;

/** Reads one log whose format is known. */
@FunctionalInterface
public interface LogReader {
    /** Every run in the log, and at least one. */
    List<Recording> readAll() throws IOException;

    /** Hands on a growing log's frames as they come. A format that means nothing until it is whole waits for that. */
    default void follow(Source source, LiveLog.Listener listener) throws IOException, InterruptedException {
        List<Recording> runs = readAll();
        if (runs.size() > 1) {
            throw source.invalid(
                    "holds " + runs.size() + " runs; it cannot be followed, so give it as a finished file");
        }
        listener.begin(runs.get(0));
    }
}
