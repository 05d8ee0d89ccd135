package dev.frametail.logs;

import dev.frametail.recording.BadInputException;
import dev.frametail.recording.ReadOptions;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** Walks the files of a zip as it streams by, or opens them one by one, under the same names. */
public final class Zip {
    private static final int MOST_ENTRIES = 10_000;
    private static final Set<String> LITTER = Set.of("__MACOSX", "Thumbs.db", "desktop.ini");

    private Zip() {}

    /** A file in a zip, which has not been unpacked. */
    public record Entry(Source source, ZipFile zip, ZipEntry entry) {
        public String name() {
            return nameOf(entry);
        }

        public long bytes() {
            return entry.getSize();
        }

        /** {@code ZipFile} holds an entry to neither its size nor its checksum. */
        public InputStream open() throws IOException {
            InputStream packed = zip.getInputStream(entry);
            return new CheckedInputStream(new BoundedInput(source, packed, bytes(), true), new CRC32()) {
                @Override
                public int read(byte[] into, int offset, int length) throws IOException {
                    int count = super.read(into, offset, length);
                    if (count < 0 && getChecksum().getValue() != entry.getCrc()) {
                        throw BoundedInput.brokenArchive(source);
                    }
                    return count;
                }

                @Override
                public void close() throws IOException {
                    packed.close();
                }
            };
        }
    }

    static void unpack(Source source, InputStream in, long maxBytes, Logs.EntryReader each) throws IOException {
        InputStream leftOpen = new BoundedInput(source, in, Long.MAX_VALUE, false);
        try (ZipInputStream zip = new ZipInputStream(leftOpen, StandardCharsets.ISO_8859_1)) {
            InputStream content = new BoundedInput(source, zip, maxBytes, true);
            int entries = 0;
            for (ZipEntry entry = next(source, zip); entry != null; entry = next(source, zip)) {
                String name = nameOf(entry);
                admit(source, name, ++entries);
                if (!name.endsWith("/") && !isHidden(name)) {
                    each.read(name, content);
                }
                // What nobody reads is unpacked all the same, so it counts.
                content.transferTo(OutputStream.nullOutputStream());
            }
            if (entries == 0) {
                throw source.noFrames("the zip is empty or cut off");
            }
        }
    }

    /**
     * The files that {@link Logs#unpack} would hand over, from the zip's directory. The zip stays open for as long as they
     * are in use.
     */
    public static List<Entry> entriesOf(String name, Path file, long maxBytes) throws IOException {
        Source source = new Source(name, ReadOptions.AUTOMATIC, Set.of(), 0);
        Map<String, Entry> entries = new HashMap<>();
        try {
            ZipFile zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
            long bytesLeft = maxBytes;
            for (ZipEntry entry : Collections.list(zip.entries())) {
                admit(source, nameOf(entry), zip.size());
                bytesLeft -= entry.getSize();
                if (bytesLeft < 0) {
                    throw source.tooLarge("unpacks to more than the limit of " + maxBytes + " bytes");
                }
                if (entries.put(nameOf(entry), new Entry(source, zip, entry)) != null && !entry.isDirectory()) {
                    throw source.invalid("holds two files called " + nameOf(entry) + "; give the logs unpacked");
                }
            }
        } catch (ZipException | EOFException | IllegalArgumentException e) {
            throw unreadable(source, e);
        }
        entries.keySet().removeIf(entry -> entry.endsWith("/") || isHidden(entry));
        return List.copyOf(entries.values());
    }

    private static void admit(Source source, String name, int entries) {
        if (entries > MOST_ENTRIES) {
            throw source.tooLarge("holds more than " + MOST_ENTRIES + " files");
        }
        if (name.equals("[Content_Types].xml") || name.startsWith("xl/") || name.equals("mimetype")) {
            throw source.noFrames("is a workbook or another office document; save the sheet as CSV");
        }
        NotTraces.refusePlaywright(source, name);
    }

    private static BadInputException unreadable(Source source, Exception failure) {
        return String.valueOf(failure.getMessage()).contains("encrypted")
                ? source.invalid("the zip has a password; give the logs unpacked")
                : BoundedInput.brokenArchive(source);
    }

    private static @Nullable ZipEntry next(Source source, ZipInputStream zip) throws IOException {
        try {
            return zip.getNextEntry();
        } catch (ZipException | EOFException | IllegalArgumentException e) {
            throw unreadable(source, e);
        }
    }

    /** Many zips have UTF-8 names without saying so. */
    private static String nameOf(ZipEntry entry) {
        String name = entry.getName().replace('\\', '/');
        if (!StandardCharsets.ISO_8859_1.newEncoder().canEncode(name)) {
            return name;
        }
        String asUtf8 = new String(name.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
        return asUtf8.contains("\uFFFD") ? name : asUtf8;
    }

    /** What a file manager leaves beside people's files, in a zip or a folder. */
    public static boolean isHidden(String name) {
        for (String part : name.split("/", -1)) {
            if (LITTER.contains(part) || (part.startsWith(".") && !part.equals(".") && !part.equals(".."))) {
                return true;
            }
        }
        return false;
    }
}
