package dev.frametail.record.linux;

import dev.frametail.logs.LiveLog;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.concurrent.locks.LockSupport;

/** Hands a log's frames on while it grows, as far as it has been polled, so that it ends where the recording does. */
final class LiveTail {
    private static final long REST_NANOS = 100_000_000;

    private final LogPart log;
    private final Thread thread;
    private volatile long polledBytes;
    private volatile boolean isOver;

    /** A log's lines above its rows. Its first row is left out, as in a {@link JoinedLog}. */
    private record Start(byte[] header, long secondRowByte) {
        static Start of(LogPart log) throws IOException {
            try (BufferedReader lines = Files.newBufferedReader(log.file(), StandardCharsets.ISO_8859_1)) {
                StringBuilder header = new StringBuilder();
                String line = lines.readLine();
                for (; line != null && LogPart.elapsedOf(line) < 0; line = lines.readLine()) {
                    header.append(line).append('\n');
                }
                long rowBytes = line == null ? 0 : line.length() + 1;
                return new Start(header.toString().getBytes(StandardCharsets.ISO_8859_1), header.length() + rowBytes);
            }
        }
    }

    LiveTail(LogPart log, LiveLog.Listener listener) {
        this.log = log;
        thread = new Thread(() -> follow(listener), "frametail-live");
        thread.setDaemon(true);
        thread.start();
    }

    /** Called on the thread that polls the log. */
    void catchUp() {
        polledBytes = log.bytes();
    }

    void finish() throws InterruptedException {
        isOver = true;
        thread.join();
    }

    private void follow(LiveLog.Listener listener) {
        try {
            follow(Start.of(log), listener);
        } catch (IOException | InterruptedException | BadInputException e) {
            // The run is sent whole afterwards if its live part falls short.
        }
    }

    private void follow(Start rows, LiveLog.Listener listener) throws IOException, InterruptedException {
        try (FileInputStream growing = new FileInputStream(log.file().toFile()) {
            private long position = skip(rows.secondRowByte());

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                for (boolean wasOver = isOver; position >= polledBytes; wasOver = isOver) {
                    if (wasOver) {
                        throw new InterruptedIOException("the recording has ended");
                    }
                    LockSupport.parkNanos(REST_NANOS);
                }
                int count = super.read(into, offset, (int) Math.min(length, polledBytes - position));
                position += count;
                return count;
            }

            @Override
            public int available() {
                return position < polledBytes ? 1 : 0;
            }
        }) {
            LiveLog.read(
                    log.program(),
                    new SequenceInputStream(new ByteArrayInputStream(rows.header()), growing),
                    ReadOptions.AUTOMATIC,
                    Channel.ALL,
                    Long.MAX_VALUE,
                    listener);
        }
    }
}
