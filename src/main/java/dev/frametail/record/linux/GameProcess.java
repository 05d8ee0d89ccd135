package dev.frametail.record.linux;

import dev.frametail.recording.Signal;
import dev.frametail.stats.Nanos;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;

/** One of the game's processes: its launcher, Wine's server, or the game itself. */
final class GameProcess implements AutoCloseable {
    private static final int IDLE_SAMPLES = 10;

    /** A read is counted when it is asked for, and a slow disk may take this long to answer. */
    private static final long DISK_ANSWER_NANOS = Nanos.PER_SECOND / 10;

    private final Path folder;
    private final ProcFile stat;
    private final ProcFile io;
    private final GpuClients gpu;
    private final Map<Long, GameThread> threads = new HashMap<>();
    private final Total cpu;
    private final Total faults;
    private final Total readBytes;
    private String name = "";
    private long busyAtNanos;
    private long diskUntilNanos;
    private long faultedAtNanos;

    GameProcess(Path folder, long sinceNanos) {
        this.folder = folder;
        stat = new ProcFile(folder.resolve("stat"));
        io = new ProcFile(folder.resolve("io"));
        gpu = new GpuClients(folder);
        cpu = new Total(false, sinceNanos);
        faults = new Total(false, sinceNanos);
        readBytes = new Total(false, sinceNanos);
        busyAtNanos = sinceNanos;
        diskUntilNanos = sinceNanos;
        faultedAtNanos = sinceNanos;
    }

    void addThread(long id, boolean isNew, long sinceNanos) {
        threads.computeIfAbsent(id, first -> new GameThread(folder.resolve("task/" + id), id, isNew, sinceNanos));
    }

    /** Finds the threads that were missed when they started. */
    void listThreads(long nowNanos) {
        ProcProbe.idsIn(folder.resolve("task")).forEach(id -> addThread(id, false, nowNanos));
    }

    /** False once it has ended. */
    boolean sample(Sample sample, long renderThread) {
        long nowNanos = sample.nowNanos();
        boolean isBusy = nowNanos - busyAtNanos < Nanos.PER_SECOND;
        if ((isBusy || sample.number() % IDLE_SAMPLES == 0) && !sampleTotals(sample)) {
            return false;
        }
        for (Iterator<GameThread> each = threads.values().iterator(); each.hasNext(); ) {
            GameThread thread = each.next();
            if (!thread.sample(sample, thread.id() == renderThread, nowNanos < diskUntilNanos)) {
                thread.close();
                each.remove();
            }
        }
        return true;
    }

    /** The kernel adds all the threads up for each of these files, so {@code stat} is read only when it has news. */
    private boolean sampleTotals(Sample sample) {
        ProcText text = sample.text();
        long nowNanos = sample.nowNanos();
        boolean hasIo = io.readInto(text);
        long read = hasIo ? readBytes.rise(text.after("read_bytes:"), nowNanos) : 0;
        sample.sink().add(Signal.GAME_READ, 0, "", readBytes.sinceNanos(), read / 1e6);
        if (hasIo && read == 0 && sample.number() % IDLE_SAMPLES != 0) {
            faults.stoodStill(nowNanos);
        } else if (stat.readInto(text) && text.statState() != 'Z') {
            name = text.statName();
            busyAtNanos = cpu.rise(Program.cpuNanos(text), nowNanos) > 0 ? nowNanos : busyAtNanos;
            long faulted = faults.rise(text.statField(ProcText.MAJOR_FAULTS), nowNanos);
            sample.sink().add(Signal.GAME_FAULTS, 0, "", faults.sinceNanos(), (double) faulted);
            faultedAtNanos = faulted > 0 ? nowNanos : faultedAtNanos;
            diskUntilNanos = read > 0 || faulted > 0 ? nowNanos + DISK_ANSWER_NANOS : diskUntilNanos;
        } else if (threads.size() <= 1 || !stat.readInto(text)) {
            // A process whose first thread has ended looks dead while its others run on.
            return false;
        }
        gpu.sample(sample, Signal.GAME_GPU, "");
        return true;
    }

    Collection<GameThread> threads() {
        return threads.values();
    }

    String name() {
        return name;
    }

    long busyAtNanos() {
        return busyAtNanos;
    }

    boolean faultedAt(long nowNanos) {
        return faultedAtNanos == nowNanos;
    }

    @Override
    public void close() {
        threads.values().forEach(GameThread::close);
        stat.close();
        io.close();
        gpu.close();
    }
}
