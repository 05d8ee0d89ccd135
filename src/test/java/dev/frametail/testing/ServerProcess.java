package dev.frametail.testing;

import static dev.frametail.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code frametail serve} in a JVM of its own, for tests that signal it, kill it or read what it prints. */
public final class ServerProcess implements AutoCloseable {
    private static final Pattern READY = Pattern.compile("Frametail is ready at https?://\\S+:(\\d+)\\s");

    // Starts it as a terminal would: in its own process group, with Ctrl-C enabled even if the tests' shell ignores it.
    private static final List<String> AS_A_JOB = List.of("perl", "-e", "$SIG{INT} = 'DEFAULT'; setpgrp; exec @ARGV");

    private final Process process;
    private final Path stdout;
    private final Path stderr;
    private final List<ProcessHandle> orphans = new ArrayList<>();

    private ServerProcess(ProcessBuilder builder) throws IOException {
        stdout = Files.createTempFile("frametail", ".out");
        stderr = Files.createTempFile("frametail", ".err");
        process = builder.redirectOutput(stdout.toFile())
                .redirectError(stderr.toFile())
                .start();
    }

    /** The server with these flags, on a free port unless they name one. */
    public static Builder serve(Object... flags) {
        return new Builder(Stream.of(flags).map(Object::toString).toList());
    }

    public static final class Builder {
        private final List<String> flags;
        private final Map<String, String> environment = new HashMap<>();
        private List<String> program = List.of("-cp", System.getProperty("java.class.path"), "dev.frametail.cli.Main");
        private List<String> launcher = List.of();
        private List<String> script = List.of();
        private Path folder = Path.of(System.getProperty("java.io.tmpdir"));
        private int heapMegabytes = 256;

        private Builder(List<String> flags) {
            this.flags = flags;
        }

        public Builder heapMegabytes(int size) {
            heapMegabytes = size;
            return this;
        }

        public Builder environment(String name, String value) {
            environment.put(name, value);
            return this;
        }

        /** Runs a jar in place of the tests' class path. */
        public Builder jar(Path jar) {
            program = List.of("-jar", jar.toString());
            return this;
        }

        /** Runs this command, which takes the flags of {@code serve}, in place of the tests' own Java. */
        public Builder through(List<String> command) {
            script = command;
            return this;
        }

        public Builder in(Path workingFolder) {
            folder = workingFolder;
            return this;
        }

        /** Needs a {@link #jar} that this user may read: root's class path usually is not one. */
        public Builder asOrdinaryUser() {
            launcher = OrdinaryUser.launcher();
            return this;
        }

        /** Returns at once. {@link ServerProcess#port} and {@link ServerProcess#exitStatus} wait. */
        public ServerProcess start() {
            List<String> command = new ArrayList<>(AS_A_JOB);
            command.addAll(launcher);
            command.addAll(script.isEmpty() ? javaCommand() : script);
            command.addAll(flags.contains("--port") ? List.of() : List.of("--port", "0"));
            command.addAll(flags);
            ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
            // The JVM would announce the last two on standard error.
            builder.environment()
                    .keySet()
                    .removeIf(name -> name.matches("FRAMETAIL_.*|JAVA_TOOL_OPTIONS|(_|JDK_)JAVA_OPTIONS"));
            if (flags.contains("--database-url") && !flags.contains("--data-dir")) {
                // Keeps the operator's token out of the home folder.
                builder.environment()
                        .put(
                                "FRAMETAIL_DATA_DIR",
                                Path.of("target", "served").toAbsolutePath().toString());
            }
            builder.environment().putAll(environment);
            try {
                return new ServerProcess(builder);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private List<String> javaCommand() {
            List<String> command = new ArrayList<>();
            command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
            // The launcher picks this collector on two cores. It is the harder case, since it reserves a third of the
            // heap for young objects.
            command.addAll(List.of("-Xmx" + heapMegabytes + "m", "-XX:+UseParallelGC", "-XX:TieredStopAtLevel=1"));
            command.addAll(program);
            command.add("serve");
            return command;
        }
    }

    /** Waits until the server says that it is ready. */
    public int port() {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .until(() -> !process.isAlive() || READY.matcher(stdout()).find());
        Matcher ready = READY.matcher(stdout());
        if (!ready.find()) {
            throw new AssertionError("The server ended with status " + process.exitValue() + ":\n" + stderr());
        }
        return Integer.parseInt(ready.group(1));
    }

    /** Waits until the JVM has ended. */
    public int exitStatus() {
        await().pollInterval(Duration.ofMillis(20)).until(() -> !process.isAlive());
        return process.exitValue();
    }

    /** The body of a request that must succeed. */
    public String get(String path) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port() + path))
                .build();
        HttpResponse<String> response = TestServer.HTTP
                .sendAsync(request, HttpResponse.BodyHandlers.ofString())
                .join();
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return response.body();
    }

    public String stdout() {
        return read(stdout);
    }

    public String stderr() {
        return read(stderr);
    }

    /** The embedded PostgreSQL and its children. */
    public List<ProcessHandle> descendants() {
        return process.descendants().toList();
    }

    /** Sends SIGTERM and waits for the exit status. */
    public int terminate() {
        process.destroy();
        return exitStatus();
    }

    /** Sends SIGINT to the whole process group, as Ctrl-C does, and waits for the exit status. */
    public int interrupt() throws IOException {
        signal("INT", "-" + process.pid());
        return exitStatus();
    }

    /** Sends SIGKILL to the JVM alone. An embedded PostgreSQL lives on as an orphan until {@link #close}. */
    public void kill() {
        process.children().forEach(orphans::add);
        process.destroyForcibly();
        exitStatus();
    }

    @Override
    public void close() throws IOException {
        try {
            terminate();
        } finally {
            kill();
            for (ProcessHandle orphan : orphans) {
                if (runs(orphan)) {
                    signal("INT", Long.toString(orphan.pid()));
                    await().until(() -> !runs(orphan));
                }
            }
            Files.delete(stdout);
            Files.delete(stderr);
        }
    }

    /** Unlike {@link ProcessHandle#isAlive}, false for a process that has ended and that nobody has reaped. */
    public static boolean runs(ProcessHandle process) {
        return process.isAlive() && process.info().commandLine().isPresent();
    }

    private static void signal(String name, String target) throws IOException {
        new ProcessBuilder("sh", "-c", "kill -s " + name + " -- " + target)
                .start()
                .onExit()
                .join();
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
