package dev.frametail.logs;

import dev.frametail.logs.table.TableReader;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import java.io.CharConversionException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads capture logs of any format, which it tells by their content. */
public final class Logs {
    public static final int DEFAULT_MOST_FRAMES = 10_000_000;

    private Logs() {}

    @FunctionalInterface
    public interface EntryReader {
        void read(String entryName, InputStream bytes) throws IOException;
    }

    /**
     * The runs in one log, plain or gzip. Only CapFrameX JSON holds more than one. The stream is left open.
     *
     * @param channels those to read beside the intervals, and the sensors too. Other columns are not parsed
     * @param maxBytes bounds the log once it is unpacked
     * @param mostFrames bounds the frames of all its streams and runs together
     * @throws BadInputException for any fault in the log
     * @throws IOException only when the stream itself fails
     */
    public static List<Recording> recordings(
            String name, InputStream in, ReadOptions options, Set<Channel> channels, long maxBytes, long mostFrames)
            throws IOException {
        Source source = new Source(name, options, channels, mostFrames);
        try (InputStream bytes = Gzip.unpacked(source, in, maxBytes)) {
            return Formats.open(source, bytes, null).readAll().stream()
                    .map(source::withStatedChannels)
                    .flatMap(run -> source.wantedPartsOf(run).stream())
                    .toList();
        } catch (CharConversionException e) {
            throw NotLogs.notText(source);
        }
    }

    /** A run, and what its table's own clock reads in each row, in the log's unit. */
    public record Clocked(Recording recording, double[] clock) {}

    /** Reads a table that a capture tool has written for us, with all its channels. */
    public static Clocked clocked(String name, InputStream in) throws IOException {
        Source source = new Source(name, ReadOptions.AUTOMATIC, Channel.ALL, Integer.MAX_VALUE);
        if (Formats.open(source, in, null) instanceof TableReader table) {
            return table.readClocked();
        }
        throw source.invalid("is no table of frames");
    }

    /** The whole run, if a log that is known to be readable is one of Frametail's own. Of any other it reads the start. */
    public static Optional<Recording> ifRecordingFile(String name, InputStream in) throws IOException {
        Source source = new Source(name, ReadOptions.AUTOMATIC, Channel.ALL, Long.MAX_VALUE);
        try (InputStream bytes = Gzip.unpacked(source, in, Long.MAX_VALUE)) {
            LogStart start = new LogStart(source, new Lines(Utf8Text.of(bytes), null));
            while (start.advance()) {
                LogReader reader = RecordingFormat.open(start);
                if (reader != null) {
                    return reader.readAll().stream().findFirst();
                }
            }
            return Optional.empty();
        }
    }

    /** Whether a log that is known to be readable is a table that names a program beside the measured streams' own. */
    public static boolean namesOtherPrograms(String name, InputStream in, ReadOptions options, Set<String> measured)
            throws IOException {
        Source source = new Source(name, options, Set.of(), Long.MAX_VALUE);
        try (InputStream bytes = Gzip.unpacked(source, in, Long.MAX_VALUE)) {
            return Formats.open(source, bytes, null) instanceof TableReader table
                    && table.withAliases(measured).areNeeded();
        }
    }

    /** Such a table, unpacked, with aliases for those programs. Closing it closes {@code packed}. */
    public static InputStream withAliases(String name, InputStream packed, ReadOptions options, Set<String> measured)
            throws IOException {
        Source source = new Source(name, options, Set.of(), Long.MAX_VALUE);
        InputStream bytes = Gzip.unpacked(source, packed, Long.MAX_VALUE);
        return new FilterInputStream(((TableReader) Formats.open(source, bytes, null)).withAliases(measured)) {
            @Override
            public void close() throws IOException {
                bytes.close();
                packed.close();
            }
        };
    }

    /**
     * Hands over each file of a zip, or else the input itself. The stream is left open.
     *
     * @param maxBytes bounds all that a zip unpacks to
     */
    public static void unpack(String name, InputStream in, long maxBytes, EntryReader each) throws IOException {
        PushbackInputStream bytes = new PushbackInputStream(in, 4);
        byte[] first = bytes.readNBytes(4);
        bytes.unread(first);
        if (isZip(first)) {
            Zip.unpack(new Source(name, ReadOptions.AUTOMATIC, Set.of(), 0), bytes, maxBytes, each);
        } else {
            each.read(name, bytes);
        }
    }

    /** Whether a file starts as adb's output of gfxinfo or of SurfaceFlinger's latencies does. */
    public static boolean isAndroidDump(byte[] firstBytes) {
        return new String(firstBytes, StandardCharsets.ISO_8859_1)
                .matches("(?s)(Applications Graphics Acceleration Info|\\d{7,9}\\s+\\d+[ \\t]+\\d+[ \\t]).*");
    }

    public static boolean isZip(byte[] firstBytes) {
        String start = new String(firstBytes, StandardCharsets.ISO_8859_1);
        return start.startsWith("PK\3\4") || start.startsWith("PK\5\6");
    }
}
