package dev.frametail.platform;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The operating system, as far as Java does not hide it. */
public sealed interface Platform permits Unix, Windows {
    Platform CURRENT = System.getProperty("os.name").startsWith("Windows") ? new Windows() : new Unix();

    /** The file of a program in a folder: {@code initdb} or {@code initdb.exe}. */
    Path executable(Path folder, String name);

    /** Closes a file or folder to other users. Call it before a secret is written there. */
    void restrictToOwner(Path path) throws IOException;

    /** Makes a new name in this folder survive a power failure. */
    void syncFolder(Path folder) throws IOException;

    /** Whether a file could not be opened or moved because another program has it open. */
    boolean isHeldByAnotherProgram(IOException failure);

    /** Whether a write failed because the reader chose to stop, as {@code head} does. */
    boolean isClosedPipe(IOException failure);

    /** Why Java cannot use a file name with letters beyond ASCII, and what to do about it. */
    String unspellableNameAdvice();

    /** The encoding in which to write to a stream, which is {@code "stdout"} or {@code "stderr"}. */
    Charset charsetOf(String stream);

    /** Whether the output goes to a terminal that obeys ANSI escape codes. Empty where picocli's own guess is right. */
    Optional<Boolean> obeysAnsi();

    /** The command that opens a web address in the user's browser. */
    List<String> browserCommand(String address);

    /** Where installers put Chrome, Chromium and Edge without adding them to the {@code PATH}. */
    List<Path> chromiumPlaces();

    boolean isRoot();

    /**
     * Wraps a command so that Ctrl-C at the terminal does not reach it, and so that it ends if this process is killed.
     * Its standard input must be a pipe, left open.
     */
    List<String> asCompanion(List<String> command);

    /** The folders into which installers put PostgreSQL, one for each version, newest first. */
    List<Path> postgresHomes();

    /** The system and processor as the bundled PostgreSQL's archive names them, such as {@code linux-x86_64}. */
    String postgresBuild();

    /** Runs the programs in {@code binaries} on files below {@code data}. */
    PostgresLauncher postgresLauncher(Path binaries, Path data) throws IOException;

    /** A program of PostgreSQL that needs no data, such as {@code postgres --version}. */
    ExternalCommand postgresProgram(Path executable);

    /** Whether this process is the server that wrote its folder and start time into a pid file. */
    boolean isPostgresServer(ProcessHandle process, Path pgData, Instant started);
}
