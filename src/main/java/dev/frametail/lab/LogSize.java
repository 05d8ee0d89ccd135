package dev.frametail.lab;

import dev.frametail.job.MemoryReservation;
import dev.frametail.logs.Logs;
import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * What a log costs to read. It decides whether there is memory for its channels, or only for its frame times.
 *
 * @param channelValues no fewer than the values of all its channels
 */
record LogSize(long rows, long channelValues) {
    /** A frame that is held, and then analysed. */
    private static final long HELD_BYTES_PER_ROW = 32;

    private static final long READING_BYTES_PER_ROW = 48;
    /** A channel's column, while it grows and is copied. */
    private static final long READING_BYTES_PER_VALUE = 8;

    private static final Warning NO_CHANNELS = new Warning(
            Warning.Code.CHANNELS_LEFT_OUT,
            "Only the frame times were read: any other columns, such as GPU times, could take more memory than the"
                    + " server has (run-memory-percent). The frame-time figures are not affected.");

    /** What is read of a log. */
    enum Columns {
        ALL,
        FRAME_TIMES,
        /** The same, with a warning that says why. */
        FRAME_TIMES_FOR_LACK_OF_MEMORY
    }

    /** A study has its channels if one job can hold all its logs with them, while it reads any one. A suite needs none. */
    static Columns columnsFor(Kind kind, Collection<LogSize> logs, MemoryReservation memory) {
        if (kind == Kind.SUITE) {
            return Columns.FRAME_TIMES;
        }
        return channelsFit(logs, memory) ? Columns.ALL : Columns.FRAME_TIMES_FOR_LACK_OF_MEMORY;
    }

    static boolean channelsFit(Collection<LogSize> logs, MemoryReservation memory) {
        return memory.canCountOn(logs.stream().mapToLong(LogSize::heldBytes).sum()
                + logs.stream()
                        .mapToLong(log -> log.readingBytes() - log.heldBytes())
                        .max()
                        .orElse(0));
    }

    void reserveToRead(Columns columns, MemoryReservation memory) {
        memory.borrow(columns == Columns.ALL ? readingBytes() : rows * READING_BYTES_PER_ROW);
    }

    List<Recording> read(
            String name, InputStream in, ReadOptions options, Columns columns, long maxBytes, long mostFrames)
            throws IOException {
        return Logs.recordings(name, in, options, columns == Columns.ALL ? Channel.ALL : Set.of(), maxBytes, mostFrames)
                .stream()
                .map(run -> columns == Columns.FRAME_TIMES_FOR_LACK_OF_MEMORY && channelValues > 0
                        ? run.with(NO_CHANNELS)
                        : run)
                .toList();
    }

    private long heldBytes() {
        return rows * HELD_BYTES_PER_ROW + channelValues * Float.BYTES;
    }

    private long readingBytes() {
        return rows * READING_BYTES_PER_ROW + channelValues * READING_BYTES_PER_VALUE;
    }
}
