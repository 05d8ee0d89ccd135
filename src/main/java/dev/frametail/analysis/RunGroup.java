package dev.frametail.analysis;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.frametail.diagnosis.ReturningSpike;
import dev.frametail.recording.Warning;
import dev.frametail.stats.Gaps;
import dev.frametail.stats.Nanos;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs that should be alike, and so one cell of a {@link Grid}: a side, a configuration in a scene, or a commit.
 *
 * @param runs in the user's order, validation runs included
 * @param pool the figures of all their frames together; null where no result shows them, as in a history
 */
public record RunGroup(
        String name,
        List<RunSummary> runs,
        @JsonProperty("pooled") @Nullable Stages pool,
        List<Warning> warnings,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<ReturningSpike> returningSpikes) {

    public static RunGroup unpooled(String name, List<RunSummary> runs) {
        return new RunGroup(name, runs, null, List.of(), List.of());
    }

    public Stages pooled() {
        return requireNonNull(pool, "the group's frames were not pooled");
    }

    /** Without the validation runs. These are the runs that are judged. */
    public List<RunSummary> pooledRuns() {
        return runs.stream().filter(run -> !run.isValidation()).toList();
    }

    /** Of the runs that have the figure. */
    public double[] figures(Figure figure, Low low) {
        return pooledRuns().stream()
                .map(run -> figure.of(run.trimmed(), low))
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .toArray();
    }

    /** How many runs have too few frames for the figure. */
    public int lacking(Figure figure, Low low) {
        return pooledRuns().size() - figures(figure, low).length;
    }

    /** The geometric mean of {@link #figures}, which is what a change is computed from. */
    public @Nullable Double mean(Figure figure, Low low) {
        return geometricMean(Arrays.stream(figures(figure, low)));
    }

    /** Of all its runs together. */
    public @Nullable Gaps gaps() {
        return gapsOf(pooledRuns());
    }

    static @Nullable Gaps gapsOf(List<RunSummary> runs) {
        return runs.stream()
                .map(RunSummary::gaps)
                .filter(Objects::nonNull)
                .reduce((a, b) -> new Gaps(a.count() + b.count(), Math.max(a.longestMs(), b.longestMs())))
                .orElse(null);
    }

    /** Null for no values. */
    public static @Nullable Double geometricMean(DoubleStream values) {
        double[] all = values.toArray();
        if (all.length == 0) {
            return null;
        }
        // Relative to the first, so that equal values give exactly that value.
        return all[0]
                * Math.exp(Arrays.stream(all)
                                .map(value -> Math.log(value / all[0]))
                                .sum()
                        / all.length);
    }

    /** The relative change of a figure by one clock step. For the average, that is one step over a whole run. */
    double resolution(Figure figure, Low low) {
        List<RunSummary> judged =
                pooledRuns().stream().filter(run -> run.trimmed().frames() > 0).toList();
        double value = requireNonNull(mean(figure, low));
        double spanMs = figure == Figure.AVERAGE_FPS
                ? judged.stream().mapToDouble(run -> run.trimmed().durationMs()).sum() / judged.size()
                : figure.isRate() ? 1000 / value : value;
        return Nanos.toMs((double) judged.stream()
                        .mapToLong(RunSummary::clockStepNanos)
                        .max()
                        .orElse(1))
                / spanMs;
    }

    RunGroup withRuns(List<RunSummary> others) {
        return new RunGroup(name, others, pool, warnings, returningSpikes);
    }

    RunGroup with(List<Warning> more) {
        return new RunGroup(
                name,
                runs,
                pool,
                Stream.concat(warnings.stream(), more.stream()).toList(),
                returningSpikes);
    }
}
