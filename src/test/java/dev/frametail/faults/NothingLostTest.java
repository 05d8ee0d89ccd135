package dev.frametail.faults;

import static dev.frametail.faults.Crowd.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.faults.Counts.Event;
import io.vertx.core.json.JsonObject;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The seed fixes the faults and their order. Where each one lands among the clients' messages is up to the machine. */
class NothingLostTest {
    private static final long SEED = Long.getLong("faults.seed", 1);
    private static final int COUNT = Integer.getInteger("faults.count", 0);

    private final Map<Fault, LongSummaryStatistics> recoveriesMs = new EnumMap<>(Fault.class);

    @Test
    void whateverFailsAllThatWasSentIsStoredOnce(@TempDir Path folder) throws Exception {
        Random random = new Random(SEED);
        try (Disk disk = new Disk(folder);
                Node node = new Node(disk)) {
            List<Fault> faults = Fault.schedule(possibleOn(disk), COUNT, random);
            node.start();
            try (Crowd crowd = new Crowd(node, random)) {
                crowd.awaitProgress();
                for (Fault fault : faults) {
                    survive(fault, node, crowd, random);
                }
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
                                Event.CONTRIBUTIONS_RETRIED))
                        .allMatch(event -> crowd.counts().of(event) > 0, "happened");
                report(faults, crowd);
            } catch (Exception | AssertionError e) {
                System.err.println(node.log());
                throw e;
            }
        }
    }

    private static List<Fault> possibleOn(Disk disk) {
        if (!disk.canFill()) {
            System.err.println("No tmpfs can be mounted here, so the faults of a full disk are left out.");
        }
        return Stream.of(Fault.values())
                .filter(fault -> disk.canFill() || !fault.fillsDisk())
                .toList();
    }

    private void survive(Fault fault, Node node, Crowd crowd, Random random) {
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

    private void report(List<Fault> faults, Crowd crowd) {
        System.out.printf(
                "Seed %d: %d faults, %d runs, %d intervals, %d contributions%n%s%n",
                SEED,
                faults.size(),
                crowd.runs().size(),
                intervals(crowd.runs()),
                crowd.contributions().size(),
                crowd.counts());
        recoveriesMs.forEach((fault, ms) -> System.out.printf(
                "%-36s %4d times, recovered in %5.0f ms on average, %5d at most%n",
                fault, ms.getCount(), ms.getAverage(), ms.getMax()));
    }
}
