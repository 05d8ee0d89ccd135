package dev.frametail.logs;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One tool's kind of file. {@link Formats} lists them. */
@FunctionalInterface
interface Format {
    /**
     * A reader if the log is of this format, else null. It is asked again as each further piece of the start is read,
     * so a log that is still being written is never waited for once it can be told. It may throw to refuse the log.
     */
    @Nullable
    LogReader open(LogStart start) throws IOException;
}
