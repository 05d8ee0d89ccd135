package dev.frametail.cli;

import dev.frametail.capture.CaptureException;
import dev.frametail.capture.read.Logs;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * A file named on the command line, found in a folder named there, or fetched from a link.
 *
 * @param name what the user is to call it: the file's name, with any folders below the one that was given
 * @param isDownload whether a server wrote it, so that the flags for other tools' logs do not apply
 */
record LogSource(Path path, String name, boolean isDownload) {
    /** So that run2 comes before run10. */
    private static final Comparator<LogSource> NATURAL_ORDER =
            Comparator.comparing(source -> Pattern.compile("\\d{1,19}")
                    .matcher(source.name())
                    .replaceAll(digits -> "0".repeat(19 - digits.group().length()) + digits.group()));

    LogSource(Path path, String name) {
        this(path, name, false);
    }

    /** What a copy of it is to be called. */
    String fileName() {
        return isDownload ? name.replace('/', '-') + ".csv" : name;
    }

    /** The file itself, or each file in the folder and below that is not hidden. */
    static List<LogSource> at(Path given) throws IOException {
        if (!Files.isDirectory(given)) {
            return List.of(new LogSource(given, String.valueOf(given.getFileName())));
        }
        try (Stream<Path> tree = Files.walk(given, FileVisitOption.FOLLOW_LINKS)) {
            List<LogSource> found = new ArrayList<>(tree.filter(Files::isRegularFile)
                    .map(file -> new LogSource(file, given.relativize(file).toString()))
                    .filter(source -> !source.name().matches("(.*[/\\\\])?\\..*"))
                    .toList());
            if (found.isEmpty()) {
                throw CaptureException.invalid(given + ": the folder has no files");
            }
            found.sort(NATURAL_ORDER);
            return found;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** A pipe has no size, and cannot be looked into twice. */
    long bytes() throws IOException {
        return Files.isRegularFile(path) ? Files.size(path) : 0;
    }

    boolean isZip() throws IOException {
        if (!Files.isRegularFile(path)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(path)) {
            return Logs.isZip(in.readNBytes(8));
        }
    }

    /** Opens the file, or an entry of it. */
    InputStream open(@Nullable String entry) throws IOException {
        if (entry == null) {
            return Files.newInputStream(path);
        }
        ZipFile zip = new ZipFile(path.toFile());
        ZipEntry found = zip.getEntry(entry);
        if (found == null) {
            zip.close();
            throw new NoSuchFileException(entry);
        }
        return new FilterInputStream(zip.getInputStream(found)) {
            @Override
            public void close() throws IOException {
                zip.close();
            }
        };
    }
}
