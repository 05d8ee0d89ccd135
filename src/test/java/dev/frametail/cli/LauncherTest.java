package dev.frametail.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code frametail} script. Java and Maven are stand-ins here, because a real build for each case is slow. */
class LauncherTest {
    private Path root;
    private Path checkout;

    private record Outcome(int status, List<String> stdout, String stderr) {}

    @BeforeEach
    void createCheckout(@TempDir Path folder) throws IOException {
        root = folder.toRealPath();
        checkout = root.resolve("my checkout");
        Files.createDirectories(checkout.resolve("web"));
        Files.writeString(checkout.resolve("web/old.html"), "");
        Files.copy(Path.of("frametail"), checkout.resolve("frametail"), COPY_ATTRIBUTES);
        Files.createDirectories(root.resolve("bin"));
        Files.createSymbolicLink(root.resolve("bin/link"), Path.of("../my checkout/frametail"));
        java("17.0.1");
        tool("javac", "");
        tool("mvn", "mkdir -p target/classes; cp web/* target/classes; ls target/classes > target/frametail.jar");
    }

    @Test
    void itBuildsOnceAndRunsTheJarInTheCallersFolder() throws IOException {
        Outcome first = launch();
        Outcome second = launch();

        assertThat(first.stderr()).startsWith("Building");
        assertThat(second.stderr()).isEmpty();
        assertThat(first.stdout())
                .isEqualTo(second.stdout())
                .startsWith(root.toString())
                .endsWith("-Xmx1g", "-Da=*", "-jar", jar().toString(), "two words");
    }

    @Test
    void aShortCommandGetsArchivedClassesAndKeepsTheUsersCollector() throws IOException {
        String archive = "-XX:SharedArchiveFile=" + checkout.resolve("target/frametail.jsa");

        assertThat(launch("", "analyze").stdout()).contains(archive, "-XX:+UseSerialGC");
        assertThat(launch("-XX:+UseZGC", "analyze").stdout())
                .contains(archive, "-XX:+UseZGC")
                .doesNotContain("-XX:+UseSerialGC");
    }

    @Test
    void onlyMuchInputGetsTheOptimisingCompiler() throws IOException {
        String withoutIt = "-XX:TieredStopAtLevel=1";
        Files.writeString(root.resolve("short log.csv"), "16.7\n");
        assertThat(launch("", "analyze", "short log.csv", "--json").stdout()).contains(withoutIt);

        tool("du", "echo 200000 a.csv; echo 100000 b.csv");
        assertThat(launch("", "analyze", "a.csv", "b.csv").stdout())
                .contains("a.csv")
                .doesNotContain(withoutIt);
    }

    @Test
    void anArchiveThatIsOlderThanTheJarIsMadeAnew() throws IOException {
        launch();
        Path archive = Files.writeString(checkout.resolve("target/frametail.jsa"), "stale");
        Files.setLastModifiedTime(archive, FileTime.fromMillis(1_000));

        launch("", "analyze");

        assertThat(archive).hasContent("classes");
    }

    @Test
    void anArchiveIsKeptUntilItsFolderMoves() throws IOException {
        launch();
        Path archive = Files.writeString(checkout.resolve("target/frametail.jsa"), "first");
        launch("", "analyze");
        assertThat(archive).hasContent("first");

        Path moved = Files.move(checkout, root.resolve("moved"));
        Files.createSymbolicLink(checkout, moved);
        launch("", "analyze");

        assertThat(archive).hasContent("classes");
    }

    @Test
    void aReadyJarWithoutARuntimeRunsOnTheSystemsJavaAsInTheContainerImage() throws IOException {
        Path ready =
                Files.createFile(Files.createDirectory(checkout.resolve("lib")).resolve("frametail.jar"));

        Outcome outcome = launch("", "analyze");

        assertThat(outcome.stderr()).isEmpty();
        assertThat(outcome.stdout())
                .contains("-XX:SharedArchiveFile=" + checkout.resolve("lib/frametail.jsa"))
                .endsWith("-jar", ready.toString(), "analyze");
        assertThat(checkout.resolve("target")).doesNotExist();
    }

