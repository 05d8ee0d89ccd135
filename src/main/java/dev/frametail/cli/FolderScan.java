package dev.frametail.cli;

import dev.frametail.logs.Zip;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** One look at a folder that may be changing. Unlike {@link GivenFiles}, it opens nothing and no file can stop it. */
final class FolderScan extends SimpleFileVisitor<Path> {
    private final Path root;
    private final Consumer<String> problems;
    private final List<Entry> files = new ArrayList<>();

    /** {@code path} is below the folder, with {@code /} after each level. */
    record Entry(Path file, String path, long bytes, Instant modifiedAt) {}

    private FolderScan(Path root, Consumer<String> problems) {
        this.root = root;
        this.problems = problems;
    }

    /** By their paths, without hidden files. */
    static List<Entry> of(Path root, Consumer<String> problems) {
        FolderScan scan = new FolderScan(root, problems);
        try {
            Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, scan);
        } catch (IOException e) {
            problems.accept(root + ": " + FileErrors.describe(e));
        }
        scan.files.sort(Comparator.comparing(Entry::path));
        return scan.files;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        String path = file.equals(root) ? String.valueOf(file.getFileName()) : GivenFiles.pathBelow(root, file);
        if (attributes.isRegularFile() && !Zip.isHidden(path)) {
            files.add(new Entry(
                    file, path, attributes.size(), attributes.lastModifiedTime().toInstant()));
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) {
        problems.accept(file + ": " + FileErrors.describe(failure));
        return FileVisitResult.CONTINUE;
    }
}
