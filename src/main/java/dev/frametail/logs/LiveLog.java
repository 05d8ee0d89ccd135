package dev.frametail.logs;

import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Reads a log while it is written. */
public final class LiveLog {
    public interface Listener {
        /** The frames of the first stretch, and how the log is read. */
        void begin(Recording stretch) throws InterruptedException;

        /** A later interval, valid or not. */
        void interval(double ms) throws InterruptedException;

        /** The same with its values of the channels that were asked for, and a spot sample's step. */
        default void frame(double ms, Map<Channel, Float> channels) throws InterruptedException {
            interval(ms);
        }

        /** A section begins with the next frame. */
        default void mark(String name) {}

        void note(String sentence);
    }

    /** Adds the channels that the user has stated to every frame. */
    private record Stating(Source source, Listener next) implements Listener {
        @Override
        public void begin(Recording stretch) throws InterruptedException {
            next.begin(source.withStatedChannels(stretch));
        }

        @Override
        public void interval(double ms) throws InterruptedException {
            frame(ms, Map.of());
        }

        @Override
        public void frame(double ms, Map<Channel, Float> channels) throws InterruptedException {
            Map<Channel, Float> all = new HashMap<>(channels);
            all.putAll(source.statedChannels());
            next.frame(ms, all);
        }

        @Override
        public void mark(String name) {
            next.mark(name);
        }

        @Override
        public void note(String sentence) {
            next.note(sentence);
        }
    }

    private LiveLog() {}

    /**
     * Reads to the end of a log.
     *
     * @param in blocks until there is more. It throws {@link java.io.InterruptedIOException} to end the log where its
     *     writer has not; an unended last line is then left out, and what is wrong with a log so cut is only noted
     */
    public static void read(
            String name, InputStream in, ReadOptions options, Set<Channel> channels, long maxBytes, Listener listener)
            throws IOException, InterruptedException {
        read(
                new Source(name, options, channels, Logs.DEFAULT_MOST_FRAMES),
                new GrowingInput(in, false),
                maxBytes,
                listener);
    }

    /** The same for what a program prints, in which an engine's header is waited for however long that takes. */
    public static void readOutput(
            String name, InputStream in, ReadOptions options, Set<Channel> channels, long maxBytes, Listener listener)
            throws IOException, InterruptedException {
        read(
                new Source(name, options, channels, Logs.DEFAULT_MOST_FRAMES),
                new GrowingInput(in, true),
                maxBytes,
                listener);
    }

    private static void read(Source source, GrowingInput growing, long maxBytes, Listener listener)
            throws IOException, InterruptedException {
        if (source.options().section() != null) {
            throw source.invalid("is still being written, and a section can be taken only from a finished log");
        }
        try (InputStream bytes = Gzip.unpacked(source, growing, maxBytes)) {
            Formats.open(source, bytes, growing)
                    .follow(source, source.statedChannels().isEmpty() ? listener : new Stating(source, listener));
            growing.transferTo(OutputStream.nullOutputStream());
        } catch (BadInputException e) {
            if (!growing.isCutShort()) {
                throw e;
            }
            listener.note(String.valueOf(e.getMessage()));
        }
    }
}
