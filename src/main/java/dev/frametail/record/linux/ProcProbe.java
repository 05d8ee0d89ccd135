package dev.frametail.record.linux;

import dev.frametail.record.SystemProbe;
import dev.frametail.recording.Signal;
import dev.frametail.stats.Nanos;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Samples Linux through {@code /proc}. Reading everything 50 times a second would take a fifth of a core, so only what
 * works is read that often. New processes and threads are found from the last id that the kernel gave out, and all
 * programs are read at once when the render thread has had to wait for a processor.
 */
final class ProcProbe implements SystemProbe {
    private static final int SAMPLES_TO_POLL = 25;
    private static final int SAMPLES_TO_LIST = 250;
    private static final int MOST_NEW_IDS = 48;
    private static final double MB_PER_PAGE = 4096 / 1e6;

    /** A wait for a processor that is this much longer than usual is worth finding its cause. */
    private static final double NOTABLE_WAIT_MS = 8;

    private static final long SWEEP_EVERY_NANOS = Nanos.PER_SECOND / 2;
    private static final int SWEEPS_IN_A_ROW = 4;
    private static final long IDLE_GAME_NANOS = 3 * Nanos.PER_SECOND;

    private final Path proc;
    private final String gameMark;
    private final long recorder;
    private final boolean hasSchedstat;
    private final boolean hasGpu;
    private final boolean hasNvidia;
    private final ProcText text = new ProcText();
    private final ProcFile loadavg;
    private final ProcFile vmstat;
    private final NvidiaCache nvidia = new NvidiaCache();
    private final Map<Long, GameProcess> game = new HashMap<>();
    private final Programs programs = new Programs();
    private final Set<Signal> signals = EnumSet.of(
            Signal.THREAD_RUNNING,
            Signal.THREAD_DISK_WAIT,
            Signal.GAME_FAULTS,
            Signal.SHADER_WRITES,
            Signal.PROGRAM_RUNNING);
    private final Total swappedIn = new Total(false, 0);
    private long number;
    private long lastNanos;
    private long lastId;
    private long renderThread;
    private long renderScore;
    private String scoredProgram = "";
    private double waitMs;
    private double usualWaitMs;
    private long sweepsDueNanos;
    private volatile long launcher;
    private volatile String drawingProgram = "";
    private volatile List<Long> gameIds = List.of();
    private volatile long gameBusyAtNanos;

    /**
     * @param root {@code /}, or a test's copy of what is below it
     * @param gameMark text in the environment of the game's processes, which they keep when their parent has ended
     */
    ProcProbe(Path root, String gameMark, long recorder) {
        proc = root.resolve("proc");
        this.gameMark = gameMark;
        this.recorder = recorder;
        loadavg = new ProcFile(proc.resolve("loadavg"));
        vmstat = new ProcFile(proc.resolve("vmstat"));
        // A kernel that does not keep these counts may still have the file, with zeros in it.
        hasSchedstat = ProcFile.readOnce(proc.resolve(recorder + "/schedstat"), text) && text.word(2) > 0;
        hasGpu = Files.exists(root.resolve("dev/dri"));
        hasNvidia = Files.exists(root.resolve("dev/nvidiactl"));
        if (hasSchedstat) {
            signals.add(Signal.THREAD_QUEUED);
        }
        if (ProcFile.readOnce(proc.resolve(recorder + "/io"), text)) {
            signals.addAll(List.of(Signal.GAME_READ, Signal.THREAD_READ, Signal.PROGRAM_DISK));
        }
    }

    /** What this kernel does not count, in sentences for the user. */
    List<String> shortcomings() {
        List<String> notes = new ArrayList<>();
        if (!hasSchedstat) {
            notes.add("This kernel does not count waits for a processor (CONFIG_SCHED_INFO), so another program can"
                    + " only be a probable cause.");
        }
        if (!signals.contains(Signal.GAME_READ)) {
            notes.add("This kernel does not count a program's reads and writes (CONFIG_TASK_IO_ACCOUNTING), so spikes"
                    + " from the disk and from shaders may go unnamed.");
        }
        return notes;
    }

    void launched(long id) {
        launcher = id;
    }

    /** Takes the name that MangoHud gave its log. */
    void drawnBy(String program) {
        drawingProgram = program;
    }

    /** Whether a process of the game is still at work. An idle one that a game leaves behind does not count. */
    boolean isGameBusy() {
        return !gameIds.isEmpty() && System.nanoTime() - gameBusyAtNanos < IDLE_GAME_NANOS;
    }

    List<Long> gameIds() {
        return gameIds;
    }

    @Override
    public void sample(long nowNanos, Sink sink) {
        waitMs = 0;
        Sink watching = (signal, thread, name, sinceNanos, amount) -> {
            waitMs += signal == Signal.THREAD_QUEUED && thread == renderThread ? amount : 0;
            sink.add(signal, thread, name, sinceNanos, amount);
        };
        Sample sample = new Sample(number, nowNanos, text, watching, hasSchedstat, hasGpu);
        findNew(nowNanos);
        int processes = game.size();
        game.values().removeIf(process -> closeUnless(process.sample(sample, renderThread), process::close));
        boolean gameWaits = waitMs > NOTABLE_WAIT_MS + 2 * usualWaitMs;
        usualWaitMs += (waitMs - usualWaitMs) / SAMPLES_TO_LIST;
        programs.sample(sample, gameWaits, takesSweep(gameWaits, nowNanos));
        nvidia.sample(sample);
        boolean polls = number % SAMPLES_TO_POLL == 0;
        if (polls || game.values().stream().anyMatch(process -> process.faultedAt(nowNanos))) {
            sampleSwap(sample);
        } else {
            swappedIn.stoodStill(nowNanos);
        }
        if (polls) {
            findRenderThread(nowNanos);
        }
        if (polls || game.size() != processes || game.size() != gameIds.size()) {
            gameIds = List.copyOf(game.keySet());
            gameBusyAtNanos = game.values().stream()
                    .mapToLong(GameProcess::busyAtNanos)
                    .max()
                    .orElse(nowNanos);
        }
        lastNanos = nowNanos;
        number++;
    }

