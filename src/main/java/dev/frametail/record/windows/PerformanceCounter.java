package dev.frametail.record.windows;

import com.sun.jna.Function;
import com.sun.jna.ptr.LongByReference;
import dev.frametail.stats.Nanos;

/** Windows' clock, in whose ticks PresentMon times frames, read at one moment together with {@link System#nanoTime}. */
record PerformanceCounter(long ticks, long nanos, long ticksPerSecond) {
    static PerformanceCounter now() {
        long ticksPerSecond = ask("QueryPerformanceFrequency");
        // The first call looks the function up, which takes a while.
        ask("QueryPerformanceCounter");
        return new PerformanceCounter(ask("QueryPerformanceCounter"), System.nanoTime(), ticksPerSecond);
    }

    long nanosAt(double otherTicks) {
        return nanos + Math.round((otherTicks - (double) ticks) * Nanos.PER_SECOND / (double) ticksPerSecond);
    }

    private static long ask(String function) {
        LongByReference answer = new LongByReference();
        Function.getFunction("kernel32", function).invokeInt(new Object[] {answer});
        return answer.getValue();
    }
}
