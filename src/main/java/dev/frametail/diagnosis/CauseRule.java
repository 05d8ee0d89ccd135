package dev.frametail.diagnosis;

import org.jspecify.annotations.Nullable;

/** One way to tell a game's spike's cause. {@link CauseRules} asks each in turn. */
@FunctionalInterface
interface CauseRule {
    /**
     * Null leaves the spike to the next rule.
     *
     * @param spike the number of its sample
     * @param extraMs how much longer it took than the frames around it
     */
    @Nullable
    Attribution attribute(int spike, double extraMs);
}
