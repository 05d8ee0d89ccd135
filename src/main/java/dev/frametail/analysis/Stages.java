package dev.frametail.analysis;

import dev.frametail.stats.Stats;
import java.util.List;

/** The figures of all frames, of those in the scene, and of those less the outliers. {@code trimmed} is the headline. */
public record Stages(Stats raw, Stats trimmed, Stats cleaned) {
    /** Each stage has all frames of the next, so one pool is extended from the cleaned frames to the raw ones. */
    static Stages pooled(List<RunResult> runs) {
        if (runs.size() == 1) {
            return runs.get(0).stages();
        }
        Pool pool = new Pool();
        for (RunResult run : runs) {
            pool.add(run.recording(), run.trim());
            pool.rejected().addAll(run.recording().frames().rejections());
        }
        Stats cleaned = pool.stats();
        runs.forEach(run -> pool.addOutliers(run.recording(), run.trim()));
        Stats trimmed = pool.stats();
        runs.forEach(run -> pool.addTrimmedOff(run.recording(), run.trim()));
        return new Stages(pool.stats(), trimmed, cleaned);
    }
}
