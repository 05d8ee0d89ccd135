package dev.frametail.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;

import dev.frametail.platform.ExternalCommand;
import dev.frametail.platform.Platform;
import dev.frametail.platform.PostgresLauncher;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Creates, starts and stops the embedded PostgreSQL server. */
record PostgresControl(DataDirectory data, Binaries binaries, PostgresLauncher launcher) {
    static final String HOST = "127.0.0.1";
    static final String USER = "frametail";

    // Long enough to replay the write-ahead log on a slow disk.
    private static final Duration START_TIMEOUT = Duration.ofMinutes(5);
    static final Duration STOP_TIMEOUT = Duration.ofSeconds(20);
    private static final Duration KILL_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration LEFTOVER_TIMEOUT = Duration.ofSeconds(10);

    /** On the command line, where no configuration file can weaken them. */
    private static final List<String> FIXED_SETTINGS =
            List.of("listen_addresses=" + HOST, "unix_socket_directories=", "fsync=on", "full_page_writes=on");

    /** In postgresql.conf, where an operator can change them. */
    private static final String TUNING = """

            # Frametail
            shared_buffers = 32MB
            max_wal_size = 256MB
            min_wal_size = 32MB
            jit = off
            log_checkpoints = off
            """;

    /** Runs initdb if the data directory has no database yet. */
    static PostgresControl prepare(DataDirectory data, Binaries binaries) throws IOException {
        PostgresControl control =
                new PostgresControl(data, binaries, Platform.CURRENT.postgresLauncher(binaries.folder(), data.root()));
        if (!Files.exists(data.pgData())) {
            control.create();
        }
        return control;
    }

    private void create() throws IOException {
        Path staging = data.stagingFolderFor(data.pgData());
        data.createPassword();
        launcher.own(staging);
        launcher.own(data.passwordFile());
        ExternalCommand.Outcome initdb = launcher.initdb(staging, data.passwordFile())
                .with("--username=" + USER, "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--data-checksums")
                .run();
        if (!initdb.succeeded()) {
            throw new DatabaseException("cannot create a database in " + data.root() + ": " + cause(initdb.output()));
        }
        Files.writeString(staging.resolve("postgresql.conf"), TUNING, APPEND);
        data.publish(staging, data.pgData());
    }

    /** Stops any orphaned server, removes a stale pid file, starts the server and waits until it is ready. */
    ProcessHandle start(int port) throws IOException {
        stop(STOP_TIMEOUT);
        // A copy or a container's volume may have loosened the permissions, and PostgreSQL then refuses to start.
        launcher.own(data.pgData());
        if (!await(this::rotateLog, LEFTOVER_TIMEOUT)) {
            throw new DatabaseException("another program holds " + data.log() + " open");
        }
        long deadlineNanos = System.nanoTime() + LEFTOVER_TIMEOUT.toNanos();
        while (true) {
            pidFile().delete();
            Optional<ProcessHandle> server = awaitReady(launch(port));
            if (server.isPresent()) {
                return server.get();
            }
            String cause = cause(new String(Files.readAllBytes(data.log()), UTF_8));
            // A killed server's children take a moment to exit, and PostgreSQL refuses to start until they have.
            if (!cause.contains("is still in use") || System.nanoTime() - deadlineNanos > 0) {
                throw new DatabaseException("PostgreSQL did not start: " + cause + " (see " + data.log() + ")");
            }
            pause(100);
        }
    }

    /** False while the processes of the previous server still hold the log. */
    private boolean rotateLog() throws IOException {
        try {
            if (Files.exists(data.log())) {
                Files.move(data.log(), data.log().resolveSibling("postgres.previous.log"), REPLACE_EXISTING);
            }
            return true;
        } catch (IOException e) {
            if (Platform.CURRENT.isHeldByAnotherProgram(e)) {
                return false;
            }
            throw e;
        }
    }

    private Process launch(int port) throws IOException {
        List<String> options = new ArrayList<>(List.of("-p", Integer.toString(port)));
        FIXED_SETTINGS.forEach(setting -> options.addAll(List.of("-c", setting)));
        Process launched = launcher.server(data.pgData(), options)
                .builder()
                .redirectOutput(data.log().toFile())
                .start();
        launched.getOutputStream().close();
        return launched;
    }

    private Optional<ProcessHandle> awaitReady(Process launched) throws IOException {
        if (await(() -> !launched.isAlive() || pidFile().readyServer().isPresent(), START_TIMEOUT)) {
            return pidFile().readyServer();
        }
        stop(STOP_TIMEOUT);
        return Optional.empty();
    }

    /**
     * Stops the server in this data directory, even an orphan. One that is stalled hears no request, so it is killed in
     * the end. That loses nothing: its next start replays the write-ahead log.
     */
    void stop(Duration patience) throws IOException {
        Optional<ProcessHandle> server = pidFile().liveServer();
        if (server.isEmpty()) {
            return;
        }
        Condition hasEnded = () -> pidFile().liveServer().isEmpty();
        launcher.signal("INT", server.get().pid()).run();
        if (await(hasEnded, patience)) {
            return;
        }
        LoggerFactory.getLogger(PostgresControl.class)
                .warn("PostgreSQL does not stop in time; killing it. What it committed is safe");
        Stream.concat(server.stream(), server.get().descendants()).toList().forEach(ProcessHandle::destroyForcibly);
        if (!await(hasEnded, KILL_TIMEOUT)) {
            throw new DatabaseException("the PostgreSQL that runs in " + data.pgData() + " does not stop");
        }
    }

    private PidFile pidFile() {
        return new PidFile(data.pgData());
    }

    private String cause(String output) throws IOException {
        List<String> lines = output.strip().lines().toList();
        Optional<String> diskFullMessage = data.diskFullMessage();
        return lines.stream()
                .filter(line -> line.matches(".*(FATAL|PANIC|error): .*"))
                .findFirst()
                .map(line -> line.replaceFirst(".*?(FATAL|PANIC|error): +", ""))
                .or(() -> diskFullMessage)
                .orElse(lines.isEmpty() ? "it gave no reason" : lines.get(lines.size() - 1));
    }

    private interface Condition {
        boolean holds() throws IOException;
    }

    private static boolean await(Condition condition, Duration timeout) throws IOException {
        long deadlineNanos = System.nanoTime() + timeout.toNanos();
        while (!condition.holds()) {
            if (System.nanoTime() - deadlineNanos > 0) {
                return false;
            }
            pause(10);
        }
        return true;
    }

    private static void pause(long millis) throws InterruptedIOException {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }
}
