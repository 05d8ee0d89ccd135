package dev.frametail.cli;

import dev.frametail.recording.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A program that prints a log, such as PresentMon, run as a child process. */
final class CaptureProgram implements AutoCloseable {
    private static final Duration TIME_TO_END = Duration.ofSeconds(3);

    private final String name;
    private final Process process;

    private CaptureProgram(String name, Process process) {
        this.name = name;
        this.process = process;
    }

    /** The program shares our terminal, so the user sees its complaints, and Ctrl-C reaches it too. */
    static CaptureProgram start(List<String> words) {
        String name = words.get(0);
        try {
            ProcessBuilder builder =
                    new ProcessBuilder(words).redirectInput(Redirect.INHERIT).redirectError(Redirect.INHERIT);
            return new CaptureProgram(name, builder.start());
        } catch (IOException e) {
            String reason =
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
            throw BadInputException.invalid(name + " cannot be started: " + reason.replaceFirst(".*error=\\d+, ", ""));
        }
    }

    InputStream output() {
        return process.getInputStream();
    }

    /** Throws if the program ends with a failure, since its log may then be cut short. */
    void requireNoFailure() throws InterruptedException {
        if (endsSoon() && process.exitValue() != 0) {
            throw BadInputException.invalid(name + " ended with status " + process.exitValue());
        }
    }

    /** Gives the program time to end by itself first: after Ctrl-C, PresentMon has a trace session to close. */
    @Override
    public void close() {
        List<ProcessHandle> family = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        try {
            if (!endsSoon()) {
                family.forEach(ProcessHandle::destroy);
                endsSoon();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        process.toHandle().destroyForcibly();
    }

    private boolean endsSoon() throws InterruptedException {
        return process.waitFor(TIME_TO_END.toMillis(), TimeUnit.MILLISECONDS);
    }
}
