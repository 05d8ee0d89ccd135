package dev.frametail.record.linux;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** All processes but the game's. Those that have worked of late are read often, and the idle ones take turns. */
final class Programs implements AutoCloseable {
    /** Each idle one is read once in this many samples, which is four seconds. */
    private static final int SAMPLES_TO_A_ROUND = 200;

    private final Set<Long> ids = new HashSet<>();
    private final Deque<Program> idle = new ArrayDeque<>();
    private List<Program> awake = new ArrayList<>();

    boolean has(long id) {
        return ids.contains(id);
    }

    void add(Program program) {
        ids.add(program.id());
        awake.add(program);
    }

    /** With {@code sweeps}, all are read. */
    void sample(Sample sample, boolean gameWaits, boolean sweeps) {
        List<Program> due = awake;
        awake = new ArrayList<>();
        for (int turns = sweeps ? idle.size() : -Math.floorDiv(-idle.size(), SAMPLES_TO_A_ROUND); turns > 0; turns--) {
            due.add(idle.removeFirst());
        }
        for (Program program : due) {
            if (!program.sample(sample, gameWaits)) {
                program.close();
                ids.remove(program.id());
            } else if (program.isAwake(sample.nowNanos())) {
                awake.add(program);
            } else {
                idle.addLast(program);
            }
        }
    }

    @Override
    public void close() {
        awake.forEach(Program::close);
        idle.forEach(Program::close);
    }
}
