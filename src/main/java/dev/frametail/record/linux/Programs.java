package dev.frametail.record.linux;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** All processes but the game's. Those that work are read in every sample, and the idle ones take turns. */
final class Programs implements AutoCloseable {
    /** Each idle one is read once in this many samples, which is four seconds. */
    private static final int SAMPLES_TO_A_ROUND = 200;

    private final Set<Long> ids = new HashSet<>();
    private final Deque<Program> idle = new ArrayDeque<>();
    private List<Program> busy = new ArrayList<>();

    boolean has(long id) {
        return ids.contains(id);
    }

    void add(Program program) {
        ids.add(program.id());
        busy.add(program);
    }

    /** With {@code sweeps}, all are read. */
    void sample(Sample sample, boolean sweeps) {
        List<Program> due = busy;
        busy = new ArrayList<>();
        for (int turns = sweeps ? idle.size() : -Math.floorDiv(-idle.size(), SAMPLES_TO_A_ROUND); turns > 0; turns--) {
            due.add(idle.removeFirst());
        }
        for (Program program : due) {
            if (!program.sample(sample, sweeps)) {
                program.close();
                ids.remove(program.id());
            } else if (program.isBusy(sample.nowNanos())) {
                busy.add(program);
            } else {
                idle.addLast(program);
            }
        }
    }

    @Override
    public void close() {
        busy.forEach(Program::close);
        idle.forEach(Program::close);
    }
}
