package dev.frametail.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Linux and macOS. */
final class Unix implements Platform {
    @Override
    public Path executable(Path folder, String name) {
        return folder.resolve(name);
    }

    @Override
    public void restrictToOwner(Path path) throws IOException {
        Files.setPosixFilePermissions(
                path, PosixFilePermissions.fromString(Files.isDirectory(path) ? "rwx------" : "rw-------"));
    }

    @Override
    public void syncFolder(Path folder) throws IOException {
        try (FileChannel names = FileChannel.open(folder)) {
            names.force(true);
        }
    }

    @Override
    public boolean isHeldByAnotherProgram(IOException failure) {
        return false;
    }

    @Override
    public boolean isClosedPipe(IOException failure) {
        return "Broken pipe".equals(failure.getMessage());
    }

    @Override
    public String unspellableNameAdvice() {
        return "the locale cannot spell this name; set LC_ALL=C.UTF-8";
    }

    /** Not the locale's: Java 17 takes a missing locale, as in most containers, to mean ASCII. */
    @Override
    public Charset charsetOf(String stream) {
        return UTF_8;
    }

    @Override
    public Optional<Boolean> obeysAnsi() {
        return Optional.empty();
    }

    /** Without setsid, the Ctrl-C that stops the server would also close a browser that it started. */
    @Override
    public List<String> browserCommand(String address) {
        boolean isMac = System.getProperty("os.name").startsWith("Mac");
        return isMac ? List.of("open", address) : List.of("setsid", "xdg-open", address);
    }

    @Override
    public List<Path> chromiumPlaces() {
        return Stream.of("Google Chrome", "Chromium", "Microsoft Edge")
                .map(name -> Path.of("/Applications", name + ".app", "Contents", "MacOS", name))
                .toList();
    }

    @Override
    public boolean isRoot() {
        return "root".equals(System.getProperty("user.name"));
    }

    /** The pipe closes when this process dies. macOS has no setsid, but its shell makes a group without a terminal. */
    @Override
    public List<String> asCompanion(List<String> command) {
        String script = """
                exec 3<&0
                if command -v setsid >/dev/null; then set -- setsid "$@"; else set -m; fi
                "$@" </dev/null 3<&- &
                child=$!
                trap '' INT HUP TERM
                { read -r _ <&3; kill "$child"; } &
                wait "$child"
                kill -9 $!
                """;
        return Stream.concat(Stream.of("/bin/sh", "-c", script, "sh"), command.stream())
                .toList();
    }

    @Override
    public List<Path> postgresHomes() {
        return Stream.of(
                        Folders.children(Path.of("/usr/lib/postgresql"), ""),
                        Folders.children(Path.of("/usr"), "pgsql-"),
                        Folders.children(Path.of("/opt/homebrew/opt"), "postgresql"),
                        Folders.children(Path.of("/usr/local/opt"), "postgresql"),
                        Folders.children(Path.of("/Applications/Postgres.app/Contents/Versions"), ""))
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public String postgresBuild() {
        String system = System.getProperty("os.name").startsWith("Mac") ? "darwin" : "linux";
        return system + "-" + (System.getProperty("os.arch").equals("aarch64") ? "arm_64" : "x86_64");
    }

    @Override
    public PostgresLauncher postgresLauncher(Path binaries, Path data) throws IOException {
        return UnixPostgresLauncher.withAccessTo(binaries, data);
    }

    @Override
    public ExternalCommand postgresProgram(Path executable) {
        return ExternalCommand.of(executable);
    }

    @Override
    public boolean isPostgresServer(ProcessHandle process, Path pgData, Instant started) {
        return process.info().commandLine().orElse("").contains("postgres -D " + pgData);
    }
}
