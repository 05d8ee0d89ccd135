package dev.frametail.run.live;

import static dev.frametail.testing.Patience.await;
import static dev.frametail.testing.StreamProbe.distinctIntervals;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.database.DatabaseUrl;
import dev.frametail.testing.CuttingProxy;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class DurabilityTest {
    private final String database = TestDatabase.fresh();

    @Test
    void aStopCommitsWhatWasReceivedAndTheRunResumesOnTheNextServer() {
        JsonObject started;
        try (TestServer first = start();
                StreamProbe client = StreamProbe.connect(first.port())) {
            started = client.start();
            client.batch(0, distinctIntervals(0, 300));
            first.close();
            assertThat(client.expect("closed").getInteger("code")).isEqualTo(1012);
        }

        try (TestServer next = start();
                StreamProbe client = StreamProbe.connect(next.port())) {
            assertThat(next.run(started).getString("state")).isEqualTo("interrupted");
            assertThat(client.resume(started).getLong("received")).isEqualTo(300);
            assertThat(next.run(started).getString("state")).isEqualTo("streaming");
            client.batch(290, distinctIntervals(290, 400));
            assertThat(client.finish().getJsonObject("stats").getLong("frames")).isEqualTo(400);
            assertThat(next.storedIntervals(started)).isEqualTo(distinctIntervals(0, 400));
        }
    }

    @Test
    void whileTheDatabaseIsAwayFiguresGoOnAndAfterwardsItCatchesUp() {
        try (CuttingProxy proxy = CuttingProxy.to(DatabaseUrl.parse(database).port());
                TestServer server = TestServer.start("database-url=" + TestDatabase.through(proxy, database));
                StreamProbe client = StreamProbe.connect(server.port());
                StreamProbe latecomer = StreamProbe.connect(server.port())) {
            JsonObject started = client.start();
            client.batch(0, distinctIntervals(0, 10));
            client.awaitDurable(10);

            proxy.refuse(true);
            proxy.cut();
            client.batch(10, distinctIntervals(10, 20));
            JsonObject startedLate = latecomer.start();
            latecomer.batch(0, 16);
            assertThat(server.get("/health/ready").statusCode()).isEqualTo(503);
            assertThat(server.get("/health/live").statusCode()).isEqualTo(200);
            assertThat(client.batch(20, distinctIntervals(20, 30)).getLong("durable"))
                    .isEqualTo(10);

            proxy.refuse(false);
            client.awaitDurable(30);
            latecomer.awaitDurable(1);
            assertThat(server.get("/health/ready").statusCode()).isEqualTo(200);
            assertThat(server.storedIntervals(started)).isEqualTo(distinctIntervals(0, 30));
            assertThat(server.storedIntervals(startedLate)).containsExactly(16);
        }
    }

    @Test
    @Timeout(60)
    void withTheDatabaseAwayADeleteFailsHarmlesslyAndAStopStillEnds() {
        try (CuttingProxy proxy = CuttingProxy.to(DatabaseUrl.parse(database).port());
                TestServer server = TestServer.start("database-url=" + TestDatabase.through(proxy, database));
                StreamProbe client = StreamProbe.connect(server.port())) {
            JsonObject started = client.start();
            proxy.refuse(true);
            proxy.cut();

            assertThat(TestServer.send(server.request("/api/v1/runs/" + started.getString("run"))
                                    .DELETE()
                                    .header("Authorization", "Bearer " + started.getString("token")))
                            .statusCode())
                    .isEqualTo(503);
            assertThat(client.batch(0, 16).getLong("received")).isEqualTo(1);

            server.close();
            assertThat(client.expect("closed").getInteger("code")).isEqualTo(1012);
        }
    }

    @Test
    void aServerThatLostARunToAnotherCannotWriteToItAndCanGetItBack() {
        try (TestServer one = start();
                TestServer other = start();
                StreamProbe stale = StreamProbe.connect(one.port());
                StreamProbe moved = StreamProbe.connect(other.port());
                StreamProbe returned = StreamProbe.connect(one.port())) {
            JsonObject started = stale.start();
            stale.batch(0, distinctIntervals(0, 10));
            stale.awaitDurable(10);

            moved.resume(started);
            stale.batch(10, 99, 99, 99);
            assertThat(stale.expect("closed").getInteger("code")).isEqualTo(1012);
            moved.batch(10, distinctIntervals(10, 12));
            moved.awaitDurable(12);

            assertThat(returned.resume(started).getLong("received")).isEqualTo(12);
            returned.finish();
            assertThat(one.storedIntervals(started)).isEqualTo(distinctIntervals(0, 12));
        }
    }

    @Test
    void anAbandonedRunLeavesMemoryStaysReadableAndCanBeResumedAfterPacking() {
        try (TestServer server = TestServer.start("database-url=" + database, "resume-seconds=0")) {
            JsonObject started;
            try (StreamProbe client = StreamProbe.connect(server.port())) {
                started = client.start();
                for (int offset = 0; offset < 150_000; offset += 50_000) {
                    client.batch(offset, distinctIntervals(offset, offset + 50_000));
                    client.awaitDurable(offset + 50_000);
                }
            }

            await().until(() ->
                    TestDatabase.sql(database, "SELECT packed FROM run").equals(List.of("t")));

            assertThat(TestDatabase.sql(database, "SELECT intervals FROM run_chunk ORDER BY first_offset"))
                    .containsExactly("100000", "50000");
            // Its summary takes some for a moment.
            await().untilAsserted(() ->
                    assertThat(server.metric("frametail_runs_memory_bytes")).isZero());
            assertThat(server.metric("frametail_streams_active")).isZero();
            assertThat(server.run(started).getString("state")).isEqualTo("interrupted");
            try (StreamProbe client = StreamProbe.connect(server.port())) {
                client.resume(started);
                client.batch(150_000, distinctIntervals(150_000, 150_010));
                client.finish();
            }
            assertThat(server.storedIntervals(started)).isEqualTo(distinctIntervals(0, 150_010));
        }
    }

    @Test
    void aRunThatCouldNotBePackedHoldsNoOtherUpAndIsTriedAgain() {
        try (TestServer server = TestServer.start("database-url=" + database)) {
            // The older run's chunk has a form that does not exist, until the test mends it.
            TestDatabase.sql(database, """
                    WITH made AS (
                        INSERT INTO run (id, started_at, finished, token_hash, rules, tags)
                        SELECT gen_random_uuid(), now() - form * interval '1 second', true, '', 'live',
                            jsonb_build_object('form', form::text)
                        FROM unnest(ARRAY[9, 1]) AS form RETURNING id, tags
                    )
                    INSERT INTO run_chunk SELECT id, 0, 1, set_byte('\\x000102', 0, (tags ->> 'form')::int) FROM made
                    """);
            String states = "SELECT packed FROM run ORDER BY started_at";
            await().until(() -> TestDatabase.sql(database, states).equals(List.of("f", "t")));

            TestDatabase.sql(database, "UPDATE run_chunk SET data = set_byte(data, 0, 1)");

            await().until(() -> TestDatabase.sql(database, states).equals(List.of("t", "t")));
        }
    }

    @Test
    void manyRunsShareATransaction() {
        try (TestServer server = TestServer.start("database-url=" + database, "workers=1")) {
            List<StreamProbe> clients = new ArrayList<>();
            for (int i = 0; i < 20; i++) {
                clients.add(StreamProbe.connect(server.port()));
                clients.get(i).start();
            }

            clients.forEach(client -> client.sendBinary(0, 16, 17));
            clients.forEach(client -> client.awaitDurable(2));

            List<String> transactions = TestDatabase.sql(database, "SELECT xmin FROM run_chunk");
            assertThat(transactions).hasSize(20);
            assertThat(transactions.stream().distinct().count()).isLessThan(20);
            clients.forEach(StreamProbe::close);
        }
    }

    @Test
    void runsThatResumeAllAtOnceEachGetTheirOwnFramesAndChannels() {
        List<JsonObject> runs = new ArrayList<>();
        try (TestServer first = start()) {
            for (int run = 0; run < 100; run++) {
                try (StreamProbe client = StreamProbe.connect(first.port())) {
                    runs.add(client.start());
                    client.batch(0, distinctIntervals(run, 2 * run));
                    if (run % 2 == 1) {
                        client.send(
                                StreamProbe.jsonBatch(run, 20).put("channels", JsonObject.of("gpuBusyMs", List.of(9))));
                    }
                    if (run % 10 == 9) {
                        client.finish();
                    } else {
                        client.batch(run + run % 2, 30);
                    }
                }
            }
        }

        try (TestServer next = TestServer.start("database-url=" + database, "workers=1")) {
            List<StreamProbe> clients =
                    runs.stream().map(run -> StreamProbe.connect(next.port())).toList();
            for (int run = 0; run < runs.size(); run++) {
                clients.get(run).sendResume(runs.get(run));
            }
            for (int run = 0; run < runs.size(); run++) {
                try (StreamProbe client = clients.get(run)) {
                    if (run % 10 == 9) {
                        client.expectError("finished");
                        assertThat(client.expect("result")
                                        .getJsonObject("stats")
                                        .getInteger("frames"))
                                .isEqualTo(run + 1);
                    } else {
                        assertThat(client.expect("resumed").getInteger("durable"))
                                .isEqualTo(run + run % 2 + 1);
                    }
                    assertThat(next.run(runs.get(run)).getJsonArray("channels")).hasSize(run % 2);
                }
            }
        }
    }

    private TestServer start() {
        return TestServer.start("database-url=" + database);
    }
}
