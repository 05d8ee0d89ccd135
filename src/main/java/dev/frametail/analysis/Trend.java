package dev.frametail.analysis;

import static java.util.Objects.requireNonNull;

import dev.frametail.stats.Stats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How one figure moves over a history. The runs of one commit share the state that their machine was in, so the unit is
 * the commit and not the run. Each list has an entry for each commit.
 *
 * @param values the geometric mean of the commit's runs; null if none is long enough for the figure
 * @param runs the figure of each of its runs that has one
 * @param fitted the line of levels, steps and slope; null also if there are too few commits to fit one
 * @param driftPercent what the slope adds up to from the first commit to the last, apart from steps; null if it is chance
 *     or within the tolerance
 * @param scatterPercent the standard deviation of the commits around the line; null if there is no line
 */
public record Trend(
        List<@Nullable Double> values,
        List<double[]> runs,
        List<@Nullable Double> fitted,
        List<Step> steps,
        @Nullable Double driftPercent,
        @Nullable Double scatterPercent) {

    /** A level, a slope and a step take one commit each, and the noise takes another. */
    public static final int FEWEST_COMMITS = 4;

    /** The chance of a false step, and that of a false drift. Together they make the usual 5%. */
    private static final double ALPHA = 0.025;

    /**
     * A lasting change of level.
     *
     * @param at the first commit at the new level
     * @param before the last one at the old level
     * @param interval the change's 95% interval, low and high
     * @param verdict better or worse
     */
    public record Step(String at, String before, double changePercent, double[] interval, Verdict verdict) {}

    static Trend of(List<Commit> commits, Figure figure, Low low, double tolerancePercent) {
        List<double[]> runs = commits.stream()
                .map(commit -> commit.runsWith(figure, low).stream()
                        .mapToDouble(run -> requireNonNull(figure.of(run, low)))
                        .toArray())
                .toList();
        int[] measured = IntStream.range(0, commits.size())
                .filter(commit -> runs.get(commit).length > 0)
                .toArray();
        double[] logarithms = Arrays.stream(measured)
                .mapToDouble(commit ->
                        Arrays.stream(runs.get(commit)).map(Math::log).average().orElseThrow())
                .toArray();
        List<@Nullable Double> values = new ArrayList<>(Collections.<@Nullable Double>nCopies(commits.size(), null));
        List<@Nullable Double> fitted = new ArrayList<>(values);
        for (int i = 0; i < measured.length; i++) {
            values.set(measured[i], Math.exp(logarithms[i]));
        }
        if (measured.length < FEWEST_COMMITS) {
            return new Trend(values, runs, fitted, List.of(), null, null);
        }

        double leastVariance = Arrays.stream(measured)
                .mapToDouble(commit -> leastVariance(commits.get(commit), figure, low))
                .average()
                .orElseThrow();
        StepFit fit = withSteps(
                new StepFit(Arrays.stream(measured).asDoubleStream().toArray(), logarithms, leastVariance),
                step -> step.height().p() < ALPHA / (measured.length - 1)
                        && Math.abs(percent(step.height().value())) > tolerancePercent);
        for (int i = 0; i < measured.length; i++) {
            fitted.set(measured[i], Math.exp(fit.fitted(i)));
        }
        List<Step> steps = fit.steps().stream()
                .map(step -> step(
                        commits.get(measured[step.at()]), commits.get(measured[step.at() - 1]), step.height(), figure))
                .toList();
        double drift = percent(fit.slope().value() * (measured[measured.length - 1] - measured[0]));
        boolean drifts = fit.slope().p() < ALPHA && Math.abs(drift) > tolerancePercent;
        return new Trend(values, runs, fitted, steps, drifts ? drift : null, percent(fit.scatter()));
    }

    /** A step that was added while a later one was still missing may prove needless, and is then taken out again. */
    private static StepFit withSteps(StepFit line, Predicate<StepFit.Step> isReal) {
        StepFit fit = line;
        Optional<StepFit.Step> next = fit.likeliestStep().filter(isReal);
        while (next.isPresent()) {
            fit = fit.with(next.get());
            next = fit.likeliestStep().filter(isReal);
        }
        Optional<StepFit.Step> needless = weakest(fit, isReal.negate());
        while (needless.isPresent()) {
            fit = fit.without(needless.get());
            needless = weakest(fit, isReal.negate());
        }
        return fit;
    }

    private static Optional<StepFit.Step> weakest(StepFit fit, Predicate<StepFit.Step> among) {
        return fit.steps().stream()
                .filter(among)
                .min(Comparator.comparingDouble(step -> step.height().absoluteT()));
    }

    /** As in a comparison, runs are taken to differ by at least one step of their clock. */
    private static double leastVariance(Commit commit, Figure figure, Low low) {
        List<Stats> runs = commit.runsWith(figure, low);
        Stats run = runs.get(0);
        double resolution = new Sample(run, List.of(run), commit.clockStepNanos())
                .resolution(figure, requireNonNull(figure.of(run, low)));
        return resolution * resolution / runs.size();
    }

    private static Step step(Commit at, Commit before, StepFit.Coefficient height, Figure figure) {
        return new Step(
                at.name(),
                before.name(),
                percent(height.value()),
                new double[] {percent(height.value() - height.margin()), percent(height.value() + height.margin())},
                (height.value() > 0) == figure.isRate() ? Verdict.BETTER : Verdict.WORSE);
    }

    private static double percent(double logarithm) {
        return 100 * Math.expm1(logarithm);
    }
}
