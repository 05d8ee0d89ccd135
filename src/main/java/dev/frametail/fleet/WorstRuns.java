package dev.frametail.fleet;

import static java.util.Objects.requireNonNull;

import dev.frametail.analysis.Low;
import dev.frametail.job.MemoryReservation;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Keeps the few runs with the lowest 1% low. A run that is too short to have one is not ranked. */
final class WorstRuns {
    private static final int KEPT = 10;

    private final NavigableSet<RunFigures> runs;
    private final MemoryReservation memory;

    WorstRuns(Low low, MemoryReservation memory) {
        this.memory = memory;
        runs = new TreeSet<>(Comparator.<RunFigures>comparingDouble(
                        run -> low.of(requireNonNull(run.stats().low1Fps())))
                .thenComparing(RunFigures::id));
    }

    void offer(RunFigures run) {
        if (run.stats().low1Fps() != null && runs.add(run)) {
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
