package dev.frametail.analysis.change;

import dev.frametail.analysis.RunSummary;
import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.diagnosis.Finding;
import dev.frametail.diagnosis.Latency;
import dev.frametail.diagnosis.Limit;
import dev.frametail.diagnosis.LimitSpan;
import dev.frametail.diagnosis.LostTime;
import dev.frametail.diagnosis.Spike;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Condition;
import dev.frametail.recording.Recording;
import dev.frametail.stats.Nanos;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a comparison needs of the diagnosis of a run's trimmed frames. It is small, since a study may have hundreds.
 *
 * @param gpu the card's name; empty if it is not known
 * @param startSeconds where the trimmed frames start in the log
 * @param spikeCounts null if the log does not hold every frame
 * @param isWatched whether it has the system's evidence, of which {@code withholdsNames} speaks too
 * @param spikes the {@value #MOST_SPIKES} longest, the longest first, by the frames of the log and the seconds of the scene
 */
public record RunCauses(
        String name,
        String format,
        String gpu,
        double startSeconds,
        int frames,
        double seconds,
        List<String> channels,
        boolean hasFrameGeneration,
        boolean hasLongFrames,
        Map<Limit, Double> limit,
        Set<Limit> probableLimits,
        @Nullable Map<Cause, Integer> spikeCounts,
        List<LostTime> culprits,
        boolean isWatched,
        boolean withholdsNames,
        List<Spike> spikes,
        Map<String, Latency> latencies,
        @Nullable Double framesPerJoule,
        @Nullable String powerSensor,
        @Nullable Double displayedFps,
        @Nullable Double displayedStutterFps,
        @Nullable Double droppedShare,
        @Nullable Double unevenShare,
        List<Finding> findings,
        List<String> faults) {

    static final int MOST_SPIKES = 100;

    /** Null if trimming leaves no frame. */
    public static @Nullable RunCauses of(Recording whole, RunSummary run) {
        if (run.trimmed().frames() == 0) {
            return null;
        }
        double startSeconds = (double) whole.frames().startNanos(run.trim().from()) / Nanos.PER_SECOND;
        Diagnosis diagnosis =
                Diagnosis.of(whole.trimmed(run.trim().from(), run.trim().to()), startSeconds);
        return new RunCauses(
                whole.name(),
                whole.format(),
                run.conditions().getOrDefault(Condition.GPU.key(), ""),
                startSeconds,
                diagnosis.frames(),
                diagnosis.durationSeconds(),
                diagnosis.channels(),
                diagnosis.frameGeneration() != null,
                whole.marks().stream().anyMatch(mark -> mark.longFrameMs() != null),
                Objects.requireNonNullElse(diagnosis.limit(), Map.of(Limit.UNKNOWN, 1.0)),
                diagnosis.limitSpans().stream()
                        .filter(span -> !span.certain())
                        .map(LimitSpan::limit)
                        .collect(Collectors.toSet()),
                diagnosis.spikeCounts(),
                diagnosis.culprits(),
                whole.system().isPresent(),
                whole.system().withholdsNames(),
                Objects.requireNonNullElse(diagnosis.spikes(), List.<Spike>of()).stream()
                        .sorted(Comparator.comparingDouble(Spike::ms).reversed())
                        .limit(MOST_SPIKES)
                        .map(spike -> spike.shifted(run.trim().from(), 0))
                        .toList(),
                diagnosis.latencies().stream().collect(Collectors.toMap(Latency::channel, latency -> latency)),
                diagnosis.framesPerJoule(),
                diagnosis.powerSensor(),
                diagnosis.displayedFps(),
                diagnosis.displayedStutterFps(),
                diagnosis.droppedShare(),
                diagnosis.unevenShare(),
                diagnosis.findings(),
                diagnosis.faults());
    }

    boolean has(Channel channel) {
        return channels.contains(channel.key());
    }

    Optional<Finding> finding(String code) {
        return findings.stream().filter(finding -> finding.code().equals(code)).findFirst();
    }

    boolean showsSpikes() {
        return spikeCounts != null;
    }

    int spikesFrom(Set<Cause> causes) {
        Map<Cause, Integer> counts = Objects.requireNonNull(spikeCounts);
        return causes.stream().mapToInt(cause -> counts.getOrDefault(cause, 0)).sum();
    }
}
