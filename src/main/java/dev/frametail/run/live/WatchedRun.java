package dev.frametail.run.live;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Rows;
import dev.frametail.run.MemoryBudget;
import dev.frametail.run.RunHeader;
import dev.frametail.run.RunState;
import dev.frametail.run.store.RunServices;
import dev.frametail.run.store.StoredRun;
import dev.frametail.stats.Second;
import dev.frametail.stats.Stats;
import dev.frametail.stats.Tally;
import io.vertx.core.Future;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A watched run's figures, kept current by reading what its owner commits. It never waits for that owner while
 * frames arrive, so it works on any node and cannot slow the run. It computes, so use it on a worker thread.
 */
public final class WatchedRun implements AutoCloseable {

    private static final long DIAGNOSE_EVERY_MILLIS = 1000;
    static final long ANNOUNCE_EVERY_MILLIS = 1000;

    private final Runs runs;
    private final RunServices services;
    private final RunHeader header;
    private final MemoryBudget.Share memory;
    private final Tally tally;
    private final RecentRows recentRows;
    private long announcedAtMillis;
    private long diagnosedRows;
    private long diagnosedAtMillis;
    private @Nullable RecentDiagnosis diagnosis;
    private @Nullable Update last;

    /** All that a watcher needs, whichever updates it has missed. */
    public record Update(
            RunState state,
            long received,
            Stats stats,
            @Nullable Long missedRefreshes,
            List<Second> seconds,
            Recent recent,
            @Nullable RecentDiagnosis diagnosis) {}

    public record Recent(Stats stats, @Nullable Long missedRefreshes) {}

    WatchedRun(Runs runs, RunServices services, RunHeader header) {
        this.runs = runs;
        this.services = services;
        this.header = header;
        this.memory = services.memory().open();
        this.tally = header.options().emptyTally();
        this.recentRows = new RecentRows(header.options().rules());
    }

    /** Gives the very same update while nothing changes, and none once the run is deleted. */
    public Future<Optional<Update>> catchUp() {
        announceIfDue();
        // The state is read first: once it says finished, the intervals that are read next are all of them.
        return services.runs()
                .find(header.id())
                .compose(found -> found.isEmpty()
                        ? Future.succeededFuture(Optional.empty())
                        : services.chunks()
                                .read(header.id(), tally.intervals(), Channel.ALL, (offset, rows) -> add(rows))
                                .compose(read -> diagnoseIfDue(found.get()))
                                .compose(diagnosed -> stateOf(found.get()))
                                .map(state -> Optional.of(update(state))));
    }

    @Override
    public void close() {
        memory.close();
    }

    private void announceIfDue() {
        long nowMillis = services.clock().millis();
        if (Math.abs(nowMillis - announcedAtMillis) >= ANNOUNCE_EVERY_MILLIS) {
            announcedAtMillis = nowMillis;
            runs.announceWatcher(header.id());
        }
    }

    private Future<Void> add(Rows rows) {
        memory.requireRoom();
        tally.addAll(rows.intervalsNanos());
        recentRows.add(rows);
        memory.resize(tally.heapBytes() + recentRows.heapBytes());
        return Future.succeededFuture();
    }

    /** Only the recent rows are looked at, so this takes no longer as the run grows. */
    private Future<?> diagnoseIfDue(StoredRun run) {
        long nowMillis = services.clock().millis();
        if (run.state() == RunState.FINISHED) {
            diagnosis = null;
        } else if (diagnosedRows != tally.intervals()
                && Math.abs(nowMillis - diagnosedAtMillis) >= DIAGNOSE_EVERY_MILLIS) {
            diagnosedAtMillis = nowMillis;
            return services.runs()
                    .recordings()
                    .streamHead(run, recentRows.firstRow())
                    .map(head -> {
                        diagnosedRows = tally.intervals();
                        diagnosis = recentRows.diagnose(head);
                        return head;
                    });
        }
        return Future.succeededFuture();
    }

    private Future<RunState> stateOf(StoredRun run) {
        boolean isQuiet = last == null || last.received() == tally.intervals();
        return run.state() == RunState.STREAMING && isQuiet
                ? runs.awaitsClient(header.id()).map(isGone -> isGone ? RunState.INTERRUPTED : RunState.STREAMING)
                : Future.succeededFuture(run.state());
    }

    private Update update(RunState state) {
        if (last == null
                || last.state() != state
                || last.received() != tally.intervals()
                || !Objects.equals(last.diagnosis(), diagnosis)) {
            Tally recent = header.options().emptyTally();
            recent.addAll(recentRows.intervalsNanos());
            last = new Update(
                    state,
                    tally.intervals(),
                    tally.stats(),
                    tally.missedRefreshes(),
                    tally.timeline().from(Math.max(0, tally.timeline().length() - RecentRows.SECONDS)),
                    new Recent(recent.stats(), recent.missedRefreshes()),
                    diagnosis);
        }
        return last;
    }
}
