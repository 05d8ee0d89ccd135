package dev.frametail.cli;

import static dev.frametail.testing.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpServer;
import dev.frametail.testing.PlantedPage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What can go wrong with a page, and the whole gate. Each case starts a browser, so they are too slow for every build. */
@Tag("platform")
class RecordPageIT {
    private static final String MOVING = """
            <!doctype html><div id=box style="width: 20px; height: 20px; background: red"></div>
            <script>(function move(ms) { box.style.marginLeft = `${ms / 10 % 200}px`; requestAnimationFrame(move); })(0);</script>
            """;

    private final CountDownLatch isPlaying = new CountDownLatch(1);

    @TempDir
    private Path folder;

    private HttpServer site;
    private volatile String page = MOVING;

    @BeforeEach
    void serve() throws IOException {
        site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        site.createContext("/", exchange -> {
            try (exchange) {
                String path = exchange.getRequestURI().getPath();
                if (path.equals("/playing")) {
                    isPlaying.countDown();
                }
                exchange.getResponseHeaders().set("Content-Type", "text/html");
                exchange.sendResponseHeaders(path.equals("/gone") ? 404 : 200, 0);
                exchange.getResponseBody().write((path.equals("/") ? page : MOVING).getBytes(UTF_8));
            }
        });
        site.start();
    }

