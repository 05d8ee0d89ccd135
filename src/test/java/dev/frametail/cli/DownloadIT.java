package dev.frametail.cli;

import static dev.frametail.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.SyntheticGame;
import dev.frametail.diagnosis.SyntheticGame.Stall;
import dev.frametail.testing.OrdinaryUser;
import dev.frametail.testing.ServerProcess;
import dev.frametail.testing.TestDatabase;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.net.PortProber;

/** The archive that {@code scripts/package} makes, unpacked and run by someone who is not root and has no Java. */
@Tag("platform")
@EnabledOnOs(OS.LINUX)
class DownloadIT {
    private static final Duration LONGEST_COMMAND = Duration.ofMinutes(5);

    @TempDir
    static Path folder;

    private static Path unpacked;
    private static Map<String, String> withoutJava;

    @BeforeAll
    static void packageAndUnpack() throws IOException {
        OrdinaryUser.give(folder);
        String archive = run(new ProcessBuilder("scripts/package", "target/frametail.jar", folder.toString()));
        unpacked = Files.createDirectory(folder.resolve("My Downloads"));
        OrdinaryUser.give(unpacked);
        withoutJava = Map.of(
                "PATH", programsExceptJava().toString(), "JAVA_HOME", "/nowhere", "DISPLAY", "", "WAYLAND_DISPLAY", "");
        asUser("tar", "-xzf", archive.strip(), "--strip-components=1", "-C", unpacked);

        var stalls = Map.of(300, new Stall(Cause.GPU, 50));
        Files.writeString(
                folder.resolve("game.csv"), new SyntheticGame(5, 10, 1, true, 0, stalls).presentMonLog(1, 1000));
    }

    @Test
    void itReadsLogs() throws IOException {
        assertThat(asUser("sh", "-c", "command -v java || echo none")).isEqualTo("none\n");

        assertThat(frametail("analyze", "game.csv", "--report", "game.html")).contains("1% low");
        assertThat(folder.resolve("game.html")).content().contains("<svg");
        assertThat(frametail("explain", "game.csv")).contains("The cause of the spike was the graphics card");
        Files.copy(folder.resolve("game.csv"), folder.resolve("again.csv"));
        assertThat(frametail("align", "game.csv", "again.csv")).contains("again.csv");
        assertThat(frametail("compare", "--baseline", "game.csv", "--candidate", "again.csv", "--report", "study.zip"))
                .contains("1% low");
        for (String card : List.of("old card", "new card")) {
            Path runs =
                    Files.createDirectories(folder.resolve("review/Some Game").resolve(card));
            Files.copy(folder.resolve("game.csv"), runs.resolve("1.csv"));
        }
        assertThat(frametail("suite", "review", "--layout", "scene/configuration"))
                .contains("Some Game", "new card");
        assertThat(frametail("history", "review/Some Game")).contains("new card");
        assertThat(frametail("analyze", "study.zip", "--json")).contains("\"averageFps\"");
    }

    @Test
    void aShortCommandLoadsItsClassesFromAnArchiveMadeInPlace() throws IOException {
        // Java 17 archives no classes of a jar whose path has a space.
        asUser("cp", "-a", unpacked, "copy");
        String loaded = asUser("env", "JAVA_OPTS=-Xlog:class+load", "copy/frametail", "explain", "game.csv");

        assertThat(loaded.lines().filter(line -> line.contains(" dev.frametail.cli.Main ")))
                .singleElement()
                .asString()
                .contains("shared objects file");
    }

