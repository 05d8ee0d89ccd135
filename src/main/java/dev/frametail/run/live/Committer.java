package dev.frametail.run.live;

import dev.frametail.recording.Mark;
import dev.frametail.run.metrics.RunMetrics;
import dev.frametail.run.store.ChunkStore.Chunk;
import dev.frametail.run.store.MarkStore;
import dev.frametail.run.store.RunServices;
import dev.frametail.run.store.RunStore.Release;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One worker's group commit. A round creates all new runs in one statement, appends to all runs in a second, saves their
 * marks in a third and releases those that have ended in a fourth.
 * One round runs at a time, and the next round retries whatever a failed one left.
 */
final class Committer {
    private static final Logger LOG = LoggerFactory.getLogger(Committer.class);
    private static final int MAX_VALUES_PER_ROUND = 500_000;

    private final RunServices services;
    private final RunMetrics metrics;
    private final BiConsumer<LiveRun, Outcome> listener;
    private final Set<LiveRun> uncreated = new LinkedHashSet<>();
    /** For each run that is to be committed, the offset up to which. */
    private final Map<LiveRun, Long> withNewFrames = new LinkedHashMap<>();

    private final Set<LiveRun> withNewMarks = new LinkedHashSet<>();
    private final Map<LiveRun, Release> ending = new HashMap<>();
    private Future<?> round = Future.succeededFuture();
    private boolean isUrgent;

    enum Outcome {
        /** The run's row, or more of its intervals, is committed. */
        ADVANCED,
        RELEASED,
        /** Another node has the run now, or it was deleted. */
        FENCED
    }

    Committer(RunServices services, RunMetrics metrics, BiConsumer<LiveRun, Outcome> listener) {
        this.services = services;
        this.metrics = metrics;
        this.listener = listener;
    }

    void create(LiveRun run) {
        uncreated.add(run);
        commitSoon();
    }

    /** Has the next round commit what the run has received so far. */
    void append(LiveRun run) {
        if (run.backlog().size() > 0) {
            withNewFrames.put(run, run.received());
        }
    }

    /** With the frames that they point to. */
    void saveMarks(LiveRun run) {
        append(run);
        withNewMarks.add(run);
    }

    /** Ends this node's ownership of the run once all that it holds is committed. */
    void release(LiveRun run, boolean finished) {
        append(run);
        ending.put(run, new Release(run.lease(), finished));
    }

    void forget(LiveRun run) {
        uncreated.remove(run);
        withNewMarks.remove(run);
        withNewFrames.remove(run);
        ending.remove(run);
    }

    /** Whether the database has the run's row and all of its intervals. */
    boolean isSettled(LiveRun run) {
        return isCreated(run) && run.backlog().size() == 0 && !withNewMarks.contains(run);
    }

    boolean isCreated(LiveRun run) {
        return !uncreated.contains(run);
    }

    boolean hasWork() {
        return !(uncreated.isEmpty() && withNewFrames.isEmpty() && withNewMarks.isEmpty() && ending.isEmpty());
    }

    /** Commits without waiting for the next tick, because a client is waiting. After a failure it does wait. */
    void commitSoon() {
        isUrgent = true;
        if (round.succeeded()) {
            commit();
        }
    }

    /** Starts a round, unless one is under way or there is nothing to do. */
    void commit() {
        if (!round.isComplete() || !hasWork()) {
            return;
        }
        boolean wasFailing = round.failed();
        long startNanos = System.nanoTime();
        isUrgent = false;
        round = createRuns()
                .compose(done -> appendChunks())
                .compose(done -> insertMarks())
                .compose(done -> releaseRuns());
        round.onComplete(outcome -> {
            metrics.commit(outcome.succeeded(), System.nanoTime() - startNanos);
            if (outcome.failed() && !wasFailing) {
                LOG.warn(
                        "Cannot commit runs; holding them in memory: {}",
                        outcome.cause().getMessage());
            } else if (outcome.succeeded() && wasFailing) {
                LOG.info("Committing runs again");
            }
            if (isUrgent) {
                commitSoon();
            }
        });
    }

    /** Completes when the round that is under way has ended, well or not. */
    Future<Void> roundEnd() {
        return round.otherwiseEmpty().mapEmpty();
    }

    private Future<?> createRuns() {
        List<LiveRun> runs = List.copyOf(uncreated);
        if (runs.isEmpty()) {
            return Future.succeededFuture();
        }
        return services.runs()
                .create(runs.stream().map(LiveRun::header).toList())
                .map(done -> {
                    for (LiveRun run : runs) {
                        if (uncreated.remove(run)) {
                            listener.accept(run, Outcome.ADVANCED);
                        }
                    }
                    return runs;
                });
    }

    private Future<?> appendChunks() {
        List<LiveRun> runs = new ArrayList<>();
        List<Chunk> chunks = new ArrayList<>();
        int values = 0;
        for (LiveRun run : withNewFrames.keySet()) {
            if (isCreated(run) && values < MAX_VALUES_PER_ROUND) {
                Chunk chunk = run.backlog().nextChunk(run.lease());
                runs.add(run);
                chunks.add(chunk);
                values += chunk.intervals() * (1 + chunk.channels().size());
                isUrgent |= chunk.intervals() < run.backlog().size() || values >= MAX_VALUES_PER_ROUND;
            }
        }
        if (runs.isEmpty()) {
            return Future.succeededFuture();
        }
        return services.chunks().append(chunks).map(accepted -> {
            for (int i = 0; i < runs.size(); i++) {
                appended(
                        runs.get(i),
                        chunks.get(i),
                        accepted.contains(runs.get(i).lease().run()));
            }
            return accepted;
        });
    }

    private void appended(LiveRun run, Chunk chunk, boolean accepted) {
        Long wanted = withNewFrames.remove(run);
        if (wanted == null) {
            return;
        }
        if (accepted) {
            run.committed(chunk.intervals());
            if (run.durable() < wanted) {
                // At the back of the queue, so that one fast client cannot starve the others.
                withNewFrames.put(run, wanted);
            }
        }
        listener.accept(run, accepted ? Outcome.ADVANCED : Outcome.FENCED);
    }

    private Future<?> insertMarks() {
        Map<LiveRun, List<Mark>> unsaved = new HashMap<>();
        withNewMarks.stream()
                .filter(this::isCreated)
                .forEach(run -> unsaved.put(run, run.marks().unsaved()));
        List<MarkStore.Entry> entries = new ArrayList<>();
        unsaved.forEach((run, marks) -> marks.forEach(mark -> entries.add(new MarkStore.Entry(run.lease(), mark))));
        if (entries.isEmpty()) {
            return Future.succeededFuture();
        }
        return services.runs()
                .marks()
                .add(entries)
                .map(done -> withNewMarks.removeIf(run -> unsaved.containsKey(run)
                        && run.marks().markSaved(unsaved.get(run).size())));
    }

    private Future<?> releaseRuns() {
        List<LiveRun> runs = ending.keySet().stream().filter(this::isSettled).toList();
        if (runs.isEmpty()) {
            return Future.succeededFuture();
        }
        return services.runs().release(runs.stream().map(ending::get).toList()).map(accepted -> {
            for (LiveRun run : runs) {
                if (ending.remove(run) != null) {
                    listener.accept(run, accepted.contains(run.lease().run()) ? Outcome.RELEASED : Outcome.FENCED);
                }
            }
            return accepted;
        });
    }
}
