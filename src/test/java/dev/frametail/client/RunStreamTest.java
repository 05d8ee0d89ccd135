package dev.frametail.client;

import static dev.frametail.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.frametail.database.DatabaseUrl;
import dev.frametail.stats.Stats;
import dev.frametail.testing.CuttingProxy;
import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class RunStreamTest {
    private static TestServer server;

    private final List<String> losses = new CopyOnWriteArrayList<>();

    @BeforeAll
    static void start() {
        server = TestServer.start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void cutsAndSilenceLoseNoIntervalOfARunLongerThanTheBacklog() throws InterruptedException {
        double[] sent = IntStream.range(0, 3000).mapToDouble(i -> 5 + i / 8.0).toArray();
        try (CuttingProxy proxy = CuttingProxy.to(server.port());
                RunStream run = open(proxy, new RunStream.Limits(700, Duration.ofSeconds(3)))) {
            for (int i = 0; i < sent.length; i++) {
                run.add(sent[i]);
                if (i == 800 || i == 2999) {
                    proxy.cut();
                } else if (i == 1800) {
                    proxy.silence();
                }
            }

            assertThat(run.finish().frames()).isEqualTo(sent.length);
            assertThat(server.storedIntervals(JsonObject.of("run", run.link().id())))
                    .isEqualTo(sent);
            assertThat(losses).contains("no answer in time");
        }
    }

    @Test
    void givingUpSaysHowManyFramesAreAtStake() throws InterruptedException {
        try (CuttingProxy proxy = CuttingProxy.to(server.port());
                RunStream run = open(proxy, RunStream.Limits.DEFAULT)) {
            proxy.refuse(true);
            proxy.cut();
            await().until(() -> !losses.isEmpty());
            run.add(10);
            run.add(11);
            run.giveUpAfter(Duration.ofMillis(100));

            assertThatThrownBy(run::finish)
                    .hasMessageContainingAll(run.link().toString(), "2 frames not known to be stored");
        }
    }

    @Test
    void aServerThatAnswersButCommitsNothingIsGivenUpToo() throws InterruptedException {
        String url = TestDatabase.fresh();
        try (CuttingProxy database = CuttingProxy.to(DatabaseUrl.parse(url).port());
                TestServer cutOff = TestServer.start("database-url=" + TestDatabase.through(database, url));
                CuttingProxy proxy = CuttingProxy.to(cutOff.port());
                RunStream run = open(proxy, new RunStream.Limits(2, Duration.ofSeconds(15)))) {
            database.refuse(true);
            database.cut();
            run.add(10);
            run.add(11);
            run.giveUpAfter(Duration.ofMillis(100));

            assertThatThrownBy(() -> run.add(12)).hasMessageContaining("commits nothing");
            database.refuse(false);
        }
    }

    private RunStream open(CuttingProxy proxy, RunStream.Limits limits) throws InterruptedException {
        return RunStream.start(
                ServerAddress.parse("127.0.0.1:" + proxy.port()),
                null,
                "synthetic",
                Map.of(),
                limits,
                new RunStream.Listener() {
                    @Override
                    public void figures(Stats stats) {}

                    @Override
                    public void lost(String cause) {
                        losses.add(cause);
                    }
                });
    }
}
