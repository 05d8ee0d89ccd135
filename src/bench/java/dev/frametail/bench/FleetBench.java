package dev.frametail.bench;

import dev.frametail.load.Load;
import dev.frametail.load.LoadPlan;
import dev.frametail.load.LoadResult;
import dev.frametail.load.SyntheticFrames;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Pools 10,000 synthetic one-minute runs by release, and times live streams with and without that beside them. */
final class FleetBench {
    private static final int STREAMED = 500;
    private static final int RUNS = 10_000;
    private static final int FRAMES = 3600;
    private static final int RELEASES = 10;
    private static final int ROUNDS = 5;
    private static final String TOKEN = UUID.randomUUID().toString();

    private FleetBench() {}

    static void run() throws IOException {
        String database = TestDatabase.fresh();
        try (Child server = Child.frametail(database, "--operator-token", TOKEN)) {
            fill(server, database);
            System.out.printf(Locale.ROOT, "the first question after a start: %.2f s%n", secondsToPool(server));
            Rounds rounds = new Rounds();
            for (int round = 0; round < ROUNDS; round++) {
                rounds.add("10,000 runs of 3,600 frames, pooled by release", secondsToPool(server));
            }
            rounds.printEach("s");

            // The first load warms the JIT up.
            streamBeside(server, false);
            System.out.println("1,000 streams alone: " + streamBeside(server, false));
            System.out.println("1,000 streams beside constant pooling: " + streamBeside(server, true));
        }
    }

    /** Some runs are streamed and the rest are copies. The server caches nothing, so a copy costs it as much. */
    private static void fill(Child server, String database) {
        for (int run = 0; run < STREAMED; run++) {
            StreamProbe.record(
                    server.uri().getPort(),
                    JsonObject.of("tags", JsonObject.of("app", "synthetic", "release", "1." + run % RELEASES)),
                    SyntheticFrames.browser(new Random(run), FRAMES));
        }
        ServerBench.awaitPacked(database);
        TestDatabase.sql(database, """
                WITH copy AS MATERIALIZED (
                    SELECT run.*, gen_random_uuid() AS new_id, n FROM run, generate_series(1, %d) AS n
                ), runs AS (
                    INSERT INTO run (id, started_at, finished, packed, token_hash, rules, tags)
                    SELECT new_id, started_at - n * interval '1 hour', true, true, token_hash, rules, tags FROM copy
                )
                INSERT INTO run_chunk SELECT new_id, first_offset, intervals, data FROM copy JOIN run_chunk ON run_id = id
                """.formatted(RUNS / STREAMED - 1));
        TestDatabase.sql(database, "VACUUM ANALYZE");
    }

    private static double secondsToPool(Child server) {
        long startNanos = System.nanoTime();
        String answer = TestServer.send(
                        HttpRequest.newBuilder(server.uri().resolve("/api/v1/fleet/pools?by=release&tag.app=synthetic"))
                                .header("Authorization", "Bearer " + TOKEN))
                .body();
        double seconds = (System.nanoTime() - startNanos) / 1e9;
        JsonArray pools = new JsonObject(answer).getJsonArray("pools", new JsonArray());
        long frames = IntStream.range(0, pools.size())
                .mapToLong(i -> pools.getJsonObject(i).getJsonObject("stats").getLong("frames"))
                .sum();
        if (frames != (long) RUNS * FRAMES) {
            throw new AssertionError("not every frame was pooled: " + answer);
        }
        return seconds;
    }

    private static LoadResult streamBeside(Child server, boolean pooling) {
        try (Load load = new Load(new LoadPlan(server.uri(), 1000, 0, 10, false, true))) {
            load.open();
            CompletableFuture<Void> sending = CompletableFuture.runAsync(load::send);
            while (pooling && !sending.isDone()) {
                secondsToPool(server);
            }
            sending.join();
            return load.finish();
        }
    }
}
