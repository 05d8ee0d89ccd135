package dev.frametail.analysis;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Optimal partitioning with a capped loss: the levels that minimise the squared residuals plus a penalty for each step.
 * No point costs more than the penalty either, so one odd point is cheaper to leave out than to step to and back.
 *
 * <p>The levels come from a grid, which makes this one pass over the points for each level.
 */
final class Partition {
    private Partition() {}

    static StepFit.Breaks of(double[] y, double penalty) {
        // So fine that rounding a level costs at most a quarter of the penalty, however long its segment is.
        double spacing = Math.sqrt(penalty / y.length);
        double[] levels = Arrays.stream(y)
                .map(value -> Math.rint(value / spacing) * spacing)
                .distinct()
                .toArray();
        // For each level, the cheapest way to be on it now, and the point at which that way stepped to it.
        double[] costs = new double[levels.length];
        int[] starts = new int[levels.length];
        // For each point, the last segment of the cheapest way to it.
        double[] lastLevel = new double[y.length];
        int[] lastStart = new int[y.length];
        double cheapest = 0;
        for (int point = 0; point < y.length; point++) {
            double byStep = cheapest + penalty;
            cheapest = Double.POSITIVE_INFINITY;
            for (int level = 0; level < levels.length; level++) {
                if (byStep < costs[level]) {
                    costs[level] = byStep;
                    starts[level] = point;
                }
                double residual = y[point] - levels[level];
                costs[level] += Math.min(residual * residual, penalty);
                if (costs[level] < cheapest) {
                    cheapest = costs[level];
                    lastLevel[point] = levels[level];
                    lastStart[point] = starts[level];
                }
            }
        }

        BitSet steps = new BitSet();
        BitSet capped = new BitSet();
        for (int last = y.length - 1; last >= 0; last = lastStart[last] - 1) {
            steps.set(lastStart[last]);
            for (int point = lastStart[last]; point <= last; point++) {
                capped.set(point, Math.abs(y[point] - lastLevel[last]) > Math.sqrt(penalty));
            }
        }
        return breaks(steps, capped, y.length);
    }

    /** A point is odd only between two that agree. Any other that is off its level may be a real change. */
    private static StepFit.Breaks breaks(BitSet steps, BitSet capped, int points) {
        steps.set(points);
        BitSet odd = new BitSet();
        capped.stream().forEach(point -> {
            if (steps.get(point) || steps.get(point + 1) || capped.get(point + 1)) {
                steps.set(point, point + 2);
            } else {
                odd.set(point);
            }
        });
        steps.clear(0);
        steps.clear(points);
        return new StepFit.Breaks(steps, odd);
    }
}
