package dev.frametail.record.windows;

import dev.frametail.record.SystemProbe;
import dev.frametail.recording.Signal;
import dev.frametail.stats.Nanos;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Reports what each process has counted since the last list. The game is every process of its name, and whatever those
 * start. A thread's own name would take opening it, so each goes by its program's.
 */
final class WindowsProbe implements SystemProbe {
    private static final double STEPS_PER_MS = 10_000;
    private static final double BYTES_PER_MB = 1e6;

    /** A list of thousands of threads takes milliseconds, so samples are skipped to stay near 3% of a core. */
    private static final int REST_PER_WORK = 33;

    private static final long LONGEST_REST_NANOS = 200 * Nanos.PER_MS;

    private final Supplier<List<ProcessList.Entry>> list;
    private final String gameName;
    private final Set<Long> recorderIds = new HashSet<>();

    /** Also those that have ended, whose children and last frames may be yet to show. */
    private final Set<Long> gameIds = new HashSet<>();

    private final Set<Long> launchedIds = new HashSet<>();
    private Map<Long, Counters> processes = Map.of();
    private long lastNanos;
    private long restNanos;

    /** What a process had counted when it was last listed. */
    private static final class Counters {
        final long created;
        final String name;
        final boolean isNew;
        long runningTime;
        long bytesRead;
        long bytesWritten;
        long hardFaults;
        Map<Long, Long> threads = Map.of();

        Counters(ProcessList.Entry entry, boolean isNew) {
            created = entry.created();
            name = entry.name();
            this.isNew = isNew;
        }
    }

    WindowsProbe(Supplier<List<ProcessList.Entry>> list, String gameName, long... recorderIds) {
        this.list = list;
        this.gameName = gameName;
        for (long id : recorderIds) {
            this.recorderIds.add(id);
        }
    }

    synchronized void launched(long id) {
        gameIds.add(id);
        launchedIds.add(id);
    }

    synchronized boolean isOfGame(long id) {
        return gameIds.contains(id);
    }

    synchronized boolean isRunning(long id) {
        return processes.containsKey(id);
    }

    synchronized boolean isGameRunning() {
        return gameIds.stream().anyMatch(processes::containsKey);
    }

    /** The game's running processes, without any that was there before the recording. */
    synchronized List<Long> startedIds() {
        return gameIds.stream()
                .filter(id -> processes.containsKey(id) && processes.get(id).isNew)
                .toList();
    }

    @Override
    public synchronized void sample(long nowNanos, Sink sink) {
        boolean isFirst = processes.isEmpty();
        if (!isFirst && nowNanos - lastNanos < restNanos) {
            return;
        }
        long startNanos = System.nanoTime();
        // Parents come before their children.
        List<ProcessList.Entry> entries = list.get().stream()
                .filter(entry -> entry.id() != 0)
                .sorted(Comparator.comparingLong(ProcessList.Entry::created))
                .toList();
        Map<Long, Counters> listed = new HashMap<>();
        for (ProcessList.Entry entry : entries) {
            Counters counters = processes.get(entry.id());
            if (counters == null || counters.created != entry.created()) {
                counters = new Counters(entry, !isFirst || launchedIds.contains(entry.id()));
                classify(entry, counters);
            }
            report(entry, counters, isFirst ? (signal, thread, name, since, amount) -> {} : sink);
            listed.put(entry.id(), counters);
        }
        processes = listed;
        lastNanos = nowNanos;
        restNanos = Math.min(LONGEST_REST_NANOS, REST_PER_WORK * (System.nanoTime() - startNanos));
    }

    /** Windows soon gives an ended process's id to another. */
    private void classify(ProcessList.Entry entry, Counters counters) {
        if (launchedIds.remove(entry.id())
                || counters.name.equalsIgnoreCase(gameName)
                || (gameIds.contains(entry.parent()) && !recorderIds.contains(entry.id()))) {
            gameIds.add(entry.id());
        } else {
            gameIds.remove(entry.id());
        }
    }

    private void report(ProcessList.Entry now, Counters before, Sink sink) {
        double readMb = (now.bytesRead() - before.bytesRead) / BYTES_PER_MB;
        if (gameIds.contains(now.id())) {
            Map<Long, Long> threads = now.runningTimesByThread();
            threads.forEach((thread, time) -> {
                double ms = (time - before.threads.getOrDefault(thread, 0L)) / STEPS_PER_MS;
                sink.add(Signal.THREAD_RUNNING, thread, before.name, lastNanos, ms);
            });
            before.threads = threads;
            sink.add(Signal.GAME_READ, 0, "", lastNanos, readMb);
            sink.add(Signal.GAME_FAULTS, 0, "", lastNanos, (double) (now.hardFaults() - before.hardFaults));
        } else {
            String name = recorderIds.contains(now.id()) ? Signal.RECORDER : before.name;
            double writtenMb = (now.bytesWritten() - before.bytesWritten) / BYTES_PER_MB;
            sink.add(
                    Signal.PROGRAM_RUNNING,
                    0,
                    name,
                    lastNanos,
                    (now.runningTime() - before.runningTime) / STEPS_PER_MS);
            sink.add(Signal.PROGRAM_DISK, 0, name, lastNanos, readMb + writtenMb);
        }
        before.runningTime = now.runningTime();
        before.bytesRead = now.bytesRead();
        before.bytesWritten = now.bytesWritten();
        before.hardFaults = now.hardFaults();
    }

    @Override
    public Set<Signal> signals() {
        return Set.of(
                Signal.THREAD_RUNNING,
                Signal.GAME_READ,
                Signal.GAME_FAULTS,
                Signal.PROGRAM_RUNNING,
                Signal.PROGRAM_DISK);
    }

    @Override
    public long renderThread() {
        return 0;
    }

    @Override
    public void close() {}
}
