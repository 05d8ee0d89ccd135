package dev.frametail.fleet;

import static java.util.Objects.requireNonNull;

import dev.frametail.job.MemoryReservation;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Keeps the few runs with the worst stutter. A run without frames is not ranked. */
final class WorstRuns {
    private static final int KEPT = 10;

    private final NavigableSet<RunFigures> runs;
    private final MemoryReservation memory;

    WorstRuns(MemoryReservation memory) {
        this.memory = memory;
        runs = new TreeSet<>(Comparator.<RunFigures>comparingDouble(run -> requireNonNull(run.stutterFps()))
                .thenComparing(RunFigures::id));
    }

    void offer(RunFigures run) {
        if (run.stutterFps() != null && runs.add(run)) {
            long freedBytes =
                    runs.size() > KEPT ? requireNonNull(runs.pollLast()).heapBytes() : 0;
            memory.hold(run.heapBytes() - freedBytes);
        }
    }

    /** The worst first. */
    List<RunFigures> runs() {
        return List.copyOf(runs);
    }
}
