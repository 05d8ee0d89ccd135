package dev.frametail.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * A least-squares line that jumps to a new level at each step, follows one drift and leaves odd points out.
 *
 * <p>Taking each segment's means away from its points leaves a regression on the drift alone, so the fit needs no matrix.
 */
final class StepFit {
    private final double[] y;
    private final double leastVariance;
    private final Drift drift;
    private final Breaks breaks;
    /** For each point, the segment that it lies in. */
    private final Segment[] segments;

    private final double squaresOfX;
    private final double slope;
    private final double squaredResiduals;

    /**
     * The line slopes between two values of {@code x}, and is level outside them.
     *
     * @param curve from -1 to 1; at 0 each commit changes the figure by the same percentage
     */
    record Drift(double[] x, double from, double to, double curve) {
        /** The share of the drift that has come about by this point. */
        double at(int point) {
            double share = exists() ? Math.max(0, Math.min(1, (x[point] - from) / (to - from))) : 0;
            return share + curve * share * (1 - share);
        }

        boolean exists() {
            return from < to;
        }

        /** How many numbers had to be estimated: its size, its curve, and each end that lies inside the history. */
        int terms() {
            return exists() ? 1 + (curve == 0 ? 0 : 1) + (from > x[0] ? 1 : 0) + (to < x[x.length - 1] ? 1 : 0) : 0;
        }
    }

    /**
     * @param steps the first point of each new level
     * @param odd points that are left out, each with both its neighbours in its segment
     */
    record Breaks(BitSet steps, BitSet odd) {
        static Breaks none() {
            return new Breaks(new BitSet(), new BitSet());
        }

        int count() {
            return steps.cardinality() + odd.cardinality();
        }

        Breaks without(int point) {
            Breaks fewer = new Breaks((BitSet) steps.clone(), (BitSet) odd.clone());
            fewer.steps.clear(point);
            fewer.odd.clear(point);
            return fewer;
        }
    }

    /** The height of a step, or an odd point's distance from the line. */
    record Jump(int at, boolean isOdd, double height, double standardError) {
        double absoluteT() {
            return Math.abs(height) / standardError;
        }
    }

    private record Segment(int points, double meanX, double meanY) {}

    /** @param leastVariance above zero: the variance to assume of points that scatter less */
    StepFit(double[] y, double leastVariance, Drift drift, Breaks breaks) {
        this.y = y;
        this.leastVariance = leastVariance;
        this.drift = drift;
        this.breaks = breaks;
        segments = new Segment[y.length];
        for (int from = 0, to; from < y.length; from = to) {
            int next = breaks.steps.nextSetBit(from + 1);
            to = next < 0 ? y.length : next;
            Arrays.fill(segments, from, to, segment(from, to));
        }
        squaresOfX = sum(i -> centredX(i) * centredX(i));
        slope = squaresOfX == 0 ? 0 : sum(i -> centredX(i) * (y[i] - segments[i].meanY)) / squaresOfX;
        squaredResiduals = sum(i -> residual(i) * residual(i));
    }

    StepFit without(Jump jump) {
        return new StepFit(y, leastVariance, drift, breaks.without(jump.at));
    }

    Drift drift() {
        return drift;
    }

    /** What the drift adds up to. */
    double slope() {
        return slope;
    }

    double fitted(int point) {
        return segments[point].meanY + slope * centredX(point);
    }

    /** The standard deviation of the points around the line. */
    double scatter() {
        return Math.sqrt(Math.max(squaredResiduals / Math.max(1, degreesOfFreedom()), leastVariance));
    }

    double squaredResiduals() {
        return Math.max(squaredResiduals, y.length * leastVariance);
    }

    int degreesOfFreedom() {
        return y.length - 1 - breaks.count() - drift.terms();
    }

    /** From the first point to the last. */
    List<Jump> jumps() {
        List<Jump> jumps = new ArrayList<>();
        double scatter = scatter();
        for (int at = 1; at < y.length; at++) {
            Segment before = segments[at - 1];
            boolean isOdd = breaks.odd.get(at);
            if (isOdd || breaks.steps.get(at)) {
                Segment after = isOdd ? new Segment(1, drift.at(at), y[at]) : segments[at];
                double distance = after.meanX - before.meanX;
                double ofSlope = squaresOfX == 0 ? 0 : distance * distance / squaresOfX;
                jumps.add(new Jump(
                        at,
                        isOdd,
                        after.meanY - before.meanY - slope * distance,
                        scatter * Math.sqrt(1.0 / before.points + 1.0 / after.points + ofSlope)));
            }
        }
        return jumps;
    }

    Breaks breaks() {
        return breaks;
    }

    double slopeT() {
        return Math.abs(slope) * Math.sqrt(squaresOfX) / scatter();
    }

    /** Two-sided. It is 1 if no point is left to measure the noise with. */
    double p(double absoluteT) {
        return degreesOfFreedom() < 1
                ? 1
                : 2 * TDistribution.of(degreesOfFreedom()).survivalProbability(absoluteT);
    }

    /** Half the width of the 95% interval. */
    double margin(Jump jump) {
        return TDistribution.of(degreesOfFreedom()).inverseCumulativeProbability(0.975) * jump.standardError;
    }

    private Segment segment(int from, int to) {
        int points = 0;
        double sumOfX = 0;
        double sumOfY = 0;
        for (int i = from; i < to; i = breaks.odd.nextClearBit(i + 1)) {
            points++;
            sumOfX += drift.at(i);
            sumOfY += y[i];
        }
        return new Segment(points, sumOfX / points, sumOfY / points);
    }

    private double centredX(int point) {
        return drift.at(point) - segments[point].meanX;
    }

    private double residual(int point) {
        return y[point] - fitted(point);
    }

    private double sum(IntToDoubleFunction term) {
        double sum = 0;
        for (int i = 0; i < y.length; i = breaks.odd.nextClearBit(i + 1)) {
            sum += term.applyAsDouble(i);
        }
        return sum;
    }
}
