package dev.frametail.bench;

import dev.frametail.load.Load;
import dev.frametail.load.LoadPlan;
import dev.frametail.load.LoadResult;
import dev.frametail.load.Stopwatch;
import dev.frametail.load.SyntheticFrames;
import dev.frametail.stats.Nanos;
import dev.frametail.testing.Patience;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestDatabase;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** The server beside a bare echo. The load generator and PostgreSQL share the machine with both. */
final class ServerBench {
    private static final int ROUNDS = 7;
    private static final int WARM_UP_ROUNDS = 3;
    /** The JIT takes one of two cores for about this long after the sockets have opened. */
    private static final int WARM_UP_SECONDS = 40;

    private ServerBench() {}

    static void throughput() throws IOException {
        try (Child echo = Child.echo();
                Child frametail = Child.frametail(TestDatabase.fresh())) {
            Rounds rounds = new Rounds();
            for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
                Rounds kept = round < 0 ? new Rounds() : rounds;
                kept.add("echo", flatOut(echo, false).batchesPerSecond());
                kept.add("not stored", exact(flatOut(frametail, false)).batchesPerSecond());
                LoadResult stored = exact(flatOut(frametail, true));
                kept.add("stored", stored.batchesPerSecond());
                System.out.println("durable: " + stored.durable());
            }
            rounds.printEach("batches/s");
            rounds.printRatio("not stored", "echo");
            rounds.printRatio("stored", "echo");
        }
    }

    static void streams() throws IOException {
        for (int streams : new int[] {5_000, 10_000}) {
            try (Child echo = Child.echo()) {
                paced("echo", echo, streams, false);
            }
            try (Child frametail = Child.frametail(TestDatabase.fresh())) {
                exact(paced("frametail", frametail, streams, true));
            }
        }
    }

    /** One-minute runs, with the tags that the pacing page sends. */
    static void storage() throws IOException {
        int runs = 1000;
        int frames = 3600;
        String database = TestDatabase.fresh();
        JsonObject options = JsonObject.of(
                "refreshHz",
                60,
                "clockStepMs",
                0.005,
                "tags",
                JsonObject.of("stress", "medium", "duration", "60 s", "viewport", "1280x900", "pixelRatio", "1"));
        try (Child frametail = Child.frametail(database)) {
            for (int run = 0; run < runs; run++) {
                StreamProbe.record(
                        frametail.uri().getPort(), options, SyntheticFrames.browser(new Random(run), frames));
            }
            awaitPacked(database);
        }
        for (String vacuum : List.of("VACUUM", "VACUUM FULL")) {
            TestDatabase.sql(database, vacuum);
            long bytes = Long.parseLong(TestDatabase.sql(
                            database, "SELECT pg_total_relation_size('run') + pg_total_relation_size('run_chunk')")
                    .get(0));
            System.out.printf(
                    Locale.ROOT,
                    "after %s: %.2f bytes a frame, tables and indexes%n",
                    vacuum,
                    (double) bytes / runs / frames);
        }
    }

    static void awaitPacked(String database) {
        Patience.await()
                .until(() -> TestDatabase.sql(database, "SELECT count(*) FROM run WHERE NOT packed")
                        .equals(List.of("0")));
    }

    private static LoadResult flatOut(Child server, boolean store) {
        return measure(new LoadPlan(server.uri(), 400, 0, 4, true, store));
    }

    private static LoadResult paced(String name, Child server, int streams, boolean store) throws IOException {
        flatOut(server, store);
        long idleBytes = server.liveHeapBytes();
        try (Load load = new Load(new LoadPlan(server.uri(), streams, WARM_UP_SECONDS, 60, false, store))) {
            load.open();
            CompletableFuture<?> sent = CompletableFuture.runAsync(load::send);
            if (store) {
                printTimeToCommit(server, sent);
            }
            sent.join();
            long bytesPerStream = (server.liveHeapBytes() - idleBytes) / streams;
            LoadResult result = load.finish();
            System.out.printf(Locale.ROOT, "%s: %,d bytes of heap a stream, %s%n", name, bytesPerStream, result);
            return result;
        }
    }

    /** The load's streams learn of a commit only from their next answer, a second later. This one keeps asking. */
    private static void printTimeToCommit(Child server, CompletableFuture<?> until) {
        LockSupport.parkNanos(WARM_UP_SECONDS * Nanos.PER_SECOND);
        Stopwatch stopwatch = new Stopwatch();
        Random random = new Random(1);
        try (StreamProbe probe = StreamProbe.connect(server.uri().getPort())) {
            probe.start();
            for (long offset = 0; !until.isDone(); offset++) {
                // Sending at once would always just miss a commit.
                LockSupport.parkNanos(Nanos.fromMs(random.nextInt(200)));
                long startNanos = System.nanoTime();
                while (probe.batch(offset, 16.7).getLong("durable") <= offset) {
                    LockSupport.parkNanos(Nanos.fromMs(10));
                }
                stopwatch.stop(startNanos);
            }
        }
        System.out.println("committed: " + stopwatch.delays());
    }

    private static LoadResult measure(LoadPlan plan) {
        try (Load load = new Load(plan)) {
            load.open();
            load.send();
            return load.finish();
        }
    }

    private static LoadResult exact(LoadResult result) {
        if (result.exact() != result.streams()) {
            throw new AssertionError("not every result is exact: " + result);
        }
        return result;
    }
}
