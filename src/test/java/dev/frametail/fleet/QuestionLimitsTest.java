package dev.frametail.fleet;

import static dev.frametail.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.frametail.analysis.Method;
import dev.frametail.database.DatabaseUrl;
import dev.frametail.database.Pools;
import dev.frametail.database.Sql;
import dev.frametail.library.Cursor;
import dev.frametail.run.MemoryBudget;
import dev.frametail.run.Refusal;
import dev.frametail.run.store.RunStore;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Synthetic runs in which no two intervals are equal, which is the most that frames can take. */
class QuestionLimitsTest {
    private static final Selection ALL = new Selection(Selection.EARLIEST, Selection.LATEST, Map.of(), null, false);
    private static final Vertx VERTX = Vertx.vertx();

    @AutoClose
    private static final TestServer SERVER = TestServer.start();

    private static final Sql SQL = new Sql(Pools.open(VERTX, DatabaseUrl.parse(SERVER.databaseUrl()), "test"));

    private final MemoryBudget memory = new MemoryBudget(12 << 20);

    @AutoClose
    private final Fleet fleet = new Fleet(VERTX, SQL, new RunStore(SQL, "test"), memory);

    @BeforeAll
    static void recordRuns() {
        for (int run = 0; run < 8; run++) {
            StreamProbe.record(
                    SERVER.port(),
                    JsonObject.of("tags", JsonObject.of("run", String.valueOf(run))),
                    new Random(run).doubles(50_000, 4, 40).toArray());
        }
    }

    @AfterEach
    void forgetLargeRuns() {
        TestDatabase.sql(SERVER.databaseUrl(), "DELETE FROM run WHERE tags ->> 'size' = 'large'");
    }

    @AfterAll
    static void stop() {
        VERTX.close().await();
    }

    @Test
    void aQuestionThatOutgrowsItsRoomIsRefusedAndANarrowerOneIsAnswered() {
        assertThatThrownBy(() -> fleet.pools(ALL, null, () -> false).await())
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("6 MiB that the fleet may use");
        assertThat(memory.usedBytes()).isZero();

        Fleet.Pools narrower =
                fleet.pools(ALL.with("run", "3"), null, () -> false).await();

        assertThat(narrower.pools().get(0).stats().frames()).isEqualTo(50_000);
        await().until(() -> memory.usedBytes() == 0);
    }

    @Test
    void aRunThatDoesNotFitAloneIsNamedAndTheRestAreAnswered() {
        UUID large = recordLarge(300_000);
        Selection both = ALL.with("run", "3");

        await().until(() -> fleet.runs(both, Cursor.before(both.to()), 10, () -> false)
                .await()
                .tooLarge()
                .isEmpty());
        Fleet.RunPage page =
                fleet.runs(both, Cursor.before(both.to()), 10, () -> false).await();
        Fleet.Pools pools = fleet.pools(both, null, () -> false).await();
        Fleet.TagComparison comparison = fleet.compare(ALL, "run", "2", "3", Method.DEFAULT, true, () -> false)
                .await();

        assertThat(page.runs()).as("a list needs only the stored summaries").hasSize(2);
        assertThat(pools.pools().get(0).stats()).isEqualTo(page.runs().get(1).stats());
        assertThat(comparison.candidate().runs()).isOne();
        assertThat(List.of(pools.tooLarge(), comparison.tooLarge()))
                .allSatisfy(
                        left -> assertThat(left).extracting(Fleet.LargeRun::id).containsExactly(large));
        assertThat(memory.usedBytes()).isZero();
    }

    @Test
    void aRunThatFitsOnlyAloneMakesWayForTheRest() {
        UUID large = recordLarge(170_000);

        Fleet.Pools alone =
                fleet.pools(ALL.with("size", "large"), null, () -> false).await();
        Fleet.Pools together =
                fleet.pools(ALL.with("run", "3"), null, () -> false).await();

        assertThat(alone.pools().get(0).stats().frames()).isEqualTo(170_000);
        assertThat(together.pools().get(0).stats().frames()).isEqualTo(50_000);
        assertThat(together.tooLarge()).extracting(Fleet.LargeRun::id).containsExactly(large);
    }

    @Test
    void aQuestionWhoseAskerHasLeftIsDropped() {
        assertThatThrownBy(() -> fleet.pools(ALL, null, () -> true).await()).isInstanceOf(CancellationException.class);
        assertThat(memory.usedBytes()).isZero();
    }

    private static UUID recordLarge(int frames) {
        try (StreamProbe client = StreamProbe.connect(SERVER.port())) {
            JsonObject started = client.start(JsonObject.of("tags", JsonObject.of("run", "3", "size", "large")));
            Random random = new Random(frames);
            for (int offset = 0; offset < frames; offset += 10_000) {
                client.batch(offset, random.doubles(10_000, 4, 40).toArray());
            }
            client.finish();
            return UUID.fromString(started.getString("run"));
        }
    }
}
