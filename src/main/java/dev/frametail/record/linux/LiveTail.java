package dev.frametail.record.linux;

import dev.frametail.logs.LiveLog;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.locks.LockSupport;

/** Hands a log's frames on while it grows, as far as it has been polled, so that it ends where the recording does. */
final class LiveTail {
    private static final long REST_NANOS = 100_000_000;

    private final LogPart log;
    private final Thread thread;
    private volatile long polledBytes;
    private volatile boolean isOver;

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
        try (FileInputStream growing = new FileInputStream(log.file().toFile()) {
            private long position;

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
            LiveLog.read(log.program(), growing, ReadOptions.AUTOMATIC, Channel.ALL, Long.MAX_VALUE, listener);
        } catch (IOException | InterruptedException | BadInputException e) {
            // The run is sent whole afterwards if its live part falls short.
        }
    }
}
