package dev.frametail.record.linux;

import dev.frametail.record.SystemProbe.Sink;
import dev.frametail.recording.Signal;
import dev.frametail.stats.Nanos;
import java.nio.file.Path;

/** One thread of the game. While it works it is read in every sample, and otherwise in every eighth. */
final class GameThread implements AutoCloseable {
    private static final int IDLE_SAMPLES = 8;
    private static final int NAMING_READINGS = 3;
    private static final long BUSY_NANOS = Nanos.PER_MS;
    private static final long STAYS_BUSY_NANOS = Nanos.PER_SECOND / 2;

    /** Less is carried over to the next reading, which keeps the file of samples small. */
    private static final long LEAST_REPORTED_NANOS = Nanos.PER_MS / 4;

    /** Mesa writes each shader that it has compiled to its cache on a thread that is named so. */
    private static final String CACHE_WRITER = ":disk$";

    private final long id;
    private final ProcFile schedstat;
    private final ProcFile stat;
    private final ProcFile io;
    private final Total running;
    private final Total queued;
    private final Total readBytes;
    private final Total writes;
    private String name = "";
    private long busyUntilNanos;
    private long namedAtNanos;
    private long workingReadings;
    private long unreportedNanos;
    private long ranNanos;
    private long ranAtLastPollNanos;
    private long ranWhileWritingNanos;

    /** @param sinceNanos if it is new, the last moment at which it did not exist */
    GameThread(Path folder, long id, boolean isNew, long sinceNanos) {
        this.id = id;
        schedstat = new ProcFile(folder.resolve("schedstat"));
        stat = new ProcFile(folder.resolve("stat"));
        io = new ProcFile(folder.resolve("io"));
        running = new Total(isNew, sinceNanos);
        queued = new Total(isNew, sinceNanos);
        readBytes = new Total(isNew, sinceNanos);
        writes = new Total(isNew, sinceNanos);
        busyUntilNanos = sinceNanos + Nanos.PER_SECOND / 10;
        namedAtNanos = sinceNanos - Nanos.PER_SECOND;
    }

    /**
     * False once it has ended.
     *
     * @param mayUseDisk whether its process has used the disk just now. Its state and reads cost more to look at
     */
    boolean sample(Sample sample, boolean renders, boolean mayUseDisk) {
        long nowNanos = sample.nowNanos();
        if (!renders && !mayUseDisk && nowNanos > busyUntilNanos && (sample.number() + id) % IDLE_SAMPLES != 0) {
            return true;
        }
        ProcText text = sample.text();
        long ran;
        long waited = 0;
        if (sample.hasSchedstat() && schedstat.readInto(text)) {
            ran = running.rise(text.word(0), nowNanos);
            waited = queued.rise(text.word(1), nowNanos);
        } else if (!sample.hasSchedstat() && stat.readInto(text)) {
            ran = running.rise(Program.cpuNanos(text), nowNanos);
        } else {
            return false;
        }
        ranNanos += ran;
        busyUntilNanos = ran >= BUSY_NANOS ? nowNanos + STAYS_BUSY_NANOS : busyUntilNanos;
        long sinceNanos = running.sinceNanos();
        // A thread is named after it has started, so it is asked again while it works.
        boolean needsName = ran > 0
                && (++workingReadings <= NAMING_READINGS
                        || (ran >= BUSY_NANOS && nowNanos - namedAtNanos > Nanos.PER_SECOND));
        if ((renders || needsName || (mayUseDisk && nowNanos <= busyUntilNanos)) && stat.readInto(text)) {
            name = text.statName();
            namedAtNanos = nowNanos;
            if (text.statState() == 'D') {
                long offNanos = nowNanos - sinceNanos - ran - waited;
                sample.sink().add(Signal.THREAD_DISK_WAIT, id, name, sinceNanos, Nanos.toMs((double) offNanos));
            }
        }
        report(sample.sink(), sinceNanos, nowNanos, ran, waited);
        if (renders && !mayUseDisk) {
            readBytes.stoodStill(nowNanos);
        } else if (renders && io.readInto(text)) {
            long read = readBytes.rise(text.after("read_bytes:"), nowNanos);
            sample.sink().add(Signal.THREAD_READ, id, name, readBytes.sinceNanos(), read / 1e6);
        }
        if (ran > 0 && name.contains(CACHE_WRITER) && io.readInto(text)) {
            // It has the lowest priority, so the shader dates from when its wait for a processor began.
            long written = writes.rise(text.after("syscw:"), nowNanos);
            sample.sink()
                    .add(Signal.SHADER_WRITES, 0, "", Math.min(sinceNanos, nowNanos - waited - ran), (double) written);
        }
        return true;
    }

    private void report(Sink sink, long sinceNanos, long nowNanos, long ran, long waited) {
        unreportedNanos += ran;
        if (unreportedNanos >= LEAST_REPORTED_NANOS) {
            sink.add(Signal.THREAD_RUNNING, id, name, sinceNanos, Nanos.toMs((double) unreportedNanos));
            unreportedNanos = 0;
        }
        if (waited >= LEAST_REPORTED_NANOS) {
            // The kernel credits a wait when it ends, so it may have begun before the last reading.
            sink.add(Signal.THREAD_QUEUED, id, name, Math.min(sinceNanos, nowNanos - waited), Nanos.toMs((double)
                    waited));
        }
    }

    /**
     * Called twice a second. The thread that presents writes all the time: to the display's socket, and to MangoHud's
     * log. Workers and the driver's threads do not, and a sound or log thread that does needs less of the processor.
     */
    void pollWrites(ProcText text, long nowNanos) {
        long ran = ranNanos - ranAtLastPollNanos;
        ranAtLastPollNanos = ranNanos;
        if (ran >= BUSY_NANOS && !name.contains(CACHE_WRITER) && io.readInto(text)) {
            ranWhileWritingNanos += writes.rise(text.after("syscw:"), nowNanos) > 1 ? ran : 0;
            readBytes.rise(text.after("read_bytes:"), nowNanos);
        }
    }

    /** The more, the likelier it is the thread that presents. */
    long renderScore() {
        return ranWhileWritingNanos;
    }

    long id() {
        return id;
    }

    @Override
    public void close() {
        schedstat.close();
        stat.close();
        io.close();
    }
}
