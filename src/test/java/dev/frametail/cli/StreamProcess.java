package dev.frametail.cli;

import static dev.frametail.testing.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.Patience;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** {@code frametail stream} in a JVM of its own, with a real standard input and real signals. */
final class StreamProcess implements AutoCloseable {
    private final Process process;
    private final Path output;

    StreamProcess(Path output, Object... arguments) throws IOException {
        this("stream", output, arguments);
    }

    /** Another command that runs until Ctrl-C. */
    StreamProcess(String name, Path output, Object... arguments) throws IOException {
        this.output = output;
        // A shell makes its background jobs ignore Ctrl-C, and their children inherit that.
        List<String> command = new ArrayList<>(List.of("perl", "-e", "$SIG{INT} = 'DEFAULT'; exec @ARGV"));
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-Xmx128m", "-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(Main.class.getName(), name));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
    }

    OutputStream input() {
        return process.getOutputStream();
    }

    String output() throws IOException {
        return new String(Files.readAllBytes(output), UTF_8);
    }

    void awaitOutput(String text) {
        await().pollInterval(Duration.ofMillis(20))
                .untilAsserted(() -> assertThat(output()).contains(text));
    }

    void pressCtrlC() throws IOException, InterruptedException {
        new ProcessBuilder("sh", "-c", "kill -s INT " + process.pid()).start().waitFor();
    }

    int exitStatus() throws IOException, InterruptedException {
        assertThat(process.waitFor(Patience.LIMIT.toSeconds(), TimeUnit.SECONDS))
                .as(output())
                .isTrue();
        return process.exitValue();
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
