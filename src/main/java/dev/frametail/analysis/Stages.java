package dev.frametail.analysis;

import dev.frametail.recording.Recording;
import dev.frametail.stats.Stats;
import java.util.List;
import java.util.function.Function;

/** The figures of all frames, of those in the scene, and of those less the outliers. {@code trimmed} is the headline. */
public record Stages(Stats raw, Stats trimmed, Stats cleaned) {
    /** Each stage has all frames of the next, so one pool is extended from the cleaned frames to the raw ones. */
    static Stages pooled(List<RunSummary> runs, Function<RunSummary, Recording> frames) {
        if (runs.size() == 1) {
            return runs.get(0).stages();
        }
        Pool pool = new Pool();
        for (RunSummary run : runs) {
            pool.add(frames.apply(run), run.trim());
            pool.rejected().addAll(frames.apply(run).frames().rejections());
        }
        Stats cleaned = pool.stats();
        runs.forEach(run -> pool.addOutliers(frames.apply(run), run.trim()));
        Stats trimmed = pool.stats();
        runs.forEach(run -> pool.addTrimmedOff(frames.apply(run), run.trim()));
        return new Stages(pool.stats(), trimmed, cleaned);
    }
}
