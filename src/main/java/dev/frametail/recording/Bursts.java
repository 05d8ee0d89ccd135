package dev.frametail.recording;

import dev.frametail.stats.Nanos;

/** Frame generation presents several frames at once and then pauses, which shows even where no column marks it. */
public final class Bursts {
    public static final long LONGEST_GAP_NANOS = 2 * Nanos.PER_MS;
    public static final int PAUSE_TO_GAP_RATIO = 8;
    public static final int MOST_FRAMES_PER_BURST = 10;

    private static final int FEWEST_BURSTS = 8;

    private Bursts() {}

    public static boolean areIn(long[] samplesNanos) {
        int bursts = 0;
        for (int i = 1; i < samplesNanos.length; i++) {
            long gapNanos = samplesNanos[i - 1];
            if (gapNanos < LONGEST_GAP_NANOS && samplesNanos[i] > PAUSE_TO_GAP_RATIO * gapNanos) {
                bursts++;
            }
        }
        return bursts >= Math.max(FEWEST_BURSTS, samplesNanos.length / MOST_FRAMES_PER_BURST);
    }
}
