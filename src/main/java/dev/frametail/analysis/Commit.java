package dev.frametail.analysis;

import dev.frametail.stats.Gaps;
import dev.frametail.stats.Stats;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One point of a history: a commit, a build or a release. It keeps its runs' trimmed figures, and none of their frames.
 *
 * @param clockStepNanos the coarsest clock among the runs
 */
public record Commit(String name, List<Stats> runs, long clockStepNanos) {
    /** Of all its runs together. */
    public @Nullable Gaps gaps() {
        return runs.stream()
                .map(Stats::gaps)
                .filter(Objects::nonNull)
                .reduce((a, b) -> new Gaps(a.count() + b.count(), Math.max(a.longestMs(), b.longestMs())))
                .orElse(null);
    }

    /** The runs that are long enough to have the figure. */
    List<Stats> runsWith(Figure figure, Low low) {
        return runs.stream().filter(run -> figure.of(run, low) != null).toList();
    }
}
