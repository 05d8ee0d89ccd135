package dev.frametail.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A server in a process of its own, on loopback, started as a user would start it. */
record Child(Process process, URI uri) implements AutoCloseable {
    private static final Path JDK_TOOLS = Path.of(System.getProperty("java.home"), "bin");

    static Child frametail(String databaseUrl, String... flags) throws IOException {
        return frametail(0, databaseUrl, flags);
    }

    static Child frametail(int port, String databaseUrl, String... flags) throws IOException {
        return start(Stream.concat(
                        Stream.of(
                                "./frametail", "serve", "--port", String.valueOf(port), "--database-url", databaseUrl),
                        Stream.of(flags))
                .toArray(String[]::new));
    }

    /** The server of another checkout, such as the last release's. */
    static Child frametailOf(String checkout, String databaseUrl) throws IOException {
        return start(checkout + "/frametail", "serve", "--port", "0", "--database-url", databaseUrl);
    }

    static Child frametailInHeap(String size, String databaseUrl, String... flags) throws IOException {
        return start(Stream.concat(
                        Stream.of(
                                "env",
                                "JAVA_OPTS=-Xmx" + size,
                                "./frametail",
                                "serve",
                                "--port",
                                "0",
                                "--database-url",
                                databaseUrl),
                        Stream.of(flags))
                .toArray(String[]::new));
    }

    /** With the collector that the launcher gives the server on two cores. */
    static Child echo() throws IOException {
        return start(
                JDK_TOOLS.resolve("java").toString(),
                "-XX:+UseParallelGC",
                "-cp",
                System.getProperty("java.class.path"),
                EchoServer.class.getName());
    }

    /** What is left after a full collection. */
    long liveHeapBytes() throws IOException {
        Process jcmd = new ProcessBuilder(
                        JDK_TOOLS.resolve("jcmd").toString(), String.valueOf(process.pid()), "GC.class_histogram")
                .start();
        return Long.parseLong(Pattern.compile("Total\\s+\\d+\\s+(\\d+)")
                .matcher(new String(jcmd.getInputStream().readAllBytes(), UTF_8))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }

    /** As {@code kill -9} does. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }

    private static Child start(String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        // Each run that a load deletes would be logged.
        builder.environment().put("FRAMETAIL_LOG_LEVEL", "warn");
        Process process = builder.start();
        return new Child(process, URI.create(process.inputReader().readLine().replaceFirst(".* at ", "")));
    }
}