    @Test
    void aRemovedPageLeavesTheJar() throws IOException {
        launch();
        for (Path built : List.of(jar(), checkout.resolve("web/old.html"))) {
            Files.setLastModifiedTime(built, FileTime.fromMillis(1_000));
        }
        Files.move(checkout.resolve("web/old.html"), checkout.resolve("web/new.html"));

        launch();

        assertThat(jar()).hasContent("new.html");
    }

    @Test
    void whatAFailedBuildLeftIsNeverRun() throws IOException {
        tool("mvn", "echo half > target/frametail.jar; echo 'no such symbol'; exit 1");

        for (Outcome outcome : List.of(launch(), launch())) {
            assertThat(outcome.status()).isEqualTo(3);
            assertThat(outcome.stdout()).isEmpty();
            assertThat(outcome.stderr()).contains("no such symbol", "the build failed");
        }
    }

    @Test
    void anOldJavaIsNamed() throws IOException {
        java("1.8.0_402");

        assertThat(launch().stderr()).hasLineCount(1).contains("Java 17 or later is needed");
    }

    @Test
    void anAsciiLocaleGivesWayToUtf8AndAnyOtherStays() throws IOException {
        tool("java", "if [ $1 = -fullversion ]; then echo 'version \"17\"' >&2; else echo \"locale=$LC_ALL\"; fi");
        tool("locale", "[ \"$LC_ALL\" = C.UTF-8 ] && echo UTF-8 || echo ANSI_X3.4-1968");
        assertThat(launch().stdout()).containsExactly("locale=C.UTF-8");

        tool("locale", "[ \"$LC_ALL\" = C.UTF-8 ] && echo UTF-8 || echo ISO-8859-1");
        assertThat(launch().stdout()).containsExactly("locale=");
    }

    private Path jar() {
        return checkout.resolve("target/frametail.jar");
    }

    @Test
    void recordKeepsSteamsLibrariesFromJavaAndStartsTheGameEvenWithoutJava() throws IOException {
        String show = "echo \"path=${LD_LIBRARY_PATH-unset} saved=${FRAMETAIL_GAME_LD_LIBRARY_PATH-unset}\"";
        launch();
        tool("java", "if [ $1 = -fullversion ]; then echo 'full version \"17\"' >&2; else " + show + "; fi");
        Files.delete(root.resolve("bin/link"));
        tool("link", "LD_LIBRARY_PATH=/steam exec '" + checkout.resolve("frametail") + "' \"$@\"");
        assertThat(launch("", "record", "--", "game").stdout()).containsExactly("path=unset saved=/steam");

        java("11.0.2");
        Outcome unrecorded = launch("", "record", "--seconds", "5", "--", "sh", "-c", show + "; exit 7");

        assertThat(unrecorded.stdout()).containsExactly("path=/steam saved=unset");
        assertThat(unrecorded.stderr()).contains("Java 17 or later", "without recording");
        assertThat(unrecorded.status()).isEqualTo(7);
    }

    private void java(String version) throws IOException {
        tool(
                "java",
                "if [ $1 = -fullversion ]; then echo 'full version \"" + version + "\"' >&2;"
                        + " elif [ $1 = -Xshare:dump ]; then echo classes > archive;"
                        + " else pwd; printf '%s\\n' \"$@\"; fi");
    }

    private void tool(String name, String script) throws IOException {
        Path file = Files.writeString(root.resolve("bin").resolve(name), "#!/bin/sh\n" + script + "\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private Outcome launch() throws IOException {
        return launch("-Xmx1g -Da=*", "two words");
    }

    private Outcome launch(String javaOptions, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("bin/link"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(root.toFile())
                .redirectOutput(root.resolve("out").toFile())
                .redirectError(root.resolve("err").toFile());
        builder.environment().put("JAVA_HOME", root.toString());
        builder.environment().keySet().removeIf(name -> name.endsWith("_OPTIONS") || name.equals("LC_ALL"));
        builder.environment().put("JAVA_OPTS", javaOptions);
        builder.environment().put("PATH", root.resolve("bin") + ":" + System.getenv("PATH"));
        int status = builder.start().onExit().join().exitValue();
        return new Outcome(status, Files.readAllLines(root.resolve("out")), Files.readString(root.resolve("err")));
    }
}
