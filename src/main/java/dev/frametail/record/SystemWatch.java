package dev.frametail.record;

import dev.frametail.recording.Recording;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Samples the system while a run is recorded, and afterwards adds what it saw to the recording. */
public final class SystemWatch implements AutoCloseable {
    private final SystemProbe probe;
    private final long periodNanos;
    private final Consumer<String> notes;
    private final SampleFile samples;
    private final Thread thread = new Thread(this::sampleUntilStopped, "frametail-watch");
    private volatile boolean isStopped;

    private SystemWatch(SystemProbe probe, Duration period, Recorder.Request request) throws IOException {
        this.probe = probe;
        periodNanos = period.toNanos();
        notes = request.notes();
        samples = new SampleFile(request.workFolder().resolve("samples"), System.nanoTime());
        thread.setDaemon(true);
    }

    /** It closes the probe when it is closed itself. */
    public static SystemWatch start(SystemProbe probe, Duration period, Recorder.Request request) throws IOException {
        SystemWatch watch = new SystemWatch(probe, period, request);
        watch.thread.start();
        return watch;
    }

    /**
     * Stops sampling, and gives the recording with the system's evidence.
     *
     * @param rowEndNanos when each row's frame ended, by {@link System#nanoTime}; rejected rows too, and never falling
     */
    public Recording addTo(Recording recording, long[] rowEndNanos) throws IOException {
        close();
        int cores = Runtime.getRuntime().availableProcessors();
        return recording.with(new EvidenceBuilder(recording, rowEndNanos, probe.renderThread())
                .build(samples, probe.signals(), cores));
    }

    @Override
    public void close() {
        isStopped = true;
        LockSupport.unpark(thread);
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void sampleUntilStopped() {
        try (probe) {
            try {
                while (!isStopped) {
                    long nowNanos = System.nanoTime();
                    samples.begin(nowNanos);
                    probe.sample(nowNanos, samples);
                    // However long a sample takes, the watch rests for most of the time.
                    long tookNanos = System.nanoTime() - nowNanos;
                    LockSupport.parkNanos(Math.max(periodNanos - tookNanos, periodNanos / 2));
                }
            } finally {
                samples.close();
            }
        } catch (IOException | RuntimeException e) {
            Throwable cause = e instanceof UncheckedIOException wrapper ? wrapper.getCause() : e;
            notes.accept("The system is no longer watched, so later spikes will have no cause: " + cause);
        }
    }
}
