package dev.frametail.analysis;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The change of any figure that each run has one of, with its verdict. Each side needs at least one run.
 *
 * @param interval the change's 95% interval, low and high
 * @param runsToSettle if inconclusive: the runs a side that would decide it, were the change and spread to hold
 * @param withheld see {@link Withholding}
 */
public record Estimate(
        double change,
        double @Nullable [] interval,
        Verdict verdict,
        @Nullable Integer runsToSettle,
        @Nullable String withheld) {

    /** How often something unwanted happened in one run. */
    public record Count(int events, double minutes) {
        public double perMinute() {
            return events / minutes;
        }
    }

    /**
     * In percent, between the geometric means of figures above zero.
     *
     * @param leastSpread the smallest relative difference between runs that the measurement can show
     */
    public static Estimate ofRatio(
            double[] baseline, double[] candidate, double leastSpread, boolean higherIsBetter, Method method) {
        Welch test = Welch.inPercent(
                List.of(Welch.Side.ofLogarithms(baseline, leastSpread)),
                List.of(Welch.Side.ofLogarithms(candidate, leastSpread)));
        return of(test, higherIsBetter, method.tolerancePercent());
    }

    /**
     * In events a minute, since a count can be zero, which has neither a logarithm nor a percentage. Runs that agree
     * on a small count may do so by luck, so their variance is at least that of events which come at random (Poisson's),
     * at the rate of both groups together. There must be at least one event.
     */
    public static Estimate ofCounts(List<Count> baseline, List<Count> candidate, Method method) {
        List<Count> all = Stream.concat(baseline.stream(), candidate.stream()).toList();
        double perMinute = all.stream().mapToDouble(Count::events).sum()
                / all.stream().mapToDouble(Count::minutes).sum();
        Welch.Side before = side(baseline, perMinute);
        Welch test = new Welch(before, side(candidate, perMinute), DoubleUnaryOperator.identity());
        return of(test, false, before.mean() * method.tolerancePercent() / 100);
    }

    /**
     * In percentage points, for a share of something unwanted, which can be zero.
     *
     * @param tolerancePoints a change that does not count. Runs are taken to differ by at least a fifth of it
     */
    public static Estimate ofPercentages(double[] baseline, double[] candidate, double tolerancePoints) {
        double leastVariance = Math.pow(tolerancePoints / 5, 2);
        Welch test = new Welch(
                Welch.Side.of(baseline, leastVariance),
                Welch.Side.of(candidate, leastVariance),
                DoubleUnaryOperator.identity());
        return of(test, false, tolerancePoints);
    }

    private static Welch.Side side(List<Count> runs, double perMinute) {
        return Welch.Side.of(
                runs.stream().mapToDouble(Count::perMinute).toArray(),
                runs.stream().mapToDouble(run -> perMinute / run.minutes()).sum() / runs.size());
    }

    /** @param tolerance in the unit of the test's change */
    static Estimate of(Welch test, boolean higherIsBetter, double tolerance) {
        if (test.fewestRuns() == 1) {
            return new Estimate(test.change(), null, Verdict.TOO_FEW_RUNS, null, null);
        }
        double[] interval = test.interval();
        Verdict verdict = verdict(test, interval, higherIsBetter, tolerance);
        Integer runsToSettle = verdict != Verdict.INCONCLUSIVE
                ? null
                : IntStream.rangeClosed(test.fewestRuns() + 1, Difference.MOST_RUNS_HINTED)
                        .boxed()
                        .filter(runs -> isSettled(test.withRuns(runs), higherIsBetter, tolerance))
                        .findFirst()
                        .orElse(null);
        return new Estimate(test.change(), interval, verdict, runsToSettle, null);
    }

    public Estimate withheld(String reason) {
        return new Estimate(change, interval, Verdict.INCONCLUSIVE, null, reason);
    }

    /** What a narrower interval leaves open, the true one does too. That spares most of a hundred searches for t. */
    private static boolean isSettled(Welch test, boolean higherIsBetter, double tolerance) {
        return verdict(test, test.narrowestInterval(), higherIsBetter, tolerance) != Verdict.INCONCLUSIVE
                && verdict(test, test.interval(), higherIsBetter, tolerance) != Verdict.INCONCLUSIVE;
    }

    static Verdict verdict(Welch test, double[] interval, boolean higherIsBetter, double tolerance) {
        if ((interval[0] > 0 || interval[1] < 0) && Math.abs(test.change()) > tolerance) {
            return (test.change() > 0) == higherIsBetter ? Verdict.BETTER : Verdict.WORSE;
        }
        return interval[0] >= -tolerance && interval[1] <= tolerance ? Verdict.EQUIVALENT : Verdict.INCONCLUSIVE;
    }
}
