package dev.frametail.cli;

import dev.frametail.logs.Logs;
import dev.frametail.logs.NaturalOrder;
import dev.frametail.recording.BadInputException;
import dev.frametail.report.bundle.Bundle;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * A file named on the command line, found in a folder named there, or fetched from a link.
 *
 * @param path where its bytes are, which for a pipe or a link may be a copy
 * @param place where the user knows it to be, with {@code /} after each folder
 * @param name what the user is to call it: the file's name, with any folders below the one that was given
 * @param isDownload whether a server wrote it, so that the flags for other tools' logs do not apply
 */
record LogSource(Path path, String place, String name, boolean isDownload) {
    LogSource(Path path, String place, String name) {
        this(path, place, name, false);
    }

    /** The file itself, or each file in the folder and below that is not hidden. */
    static List<LogSource> at(Path given) throws IOException {
        if (!Files.isDirectory(given)) {
            return List.of(new LogSource(given, slashed(given), String.valueOf(given.getFileName())));
        }
        try (Stream<Path> tree = Files.walk(given, FileVisitOption.FOLLOW_LINKS)) {
            List<LogSource> found = tree.filter(Files::isRegularFile)
                    .map(file -> inFolder(given, file))
                    .filter(source -> !source.name().matches("(.*/)?\\..*"))
                    .sorted(NaturalOrder.by(LogSource::name))
                    .toList();
            if (found.isEmpty()) {
                throw BadInputException.invalid(given + ": the folder has no files");
            }
            return found;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** A pipe has no size, and cannot be looked into twice. */
    boolean isPipe() {
        return !Files.isRegularFile(path);
    }

    long bytes() throws IOException {
        return isPipe() ? 0 : Files.size(path);
    }

    boolean isZip() throws IOException {
        if (isPipe()) {
            return false;
        }
        try (InputStream in = open()) {
            return Logs.isZip(in.readNBytes(8));
        }
    }

    /** Whether its size may say little about the log, as with gzip and zip. Not for a pipe. */
    boolean mayBePacked() {
        try (InputStream in = open()) {
            byte[] first = in.readNBytes(8);
            return Logs.isZip(first) || (first.length > 0 && first[0] == (byte) GZIPInputStream.GZIP_MAGIC);
        } catch (IOException e) {
            // Whoever reads it will say what is wrong.
            return true;
        }
    }

    InputStream open() throws IOException {
        return Files.newInputStream(path);
    }

    /** By their places: the file itself, or each in the zip, which counts as a folder. */
    Map<String, Bundle.Opener> files() throws IOException {
        if (!isZip()) {
            return Map.of(place, this::open);
        }
        Map<String, Bundle.Opener> files = new HashMap<>();
        try {
            Logs.entriesOf(path).forEach((name, entry) -> files.put(placeOf(name), entry::open));
        } catch (ZipException e) {
            // Its directory is damaged. That is left to the readers, which say what is wrong with it.
        }
        return files;
    }

    String placeOf(String entryName) {
        return place + "/" + entryName;
    }

    private static LogSource inFolder(Path folder, Path file) {
        String name = slashed(folder.relativize(file));
        if (name.contains("\uFFFD")) {
            // The locale cannot spell the name. A URI keeps its bytes, and reads them as UTF-8.
            name = folder.toUri().relativize(file.toUri()).getPath();
        }
        return new LogSource(file, slashed(folder).replaceFirst("/?$", "/") + name, name);
    }

    private static String slashed(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }
}
