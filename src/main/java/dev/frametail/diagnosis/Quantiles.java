package dev.frametail.diagnosis;

import dev.frametail.stats.Distribution;
import java.util.Arrays;

/**
 * One quantile of an array, as {@link Distribution#quantile} gives it, in a few passes and without a copy. To build a
 * distribution for a single figure would be a third of a diagnosis's time, and most of its memory.
 */
public final class Quantiles {
    private static final int BUCKET_BITS = 11;

    /** More buckets save a pass, which repays them only for many values. */
    private static final int BUCKET_BITS_FOR_MANY = 15;

    private static final int MANY = 1 << 18;

    private Quantiles() {}

    /** Of values that are not negative. NaN if there is none. */
    public static double of(long[] values, int percent) {
        if (values.length == 0) {
            return Double.NaN;
        }
        long position = (values.length - 1L) * percent;
        long below = valueAt(values, position / 100);
        return position % 100 == 0
                ? below
                : below + (valueAfter(values, position / 100, below) - below) * (position % 100 / 100.0);
    }

    /** The value of the next rank, in one pass. */
    private static long valueAfter(long[] values, long rank, long valueOfRank) {
        long countAbove = 0;
        long leastStep = Long.MAX_VALUE;
        for (long value : values) {
            // Without a branch, which at the median would go either way: a value that is not above wraps to a huge
            // step.
            countAbove += (valueOfRank - value) >>> (Long.SIZE - 1);
            leastStep = Math.min(leastStep, (value - valueOfRank - 1) & Long.MAX_VALUE);
        }
        return values.length - countAbove > rank + 1 ? valueOfRank : valueOfRank + 1 + leastStep;
    }

    /** Finds the value of a rank digit by digit, from the highest, by counting those that share its digits so far. */
    static long valueAt(long[] values, long rank) {
        long anyBits = 0;
        for (long value : values) {
            anyBits |= value;
        }
        long found = 0;
        long ranksLeft = rank;
        int bucketBits = values.length < MANY ? BUCKET_BITS : BUCKET_BITS_FOR_MANY;
        int[] counts = new int[1 << bucketBits];
        for (int unknownBits = Long.SIZE - Long.numberOfLeadingZeros(anyBits); unknownBits > 0; ) {
            int shift = Math.max(0, unknownBits - bucketBits);
            Arrays.fill(counts, 0);
            for (long value : values) {
                if ((value ^ found) >>> unknownBits == 0) {
                    counts[(int) ((value ^ found) >>> shift)]++;
                }
            }
            int digit = 0;
            while (ranksLeft >= counts[digit]) {
                ranksLeft -= counts[digit++];
            }
            found |= (long) digit << shift;
            unknownBits = shift;
        }
        return found;
    }
}
