package dev.frametail.diagnosis;

/** Some times that the screen held a frame for far longer than usual. */
public final class Stalls {
    private int count;
    private double lostMs;
    private double longestMs;
    private double longestAtSeconds;

    void add(double ms, double usualMs, double atSeconds) {
        count++;
        lostMs += ms - usualMs;
        if (ms > longestMs) {
            longestMs = ms;
            longestAtSeconds = atSeconds;
        }
    }

    public int count() {
        return count;
    }

    /** Their time beyond that of as many usual frames. */
    public double lostMs() {
        return lostMs;
    }

    public double longestMs() {
        return longestMs;
    }

    public double longestAtSeconds() {
        return longestAtSeconds;
    }
}
