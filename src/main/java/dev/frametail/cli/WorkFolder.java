package dev.frametail.cli;

import dev.frametail.record.CannotRecordException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A private temporary folder for a capture tool's log and the system's samples. Steam's container can see it too. */
record WorkFolder(Path path) implements AutoCloseable {
    static WorkFolder create() {
        try {
            return new WorkFolder(Files.createTempDirectory("frametail-record-"));
        } catch (IOException e) {
            throw new CannotRecordException("no temporary folder can be made in " + System.getProperty("java.io.tmpdir")
                    + ": " + FileErrors.describe(e));
        }
    }

    @Override
    public void close() {
        try (Stream<Path> files = Files.walk(path)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException | UncheckedIOException e) {
            // What a program still writes there is left to the system, and must not cost the recording.
        }
    }
}
