package dev.frametail.capture.study;

import dev.frametail.capture.Capture;
import dev.frametail.stats.Distribution;
import dev.frametail.stats.Nanos;
import java.util.Arrays;

/**
 * Which samples of a run each stage keeps.
 *
 * @param from the first sample of {@code trimmed}
 * @param to the one after its last
 * @param longestKeptNanos a trimmed sample above this is an outlier, and not in {@code cleaned}
 */
public record Trim(int from, int to, long longestKeptNanos) {
    /** Time is the running sum of the samples; in a sampled log, where that misses most frames, the log's own clock. */
    static Trim byTime(Capture capture, Scene scene, Method method) {
        long firstStartNanos = Math.round((scene.startSeconds() + method.skipSeconds()) * Nanos.PER_SECOND);
        long lastEndNanos =
                scene.endSeconds() == null ? Long.MAX_VALUE : Math.round(scene.endSeconds() * Nanos.PER_SECOND);
        long[] samples = capture.samplesNanos();
        long[] clock = capture.sampledAtNanos();
        int from = 0;
        int to = 0;
        for (long end = 0; to < samples.length; to++) {
            end = clock == null ? end + samples[to] : clock[to];
            if (end > lastEndNanos) {
                break;
            }
            if (from == to && Math.max(0, end - samples[to]) < firstStartNanos) {
                from++;
            }
        }
        return new Trim(from, to, Long.MAX_VALUE);
    }

    Trim withOutliersOf(Distribution trimmed, Method method) {
        return trimmed.count() == 0 ? this : new Trim(from, to, (long) (method.outlierFactor() * trimmed.median()));
    }

    public long[] trimmed(Capture capture) {
        return Arrays.copyOfRange(capture.samplesNanos(), from, to);
    }

    public long[] cleaned(Capture capture) {
        return Arrays.stream(capture.samplesNanos(), from, to)
                .filter(nanos -> nanos <= longestKeptNanos)
                .toArray();
    }

    public boolean isOutlier(Capture capture, int sample) {
        return sample >= from && sample < to && capture.samplesNanos()[sample] > longestKeptNanos;
    }
}