    @Test
    void aDoubleClickOpensAServerWhoseRunsCanBeStreamedSavedAndRestored() throws IOException {
        // Stands in for the desktop's choice of browser.
        Path opener = Files.writeString(folder.resolve("bin/xdg-open"), "#!/bin/sh\necho \"$1\" >opened\n");
        Files.setPosixFilePermissions(opener, PosixFilePermissions.fromString("rwxr-xr-x"));

        String run;
        try (ServerProcess server = serve(List.of("Start Frametail"), "--data-dir", "data")) {
            String address = "http://127.0.0.1:" + server.port();
            await().untilAsserted(
                            () -> assertThat(folder.resolve("opened")).content().startsWith(address));
            assertThat(server.get("/")).contains("Frametail");

            run = new JsonObject(frametail("stream", "game.csv", "--server", address, "--json")).getString("run");
            assertThat(frametail("load", "--server", address, "--streams", 2, "--seconds", 1, "--warm-up", 0))
                    .contains("2 of 2 results are exact");
            frametail("backup", "backup.zip", "--data-dir", "data");
            assertThat(server.stderr().lines()).allMatch(line -> line.contains("INFO Audit"));
        }

        frametail("restore", "backup.zip", "--data-dir", "restored");
        try (ServerProcess server = serve(List.of("frametail", "serve"), "--data-dir", "restored")) {
            assertThat(new JsonObject(server.get("/api/v1/runs/" + run)).getString("state"))
                    .isEqualTo("finished");
        }
    }

    @Test
    void itsRuntimeHasWhatTlsAndAClusterNeed() throws IOException {
        asUser("sh", "-c", """
                openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test \\
                  -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem
                """);
        int clusterPort = PortProber.findFreePort();
        Files.writeString(
                folder.resolve("node.properties"), """
                tls-cert = cert.pem
                tls-key = key.pem
                database-url = %s
                cluster-members = 127.0.0.1:%d
                cluster-port = %d
                """.formatted(TestDatabase.fresh(), clusterPort, clusterPort));

        try (ServerProcess server = serve(List.of("frametail", "serve"), "--config", "node.properties")) {
            String metrics = "https://127.0.0.1:" + server.port() + "/metrics";
            await().untilAsserted(() -> assertThat(asUser("curl", "-sS", "--cacert", "cert.pem", metrics))
                    .containsPattern("(?m)^frametail_cluster_members\\S* 1"));
        }
    }

    /** JUnit would warn of each link that it deletes. */
    @AfterAll
    static void removeLinks() throws IOException {
        run(new ProcessBuilder("rm", "-rf", folder.resolve("bin").toString()));
    }

    /** A folder of links to the system's programs, since Java's are in the same folder as the shell's. */
    private static Path programsExceptJava() throws IOException {
        Path bin = Files.createDirectory(folder.resolve("bin"));
        try (Stream<Path> programs = Files.list(Path.of("/usr/bin"))) {
            for (Path program : programs.toList()) {
                if (!program.getFileName().toString().matches("java.*|mvn|xdg-open")) {
                    Files.createSymbolicLink(bin.resolve(program.getFileName()), program);
                }
            }
        }
        return bin;
    }

    private static ServerProcess serve(List<String> launcher, Object... flags) {
        List<String> command = new ArrayList<>(launcher);
        command.set(0, unpacked.resolve(command.get(0)).toString());
        var server = ServerProcess.serve(flags).through(command).in(folder).asOrdinaryUser();
        withoutJava.forEach(server::environment);
        return server.start();
    }

    private static String frametail(Object... arguments) throws IOException {
        return asUser(Stream.concat(Stream.of(unpacked.resolve("frametail")), Stream.of(arguments))
                .toArray());
    }

    private static String asUser(Object... words) throws IOException {
        List<String> command = new ArrayList<>(OrdinaryUser.launcher());
        Stream.of(words).map(Object::toString).forEach(command::add);
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().clear();
        builder.environment().putAll(withoutJava);
        return run(builder);
    }

    /** The output of a command that must succeed. */
    private static String run(ProcessBuilder builder) throws IOException {
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        Process process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            await().atMost(LONGEST_COMMAND).until(() -> !process.isAlive());
        } finally {
            process.destroy();
        }
        assertThat(process.exitValue())
                .as("the status of %s, which said: %s", builder.command(), Files.readString(err))
                .isZero();
        return Files.readString(out);
    }
}
