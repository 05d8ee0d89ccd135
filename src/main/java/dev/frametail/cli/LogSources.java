package dev.frametail.cli;

import dev.frametail.client.RunDownload;
import dev.frametail.client.RunLink;
import dev.frametail.recording.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Finds the files that a command's arguments stand for. What it has to copy is kept until the command ends. */
final class LogSources {
    static final Duration PATIENCE = Duration.ofSeconds(30);

    private final long maxBytes;
    private final boolean copiesPipes;
    private final PrintWriter err;

    LogSources(long maxBytes, boolean copiesPipes, PrintWriter err) {
        this.maxBytes = maxBytes;
        this.copiesPipes = copiesPipes;
        this.err = err;
    }

    List<LogSource> find(List<String> arguments) {
        List<LogSource> sources = new ArrayList<>();
        for (String given : arguments) {
            try {
                for (LogSource source : RunLink.isLink(given) ? List.of(fetch(given)) : LogSource.at(Path.of(given))) {
                    sources.add(copiesPipes && source.isPipe() ? copy(source) : source);
                }
            } catch (IOException e) {
                throw BadInputException.invalid(given + ": " + FileErrors.describe(e));
            }
        }
        return sources;
    }

    private LogSource fetch(String given) throws IOException {
        RunLink link = RunLink.parse(given);
        Path file = temporaryFile();
        RunDownload run = RunDownload.fetch(link, file, maxBytes, PATIENCE);
        if (!run.isFinished()) {
            err.println(link + " is not finished; taking the frames stored so far.");
        }
        return new LogSource(file, given, run.name(), true);
    }

    private LogSource copy(LogSource pipe) throws IOException {
        try (InputStream in = pipe.open()) {
            try {
                return new LogSource(drain(pipe, in), pipe.place(), pipe.name());
            } catch (IOException e) {
                throw BadInputException.invalid(pipe.place() + ": a copy for the report cannot be kept in "
                        + System.getProperty("java.io.tmpdir") + ": " + FileErrors.describe(e));
            }
        }
    }

    private Path drain(LogSource pipe, InputStream in) throws IOException {
        Path file = temporaryFile();
        byte[] block = new byte[1 << 16];
        try (OutputStream out = Files.newOutputStream(file)) {
            long bytes = 0;
            for (int length; (length = in.read(block)) >= 0; ) {
                bytes += length;
                if (bytes > maxBytes) {
                    throw new BadInputException(
                            BadInputException.Kind.TOO_LARGE,
                            pipe.name() + ": has more than the limit of " + maxBytes + " bytes");
                }
                out.write(block, 0, length);
            }
        }
        return file;
    }

    private static Path temporaryFile() throws IOException {
        Path file = Files.createTempFile("frametail-run-", ".csv");
        file.toFile().deleteOnExit();
        return file;
    }
}
