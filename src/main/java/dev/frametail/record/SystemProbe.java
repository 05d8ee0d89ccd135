package dev.frametail.record;

import dev.frametail.recording.Signal;
import java.util.Set;

/** Reads one operating system's counters. A {@link SystemWatch} calls it on a thread of its own. */
public interface SystemProbe extends AutoCloseable {
    /** Reports what has been counted since each counter was last read. A counter that stood still can be left out. */
    void sample(long nowNanos, Sink sink);

    /** Those that this system turned out to count, with a thread's as {@code THREAD_…}. Asked once, at the end. */
    Set<Signal> signals();

    /** The id of the thread that presents the frames, or 0 if that is unknown. Asked once, at the end. */
    long renderThread();

    @Override
    void close();

    @FunctionalInterface
    interface Sink {
        /**
         * Takes what was counted between {@code sinceNanos} and this sample, both by {@link System#nanoTime}.
         *
         * @param signal for every thread of the game a {@code THREAD_…}, since the render thread may be found later
         * @param thread its id, or 0 for anything but a thread
         * @param name a thread's, or a program's base name; else empty
         */
        void add(Signal signal, long thread, String name, long sinceNanos, double amount);
    }
}
