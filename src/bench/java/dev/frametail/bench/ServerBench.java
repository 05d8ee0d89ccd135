package dev.frametail.bench;

import dev.frametail.load.Load;
import dev.frametail.load.LoadPlan;
import dev.frametail.load.LoadPlan.Mode;
import dev.frametail.load.LoadResult;
import dev.frametail.load.SyntheticFrames;
import dev.frametail.testing.Patience;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestDatabase;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Consumer;

/** The server beside a bare echo. The load generator and PostgreSQL share the machine with both. */
final class ServerBench {
    private static final int ROUNDS = 7;
    private static final int BATCH_ROUNDS = 3;
    private static final int WARM_UP_ROUNDS = 3;

    private ServerBench() {}

    static void throughput() throws IOException {
        try (Child echo = Child.echo();
                Child frametail = Child.frametail(TestDatabase.fresh())) {
            Rounds rounds = new Rounds();
            for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
                Rounds kept = round < 0 ? new Rounds() : rounds;
                kept.add("echo", flatOut(echo, Mode.NO_STORE).batchesPerSecond());
                kept.add("not stored", exact(flatOut(frametail, Mode.NO_STORE)).batchesPerSecond());
                LoadResult stored = exact(flatOut(frametail));
                kept.add("stored", stored.batchesPerSecond());
                kept.add(
                        "stored, no figures",
                        exact(flatOut(frametail, Mode.NO_STATS)).batchesPerSecond());
                System.out.println("durable: " + stored.durable());
            }
            rounds.printEach("batches/s");
            rounds.printRatio("not stored", "echo");
            rounds.printRatio("stored", "echo");
            rounds.printRatio("stored, no figures", "echo");
        }
    }

    /** Processor time, unlike a rate, does not depend on how much of the machine the load generator takes. */
    static void batch() throws IOException {
        String checkout = System.getenv("EARLIER_CHECKOUT");
        try (Child echo = Child.echo();
                Child frametail = Child.frametail(TestDatabase.fresh());
                Child earlier = checkout == null ? null : Child.frametailOf(checkout, TestDatabase.fresh())) {
            Rounds rounds = new Rounds();
            for (int round = -WARM_UP_ROUNDS; round < BATCH_ROUNDS; round++) {
                Rounds kept = round < 0 ? new Rounds() : rounds;
                kept.add("echo", microsPerBatch(echo, result -> {}, Mode.NO_STORE));
                kept.add("stored", microsPerBatch(frametail, ServerBench::exact));
                if (earlier != null) {
                    kept.add("stored, earlier", microsPerBatch(earlier, result -> {}));
                }
            }
            rounds.printEach("µs a batch");
            rounds.printRatio("stored", "echo");
            if (earlier != null) {
                rounds.printRatio("stored", "stored, earlier");
            }
        }
    }

    /** Of all the server's threads, from the first batch until the last is committed. */
    private static double microsPerBatch(Child server, Consumer<LoadResult> check, Mode... modes) {
        try (Load load = new Load(flatOutPlan(server, modes))) {
            load.open();
            double before = Usage.seconds(server.process().toHandle());
            load.send();
            double seconds = Usage.seconds(server.process().toHandle()) - before;
            LoadResult result = load.finish();
            check.accept(result);
            return seconds * 1e6 / result.batches();
        }
    }

    private static LoadPlan flatOutPlan(Child server, Mode... modes) {
        return new LoadPlan(List.of(server.uri()), 400, 0, 4, EnumSet.of(Mode.FLAT_OUT, modes));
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

    static LoadResult flatOut(Child server, Mode... modes) {
        try (Load load = new Load(flatOutPlan(server, modes))) {
            load.open();
            load.send();
            return load.finish();
        }
    }

    static LoadResult exact(LoadResult result) {
        if (result.exact() != result.streams()) {
            throw new AssertionError("not every result is exact: " + result);
        }
        return result;
    }
}
