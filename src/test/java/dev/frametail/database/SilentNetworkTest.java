package dev.frametail.database;

import static dev.frametail.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.frametail.testing.CuttingProxy;
import dev.frametail.testing.TestDatabase;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.Pool;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SilentNetworkTest {
    private final Vertx vertx = Vertx.vertx();
    private final String url = TestDatabase.fresh();
    private final CuttingProxy proxy = CuttingProxy.to(DatabaseUrl.parse(url).port());

    @AfterEach
    void close() {
        proxy.close();
        vertx.close().await();
    }

    @Test
    void connectionsWhoseQueriesAreNeverAnsweredMakeRoomForNewOnes() throws Exception {
        Pool pool = open("disable");
        await().until(() -> {
            Future.join(onEveryConnection(pool)).otherwiseEmpty().await();
            return pool.size() == Pools.CONNECTIONS;
        });
        proxy.silence();

        List<Future<?>> lost = onEveryConnection(pool);

        await().until(() -> lost.stream().allMatch(Future::isComplete));
        assertThat(lost).anyMatch(Future::failed);
        assertThat(ask(pool, "SELECT 'after'")).isEqualTo("after");
    }

    @ParameterizedTest
    @ValueSource(strings = {"disable", "prefer"})
    void soDoConnectionsWhoseLoginIsNeverAnswered(String sslMode) throws Exception {
        Pool pool = open(sslMode);
        proxy.stall(true);
        List<Future<?>> lost = onEveryConnection(pool);
        await().until(() -> lost.stream().allMatch(Future::failed));
        proxy.silence();

        proxy.stall(false);

        assertThat(ask(pool, "SELECT 'after'")).isEqualTo("after");
    }

    @Test
    void aSlowStatementIsCancelledAndNotLeftRunningBehindAClosedConnection() {
        // The cancellation races the close, and leads by half of this.
        Pool pool = Pools.open(vertx, DatabaseUrl.parse(url), "node-7", Duration.ofSeconds(6));

        assertThatThrownBy(() -> ask(pool, "SELECT pg_sleep(60)")).hasMessageContaining("statement timeout");
    }

    private Pool open(String sslMode) {
        String throughProxy = TestDatabase.through(proxy, url).replace("sslmode=disable", "sslmode=" + sslMode);
        DatabaseUrl parsed = DatabaseUrl.parse(throughProxy);
        assertThat(parsed.sslMode().value).isEqualTo(sslMode);
        return Pools.open(vertx, parsed, "node-7", Duration.ofSeconds(2));
    }

    private static List<Future<?>> onEveryConnection(Pool pool) {
        return Stream.<Future<?>>generate(
                        () -> pool.query("SELECT pg_sleep(0.1)").execute())
                .limit(Pools.CONNECTIONS)
                .toList();
    }

    private static String ask(Pool pool, String sql) throws TimeoutException {
        return pool.query(sql)
                .execute()
                .await(10, TimeUnit.SECONDS)
                .iterator()
                .next()
                .getString(0);
    }
}
