package dev.frametail.record.linux;

import dev.frametail.record.SystemProbe.Sink;

/**
 * What every reader of one sample needs.
 *
 * @param number counts the samples, so that what is read less often can take turns
 * @param hasSchedstat whether the kernel counts each thread's time in nanoseconds, and its time in the run queue
 */
record Sample(long number, long nowNanos, ProcText text, Sink sink, boolean hasSchedstat, boolean hasGpu) {}
