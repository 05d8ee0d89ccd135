package dev.frametail.diagnosis;

/** A time in which frames took over twice the run's median without standing out from their neighbours. */
public record SlowStretch(double startSeconds, double endSeconds, int frames, double averageFps, Limit limit) {
    public double seconds() {
        return endSeconds - startSeconds;
    }
}
