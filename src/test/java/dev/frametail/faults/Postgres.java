package dev.frametail.faults;

import dev.frametail.recording.Rows;
import dev.frametail.testing.StoredRows;
import dev.frametail.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The embedded PostgreSQL of a server under test, as it runs now. */
record Postgres(ProcessHandle postmaster, String url) {

    /** Looks among the server's own descendants, so that a stale pid file cannot point at a stranger. */
    static Postgres among(List<ProcessHandle> descendants, Path dataDir) throws IOException {
        List<String> pidFile = Files.readAllLines(dataDir.resolve("postgres/postmaster.pid"));
        String password = Files.readString(dataDir.resolve("postgres.password")).strip();
        return new Postgres(
                descendants.stream()
                        .filter(process -> process.pid() == Long.parseLong(pidFile.get(0)))
                        .findAny()
                        .orElseThrow(),
                "postgres://frametail:%s@127.0.0.1:%s/postgres?sslmode=disable".formatted(password, pidFile.get(3)));
    }

    Rows storedRows(String run) {
        return StoredRows.of(url, run);
    }

    List<String> sql(String statement) {
        return TestDatabase.sql(url, statement);
    }

    /** The processes that serve Frametail's pool. */
    List<ProcessHandle> backends() {
        List<String> pids = sql("SELECT pid FROM pg_stat_activity WHERE application_name LIKE 'frametail-%'");
        return postmaster
                .children()
                .filter(child -> pids.contains(Long.toString(child.pid())))
                .toList();
    }

    /** The postmaster goes first, so that it forks no child that would miss the signal. */
    void freeze() {
        signal("STOP", Stream.of(postmaster));
        signal("STOP", postmaster.children());
    }

    void thaw() {
        signal("CONT", Stream.concat(postmaster.children(), Stream.of(postmaster)));
    }

    private static void signal(String name, Stream<ProcessHandle> processes) {
        List<String> pids =
                processes.map(process -> Long.toString(process.pid())).toList();
        Shell.succeeds("sh", "-c", "kill -s " + name + " " + String.join(" ", pids));
    }
}
