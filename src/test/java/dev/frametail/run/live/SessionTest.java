package dev.frametail.run.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Rows;
import dev.frametail.run.MemoryBudget;
import dev.frametail.run.MetricTags;
import dev.frametail.run.RunHeader;
import dev.frametail.run.RunLimits;
import dev.frametail.run.RunOptions;
import dev.frametail.run.Token;
import dev.frametail.run.live.Session.State;
import dev.frametail.run.metrics.FrameMetrics;
import dev.frametail.run.metrics.RunMetrics;
import dev.frametail.run.store.ChunkStore;
import dev.frametail.stats.Rules;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionTest {
    private static final Vertx VERTX = Vertx.vertx();
    private static final Context SOCKETS = VERTX.getOrCreateContext();
    private static final RunLimits LIMITS = new RunLimits(1_000_000, Duration.ofHours(1), Duration.ofMinutes(1));

    private final SimpleMeterRegistry registry = new SimpleMeterRegistry();
    private final MemoryBudget memory = new MemoryBudget(1L << 30);
    private final RunMetrics metrics = new RunMetrics(
            registry, memory, run -> new FrameMetrics(MetricTags.parse(""), 1, false, Clock.systemUTC()));
    private final List<String> sent = new ArrayList<>();
    private final ReplyChannel first = socket("first");
    private final ReplyChannel second = socket("second");

    @AfterAll
    static void stop() {
        VERTX.close().await();
    }

    @ParameterizedTest(name = "{0} on {1} becomes {2} and sends [{3}]")
    @CsvSource(delimiter = '|', textBlock = """
            DETACHED  | start       | STARTING  |
            DETACHED  | resume      | STREAMING | second reply Resumed
            DETACHED  | commit      | DETACHED  |
            DETACHED  | 2 s         | DETACHED  |
            DETACHED  | end         | ENDED     |
            STARTING  | commit      | STREAMING | first reply Started
            STARTING  | 1 s         | STARTING  |
            STARTING  | 2 s         | STREAMING | first reply Started
            STARTING  | resume      | STREAMING | first reply forbidden, second reply Resumed
            STARTING  | leave       | DETACHED  |
            STARTING  | end         | ENDED     | first reply Moved
            STREAMING | batch       | STREAMING | first reply Progress
            STREAMING | huge batch  | THROTTLED |
            STREAMING | finish      | FINISHING |
            STREAMING | commit      | STREAMING |
            STREAMING | 2 s         | STREAMING |
            STREAMING | resume      | STREAMING | second reply Resumed
            STREAMING | leave       | DETACHED  |
            STREAMING | other leave | STREAMING |
            STREAMING | end         | ENDED     | first push Moved
            THROTTLED | commit      | THROTTLED |
            THROTTLED | catch up    | STREAMING | first reply Progress
            THROTTLED | 1 s         | THROTTLED |
            THROTTLED | 2 s         | STREAMING | first reply Progress
            THROTTLED | resume      | STREAMING | first reply forbidden, second reply Resumed
            THROTTLED | leave       | DETACHED  |
            THROTTLED | end         | ENDED     | first reply Moved
            FINISHING | commit      | FINISHING |
            FINISHING | 2 s         | FINISHING |
            FINISHING | resume      | FINISHING | first reply forbidden, second push finished
            FINISHING | leave       | FINISHING |
            FINISHING | end         | ENDED     | first reply Moved
            ENDED     | commit      | ENDED     |
            ENDED     | leave       | ENDED     |
            ENDED     | end         | ENDED     |
            """)
    void eachEventLeadsToOneStateAndItsMessages(State from, String event, State to, String messages) {
        Session session = sessionIn(from);

        apply(session, event);

        assertThat(session.state()).isEqualTo(to);
        assertThat(String.join(", ", takeSent())).isEqualTo(messages == null ? "" : messages);
        assertThat(registry.get("frametail.streams.active").gauge().value())
                .isEqualTo(to == State.DETACHED || to == State.ENDED ? 0 : 1);
    }

    @Test
    void aQuietClientIsPushedEachRiseOfDurableOnce() {
        Session session = sessionIn(State.STREAMING);
        apply(session, "batch");
        apply(session, "catch up");
        takeSent();

        session.tick(Session.QUIET_MILLIS - 1, false);
        assertThat(takeSent()).isEmpty();
        apply(session, "1 s");
        apply(session, "2 s");
        assertThat(takeSent()).containsExactly("first push Progress");
    }

    @Test
    void afterAResumeOnlyTheNewSocketIsHeardAndGetsTheResult() {
        Session session = sessionIn(State.STREAMING);
        apply(session, "resume");
        assertThat(session.takesRequestsFrom(first)).isFalse();
        assertThat(session.takesRequestsFrom(second)).isTrue();

        session.finish();
        assertThat(session.takesRequestsFrom(second)).isFalse();
        session.end(session.run().result());
        assertThat(takeSent()).containsExactly("second reply Resumed", "second reply Result");
    }

    @Test
    void channelsCountInTheMemoryBudgetUntilTheyAreCommitted() {
        LiveRun run = sessionIn(State.STREAMING).run();
        run.accept(0, new Rows(new long[1000], Map.of()), LIMITS);
        long withoutChannels = memory.usedBytes();

        run.accept(1000, new Rows(new long[1000], Map.of(Channel.GPU_BUSY, new float[1000])), LIMITS);
        assertThat(memory.usedBytes() - withoutChannels).isBetween(12_000L, 12_500L);
        run.committed(2000);
        assertThat(memory.usedBytes()).isLessThan(withoutChannels);
    }

    private Session sessionIn(State state) {
        RunOptions options = new RunOptions(null, Map.of(), Rules.LIVE, null, null);
        RunHeader header = new RunHeader(UUID.randomUUID(), new byte[0], Instant.EPOCH, options);
        Session session =
                new Session(new LiveRun(header, 0, true, options.emptyTally(), memory.open(), metrics), metrics);
        List<String> events = switch (state) {
            case DETACHED -> List.of();
            case STARTING -> List.of("start");
            case STREAMING -> List.of("start", "commit");
            case THROTTLED -> List.of("start", "commit", "huge batch");
            case FINISHING -> List.of("start", "commit", "finish");
            case ENDED -> List.of("start", "end");
        };
        events.forEach(event -> apply(session, event));
        assertThat(session.state()).isEqualTo(state);
        takeSent();
        return session;
    }

    private void apply(Session session, String event) {
        LiveRun run = session.run();
        switch (event) {
            case "start" -> session.start(first, Token.random(), StatsRate.ALWAYS, 0);
            case "resume" -> session.resume(second, StatsRate.ALWAYS, 0);
            case "batch" -> batch(session, 1);
            case "huge batch" -> batch(session, 2 * ChunkStore.PAGE);
            case "commit" -> session.committed();
            case "catch up" -> {
                run.committed((int) (run.received() - run.durable()));
                session.committed();
            }
            case "1 s" -> session.tick(1000, false);
            case "2 s" -> session.tick(2000, false);
            case "finish" -> session.finish();
            case "leave" -> session.leave(first, 0);
            case "other leave" -> session.leave(second, 0);
            case "end" -> session.end(new Answer.Moved());
            default -> throw new IllegalArgumentException(event);
        }
    }

    private static void batch(Session session, int frames) {
        long[] intervalsNanos = new long[frames];
        Arrays.fill(intervalsNanos, 1_000_000);
        session.received(session.run().accept(0, new Rows(intervalsNanos, Map.of()), LIMITS), 0);
    }

    private ReplyChannel socket(String name) {
        return new ReplyChannel(
                SOCKETS,
                answer -> sent.add(name + " reply " + nameOf(answer)),
                answer -> sent.add(name + " push " + nameOf(answer)));
    }

    private static String nameOf(Answer answer) {
        return answer instanceof Answer.Refused refused
                ? refused.refusal().code().toString()
                : answer.getClass().getSimpleName();
    }

    /** Runs on the sockets' event loop, and so after every message that is on its way there. */
    private List<String> takeSent() {
        return Future.<List<String>>future(taken -> SOCKETS.runOnContext(nothing -> {
                    List<String> messages = List.copyOf(sent);
                    sent.clear();
                    taken.complete(messages);
                }))
                .await();
    }
}
