package dev.frametail.run.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.database.DatabaseUrl;
import dev.frametail.database.Pools;
import dev.frametail.database.Sql;
import dev.frametail.recording.Mark;
import dev.frametail.recording.Rows;
import dev.frametail.run.CommitDelay;
import dev.frametail.run.MemoryBudget;
import dev.frametail.run.MetricTags;
import dev.frametail.run.RunLimits;
import dev.frametail.run.RunOptions;
import dev.frametail.run.metrics.FrameMetrics;
import dev.frametail.run.metrics.RunMetrics;
import dev.frametail.run.store.ChunkStore;
import dev.frametail.run.store.RunServices;
import dev.frametail.run.store.RunStore;
import dev.frametail.stats.Rules;
import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One worker with one run, on a real database and a clock that the test turns. Each tick is 200 ms. */
class CommitDelayTest {
    private static final Vertx VERTX = Vertx.vertx();
    private static final Context WORKER = VERTX.getOrCreateContext();

    /** Only for its schema. */
    @AutoClose
    private static final TestServer SERVER = TestServer.start();

    private static final Sql SQL = new Sql(Pools.open(VERTX, DatabaseUrl.parse(SERVER.databaseUrl()), "worker"));

    /** Its turn comes at each multiple of the delay. */
    private final UUID id = new UUID(UUID.randomUUID().getMostSignificantBits(), 0);

    private final AtomicLong nowMillis = new AtomicLong();
    private final MemoryBudget memory = new MemoryBudget(1L << 30);
    private final ReplyChannel client = new ReplyChannel(WORKER, answer -> {}, answer -> {});
    private HeldRuns held;
    private CommandHandler handler;
    private int sent;

    @AfterAll
    static void stop() {
        VERTX.close().await();
    }

    @ParameterizedTest(name = "a delay of {0} s from {1} streams on: {2} chunks")
    @CsvSource({"5, 1, 2", "2, 1, 5", "5, 2, 50", "0, 1, 50"})
    void onlyABusyNodeCommitsARunThatKeepsSendingOncePerDelay(int delaySeconds, int busyStreams, int chunks) {
        start(delaySeconds, busyStreams);

        sendFor(50);

        assertThat(storedChunks()).hasSize(chunks);
        assertThat(durable()).isEqualTo(sent);
    }

    @Test
    void framesThatWaitAreNotCalledDurable() {
        startBusy();
        assertThat(sent).isPositive();
        assertThat(durable()).isZero();
        assertThat(storedChunks()).isEmpty();
    }

    @Test
    void aRunIsCommittedOnceItsNextBatchIsOverdue() {
        startBusy();
        tick();
        assertThat(durable()).isZero();

        tick();
        assertThat(durable()).isEqualTo(sent);
    }

    @Test
    void aClientThatSendsOnceASecondDoesNotCountAsQuiet() {
        start(5, 1);
        for (int second = 0; second < 11; second++) {
            send(60);
            for (int ticks = 0; ticks < 5; ticks++) {
                tick();
            }
        }
        // Its first pause tells its rhythm.
        assertThat(storedChunks()).containsExactly("60", "240", "300");
    }

    @Test
    void aWatchedRunIsCommittedAtEachTickUntilItsWatcherHasLeft() {
        start(60, 1);
        held.noteWatcher(id);

        sendFor(14);
        assertThat(storedChunks()).hasSize(14);
        sendFor(5);
        assertThat(storedChunks()).hasSize(14);
    }

    @ParameterizedTest
    @CsvSource({"finish", "leave", "mark", "download", "many frames", "little memory"})
    void nothingWaitsAfter(String event) {
        startBusy();

        switch (event) {
            case "finish" -> handle(new Request.Finish(sent));
            case "leave" -> handle(new Request.Leave());
            case "mark" -> handle(new Request.AddMark(new Mark(1, "boss", null)));
            case "download" -> onWorker(() -> held.flush(id));
            case "many frames" -> send(4096);
            default -> memory.open().resize(memory.limitBytes() / 4 * 3);
        }
        tick();

        assertThat(storedChunks()).containsExactly(String.valueOf(sent));
    }

    private void startBusy() {
        start(5, 1);
        sendFor(5);
    }

    private void start(int delaySeconds, int busyStreams) {
        InstantSource time = () -> Instant.ofEpochMilli(nowMillis.get());
        Clock clock = time.withZone(ZoneOffset.UTC);
        RunServices services = new RunServices(
                new RunStore(SQL, "worker"),
                new ChunkStore(SQL),
                memory,
                new RunLimits(1_000_000, Duration.ofHours(1), Duration.ofMinutes(1)),
                new CommitDelay(Duration.ofSeconds(delaySeconds), busyStreams),
                clock);
        RunMetrics metrics = new RunMetrics(
                new SimpleMeterRegistry(), memory, run -> new FrameMetrics(MetricTags.parse(""), 1, false, clock));
        held = new HeldRuns(services, metrics);
        handler = new CommandHandler(held, new RunOwnership(held, services, metrics, Peers.NONE, 1), services, metrics);
        handle(new Request.Start(
                new RunOptions(null, Map.of(), Rules.LIVE, null, null), true, StatsRate.ALWAYS, null, null));
    }

    private void sendFor(int ticks) {
        for (int i = 0; i < ticks; i++) {
            send(12);
            tick();
        }
    }

    private void send(int frames) {
        long[] intervalsNanos = new long[frames];
        Arrays.fill(intervalsNanos, 16_000_000);
        handle(new Request.Batch(sent, new Rows(intervalsNanos, Map.of())));
        sent += frames;
    }

    private void handle(Request request) {
        onWorker(() -> {
            handler.handle(new Command(id, client, request));
            return held.committer().roundEnd();
        });
    }

    private void tick() {
        nowMillis.addAndGet(200);
        onWorker(() -> {
            held.tick();
            return held.committer().roundEnd();
        });
    }

    private long durable() {
        return held.find(id).run().durable();
    }

    private List<String> storedChunks() {
        return TestDatabase.sql(
                SERVER.databaseUrl(),
                "SELECT intervals FROM run_chunk WHERE run_id = '" + id + "' ORDER BY first_offset");
    }

    private static void onWorker(Supplier<Future<Void>> step) {
        Future.<Void>future(done -> WORKER.runOnContext(nothing -> step.get().onComplete(done)))
                .await();
    }
}
