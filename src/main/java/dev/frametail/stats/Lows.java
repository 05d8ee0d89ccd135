package dev.frametail.stats;

/**
 * The three things that "1% low" (or "0.1% low") means in the field, each in frames per second.
 *
 * @param meanOfSlowest from the mean of the slowest share of the frames
 * @param percentile from the frame time at the edge of that share
 * @param timeWeighted from the frame at which the slowest frames together fill that share of the run's time
 */
public record Lows(double meanOfSlowest, double percentile, double timeWeighted) {
    /** The lows for a share of one in {@code oneIn}, given the frame time at that share's edge. */
    static Lows of(Distribution intervals, long oneIn, double percentileNanos) {
        return new Lows(
                Nanos.toFps(intervals.largest(shareOf(intervals.count(), oneIn)).mean()),
                Nanos.toFps(percentileNanos),
                Nanos.toFps((double) intervals
                        .largestSumming(shareOf(intervals.sum(), oneIn))
                        .smallest()));
    }

    /** Rounded up, in integers: floating point would make 7% of 100 come out as 8. */
    private static long shareOf(long total, long oneIn) {
        return (total - 1) / oneIn + 1;
    }
}
