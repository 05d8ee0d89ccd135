package dev.frametail.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.OrdinaryUser;
import dev.frametail.testing.ServerProcess;
import dev.frametail.testing.StreamProbe;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The built jar, copied far from the checkout and run by someone who is not root. */
class JarIT {
    @TempDir
    Path folder;

    @BeforeEach
    void copyJar() throws IOException {
        OrdinaryUser.give(Files.copy(Path.of("target/frametail.jar"), folder.resolve("frametail.jar")));
        OrdinaryUser.give(folder);
    }

    @Test
    void itHoldsEverythingAndKeepsARunAcrossARestart() throws IOException {
        JsonObject started;
        try (ServerProcess server = serve("data")) {
            started = StreamProbe.record(server.port(), new JsonObject(), 10, 20, 30);

            assertThat(server.get("/sdk/recorder.js")).isEqualTo(Files.readString(Path.of("web/sdk/recorder.js")));
            assertThat(server.get("/metrics")).contains("frametail_intervals_total");
            assertThat(server.stderr()).isEmpty();
        }
        try (ServerProcess server = serve("data")) {
            JsonObject run = new JsonObject(server.get("/api/v1/runs/" + started.getString("run")));

            assertThat(run.getJsonObject("stats").getLong("frames")).isEqualTo(3);
        }
    }

    @Test
    void itCarriesAPostgresForAMachineWithoutOne() throws IOException {
        try (JarFile jar = new JarFile("target/frametail.jar")) {
            assertThat(jar.stream()).anyMatch(entry -> entry.getName().matches("postgres-.*\\.txz"));
        }
    }

    @Test
    void anUnwritableDataDirectoryIsNamed() throws IOException {
        Files.createDirectory(
                folder.resolve("theirs"),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("r-xr-xr-x")));

        try (ServerProcess server = serve("theirs")) {
            assertThat(server.exitStatus()).isEqualTo(3);
            assertThat(server.stderr()).hasLineCount(1).contains("theirs", "permission denied");
        }
    }

    private ServerProcess serve(String dataDir) {
        return ServerProcess.serve("--data-dir", dataDir)
                .jar(folder.resolve("frametail.jar"))
                .in(folder)
                .asOrdinaryUser()
                .start();
    }
}
