package dev.frametail.database;

import io.vertx.pgclient.ChannelBinding;
import io.vertx.pgclient.SslMode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A real PostgreSQL server as a child process, kept running on one loopback port until it is closed. */
public final class EmbeddedPostgres implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedPostgres.class);
    private static final long FIRST_RETRY_MS = 200;
    private static final long LONGEST_RETRY_MS = 30_000;

    /** No network lies in between, so a slow login means only a busy machine. */
    private static final int CONNECT_TIMEOUT_SECONDS = 60;

    private final PostgresControl control;
    private final DatabaseUrl url;
    private ProcessHandle server;
    private boolean closed;

    private EmbeddedPostgres(PostgresControl control, DatabaseUrl url, ProcessHandle server) {
        this.control = control;
        this.url = url;
        this.server = server;
    }

    /** Blocks until the server takes connections, or throws a {@link DatabaseException}. */
    public static EmbeddedPostgres start(Path dataDir) {
        return start(dataDir, Binaries.usualFolders());
    }

    static EmbeddedPostgres start(Path dataDir, List<Path> installedIn) {
        DataDirectory data = DataDirectory.lock(dataDir);
        try {
            PostgresControl control = PostgresControl.prepare(data, Binaries.choose(installedIn, data));
            DatabaseUrl url = url(freePort(), data.password());
            EmbeddedPostgres postgres = new EmbeddedPostgres(control, url, control.start(url.port()));
            postgres.watch();
            return postgres;
        } catch (IOException e) {
            data.close();
            throw DatabaseException.because("cannot start PostgreSQL in " + data.root(), e);
        } catch (RuntimeException e) {
            data.close();
            throw e;
        }
    }

    /** The URL of the server that another process runs in this data directory, which must hold a database. */
    public static Optional<DatabaseUrl> runningIn(Path dataDir) {
        try {
            Path pgData = dataDir.resolve("postgres").toRealPath();
            if (new PidFile(pgData).liveServer().isEmpty()) {
                return Optional.empty();
            }
            String port = Files.readAllLines(pgData.resolve("postmaster.pid")).get(3);
            String password = Files.readString(dataDir.resolve("postgres.password"));
            return Optional.of(url(Integer.parseInt(port), password.strip()));
        } catch (IOException e) {
            throw DatabaseException.because("cannot find a database in " + dataDir, e);
        }
    }

    private static DatabaseUrl url(int port, String password) {
        return new DatabaseUrl(
                PostgresControl.HOST,
                port,
                "postgres",
                PostgresControl.USER,
                password,
                SslMode.DISABLE,
                null,
                ChannelBinding.PREFER,
                "",
                CONNECT_TIMEOUT_SECONDS);
    }

    public DatabaseUrl url() {
        return url;
    }

    /** Which server this is, such as "PostgreSQL 15.18 (installed, /usr/lib/postgresql/15/bin)". */
    public String description() {
        return control.binaries().description();
    }

    @Override
    public void close() {
        closeWithin(PostgresControl.STOP_TIMEOUT);
    }

    /** Shuts the server down, or kills it if that takes longer, and unlocks the data directory. */
    public synchronized void closeWithin(Duration patience) {
        if (closed) {
            return;
        }
        closed = true;
        try (DataDirectory data = control.data()) {
            control.stop(patience);
            server.onExit().completeOnTimeout(server, 1, TimeUnit.SECONDS).join();
        } catch (IOException e) {
            throw DatabaseException.because("cannot stop PostgreSQL", e);
        }
    }

    private synchronized void watch() {
        var unused = server.onExit().thenRun(() -> restartAfter(FIRST_RETRY_MS));
    }

    private void restartAfter(long delayMs) {
        CompletableFuture.delayedExecutor(delayMs, TimeUnit.MILLISECONDS).execute(() -> restart(delayMs));
    }

    private synchronized void restart(long waitedMs) {
        if (closed) {
            return;
        }
        LOG.warn("PostgreSQL has ended; starting it again");
        try {
            server = control.start(url.port());
            watch();
        } catch (IOException | DatabaseException e) {
            LOG.error("{}", e.getMessage());
            restartAfter(Math.min(2 * waitedMs, LONGEST_RETRY_MS));
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
