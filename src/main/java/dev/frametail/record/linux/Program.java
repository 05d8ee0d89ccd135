package dev.frametail.record.linux;

import dev.frametail.recording.Signal;
import dev.frametail.stats.Nanos;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A process that is not the game's. While it works it is read in every sample, and otherwise every two seconds. */
final class Program implements AutoCloseable {
    private static final int IDLE_SAMPLES = 100;

    /** {@code USER_HZ} is 100 on every processor that games run on. */
    private static final long NANOS_PER_TICK = 10 * Nanos.PER_MS;

    /** The kernel cuts a name to this length. */
    private static final int CUT_NAME = 15;

    private static final double BUSY_SHARE = 0.1;
    private static final long STAYS_BUSY_NANOS = Nanos.PER_SECOND;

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
    }

    static long cpuNanos(ProcText stat) {
        return NANOS_PER_TICK * (stat.statField(ProcText.USER_TICKS) + stat.statField(ProcText.SYSTEM_TICKS));
    }

    /** False once it has ended. */
    boolean sample(Sample sample, boolean evenIfIdle) {
        long nowNanos = sample.nowNanos();
        if (!evenIfIdle && nowNanos > busyUntilNanos && (sample.number() + id) % IDLE_SAMPLES != 0) {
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
        // One tick says little: a program that wakes now and then is charged one at random.
        if (ran > NANOS_PER_TICK || (ran >= BUSY_SHARE * (nowNanos - cpu.sinceNanos()) && evenIfIdle)) {
            busyUntilNanos = nowNanos + STAYS_BUSY_NANOS;
        }
        sample.sink().add(Signal.PROGRAM_RUNNING, 0, name, cpu.sinceNanos(), Nanos.toMs((double) ran));
        if (io.readInto(text)) {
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
        name = isRecorder ? Signal.RECORDER : current.replaceFirst("(?s)^([a-z_]+)/.*", "$1");
        name = name.substring(name.lastIndexOf('/') + 1);
        if (name.length() == CUT_NAME) {
            try {
                String whole = String.valueOf(
                        Files.readSymbolicLink(folder.resolve("exe")).getFileName());
                name = whole.startsWith(name) ? whole : name;
            } catch (IOException e) {
                // Another user's program keeps its short name.
            }
        }
    }

    @Override
    public void close() {
        stat.close();
        io.close();
        gpu.close();
    }
}
