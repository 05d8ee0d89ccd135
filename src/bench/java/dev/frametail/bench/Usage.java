package dev.frametail.bench;

import dev.frametail.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** What a server, its PostgreSQL and this process have used so far. The times are processor time. */
record Usage(double serverSeconds, double databaseSeconds, double generatorSeconds, long logBytes) {
    private static final double TICKS_PER_SECOND = 100;

    static Usage of(Child server, String database) {
        // A PostgreSQL that these benchmarks started: the first line of this file is its main process.
        String pid = TestDatabase.sql(database, "SELECT split_part(pg_read_file('postmaster.pid'), E'\\n', 1)")
                .get(0);
        ProcessHandle postgres = ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
        return new Usage(
                seconds(server.process().toHandle()),
                Stream.concat(Stream.of(postgres), postgres.children())
                        .mapToDouble(Usage::seconds)
                        .sum(),
                seconds(ProcessHandle.current()),
                Long.parseLong(TestDatabase.sql(database, "SELECT pg_current_wal_lsn() - '0/0'")
                        .get(0)));
    }

    Usage since(Usage before) {
        return new Usage(
                serverSeconds - before.serverSeconds,
                databaseSeconds - before.databaseSeconds,
                generatorSeconds - before.generatorSeconds,
                logBytes - before.logBytes);
    }

    /** With that of its children that have ended, which {@link ProcessHandle.Info} leaves out. */
    static double seconds(ProcessHandle process) {
        try {
            String[] fields = Files.readString(Path.of("/proc/" + process.pid() + "/stat"))
                    .replaceFirst(".*\\) ", "")
                    .split(" ", -1);
            return Arrays.stream(fields, 11, 15).mapToLong(Long::parseLong).sum() / TICKS_PER_SECOND;
        } catch (IOException justEnded) {
            return 0;
        }
    }
}
