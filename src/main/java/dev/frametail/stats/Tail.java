package dev.frametail.stats;

/**
 * The largest values of a distribution.
 *
 * @param count how many they are
 * @param sum what they add up to
 * @param smallest the smallest among them
 */
public record Tail(long count, long sum, long smallest) {
    public double mean() {
        return (double) sum / count;
    }
}