    private static boolean closeUnless(boolean isAlive, Runnable close) {
        if (!isAlive) {
            close.run();
        }
        return !isAlive;
    }

    private boolean takesSweep(boolean isWanted, long nowNanos) {
        long earliestNanos = nowNanos - SWEEPS_IN_A_ROW * SWEEP_EVERY_NANOS;
        sweepsDueNanos = number == 0 ? earliestNanos : Math.max(sweepsDueNanos, earliestNanos);
        if (!isWanted || sweepsDueNanos > nowNanos) {
            return false;
        }
        sweepsDueNanos += SWEEP_EVERY_NANOS;
        return true;
    }

    private void sampleSwap(Sample sample) {
        // The kernel hands this file over a page at a time, and the first has this line.
        long pages = vmstat.readInto(text) ? text.after("pswpin ") : -1;
        if (pages >= 0) {
            signals.add(Signal.SWAP_IN);
            long rise = swappedIn.rise(pages, sample.nowNanos());
            sample.sink().add(Signal.SWAP_IN, 0, "", swappedIn.sinceNanos(), rise * MB_PER_PAGE);
        }
    }

    private void findNew(long nowNanos) {
        long newestId = loadavg.readInto(text) ? text.word(4) : lastId;
        boolean areFew = newestId >= lastId && newestId - lastId <= MOST_NEW_IDS;
        for (long id = lastId + 1; number > 0 && areFew && id <= newestId; id++) {
            if (ProcFile.readOnce(proc.resolve(id + "/status"), text)) {
                add(text.after("Tgid:"), id, text.after("PPid:"), true, lastNanos);
            }
        }
        lastId = newestId;
        if (!areFew || number % SAMPLES_TO_LIST == 0) {
            for (long id : idsIn(proc)) {
                boolean isKnown = game.containsKey(id) || programs.has(id);
                if (!isKnown && ProcFile.readOnce(proc.resolve(id + "/stat"), text) && text.statState() != 'Z') {
                    add(id, id, text.statField(ProcText.PARENT), false, nowNanos);
                }
            }
            game.values().forEach(process -> process.listThreads(nowNanos));
            if (hasNvidia) {
                game.keySet().forEach(id -> nvidia.search(proc.resolve(String.valueOf(id)), nowNanos));
            }
        }
    }

    private void add(long process, long thread, long parent, boolean isNew, long sinceNanos) {
        Path folder = proc.resolve(String.valueOf(process));
        if (process == thread && !game.containsKey(process) && !programs.has(process)) {
            // Before its id is known, the launcher is the child that the recorder has started.
            boolean isLauncher = process == launcher || (launcher == 0 && parent == recorder);
            if (isLauncher || game.containsKey(parent) || (number > 0 && hasGameMark(folder))) {
                game.put(process, new GameProcess(folder, sinceNanos));
            } else {
                programs.add(new Program(folder, process, process == recorder, isNew, sinceNanos));
            }
        }
        if (game.containsKey(process)) {
            game.get(process).addThread(thread, isNew, sinceNanos);
        }
    }

    private boolean hasGameMark(Path folder) {
        try {
            return new String(Files.readAllBytes(folder.resolve("environ")), StandardCharsets.UTF_8).contains(gameMark);
        } catch (IOException e) {
            return false;
        }
    }

    /** Among the threads of the process that MangoHud names, or of all if it has named none of them. */
    private void findRenderThread(long nowNanos) {
        String program = drawingProgram;
        List<GameProcess> named = game.values().stream()
                .filter(process -> !program.isEmpty() && !process.name().isEmpty())
                .filter(process -> program.startsWith(process.name().replaceFirst("(?i)\\.e?x?e?$", "")))
                .toList();
        game.values().forEach(process -> process.threads().forEach(thread -> thread.pollWrites(text, nowNanos)));
        // The best so far stands after its thread has ended, unless another program has begun to draw.
        renderScore = program.equals(scoredProgram) || named.isEmpty() ? renderScore : 0;
        scoredProgram = program;
        for (GameProcess process : named.isEmpty() ? game.values() : named) {
            for (GameThread thread : process.threads()) {
                if (thread.renderScore() > renderScore) {
                    renderScore = thread.renderScore();
                    renderThread = thread.id();
                }
            }
        }
    }

    static List<Long> idsIn(Path folder) {
        List<Long> ids = new ArrayList<>();
        for (String name : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
            if (Character.isDigit(name.charAt(0))) {
                ids.add(Long.valueOf(name));
            }
        }
        return ids;
    }

    @Override
    public Set<Signal> signals() {
        return signals;
    }

    @Override
    public long renderThread() {
        return renderThread;
    }

    @Override
    public void close() {
        game.values().forEach(GameProcess::close);
        programs.close();
        loadavg.close();
        vmstat.close();
        gameIds = List.of();
    }
}
