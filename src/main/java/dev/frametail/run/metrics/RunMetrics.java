package dev.frametail.run.metrics;

import dev.frametail.run.MemoryBudget;
import dev.frametail.run.Provenance;
import dev.frametail.run.RunOptions;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.LongStream;

/** What the workers report to Prometheus. */
public final class RunMetrics {
    private final AtomicInteger streams = new AtomicInteger();
    private final Counter intervals;
    private final Counter failedCommits;
    private final Timer batches;
    private final Timer commits;
    private final Function<Provenance, FrameMetrics> frames;

    public RunMetrics(MeterRegistry registry, MemoryBudget memory, Function<Provenance, FrameMetrics> frames) {
        this.frames = frames;
        Gauge.builder("frametail.streams.active", streams::get)
                .description("Runs that have a client connected")
                .register(registry);
        Gauge.builder("frametail.runs.memory", memory::usedBytes)
                .baseUnit("bytes")
                .description("Estimated heap taken by runs")
                .register(registry);
        intervals = Counter.builder("frametail.intervals")
                .description("Frame intervals received, repeats not counted")
                .register(registry);
        failedCommits = Counter.builder("frametail.commit.failures")
                .description("Group commits that failed and were tried again")
                .register(registry);
        batches = Timer.builder("frametail.batch")
                .description("Time to add a batch and read every figure")
                .serviceLevelObjectives(micros(2, 5, 10, 25, 100, 1_000, 10_000, 100_000))
                .register(registry);
        commits = Timer.builder("frametail.commit")
                .description("Time to commit what many runs have received")
                .serviceLevelObjectives(micros(1_000, 5_000, 25_000, 100_000, 250_000, 1_000_000, 5_000_000))
                .register(registry);
    }

    public FrameCounter framesOf(RunOptions run) {
        return new FrameCounter(frames.apply(run.provenance()), run);
    }

    /** Those of the whole node that have a client connected. */
    public int streams() {
        return streams.get();
    }

    public void streamsChanged(int by) {
        streams.addAndGet(by);
    }

    public void batch(int newIntervals, long tookNanos) {
        intervals.increment(newIntervals);
        batches.record(tookNanos, TimeUnit.NANOSECONDS);
    }

    public void commit(boolean succeeded, long tookNanos) {
        if (succeeded) {
            commits.record(tookNanos, TimeUnit.NANOSECONDS);
        } else {
            failedCommits.increment();
        }
    }

    private static Duration[] micros(long... bounds) {
        return LongStream.of(bounds).mapToObj(us -> Duration.ofNanos(us * 1000)).toArray(Duration[]::new);
    }
}
