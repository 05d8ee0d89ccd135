package dev.frametail.cli;

import dev.frametail.client.RunDownload;
import dev.frametail.client.RunLink;
import dev.frametail.intake.LogFile;
import dev.frametail.logs.Logs;
import dev.frametail.logs.NaturalOrder;
import dev.frametail.logs.Zip;
import dev.frametail.recording.BadInputException;
import dev.frametail.report.export.Bundle;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Lists the files that a command's argument stands for: a file, a pipe, a folder, a zip or a run's link. What it has to
 * copy is kept until the command ends.
 */
final class GivenFiles {
    static final Duration PATIENCE = Duration.ofSeconds(30);

    private final long maxBytes;
    private final KeyFlags keys;
    private final PrintWriter err;
    private final Map<Bundle.Opener, Path> sources = new HashMap<>();
    private final List<String> emptyFolders = new ArrayList<>();

    GivenFiles(long maxBytes, KeyFlags keys, PrintWriter err) {
        this.keys = keys;
        this.maxBytes = maxBytes;
        this.err = err;
    }

    /**
     * In natural order, without hidden files. A file that is given by itself has its name as its path.
     *
     * @param copiesPipe whether a pipe must be read at once, to be opened later or twice
     */
    List<LogFile> list(String given, boolean copiesPipe) {
        try {
            if (RunLink.isLink(given)) {
                return List.of(fetch(RunLink.parse(given)));
            }
            Path path = Path.of(given);
            String name = String.valueOf(path.getFileName());
            if (Files.isDirectory(path)) {
                return inFolder(path);
            }
            return Files.isRegularFile(path) ? inFile(path, name, "") : inPipe(path, name, copiesPipe);
        } catch (IOException e) {
            throw BadInputException.invalid(given + ": " + FileErrors.describe(e));
        }
    }

    /** Of the folders that were listed, by their paths below them. */
    List<String> emptyFolders() {
        return emptyFolders;
    }

    /** Whether the file is this one on the disk, or lies in it. */
    boolean isFrom(LogFile file, Path onDisk) {
        return onDisk.toAbsolutePath().normalize().equals(sources.get(file.opener()));
    }

    private List<LogFile> inFolder(Path folder) throws IOException {
        List<LogFile> files = new ArrayList<>();
        try (Stream<Path> tree = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : tree.skip(1).toList()) {
                String path = pathBelow(folder, file);
                if (Zip.isHidden(path)) {
                    continue;
                }
                if (Files.isRegularFile(file)) {
                    try {
                        files.addAll(inFile(file, path, path + "/"));
                    } catch (IOException e) {
                        throw BadInputException.invalid(file + ": " + FileErrors.describe(e));
                    }
                } else if (Objects.requireNonNullElse(file.toFile().list(), new String[1]).length == 0) {
                    emptyFolders.add(path);
                }
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        if (files.isEmpty() && emptyFolders.isEmpty()) {
            throw BadInputException.invalid(folder + ": the folder has no files");
        }
        files.sort(NaturalOrder.by(LogFile::path));
        return files;
    }

    /** The file itself, or each in the zip with the prefix before its path. */
    private List<LogFile> inFile(Path file, String path, String prefix) throws IOException {
        List<LogFile> files = contentOf(file, path, prefix);
        files.forEach(one -> sources.put(one.opener(), file.toAbsolutePath().normalize()));
        return files;
    }

    private List<LogFile> contentOf(Path file, String path, String prefix) throws IOException {
        LogFile whole = LogFile.at(file, path);
        if (!whole.isZip()) {
            return List.of(whole);
        }
        List<LogFile> entries = new ArrayList<>();
        try {
            Zip.entriesOf(path, file, maxBytes)
                    .forEach(entry -> entries.add(new LogFile(entry.name(), entry.name(), entry.bytes(), entry::open)));
        } catch (BadInputException e) {
            if (e.kind() != BadInputException.Kind.NO_FRAMES || prefix.isEmpty()) {
                throw e;
            }
            // Such as a workbook beside the logs. It is skipped with this reason when its turn comes.
            return List.of(new LogFile(path, path, 0, () -> {
                throw e;
            }));
        }
        if (entries.isEmpty() && prefix.isEmpty()) {
            throw BadInputException.invalid(path + ": the archive has no files");
        }
        return LogFile.withInnerZips(entries, maxBytes, content -> copy(path, content)).stream()
                .map(entry -> entry.movedTo(prefix + entry.path()))
                .toList();
    }

    private List<LogFile> inPipe(Path pipe, String name, boolean copies) throws IOException {
        PushbackInputStream in = new PushbackInputStream(Files.newInputStream(pipe), 4);
        byte[] first = in.readNBytes(4);
        in.unread(first);
        if (!copies && !Logs.isZip(first)) {
            return List.of(new LogFile(name, name, Long.MAX_VALUE, () -> in));
        }
        try (in) {
            return inFile(copy(name, in), name, "");
        }
    }

    private LogFile fetch(RunLink link) throws IOException {
        Path file = temporaryFile();
        RunDownload run = RunDownload.fetch(link, keys.keyFor(link.server()), file, maxBytes, PATIENCE);
        if (!run.isFinished()) {
            err.println(link + " is not finished; taking the frames stored so far.");
        }
        return LogFile.at(file, run.name().replace('/', '-') + ".json").named(run.name());
    }

    private Path copy(String name, InputStream in) {
        byte[] block = new byte[1 << 16];
        try {
            Path file = temporaryFile();
            try (OutputStream out = Files.newOutputStream(file)) {
                long bytes = 0;
                for (int length; (length = in.read(block)) >= 0; out.write(block, 0, length)) {
                    bytes += length;
                    if (bytes > maxBytes) {
                        throw new BadInputException(
                                BadInputException.Kind.TOO_LARGE,
                                name + ": has more than the limit of " + maxBytes + " bytes");
                    }
                }
            }
            return file;
        } catch (IOException e) {
            throw BadInputException.invalid(name + ": a copy cannot be kept in " + System.getProperty("java.io.tmpdir")
                    + ": " + FileErrors.describe(e));
        }
    }

    private static Path temporaryFile() throws IOException {
        Path file = Files.createTempFile("frametail-run-", "");
        file.toFile().deleteOnExit();
        return file;
    }

    static String pathBelow(Path folder, Path file) {
        String path = folder.relativize(file).toString().replace(File.separatorChar, '/');
        // Where the locale cannot spell a name, a URI keeps its bytes, and reads them as UTF-8.
        return path.contains("\uFFFD") ? folder.toUri().relativize(file.toUri()).getPath() : path;
    }
}
