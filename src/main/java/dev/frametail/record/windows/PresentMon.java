package dev.frametail.record.windows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.frametail.logs.NaturalOrder;
import dev.frametail.logs.Utf8Text;
import dev.frametail.platform.ExternalCommand;
import dev.frametail.record.CannotRecordException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** PresentMon's console program, while it runs. Its trace session would outlive it, so closing ends that too. */
final class PresentMon implements AutoCloseable {
    private static final List<String> SESSION = List.of("--session_name", "frametail");
    private static final String INSTALL = "winget install Intel.PresentMon.Console";
    private static final int NO_TRACE_SESSION = 6;
    private static final Duration TIME_TO_END = Duration.ofSeconds(10);
    private static final int MOST_COMPLAINT_BYTES = 1 << 16;

    private final Path program;
    private final Process process;
    private final Path complaints;
    private boolean isClosed;

    private PresentMon(Path program, Process process, Path complaints) {
        this.program = program;
        this.process = process;
        this.complaints = complaints;
    }

    /** Looks on the PATH, and then where winget and Intel's installer put it. */
    static Path find() {
        return Stream.of(
                        ExternalCommand.searchPath(),
                        below("LOCALAPPDATA", "Microsoft/WinGet/Links"),
                        below("ProgramFiles", "Intel/PresentMon/PresentMonConsoleApplication"))
                .flatMap(folders -> folders)
                .flatMap(folder -> Stream.ofNullable(folder.toFile().list())
                        .flatMap(Stream::of)
                        .filter(name -> name.matches("(?i)PresentMon(-[2-9][0-9.]*-x64)?\\.exe"))
                        .sorted(NaturalOrder.by(String::toString).reversed())
                        .map(folder::resolve))
                .findFirst()
                .orElseThrow(() -> new CannotRecordException("recording needs PresentMon 2. Install it with: " + INSTALL
                        + "; or name its program with --presentmon"));
    }

    private static Stream<Path> below(String variable, String folder) {
        return Stream.ofNullable(System.getenv(variable)).map(root -> Path.of(root, folder));
    }

    /** Without a process's name, it logs the frames of all programs. */
    static PresentMon start(Path program, @Nullable String processName, Path workFolder) throws IOException {
        if (!Files.exists(program)) {
            throw new CannotRecordException("there is no " + program + ". Install PresentMon with: " + INSTALL);
        }
        List<String> words = words(program, "--output_stdout", "--qpc_time", "--stop_existing_session");
        if (processName != null) {
            words.addAll(List.of("--process_name", processName, "--terminate_on_proc_exit"));
        }
        File complaints = workFolder.resolve("presentmon.txt").toFile();
        return new PresentMon(
                program, new ProcessBuilder(words).redirectError(complaints).start(), complaints.toPath());
    }

    private static List<String> words(Path program, String... flags) {
        List<String> words = new ArrayList<>(List.of(program.toAbsolutePath().toString()));
        words.addAll(SESSION);
        words.addAll(List.of(flags));
        return words;
    }

    long id() {
        return process.pid();
    }

    InputStream output() {
        return process.getInputStream();
    }

    boolean endsWithin(Duration time) throws InterruptedException {
        return process.waitFor(time.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Why it has ended by itself, and what to do. Null if it runs, or has ended well. */
    @Nullable
    String failure() throws IOException {
        if (process.isAlive() || process.exitValue() == 0) {
            return null;
        }
        String said = lastError();
        if (process.exitValue() == NO_TRACE_SESSION) {
            return "PresentMon could not start its trace session" + said + ". Use an administrator's terminal; or add"
                    + " yourself to the group Performance Log Users in compmgmt.msc, then sign out and in again";
        }
        return "PresentMon ended with status " + process.exitValue() + said + ". Recording needs version 2 or later: "
                + INSTALL;
    }

    private String lastError() throws IOException {
        try (InputStream bytes = Files.newInputStream(complaints)) {
            return new String(Utf8Text.of(bytes).readNBytes(MOST_COMPLAINT_BYTES), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("error: "))
                    .reduce((first, second) -> second)
                    .map(line -> " (" + line.replaceAll("^error: |\\.?\\s*$", "") + ")")
                    .orElse("");
        }
    }

    /** With its session stopped, it prints the last frames and ends. One that has ended well has stopped it itself. */
    @Override
    public void close() throws IOException {
        boolean hasNoSession =
                !process.isAlive() && List.of(0, NO_TRACE_SESSION).contains(process.exitValue());
        if (isClosed || hasNoSession) {
            return;
        }
        isClosed = true;
        try {
            Process stop = new ProcessBuilder(words(program, "--terminate_existing_session"))
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.DISCARD)
                    .start();
            if (!stop.waitFor(TIME_TO_END.toSeconds(), TimeUnit.SECONDS)) {
                stop.destroy();
            }
            endsWithin(TIME_TO_END);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            process.toHandle().destroy();
        }
    }
}
