package dev.frametail.run;

import java.time.Duration;

/**
 * How large a run may grow.
 *
 * @param maxIntervals in one run
 * @param maxDuration of one run's samples; this bounds its timeline, which the number of frames alone does not
 * @param resumeWindow how long a run without a socket stays in memory
 */
public record RunLimits(long maxIntervals, Duration maxDuration, Duration resumeWindow) {}
