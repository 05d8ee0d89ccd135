package dev.frametail.record.linux;

import dev.frametail.recording.Signal;
import dev.frametail.stats.Nanos;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A process that is not the game's. */
final class Program implements AutoCloseable {
    /** {@code USER_HZ} is 100 on every processor that games run on. */
    private static final long NANOS_PER_TICK = 10 * Nanos.PER_MS;

    /** The kernel cuts a name to this length. */
    private static final int CUT_NAME = 15;

    private static final long STAYS_BUSY_NANOS = Nanos.PER_SECOND;

    /** What a program that works now and then did over seconds must not be found at once, and put down to one spike. */
    private static final long STAYS_AWAKE_NANOS = 10 * Nanos.PER_SECOND;

    private static final int AWAKE_SAMPLES = 10;

    private final Path folder;
    private final long id;
    private final boolean isRecorder;
    private final ProcFile stat;
    private final ProcFile io;
    private final GpuClients gpu;
    private final Total cpu;
    private final Total diskBytes;
    private String kernelName = "";
    private String name = "";
    private long busyUntilNanos;
    private long awakeUntilNanos;

    /** @param sinceNanos if it is new, the last moment at which it did not exist */
    Program(Path folder, long id, boolean isRecorder, boolean isNew, long sinceNanos) {
        this.folder = folder;
        this.id = id;
        this.isRecorder = isRecorder;
        stat = new ProcFile(folder.resolve("stat"));
        io = new ProcFile(folder.resolve("io"));
        gpu = new GpuClients(folder);
        cpu = new Total(isNew, sinceNanos);
        diskBytes = new Total(isNew, sinceNanos);
        busyUntilNanos = isNew ? sinceNanos + STAYS_BUSY_NANOS / 4 : sinceNanos;
        awakeUntilNanos = busyUntilNanos;
    }

    static long cpuNanos(ProcText stat) {
        return NANOS_PER_TICK * (stat.statField(ProcText.USER_TICKS) + stat.statField(ProcText.SYSTEM_TICKS));
    }

    long id() {
        return id;
    }

    /** Whether it has worked of late. */
    boolean isAwake(long nowNanos) {
        return nowNanos < awakeUntilNanos;
    }

    /** False once it has ended. While the game waits, even a little work may be the start of much. */
    boolean sample(Sample sample, boolean gameWaits) {
        long nowNanos = sample.nowNanos();
        boolean isDue = gameWaits || nowNanos < busyUntilNanos || (sample.number() + id) % AWAKE_SAMPLES == 0;
        if (isAwake(nowNanos) && !isDue) {
            return true;
        }
        ProcText text = sample.text();
        if (!stat.readInto(text)) {
            return false;
        }
        long ran = cpu.rise(cpuNanos(text), nowNanos);
        if (ran == 0) {
            return true;
        }
        rename(text.statName());
        awakeUntilNanos = nowNanos + STAYS_AWAKE_NANOS;
        // One tick says little: a program that wakes now and then is charged one at random.
        if (ran > NANOS_PER_TICK || gameWaits) {
            busyUntilNanos = nowNanos + STAYS_BUSY_NANOS;
        }
        sample.sink().add(Signal.PROGRAM_RUNNING, 0, name, cpu.sinceNanos(), Nanos.toMs((double) ran));
        if (nowNanos < busyUntilNanos && io.readInto(text)) {
            long moved = diskBytes.rise(text.after("read_bytes:") + text.after("write_bytes:"), nowNanos);
            sample.sink().add(Signal.PROGRAM_DISK, 0, name, diskBytes.sinceNanos(), moved / 1e6);
        }
        gpu.sample(sample, Signal.PROGRAM_GPU, name);
        return true;
    }

    /** Never from the command line, which may hold anything. The kernel's own threads go by their kind, as kworker. */
    private void rename(String current) {
        if (current.equals(kernelName)) {
            return;
        }
        kernelName = current;
        // A program may set its name to its command line, as in "npm exec", so only one word of it is ever kept.
        String word = current.replaceFirst("(?s)[ /].*", "");
        String file = current.length() == CUT_NAME || !word.equals(current) ? executable() : "";
        boolean isFileBetter = word.equals(current) ? file.startsWith(word) : !file.isEmpty();
        name = isRecorder ? Signal.RECORDER : isFileBetter ? file : word;
    }

    /** Empty for another user's process, and for the kernel's. */
    private String executable() {
        try {
            return String.valueOf(Files.readSymbolicLink(folder.resolve("exe")).getFileName())
                    .replace(" (deleted)", "");
        } catch (IOException e) {
            return "";
        }
    }

    @Override
    public void close() {
        stat.close();
        io.close();
        gpu.close();
    }
}
