package dev.frametail.analysis;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The shift at which two runs' frame times are most alike.
 *
 * <p>Each run becomes a signal over time, not over frame numbers, since one tool may have missed frames: the logarithm of
 * the frame time in force at each moment. The shift is the peak of their correlation. It is searched over all shifts on a
 * coarse grid, then around that peak on ever finer ones, and at last set so that the frames' edges meet.
 *
 * @param match the correlation at that shift
 * @param lead by how much it beats the best unrelated shift
 */
record PatternMatch(long offsetNanos, double match, double lead) {
    private static final int COARSE_CELLS = 8000;
    private static final int MOST_CELLS = 1_000_000;
    private static final int REFINEMENT = 4;

    /** Both arguments are the times at which frames end. */
    static PatternMatch between(long[] first, long[] second) {
        long longestNanos = Math.max(last(first), last(second));
        long finestNanos = Math.max(1 + last(first) / first.length / 4, longestNanos / MOST_CELLS);
        long cellNanos = Math.max(finestNanos, longestNanos / COARSE_CELLS);
        double[] a = signal(first, cellNanos);
        double[] b = signal(second, cellNanos);
        // A short overlap can match by chance.
        int overlap = Math.min(a.length, b.length) / 4;
        int earliest = overlap - b.length;
        double[] matches = IntStream.rangeClosed(earliest, a.length - overlap)
                .mapToDouble(shift -> correlation(a, b, shift))
                .toArray();
        int peak = indexOfMax(matches);
        double match = matches[peak];
        double lead = match - bestOutsidePeak(matches, peak);

        long offsetNanos = (earliest + peak) * cellNanos;
        while (cellNanos > finestNanos) {
            cellNanos = Math.max(finestNanos, cellNanos / REFINEMENT);
            double[] fineA = signal(first, cellNanos);
            double[] fineB = signal(second, cellNanos);
            int from = (int) (offsetNanos / cellNanos) - 2 * REFINEMENT;
            double[] near = IntStream.rangeClosed(from, from + 4 * REFINEMENT)
                    .mapToDouble(shift -> correlation(fineA, fineB, shift))
                    .toArray();
            offsetNanos = (from + indexOfMax(near)) * cellNanos;
        }
        return new PatternMatch(offsetNanos + gapBetweenEdges(first, second, offsetNanos), match, lead);
    }

    private static double[] signal(long[] ends, long cellNanos) {
        double[] cells = new double[(int) (last(ends) / cellNanos)];
        long start = 0;
        for (long end : ends) {
            double level = Math.log((double) (end - start));
            for (int cell = (int) (start / cellNanos); cell < cells.length && cell * cellNanos < end; cell++) {
                cells[cell] +=
                        level * (Math.min(end, (cell + 1) * cellNanos) - Math.max(start, cell * cellNanos)) / cellNanos;
            }
            start = end;
        }
        double mean = Arrays.stream(cells).average().orElse(0);
        return Arrays.stream(cells).map(level -> level - mean).toArray();
    }

    /** Pearson's, over the cells that overlap when {@code b} begins at cell {@code shift} of {@code a}. */
    private static double correlation(double[] a, double[] b, int shift) {
        int from = Math.max(0, shift);
        int to = Math.min(a.length, b.length + shift);
        double sumA = 0;
        double sumB = 0;
        double squaresA = 0;
        double squaresB = 0;
        double products = 0;
        for (int i = from; i < to; i++) {
            sumA += a[i];
            sumB += b[i - shift];
            squaresA += a[i] * a[i];
            squaresB += b[i - shift] * b[i - shift];
            products += a[i] * b[i - shift];
        }
        int n = to - from;
        double spread = Math.sqrt((squaresA - sumA * sumA / n) * (squaresB - sumB * sumB / n));
        return spread > 1e-12 ? Math.min(1, (products - sumA * sumB / n) / spread) : 0;
    }

    /** The best match at another shift. Neighbours of the peak that are above half its height count as part of it. */
    private static double bestOutsidePeak(double[] matches, int peak) {
        int from = peak;
        int to = peak;
        while (from > 0 && matches[from] > matches[peak] / 2) {
            from--;
        }
        while (to < matches.length && matches[to] > matches[peak] / 2) {
            to++;
        }
        return Math.max(
                Arrays.stream(matches, 0, from).max().orElse(0),
                Arrays.stream(matches, to, matches.length).max().orElse(0));
    }

    /** The median distance from a shifted frame edge of the second run to the nearest edge of the first. */
    private static long gapBetweenEdges(long[] first, long[] second, long offsetNanos) {
        long[] gaps = Arrays.stream(second)
                .map(end -> end + offsetNanos)
                .filter(end -> end > first[0] && end < last(first))
                .map(end -> {
                    int found = Arrays.binarySearch(first, end);
                    int after = found >= 0 ? found : -found - 1;
                    return first[after] - end < end - first[after - 1] ? first[after] - end : first[after - 1] - end;
                })
                .sorted()
                .toArray();
        return gaps.length == 0 ? 0 : gaps[gaps.length / 2];
    }

    private static int indexOfMax(double[] values) {
        return IntStream.range(0, values.length).reduce(0, (best, i) -> values[i] > values[best] ? i : best);
    }

    private static long last(long[] values) {
        return values[values.length - 1];
    }
}
