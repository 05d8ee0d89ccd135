package dev.frametail.faults;

import static dev.frametail.faults.Crowd.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.frametail.faults.Counts.Event;
import dev.frametail.recording.Channel;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

/** The seed fixes the faults and their order. Where each one lands among the clients' messages is up to the machine. */
class NothingLostTest {
    private static final long SEED = Long.getLong("faults.seed", 1);
    private static final int COUNT = Integer.getInteger("faults.count", 0);

    private final Map<Fault, LongSummaryStatistics> recoveriesMs = new EnumMap<>(Fault.class);
    private final Random random = new Random(SEED);
    private Disk disk;
    private Node node;
    private Crowd crowd;
    private boolean failed;

    @BeforeEach
    void start(@TempDir Path folder) {
        disk = new Disk(folder);
        node = new Node(disk);
        node.start();
        crowd = new Crowd(node, random);
    }

    @AfterEach
    void stop() throws IOException {
        try (Disk unmounted = disk;
                Node stopped = node;
                Crowd dispersed = crowd) {
            if (failed) {
                System.err.println(node.log());
            }
        }
    }

    /** One trial, in which each fault is a test of its own, so that one that cannot be made here shows as skipped. */
    @TestFactory
    List<DynamicTest> whateverFailsAllThatWasSentIsStoredOnce() {
        List<DynamicTest> steps = new ArrayList<>();
        steps.add(step("the clients get under way", crowd::awaitProgress));
        for (Fault fault : Fault.schedule(List.of(Fault.values()), COUNT, random)) {
            steps.add(step("the clients get on after " + fault, () -> {
                assumeTrue(disk.canFill() || !fault.fillsDisk(), "No tmpfs can be mounted here");
                survive(fault);
            }));
        }
        steps.add(step("all that was sent is stored once", this::assertNothingIsLost));
        return steps;
    }

    private DynamicTest step(String name, Executable body) {
        return dynamicTest(name, () -> {
            assumeFalse(failed, "An earlier step failed");
            try {
                body.execute();
            } catch (Exception | AssertionError e) {
                failed = !(e instanceof TestAbortedException);
                throw e;
            }
        });
    }

    private void assertNothingIsLost() throws Exception {
        crowd.windUp();

        assertRunsAreStored(node, crowd.runs());
        assertThat(node.postgres().sql("SELECT cpu_ops_per_second FROM device"))
                .map(Double::valueOf)
                .containsExactlyInAnyOrderElementsOf(crowd.contributions());
        assertThat(node.log()).doesNotContain("OutOfMemoryError");
        assertThat(List.of(
                        Event.RESUMES,
                        Event.BATCHES_REPEATED,
                        Event.BATCHES_OVERLAPPING,
                        Event.INTERVALS_TAKEN_BACK_BY_A_CRASH,
                        Event.WATCH_EVENTS,
                        Event.CONTRIBUTIONS_RETRIED))
                .allMatch(event -> crowd.counts().of(event) > 0, "happened");
        report();
    }

    private void survive(Fault fault) {
        try {
            Thread.sleep(random.nextInt(200));
            fault.strike(node, crowd, random);
            long startNanos = System.nanoTime();
            crowd.awaitProgress();
            patiently("the server is ready").until(node::isReady);
            recoveriesMs
                    .computeIfAbsent(fault, kind -> new LongSummaryStatistics())
                    .accept((System.nanoTime() - startNanos) / 1_000_000);
        } catch (Exception | AssertionError e) {
            throw new AssertionError("Seed %d, at %s".formatted(SEED, fault), e);
        }
    }

    private static void assertRunsAreStored(Node node, List<SentRun> runs) throws Exception {
        for (SentRun run : runs) {
            String path = "/api/v1/runs/" + run.id();
            double[] storedMs = node.server()
                    .get(path + "/intervals.csv")
                    .lines()
                    .skip(1)
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            assertThat(storedMs).as("run %s", run.id()).isEqualTo(run.slice(0, run.length()));
            assertThat(node.postgres().storedRows(run.id()).channels().get(Channel.GPU_BUSY))
                    .as("the channel of run %s", run.id())
                    .isEqualTo(run.hasChannelBefore(run.length()) ? run.gpuBusyMs(0, run.length()) : null);
            String state = run.finishes() ? "finished" : "interrupted";
            patiently("run " + run.id() + " is " + state)
                    .until(() -> new JsonObject(node.server().get(path))
                            .getString("state")
                            .equals(state));
        }
        // A start whose answer was lost leaves a run too, but an empty one.
        assertThat(node.postgres().sql("SELECT sum(intervals) FROM run_chunk"))
                .containsExactly(Long.toString(intervals(runs)));
    }

    private static long intervals(List<SentRun> runs) {
        return runs.stream().mapToLong(SentRun::length).sum();
    }

    private void report() {
        System.out.printf(
                "Seed %d: %d faults, %d runs, %d intervals, %d contributions%n%s%n",
                SEED,
                recoveriesMs.values().stream()
                        .mapToLong(LongSummaryStatistics::getCount)
                        .sum(),
                crowd.runs().size(),
                intervals(crowd.runs()),
                crowd.contributions().size(),
                crowd.counts());
        recoveriesMs.forEach((fault, ms) -> System.out.printf(
                "%-36s %4d times, recovered in %5.0f ms on average, %5d at most%n",
                fault, ms.getCount(), ms.getAverage(), ms.getMax()));
    }
}
