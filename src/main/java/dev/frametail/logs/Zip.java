package dev.frametail.logs;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** Walks the files of a zip as it streams by, or opens them one by one, under the same names. */
final class Zip {
    private static final int MOST_ENTRIES = 10_000;

    private Zip() {}

    static void unpack(Source source, InputStream in, long maxBytes, Logs.EntryReader each) throws IOException {
        InputStream leftOpen = new BoundedInput(source, in, Long.MAX_VALUE, false);
        try (ZipInputStream zip = new ZipInputStream(leftOpen, StandardCharsets.ISO_8859_1)) {
            InputStream content = new BoundedInput(source, zip, maxBytes, true);
            int entries = 0;
            for (ZipEntry entry = next(source, zip); entry != null; entry = next(source, zip)) {
                String name = nameOf(entry);
                if (++entries > MOST_ENTRIES) {
                    throw source.tooLarge("holds more than " + MOST_ENTRIES + " files");
                }
                if (name.equals("[Content_Types].xml") || name.startsWith("xl/") || name.equals("mimetype")) {
                    throw source.noFrames("is a workbook or another office document; save the sheet as CSV");
                }
                NotTraces.refusePlaywright(source, name);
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

    static Map<String, Logs.Entry> entriesOf(Path file) throws IOException {
        Map<String, Logs.Entry> entries = new HashMap<>();
        try (ZipFile zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1)) {
            zip.stream().forEach(entry -> entries.put(nameOf(entry), () -> open(file, entry)));
        } catch (IllegalArgumentException e) {
            throw new ZipException("a name in it is damaged");
        }
        entries.keySet().removeIf(name -> name.endsWith("/") || isHidden(name));
        return entries;
    }

    private static InputStream open(Path file, ZipEntry entry) throws IOException {
        ZipFile zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
        InputStream in = zip.getInputStream(entry);
        if (in == null) {
            zip.close();
            throw new NoSuchFileException(entry.getName());
        }
        return new FilterInputStream(in) {
            @Override
            public void close() throws IOException {
                zip.close();
            }
        };
    }

    private static @Nullable ZipEntry next(Source source, ZipInputStream zip) throws IOException {
        try {
            return zip.getNextEntry();
        } catch (ZipException | EOFException | IllegalArgumentException e) {
            throw String.valueOf(e.getMessage()).contains("encrypted")
                    ? source.invalid("the zip has a password; give the logs unpacked")
                    : BoundedInput.brokenArchive(source);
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

    private static boolean isHidden(String name) {
        for (String part : name.split("/", -1)) {
            if (part.equals("__MACOSX") || (part.startsWith(".") && !part.equals(".") && !part.equals(".."))) {
                return true;
            }
        }
        return false;
    }
}
