package dev.frametail.analysis;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How one figure moves over a history. The runs of one commit share the state that their machine was in, so the unit is
 * the commit and not the run. Each list has an entry for each commit.
 *
 * @param values the geometric mean of the commit's runs; null if all, or the slowest, are too short for the figure
 * @param runs the figure of each of its runs that has one
 * @param fitted the line of levels, steps and slope; null also if there are too few commits to fit one
 * @param oddCommits single commits that are far off the line; the line leaves them out
 * @param driftPercent what the slope adds up to from the first commit to the last, apart from steps; null if it is chance
 *     or within the tolerance
 * @param scatterPercent the standard deviation of the commits around the line; null if there is no line
 */
public record Trend(
        List<@Nullable Double> values,
        List<double[]> runs,
        List<@Nullable Double> fitted,
        List<Step> steps,
        List<OddCommit> oddCommits,
        @Nullable Double driftPercent,
        @Nullable Double scatterPercent) {

    /** A level, a slope and a step take one commit each, and the noise takes another. */
    public static final int FEWEST_COMMITS = 4;

    /**
     * A lasting change of level.
     *
     * @param at the first commit at the new level
     * @param before the last one at the old level
     * @param interval the change's 95% interval, low and high
     * @param verdict better or worse; inconclusive for a gain that comes with more gaps
     */
    public record Step(String at, String before, double changePercent, double[] interval, Verdict verdict) {}

    /**
     * A fault that the next commit mended, or a machine that was busy.
     *
     * @param changePercent from the line
     * @param verdict better or worse; inconclusive for a gain that comes with more gaps, or if its runs disagree
     * @param runsDisagree whether its own runs differ too much to bear the change out
     */
    public record OddCommit(String name, double changePercent, Verdict verdict, boolean runsDisagree) {}

    static Trend of(List<RunGroup> commits, Figure figure, Method method) {
        Low low = method.low();
        List<double[]> runs =
                commits.stream().map(commit -> commit.figures(figure, low)).toList();
        int[] measured = IntStream.range(0, commits.size())
                .filter(commit -> runs.get(commit).length > 0)
                .filter(commit -> !Withholding.lacksSlowRuns(
                        commits.get(commit), run -> figure.of(run.trimmed(), low) != null, method))
                .toArray();
        List<@Nullable Double> values = new ArrayList<>(Collections.<@Nullable Double>nCopies(commits.size(), null));
        List<@Nullable Double> fitted = new ArrayList<>(values);
        for (int commit : measured) {
            values.set(
                    commit,
                    Math.exp(Arrays.stream(runs.get(commit))
                            .map(Math::log)
                            .average()
                            .orElseThrow()));
        }
        if (measured.length < FEWEST_COMMITS) {
            return new Trend(values, runs, fitted, List.of(), List.of(), null, null);
        }

        double leastVariance = Arrays.stream(measured)
                .mapToDouble(commit -> leastVariance(commits.get(commit), figure, low))
                .average()
                .orElseThrow();
        List<OddCommit> oddCommits = new ArrayList<>();
        StepSearch search = search(measured, values, leastVariance, method);
        StepFit fit = search.best();
        // One hitchy run can lift or sink its commit. Left in, that commit would read as a step there and a step back.
        Map<Integer, Double> doubtful = doubtful(fit, measured, runs);
        if (!doubtful.isEmpty() && measured.length - doubtful.size() >= FEWEST_COMMITS) {
            doubtful.forEach((commit, height) -> oddCommits.add(
                    new OddCommit(commits.get(commit).name(), percent(height), Verdict.INCONCLUSIVE, true)));
            measured = Arrays.stream(measured)
                    .filter(commit -> !doubtful.containsKey(commit))
                    .toArray();
            search = search(measured, values, leastVariance, method);
            fit = search.best();
        }
        for (int i = 0; i < measured.length; i++) {
            fitted.set(measured[i], Math.exp(fit.fitted(i)));
        }
        List<Step> steps = new ArrayList<>();
        for (StepFit.Jump jump : fit.jumps()) {
            int commit = measured[jump.at()];
            String name = commits.get(commit).name();
            Verdict gain = bringsGaps(commits, commit) ? Verdict.INCONCLUSIVE : Verdict.BETTER;
            Verdict verdict = (jump.height() > 0) == figure.isRate() ? gain : Verdict.WORSE;
            if (jump.isOdd()) {
                boolean runsDisagree = runsDisagree(runs.get(commit), jump.height());
                oddCommits.add(new OddCommit(
                        name, percent(jump.height()), runsDisagree ? Verdict.INCONCLUSIVE : verdict, runsDisagree));
            } else {
                double margin = fit.margin(jump);
                double[] interval = {percent(jump.height() - margin), percent(jump.height() + margin)};
                String before = commits.get(measured[jump.at() - 1]).name();
                steps.add(new Step(name, before, percent(jump.height()), interval, verdict));
            }
        }
        Double drift = search.isBeyondTolerance(fit.slope()) ? percent(fit.slope()) : null;
        return new Trend(values, runs, fitted, steps, oddCommits, drift, percent(fit.scatter()));
    }

    private static StepSearch search(
            int[] measured, List<@Nullable Double> values, double leastVariance, Method method) {
        return new StepSearch(
                Arrays.stream(measured).asDoubleStream().toArray(),
                Arrays.stream(measured)
                        .mapToDouble(commit -> Math.log(requireNonNull(values.get(commit))))
                        .toArray(),
                leastVariance,
                method.tolerancePercent());
    }

    /** The commits that make a level by themselves, though their own runs do not bear it out, with their heights. */
    private static Map<Integer, Double> doubtful(StepFit fit, int[] measured, List<double[]> runs) {
        Map<Integer, Double> alone = new TreeMap<>();
        for (StepFit.Jump jump : fit.jumps()) {
            int next = jump.at() + 1;
            if (jump.isOdd()) {
                continue;
            }
            if (jump.at() == 1) {
                alone.put(measured[0], -jump.height());
            }
            if (next == measured.length || fit.breaks().steps().get(next)) {
                alone.put(measured[jump.at()], jump.height());
            }
        }
        alone.entrySet().removeIf(commit -> !runsDisagree(runs.get(commit.getKey()), commit.getValue()));
        return alone;
    }

    /** Whether a height is within two standard errors of the runs' logarithms. A single run cannot show that. */
    private static boolean runsDisagree(double[] runs, double height) {
        double[] logarithms = Arrays.stream(runs).map(Math::log).toArray();
        double mean = Arrays.stream(logarithms).average().orElseThrow();
        double squares = Arrays.stream(logarithms)
                .map(run -> (run - mean) * (run - mean))
                .sum();
        return runs.length > 1 && Math.abs(height) < 2 * Math.sqrt(squares / (runs.length - 1) / runs.length);
    }

    /** A freeze that has grown into a gap is in no figure, and looks like a gain. */
    private static boolean bringsGaps(List<RunGroup> commits, int at) {
        List<RunSummary> earlier = commits.subList(0, at).stream()
                .flatMap(commit -> commit.runs().stream())
                .toList();
        return Withholding.hasMoreGaps(commits.get(at).runs(), earlier);
    }

    /** As in a comparison, runs are taken to differ by at least one step of their clock. */
    private static double leastVariance(RunGroup commit, Figure figure, Low low) {
        double resolution = commit.resolution(figure, low);
        return resolution * resolution / commit.figures(figure, low).length;
    }

    private static double percent(double logarithm) {
        return 100 * Math.expm1(logarithm);
    }
}
