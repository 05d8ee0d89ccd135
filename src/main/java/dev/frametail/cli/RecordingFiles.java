package dev.frametail.cli;

import dev.frametail.logs.RecordingFile;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Recording;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Where {@code record} puts its runs. A run cannot be played again, so no file is ever replaced. */
final class RecordingFiles {
    private static final String ENDING = ".json.gz";

    private final Path place;
    private final boolean isFolder;
    private Path last;

    private RecordingFiles(Path place, boolean isFolder) {
        this.place = place;
        this.isFolder = isFolder;
        last = place;
    }

    /** Checks the place before the game starts. */
    static RecordingFiles at(@Nullable Path out, boolean hasRuns, String subject) {
        String time = DateTimeFormatter.ofPattern("yyyy-MM-dd_HH-mm-ss", Locale.ROOT)
                .format(LocalDateTime.now(ZoneId.systemDefault()));
        String name = subject.replaceAll("[^A-Za-z0-9._-]+", "-").replaceFirst("^[.-]+", "") + "_" + time;
        Path place = out == null ? defaultFolder().resolve(hasRuns ? name : name + ENDING) : out.toAbsolutePath();
        if (!hasRuns && Files.isDirectory(place)) {
            place = place.resolve(name + ENDING);
        }
        Path folder = hasRuns ? place : Objects.requireNonNull(place.getParent());
        try {
            Files.delete(Files.createTempFile(Files.createDirectories(folder), ".frametail-", ".partial"));
        } catch (IOException e) {
            String cause = Files.isRegularFile(folder) ? "it is a file, not a folder" : FileErrors.describe(e);
            throw BadInputException.invalid(folder + ": no recording can be written there: " + cause);
        }
        return new RecordingFiles(place, hasRuns);
    }

    private static Path defaultFolder() {
        String home = Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
        return Path.of(home, "Frametail");
    }

    /** Says whether the run is saved. If its place is full or gone, it tries the temporary folder. */
    boolean save(Recording recording, Consumer<String> notes) {
        Path wanted = unused(isFolder ? place.resolve("run1" + ENDING) : place);
        Path spare = unused(Path.of(System.getProperty("java.io.tmpdir")).resolve(wanted.getFileName()));
        for (Path file : new Path[] {wanted, spare}) {
            try {
                ReportFile.replace(file, partial -> write(recording, partial, isGzip(file)));
                last = file;
                notes.accept("Saved " + file);
                return true;
            } catch (BadInputException e) {
                notes.accept(String.valueOf(e.getMessage()));
            }
        }
        return false;
    }

    String lastName() {
        return String.valueOf(last.getFileName());
    }

    /** For a page about the runs. It lies outside a folder of runs, which should hold nothing else. */
    Path page() {
        Path beside = isFolder ? place : last;
        return unused(beside.resolveSibling(
                String.valueOf(beside.getFileName()).replaceFirst("(\\.json)?(\\.gz)?$", ".html")));
    }

    boolean includes(Path file) {
        return file.toAbsolutePath().equals(last);
    }

    /** Counts on from run1 to run2, and from any other name to name-2. */
    private Path unused(Path file) {
        String name = String.valueOf(file.getFileName());
        String stem = name.replaceFirst("(\\.[A-Za-z]+)?(\\.gz)?$", "");
        String prefix = isFolder && stem.equals("run1") ? "run" : stem + "-";
        Path free = file;
        for (int number = 2; Files.exists(free); number++) {
            free = file.resolveSibling(prefix + number + name.substring(stem.length()));
        }
        return free;
    }

    private static boolean isGzip(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    private static void write(Recording recording, Path file, boolean isGzip) throws IOException {
        try (OutputStream bytes = Files.newOutputStream(file);
                Writer text = new BufferedWriter(new OutputStreamWriter(
                        isGzip ? new GZIPOutputStream(bytes, 1 << 16) : bytes, StandardCharsets.UTF_8))) {
            RecordingFile.write(recording, text);
        }
    }
}
