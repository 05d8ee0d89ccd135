package dev.frametail.analysis;

import dev.frametail.recording.Frames;
import dev.frametail.recording.Recording;
import dev.frametail.stats.Distribution;
import dev.frametail.stats.Nanos;

/**
 * Which samples of a run each stage keeps.
 *
 * @param from the first sample of {@code trimmed}
 * @param to the one after its last
 * @param longestKeptNanos a trimmed sample above this is an outlier, and not in {@code cleaned}
 */
public record Trim(int from, int to, long longestKeptNanos) {
    Trim(int from, int to) {
        this(from, to, Long.MAX_VALUE);
    }

    /** Without the figures of each stage, which take several times as long. */
    public static Trim of(Recording recording, Scene scene, Method method) {
        Trim byTime = byTime(recording, scene, method);
        return byTime.withOutliersOf(new Pool().add(recording, byTime), method);
    }

    static Trim byTime(Recording recording, Scene scene, Method method) {
        Frames frames = recording.frames();
        long startNanos = Math.round((scene.startSeconds() + method.skipSeconds()) * Nanos.PER_SECOND);
        Trim whole = between(
                frames,
                startNanos,
                scene.endSeconds() == null ? Long.MAX_VALUE : Math.round(scene.endSeconds() * Nanos.PER_SECOND));
        // A freeze that begins in the warm-up and lasts far beyond it is no part of warming up. A log's first
        // interval is exempt, since it often holds the loading.
        int before = whole.from - 1;
        boolean isFreeze = before > 0
                && frames.sampledAtNanos() == null
                && frames.startNanos(before) >= scene.startSeconds() * Nanos.PER_SECOND
                && frames.startNanos(before) + frames.samplesNanos()[before] - startNanos >= Nanos.PER_SECOND;
        return isFreeze ? new Trim(before, whole.to) : whole;
    }

    /** The samples that lie wholly between two times. */
    static Trim between(Frames frames, long startNanos, long endNanos) {
        long[] samples = frames.samplesNanos();
        int from = 0;
        int to = 0;
        for (long end = 0; to < samples.length; to++) {
            end = frames.endNanos(to, end);
            if (end > endNanos) {
                break;
            }
            if (from == to && Math.max(0, end - samples[to]) < startNanos) {
                from++;
            } else if (endNanos == Long.MAX_VALUE) {
                return new Trim(from, samples.length);
            }
        }
        return new Trim(from, to);
    }

    Trim withOutliersOf(Distribution trimmed, Method method) {
        return trimmed.count() == 0 ? this : new Trim(from, to, (long) (method.outlierFactor() * trimmed.median()));
    }

    public boolean isOutlier(Recording recording, int sample) {
        return sample >= from && sample < to && recording.samplesNanos()[sample] > longestKeptNanos;
    }
}
