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

    /** Whether one job can hold all these logs with their channels, while it reads any one of them. */
    static boolean channelsFit(Collection<LogSize> logs, MemoryReservation memory) {
        return memory.canCountOn(logs.stream().mapToLong(LogSize::heldBytes).sum()
                + logs.stream()
                        .mapToLong(log -> log.readingBytes() - log.heldBytes())
                        .max()
                        .orElse(0));
    }

    void reserveToRead(boolean withChannels, MemoryReservation memory) {
        memory.borrow(withChannels ? readingBytes() : rows * READING_BYTES_PER_ROW);
    }

    List<Recording> read(
            String name, InputStream in, ReadOptions options, boolean withChannels, long maxBytes, long mostFrames)
            throws IOException {
        return Logs.recordings(name, in, options, withChannels ? Channel.ALL : Set.of(), maxBytes, mostFrames).stream()
                .map(run -> withChannels || channelValues == 0 ? run : run.with(NO_CHANNELS))
                .toList();
    }

    private long heldBytes() {
        return rows * HELD_BYTES_PER_ROW + channelValues * Float.BYTES;
    }

    private long readingBytes() {
        return rows * READING_BYTES_PER_ROW + channelValues * READING_BYTES_PER_VALUE;
    }
}