    @AfterEach
    void stopServing() {
        site.stop(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            location = "/next?key=secret"             | The page navigated to http://127.0.0.1:
            confirm("Sure?")                          | opened a dialog (confirm "Sure?")
            await null; missing()                     | play.js failed in the page: ReferenceError: missing
            setTimeout(() => { for (;;); }, 500)      | The page froze
            """)
    void whatSpoilsARunIsNamedAndNothingIsSaved(String script, String message) throws IOException {
        Cli result = record("/", "--script", Files.writeString(folder.resolve("play.js"), script));

        assertFails(result, message);
        assertThat(result.err()).doesNotContain("secret");
    }

    @Test
    void aPageThatDoesNotLoadSaysWhy() {
        assertFails(record("/gone"), "did not load: its server answered with status 404");
        site.stop(0);
        assertFails(record("/"), "did not load: net::ERR_CONNECTION_REFUSED");
    }

    @Test
    void aDialogAndARedirectWhileLoadingAreNotedAndPassed() {
        page = "<script>alert('Welcome'); onload = () => location = '/next'</script>";

        Cli result = record("/");

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.err()).contains("Dismissed a dialog (alert \"Welcome\")", "/next, which is recorded");
    }

    @Test
    void aPageOpenedAsAFileGivesItsSourceMapAndAMissingOneIsNoted() throws Exception {
        assumeTrue(PlantedPage.isInstalled(), "needs 'npm ci'");
        Path files = PlantedPage.build("Animated/AnimatedStar", folder.resolve("site"));
        Path script = Files.writeString(folder.resolve("play.js"), "plant([400], 300)");
        Object[] words = {
            "record", files.resolve("index.html").toUri(), "--script", script, "--seconds", 2, "--out", file()
        };

        assertThat(Cli.run(words).out()).contains(PlantedPage.culprit("packInventory"));
        Files.delete(files.resolve("planted.js.map"));
        Cli without = Cli.run(words);
        assertThat(without.out()).contains("(planted.js:1)");
        assertThat(without.err()).contains("The source map of planted.js could not be read");
    }

    @Test
    void scrollingAnElementNamesItsSlowHandlerAlsoOnASlowedProcessor() {
        page = """
                <!doctype html><body style="margin: 0"><div id=list style="height: 100vh; overflow: auto"></div>
                <script>
                  list.innerHTML = "<p>row</p>".repeat(60);
                  let count = 0;
                  function loadMore() { for (const end = performance.now() + 200; performance.now() < end; ); }
                  list.onscroll = () => { list.style.color = `hsl(${count} 50% 50%)`; if (++count % 20 === 0) loadMore(); };
                </script>
                """;

        Cli result = record("/", "--scroll", "--cpu-slowdown", 2);

        assertThat(result.out()).as(result.err()).contains("in loadMore (");
        assertThat(result.err()).doesNotContain("long enough to scroll");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ctrl-C", "kill", "crash"})
    void noBrowserIsLeftAndTheUsersHomeIsUntouched(String ending) throws Exception {
        Path script = Files.writeString(
                folder.resolve("play.js"), "await new Promise((go) => setTimeout(go, 1000)); fetch('/playing')");
        Path home = Files.createDirectory(folder.resolve("home"));
        Path log = folder.resolve("log");
        // In a group of its own, like a terminal's job. A shell's background jobs would ignore Ctrl-C.
        List<String> words = new ArrayList<>(List.of("perl", "-e", "$SIG{INT} = 'DEFAULT'; setpgrp; exec @ARGV"));
        words.addAll(java());
        words.addAll(List.of("record", url("/"), "--seconds", "200", "--script", script + "", "--out", file() + ""));
        ProcessBuilder command =
                new ProcessBuilder(words).redirectErrorStream(true).redirectOutput(log.toFile());
        command.environment().put("HOME", home.toString());
        Process frametail = command.start();
        try {
            assertThat(isPlaying.await(1, TimeUnit.MINUTES)).isTrue();
            List<ProcessHandle> browser = frametail.descendants().toList();
            switch (ending) {
                case "Ctrl-C" ->
                    new ProcessBuilder("perl", "-e", "kill INT => -" + frametail.pid())
                            .start()
                            .waitFor();
                case "kill" -> frametail.destroyForcibly();
                default ->
                    browser.stream()
                            .filter(one -> commandLine(one).contains("--type=renderer"))
                            .forEach(ProcessHandle::destroyForcibly);
            }

            assertThat(frametail.waitFor(1, TimeUnit.MINUTES)).isTrue();
            await().untilAsserted(() ->
                    assertThat(browser).map(RecordPageIT::commandLine).containsOnly(""));
            assertThat(Files.exists(file())).as(Files.readString(log)).isEqualTo(ending.equals("Ctrl-C"));
            assertThat(Files.readString(log).contains("tab crashed")).isEqualTo(ending.equals("crash"));
            assertThat(home.resolve(".config")).doesNotExist();
        } finally {
            frametail.destroyForcibly();
        }
    }

    @Test
    void theExampleJobFailsAndItsCommentLeadsWithTheFunction() throws Exception {
        Path launcher = Files.writeString(
                folder.resolve("frametail"), "#!/bin/sh\nexec '" + String.join("' '", java()) + "' \"$@\"\n");
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        Path log = folder.resolve("log");
        ProcessBuilder command = new ProcessBuilder(
                        "examples/ci/run", "examples/ci/builds/baseline", "examples/ci/builds/candidate", "--seconds=6")
                .redirectError(log.toFile());
        command.environment().put("FRAMETAIL", launcher.toString());

        Process job = command.start();
        String comment = new String(job.getInputStream().readAllBytes(), UTF_8);

        assertThat(job.waitFor()).as(Files.readString(log) + comment).isEqualTo(1);
        assertThat(comment)
                .containsPattern(
                        "^### Frametail: the gate fails\n\n- new: \\d+ ms in `packInventory` \\(index.html:13\\)")
                .doesNotContain("mixed-");
    }

    /** Empty once it has ended, even if no parent has collected it. */
    private static String commandLine(ProcessHandle process) {
        try {
            return new String(Files.readAllBytes(Path.of("/proc/" + process.pid() + "/cmdline")), UTF_8);
        } catch (IOException e) {
            return process.info().commandLine().orElse("");
        }
    }

    private List<String> java() {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
    }

    private Cli record(String path, Object... flags) {
        List<Object> words = new ArrayList<>(List.of("record", url(path), "--seconds", 3, "--out", file()));
        words.addAll(List.of(flags));
        return Cli.run(words.toArray());
    }

    private void assertFails(Cli result, String message) {
        assertThat(result.err()).contains(message);
        assertThat(result.status()).isEqualTo(ExitStatus.FAILED);
        assertThat(file()).doesNotExist();
    }

    private String url(String path) {
        return "http://127.0.0.1:" + site.getAddress().getPort() + path;
    }

    private Path file() {
        return folder.resolve("run.json");
    }
}
