package dev.frametail.report;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.recording.Mark;
import dev.frametail.recording.Recording;
import dev.frametail.stats.Distribution;
import dev.frametail.stats.Lows;
import dev.frametail.stats.Stats;
import org.jspecify.annotations.Nullable;

/**
 * The diagnosis of all of a log's frames, with its lows.
 *
 * @param low1Fps null under 100 frames, and for a log that does not hold every frame
 * @param namesPrograms whether the recording names the user's other programs; left out of JSON if not
 */
public record DiagnosedLog(
        @JsonUnwrapped Diagnosis diagnosis,
        @Nullable Lows low1Fps,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean namesPrograms,
        @JsonIgnore boolean reachedMarkLimit) {
    public static DiagnosedLog of(Recording log) {
        return of(
                log, Stats.of(Distribution.of(log.samplesNanos()), log.frames().rejections()));
    }

    public static DiagnosedLog of(Recording log, Stats raw) {
        Diagnosis diagnosis = Diagnosis.of(log);
        long longFrames =
                log.marks().stream().filter(mark -> !mark.beginsSection()).count();
        return new DiagnosedLog(
                diagnosis,
                diagnosis.spikes() == null ? null : raw.low1Fps(),
                log.system().namesPrograms(),
                longFrames >= Mark.MOST_OF_A_KIND);
    }

    /** Of all spikes, of which a diagnosis lists only the longest. */
    public static int spikeCount(Diagnosis run) {
        return run.spikeCounts() == null
                ? 0
                : run.spikeCounts().values().stream().reduce(0, Integer::sum);
    }
}
