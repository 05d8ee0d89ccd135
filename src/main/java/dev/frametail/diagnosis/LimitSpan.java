package dev.frametail.diagnosis;

import org.jspecify.annotations.Nullable;

/**
 * Consecutive seconds with the same limit. One that is not {@code certain} is the likeliest reading of the log.
 *
 * @param capFps null unless the limit is {@link Limit#CAPPED}
 */
public record LimitSpan(
        double startSeconds,
        double endSeconds,
        Limit limit,
        boolean certain,
        @Nullable Double capFps) {}
