package dev.frametail.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * Welch's 95% interval for the difference between two groups' means.
 *
 * <p>In a suite each group has a side for every scene, and its mean is the mean of theirs. The sides are independent, so
 * their squared errors add up, with Satterthwaite's degrees of freedom. For one scene that is Welch's own formula.
 *
 * @param toChange turns a difference of the means into the unit in which it is reported
 */
record Welch(List<Side> baseline, List<Side> candidate, DoubleUnaryOperator toChange) {
    private static final double BELOW_ANY_T = 1.959;

    record Side(int runs, double mean, double variance) {
        /**
         * With a 1 ms clock, five runs can give the very same figure. That would look like zero variance, so the standard
         * deviation of the logarithms is at least {@code leastSpread}: one clock step, relative to the figure.
         */
        static Side ofLogarithms(double[] figures, double leastSpread) {
            return of(Arrays.stream(figures).map(Math::log).toArray(), leastSpread * leastSpread);
        }

        static Side of(double[] values, double leastVariance) {
            double mean = Arrays.stream(values).sum() / values.length;
            double squares = Arrays.stream(values)
                    .map(value -> (value - mean) * (value - mean))
                    .sum();
            return new Side(values.length, mean, Math.max(squares / Math.max(1, values.length - 1), leastVariance));
        }

        private double squaredError() {
            return variance / runs;
        }

        private double satterthwaiteTerm() {
            return squaredError() * squaredError() / (runs - 1);
        }

        private Side withAtLeast(int moreRuns) {
            return new Side(Math.max(runs, moreRuns), mean, variance);
        }
    }

    Welch(Side baseline, Side candidate, DoubleUnaryOperator toChange) {
        this(List.of(baseline), List.of(candidate), toChange);
    }

    /** For sides of logarithms, whose difference is a ratio. */
    static Welch inPercent(List<Side> baseline, List<Side> candidate) {
        return new Welch(baseline, candidate, difference -> 100 * Math.expm1(difference));
    }

    int fewestRuns() {
        return Stream.concat(baseline.stream(), candidate.stream())
                .mapToInt(Side::runs)
                .min()
                .orElse(0);
    }

    double change() {
        return shifted(0);
    }

    /** Each side needs two runs or more. */
    double[] interval() {
        double squaredError = sum(baseline, Side::squaredError) + sum(candidate, Side::squaredError);
        double degreesOfFreedom = squaredError
                * squaredError
                / (sum(baseline, Side::satterthwaiteTerm) + sum(candidate, Side::satterthwaiteTerm));
        double reach = TDistribution.of(degreesOfFreedom).inverseCumulativeProbability(0.975)
                * Math.sqrt(squaredError)
                / baseline.size();
        return new double[] {shifted(-reach), shifted(reach)};
    }

    /** A little narrower than {@link #interval} at any degrees of freedom, and without its costly search for t. */
    double[] narrowestInterval() {
        double squaredError = sum(baseline, Side::squaredError) + sum(candidate, Side::squaredError);
        double reach = BELOW_ANY_T * Math.sqrt(squaredError) / baseline.size();
        return new double[] {shifted(-reach), shifted(reach)};
    }

    /** The same change and the same spread, as if seen over more runs. */
    Welch withRuns(int runs) {
        return new Welch(
                baseline.stream().map(side -> side.withAtLeast(runs)).toList(),
                candidate.stream().map(side -> side.withAtLeast(runs)).toList(),
                toChange);
    }

    private double shifted(double shift) {
        return toChange.applyAsDouble(
                (sum(candidate, Side::mean) - sum(baseline, Side::mean)) / baseline.size() + shift);
    }

    private static double sum(List<Side> sides, ToDoubleFunction<Side> term) {
        double sum = 0;
        for (Side side : sides) {
            sum += term.applyAsDouble(side);
        }
        return sum;
    }
}
