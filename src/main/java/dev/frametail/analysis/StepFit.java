package dev.frametail.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * A least-squares line with one slope, which jumps to a new level at each step.
 *
 * <p>Taking each stretch's means away from its points leaves a regression on the slope alone. So the fit, and the search
 * for the next step, each take one pass and no matrix.
 */
final class StepFit {
    private final double[] x;
    private final double[] y;
    private final double leastVariance;
    private final NavigableSet<Integer> steps;
    /** For each point, the stretch between two steps that it lies in. */
    private final Stretch[] stretches;

    private final double squaresOfX;
    private final double slope;
    private final double squaredResiduals;

    /** A slope, or the height of a step. */
    record Coefficient(double value, double standardError, int degreesOfFreedom) {
        double absoluteT() {
            return Math.abs(value) / standardError;
        }

        /** Two-sided. */
        double p() {
            return 2 * TDistribution.of(degreesOfFreedom).survivalProbability(absoluteT());
        }

        /** Half the width of the 95% interval. */
        double margin() {
            return TDistribution.of(degreesOfFreedom).inverseCumulativeProbability(0.975) * standardError;
        }
    }

    /** {@code at} is the first point at the new level. */
    record Step(int at, Coefficient height) {}

    private record Stretch(int from, int to, double meanX, double meanY) {
        int points() {
            return to - from;
        }
    }

    /**
     * Without steps. It takes three points or more.
     *
     * @param leastVariance above zero: the variance to assume of points that scatter less
     */
    StepFit(double[] x, double[] y, double leastVariance) {
        this(x, y, leastVariance, new TreeSet<>());
    }

    private StepFit(double[] x, double[] y, double leastVariance, NavigableSet<Integer> steps) {
        this.x = x;
        this.y = y;
        this.leastVariance = leastVariance;
        this.steps = steps;
        stretches = new Stretch[x.length];
        for (int from = 0, to; from < x.length; from = to) {
            to = Objects.requireNonNullElse(steps.higher(from), x.length);
            Arrays.fill(stretches, from, to, new Stretch(from, to, mean(x, from, to), mean(y, from, to)));
        }
        squaresOfX = sum(i -> centredX(i) * centredX(i));
        slope = sum(i -> centredX(i) * (y[i] - stretches[i].meanY)) / squaresOfX;
        squaredResiduals = sum(i -> residual(i) * residual(i));
    }

    StepFit with(Step step) {
        NavigableSet<Integer> more = new TreeSet<>(steps);
        more.add(step.at);
        return new StepFit(x, y, leastVariance, more);
    }

    StepFit without(Step step) {
        NavigableSet<Integer> fewer = new TreeSet<>(steps);
        fewer.remove(step.at);
        return new StepFit(x, y, leastVariance, fewer);
    }

    double fitted(int point) {
        return stretches[point].meanY + slope * centredX(point);
    }

    /** The standard deviation of the points around the line. */
    double scatter() {
        return Math.sqrt(variance(squaredResiduals, degreesOfFreedom()));
    }

    Coefficient slope() {
        return new Coefficient(slope, scatter() / Math.sqrt(squaresOfX), degreesOfFreedom());
    }

    List<Step> steps() {
        return steps.stream().map(at -> new Step(at, heightAt(at))).toList();
    }

    /** The further step with the largest |t|, if there are points enough to test one. */
    Optional<Step> likeliestStep() {
        int degreesOfFreedom = degreesOfFreedom() - 1;
        Step best = null;
        double sumOfX = 0;
        double sumOfResiduals = 0;
        // Both sums are of the points from here on. Each is zero over a whole stretch, so neither needs a reset.
        for (int at = x.length - 1; at > 0 && degreesOfFreedom > 0; at--) {
            sumOfX += centredX(at);
            sumOfResiduals += residual(at);
            Stretch stretch = stretches[at];
            if (at > stretch.from) {
                // What is left of the step's own sum of squares, once the levels and the slope have taken their part.
                double squares = (double) (at - stretch.from) * (stretch.to - at) / stretch.points()
                        - sumOfX * sumOfX / squaresOfX;
                double value = sumOfResiduals / squares;
                double variance = variance(squaredResiduals - value * sumOfResiduals, degreesOfFreedom);
                Coefficient height = new Coefficient(value, Math.sqrt(variance / squares), degreesOfFreedom);
                if (best == null || height.absoluteT() > best.height.absoluteT()) {
                    best = new Step(at, height);
                }
            }
        }
        return Optional.ofNullable(best);
    }

    private Coefficient heightAt(int step) {
        Stretch before = stretches[step - 1];
        Stretch after = stretches[step];
        double distance = after.meanX - before.meanX;
        return new Coefficient(
                after.meanY - before.meanY - slope * distance,
                scatter() * Math.sqrt(1.0 / before.points() + 1.0 / after.points() + distance * distance / squaresOfX),
                degreesOfFreedom());
    }

    private int degreesOfFreedom() {
        return x.length - steps.size() - 2;
    }

    private double variance(double squares, int degreesOfFreedom) {
        return Math.max(squares / degreesOfFreedom, leastVariance);
    }

    private double centredX(int point) {
        return x[point] - stretches[point].meanX;
    }

    private double residual(int point) {
        return y[point] - fitted(point);
    }

    private double sum(IntToDoubleFunction term) {
        return IntStream.range(0, x.length).mapToDouble(term).sum();
    }

    private static double mean(double[] values, int from, int to) {
        return Arrays.stream(values, from, to).sum() / (to - from);
    }
}
