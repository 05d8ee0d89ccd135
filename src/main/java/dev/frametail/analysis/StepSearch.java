package dev.frametail.analysis;

import dev.frametail.analysis.StepFit.Breaks;
import dev.frametail.analysis.StepFit.Drift;
import dev.frametail.analysis.StepFit.Jump;
import dev.frametail.stats.Medians;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * Chooses the steps, odd points and drift that explain a series best. Adding one step at a time cannot do that: the steps
 * that are still missing count as noise, and hide the first.
 *
 * <p>The noise is not known in advance, so {@link Partition} proposes whole segmentations for a range of penalties, with
 * and without a drift. Each loses the jumps that do not stand on their own, and the lowest {@link #cost} wins.
 *
 * @param x the place of each point, rising
 * @param y logarithms, four or more
 * @param leastVariance above zero: the variance to assume of points that scatter less
 */
record StepSearch(double[] x, double[] y, double leastVariance, double tolerancePercent) {
    // The chances of a false step, odd point and drift. They add up to under 5%, with room for fits that have several.
    private static final double STEP_ALPHA = 0.01;
    private static final double ODD_ALPHA = 0.005;
    private static final double DRIFT_ALPHA = 0.0125;

    // Once a history has steps, further terms come cheaper: or else a staircase would lose to a drift, and a drift
    // beside
    // a step to a second step. These three were set by simulating such histories.
    private static final double ALPHA_GROWTH_PER_STEP = 6;
    private static final double LARGEST_ALPHA = 0.9;
    private static final double DRIFT_BESIDE_STEPS_ALPHA = 0.05;

    /** Over fewer commits, a change is better told as steps. */
    private static final int SHORTEST_DRIFT = 8;

    private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);

    StepFit best() {
        List<StepFit> fits = new ArrayList<>();
        Drift none = new Drift(x, 0, 0, 0);
        Drift whole = new Drift(x, x[0], x[x.length - 1], 0);
        for (Drift drift : new LinkedHashSet<>(List.of(none, whole, likeliestEnds(whole), likeliestCurve(whole)))) {
            proposals(drift).forEach(breaks -> fits.add(pruned(fit(drift, breaks))));
        }
        StepFit best = fits.stream().min(Comparator.comparingDouble(this::cost)).orElseThrow();
        // A slope that is only likely helps to choose the steps. Left in, it would skew their heights whenever it is
        // chance.
        return best.p(best.slopeT()) < DRIFT_ALPHA ? best : pruned(fit(none, best.breaks()));
    }

    /** A step against the drift counts only by what is left of it, or a small sawtooth would read as both. */
    private boolean matters(StepFit fit, Jump jump) {
        return isBeyondTolerance(jump.height())
                && (jump.isOdd() || isBeyondTolerance(fit.fitted(jump.at()) - fit.fitted(jump.at() - 1)));
    }

    boolean isBeyondTolerance(double logarithm) {
        return Math.abs(100 * Math.expm1(logarithm)) > tolerancePercent;
    }

    private Set<Breaks> proposals(Drift drift) {
        StepFit plain = fit(drift, Breaks.none());
        double[] rises = IntStream.range(1, y.length)
                .filter(i -> drift.at(i) > drift.at(i - 1))
                .mapToDouble(i -> (y[i] - y[i - 1]) / (drift.at(i) - drift.at(i - 1)))
                .toArray();
        // Steps tilt the plain fit. They leave the median rise alone, but that is noisier.
        double[] slopes = rises.length == 0 ? new double[] {0} : new double[] {0, plain.slope(), Medians.of(rises)};
        Set<Breaks> proposals = new LinkedHashSet<>(List.of(Breaks.none()));
        double leastPenalty = Math.log(y.length) * noiseVariance(slopes[slopes.length - 1], drift);
        for (double penalty = plain.squaredResiduals() / 2; penalty > leastPenalty; penalty /= 2) {
            for (double slope : slopes) {
                Breaks first = partition(drift, slope, penalty);
                proposals.add(
                        drift.exists() ? partition(drift, fit(drift, first).slope(), penalty) : first);
            }
        }
        proposals.removeIf(breaks -> breaks.count() > 2 * y.length / 3);
        return proposals;
    }

    private Breaks partition(Drift drift, double slope, double penalty) {
        return Partition.of(
                IntStream.range(0, y.length)
                        .mapToDouble(i -> y[i] - slope * drift.at(i))
                        .toArray(),
                penalty);
    }

    /** A rough figure from the smallest third of the differences between neighbours, which few jumps are among. */
    private double noiseVariance(double slope, Drift drift) {
        double[] differences = IntStream.range(1, y.length)
                .mapToDouble(i -> Math.abs(y[i] - y[i - 1] - slope * (drift.at(i) - drift.at(i - 1))))
                .sorted()
                .toArray();
        double deviation =
                differences[differences.length / 3] / (Math.sqrt(2) * NORMAL.inverseCumulativeProbability(2.0 / 3));
        // Noise that is far below the tolerance makes no difference to what is found.
        return Math.max(leastVariance, Math.pow(Math.max(deviation, tolerancePercent / 100 / 10), 2));
    }

    /** Takes out the weakest jump for as long as one is within the tolerance, or could be chance at any of the points. */
    private StepFit pruned(StepFit proposed) {
        Comparator<Jump> byStrength = Comparator.comparingDouble(Jump::absoluteT);
        StepFit fit = proposed;
        while (true) {
            StepFit current = fit;
            List<Jump> jumps = current.jumps();
            Optional<Jump> needless = jumps.stream()
                    .min(byStrength)
                    .filter(jump -> current.p(jump.absoluteT()) >= STEP_ALPHA / (y.length - 1))
                    .or(() -> jumps.stream()
                            .filter(jump -> !matters(current, jump))
                            .min(byStrength));
            if (needless.isEmpty()) {
                return current;
            }
            fit = current.without(needless.get());
        }
    }

    /**
     * The logarithm of the squared residuals, plus for each term what it must take off that to pass a t-test. A jump's
     * test allows for the number of ways to place it.
     */
    private double cost(StepFit fit) {
        double cost = Math.log(fit.squaredResiduals());
        int degreesOfFreedom = y.length - 1;
        BitSet at = fit.breaks().steps();
        // A level of one point is as much a free choice as an odd point, and must not come cheaper.
        int steps = (int) at.stream().filter(point -> !at.get(point + 1)).count();
        for (int term = 0; term < fit.drift().terms(); term++) {
            cost += priceOfTerm(term == 0 && steps > 0 ? DRIFT_BESIDE_STEPS_ALPHA : DRIFT_ALPHA, --degreesOfFreedom);
        }
        for (int step = 1; step <= steps; step++) {
            cost += priceOfTerm(
                    Math.min(LARGEST_ALPHA, STEP_ALPHA * Math.pow(ALPHA_GROWTH_PER_STEP, step - 1)) / places(step),
                    --degreesOfFreedom);
        }
        for (int odd = 1; odd <= fit.breaks().count() - steps; odd++) {
            cost += priceOfTerm(ODD_ALPHA / places(odd), --degreesOfFreedom);
        }
        return cost;
    }

    /** How many times more ways there are to place this many jumps than one fewer. */
    private double places(int jumps) {
        return Math.max(1, (double) (y.length - jumps) / jumps);
    }

    /** Close to log(1 + t²/df) at the critical t, without the cost of finding that t. */
    private static double priceOfTerm(double alpha, int degreesOfFreedom) {
        return Math.pow(NORMAL.inverseSurvivalProbability(alpha / 2), 2) / (degreesOfFreedom - 0.5);
    }

    /** The start and end that fit best without steps, by moving each in ever smaller strides. */
    private Drift likeliestEnds(Drift whole) {
        Drift best = whole;
        double least = cost(fit(whole, Breaks.none()));
        for (int stride = Math.max(1, y.length / 8), reach = 8; stride > 0; stride /= 2, reach = 2) {
            Drift centre = best;
            for (int early = -reach; early <= reach; early++) {
                for (int late = -reach; late <= reach; late++) {
                    Drift drift = new Drift(
                            x,
                            Math.max(whole.from(), centre.from() + early * stride),
                            Math.min(whole.to(), centre.to() + late * stride),
                            0);
                    double cost = drift.to() - drift.from() < SHORTEST_DRIFT || y.length < SHORTEST_DRIFT
                            ? least
                            : cost(fit(drift, Breaks.none()));
                    if (cost < least) {
                        least = cost;
                        best = drift;
                    }
                }
            }
        }
        return best;
    }

    /** A loss of the same FPS or the same milliseconds at each commit is a curve in logarithms. */
    private Drift likeliestCurve(Drift whole) {
        return IntStream.rangeClosed(-20, 20)
                .mapToObj(twentieths -> new Drift(x, whole.from(), whole.to(), twentieths / 20.0))
                .min(Comparator.comparingDouble(drift -> cost(fit(drift, Breaks.none()))))
                .orElseThrow();
    }

    private StepFit fit(Drift drift, Breaks breaks) {
        return new StepFit(y, leastVariance, drift, breaks);
    }
}
