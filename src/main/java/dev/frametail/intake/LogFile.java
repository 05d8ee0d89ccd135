package dev.frametail.intake;

import dev.frametail.logs.Logs;
import dev.frametail.logs.NaturalOrder;
import dev.frametail.report.export.Bundle;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A file that may be a log. It has not been read.
 *
 * @param path below the folder or zip that was given, with {@code /} after each folder and each zip
 * @param name what its runs are called
 */
public record LogFile(String path, String name, long bytes, Bundle.Opener opener) {
    /** Keeps a copy of a stream in a temporary file, or refuses if that is too much. */
    @FunctionalInterface
    public interface Scratch {
        Path copy(InputStream content) throws IOException;
    }

    public static LogFile at(Path file, String path) throws IOException {
        return new LogFile(path, path, Files.size(file), () -> Files.newInputStream(file));
    }

    public InputStream open() throws IOException {
        return opener.open();
    }

    public LogFile named(String other) {
        return new LogFile(path, other, bytes, opener);
    }

    public LogFile movedTo(String other) {
        return new LogFile(other, name, bytes, opener);
    }

    public boolean isZip() throws IOException {
        try (InputStream in = open()) {
            return Logs.isZip(in.readNBytes(4));
        }
    }

    /** The files of this zip, unpacked as it streams by. Unlike its directory, that takes no memory. */
    public List<LogFile> unpack(long maxBytes, Scratch scratch) throws IOException {
        List<LogFile> files = new ArrayList<>();
        try (InputStream in = open()) {
            Logs.unpack(name, in, maxBytes, (entry, content) -> files.add(at(scratch.copy(content), entry)));
        }
        return files;
    }

    /** Replaces each zip among a zip's files, such as a report, by its own. Zips that lie deeper still stay shut. */
    public static List<LogFile> withInnerZips(List<LogFile> entries, long maxBytes, Scratch scratch)
            throws IOException {
        List<LogFile> files = new ArrayList<>();
        long bytesLeft = maxBytes;
        for (LogFile entry : entries) {
            if (entry.path.toLowerCase(Locale.ROOT).endsWith(".zip") && entry.isZip()) {
                for (LogFile inner : entry.unpack(bytesLeft, scratch)) {
                    String path = entry.path + "/" + inner.path;
                    files.add(inner.movedTo(path).named(path));
                    bytesLeft -= inner.bytes;
                }
            } else {
                files.add(entry);
            }
        }
        files.sort(NaturalOrder.by(LogFile::path));
        return files;
    }
}
