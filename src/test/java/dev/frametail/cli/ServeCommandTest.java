package dev.frametail.cli;

import static dev.frametail.testing.ServerProcess.serve;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.database.EmbeddedPostgres;
import dev.frametail.testing.InstalledPostgres;
import dev.frametail.testing.ServerProcess;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestDatabase;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code serve} as a process: what outlives it, and what it says when it cannot start. */
class ServeCommandTest {
    @TempDir
    Path data;

    @Test
    void ctrlCCommitsWhatWasReceivedAndLeavesNothingRunning() throws IOException {
        JsonObject finished;
        JsonObject streaming;
        try (ServerProcess server = serve("--data-dir", data).start();
                StreamProbe stream = StreamProbe.connect(server.port())) {
            finished = StreamProbe.record(server.port(), new JsonObject(), 10, 20, 30);
            List<ProcessHandle> postgres = server.descendants();
            streaming = stream.start();
            stream.batch(0, 16, 17);

            assertThat(server.interrupt()).isEqualTo(130);

            assertThat(postgres).isNotEmpty().noneMatch(ServerProcess::runs);
            assertThat(server.stderr()).isEmpty();
        }
        try (ServerProcess server = serve("--data-dir", data).start()) {
            assertThat(run(server, finished).getString("state")).isEqualTo("finished");
            assertThat(frames(server, finished)).isEqualTo(3);
            assertThat(run(server, streaming).getString("state")).isEqualTo("interrupted");
            assertThat(frames(server, streaming)).isEqualTo(2);
        }
    }

    @Test
    void durableFramesSurviveKillAndTheRunGoesOn() throws IOException {
        try (ServerProcess killed = serve("--data-dir", data).start();
                StreamProbe before = StreamProbe.connect(killed.port())) {
            JsonObject started = before.start();
            before.sendBinary(0, 10, 20, 30).awaitDurable(3);
            List<ProcessHandle> orphans = killed.descendants();
            killed.kill();

            try (ServerProcess server = serve("--data-dir", data).start();
                    StreamProbe after = StreamProbe.connect(server.port())) {
                assertThat(orphans).isNotEmpty().noneMatch(ServerProcess::runs);
                assertThat(after.resume(started).getLong("received")).isEqualTo(3);
                after.batch(3, 40);
                assertThat(after.finish().getJsonObject("stats").getDouble("durationMs"))
                        .isEqualTo(100);
            }
        }
    }

    @Test
    void anExistingServerKeepsTheRunsAndNoneIsStarted(@TempDir Path theirs) throws IOException {
        try (InstalledPostgres postgres = InstalledPostgres.start(theirs)) {
            String url = postgres.url("localhost", "sslmode=verify-full&sslrootcert=" + postgres.authority());
            JsonObject started;
            try (ServerProcess server =
                    serve("--database-url", url, "--data-dir", data).start()) {
                started = StreamProbe.record(server.port(), new JsonObject(), 10, 20);

                assertThat(server.descendants()).isEmpty();
                assertThat(server.terminate()).isEqualTo(143);
                assertThat(server.stdout() + server.stderr()).doesNotContain("p%40ss", "p@ss");
            }
            try (ServerProcess server = serve("--data-dir", data)
                    .environment("FRAMETAIL_DATABASE_URL", url)
                    .start()) {
                assertThat(frames(server, started)).isEqualTo(2);
            }
        }
        assertThat(data.toFile().list()).containsExactly("operator-token");
    }

    @Test
    void aTakenPortIsNamed() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(refusal(3, "--port", taken.getLocalPort(), "--data-dir", data))
                    .contains(Integer.toString(taken.getLocalPort()), "in use");
        }
        assertThat(data.resolve("postgres/postmaster.pid")).doesNotExist();
    }

    @Test
    void aDataDirectoryThatCannotBeMadeIsNamed() throws IOException {
        Path belowAFile = Files.createFile(data.resolve("file")).resolve("data");

        assertThat(refusal(3, "--data-dir", belowAFile)).contains("cannot write to the data directory " + belowAFile);
    }

    @Test
    void aDataDirectoryInUseIsNamedAndItsServerLeftRunning() throws IOException {
        try (EmbeddedPostgres first = EmbeddedPostgres.start(data)) {
            assertThat(refusal(3, "--data-dir", data)).contains(data + " is in use");
            assertThat(TestDatabase.sql(first.url().withPassword(), "SELECT 1")).containsExactly("1");
        }
    }

    @Test
    void anUnreachableDatabaseIsNamedWithoutItsPassword() throws IOException {
        try (Socket boundButNotListening = new Socket()) {
            boundButNotListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String address = "127.0.0.1:" + boundButNotListening.getLocalPort();

            assertThat(refusal(3, "--database-url", "postgres://app:hunter2@" + address + "/runs"))
                    .contains(address, "connection refused")
                    .doesNotContain("hunter2");
        }
    }

    @Test
    void anUnknownSettingIsNamed() throws IOException {
        Path config = Files.writeString(data.resolve("my.properties"), "prot = 8081\n");

        assertThat(refusal(2, "--config", config, "--data-dir", data)).contains("prot", "my.properties");
    }

    /** The one line with which {@code serve} ends. */
    private static String refusal(int status, Object... flags) throws IOException {
        try (ServerProcess server = serve(flags).start()) {
            assertThat(server.exitStatus()).as(server.stderr()).isEqualTo(status);
            assertThat(server.stdout()).isEmpty();
            assertThat(server.stderr()).hasLineCount(1);
            return server.stderr();
        }
    }

    private static long frames(ServerProcess server, JsonObject started) {
        return run(server, started).getJsonObject("stats").getLong("frames");
    }

    private static JsonObject run(ServerProcess server, JsonObject started) {
        return new JsonObject(server.get("/api/v1/runs/" + started.getString("run")));
    }
}
