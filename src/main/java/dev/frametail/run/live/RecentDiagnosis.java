package dev.frametail.run.live;

import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.diagnosis.Finding;
import dev.frametail.diagnosis.Limit;
import dev.frametail.diagnosis.LimitSpan;
import dev.frametail.diagnosis.Spike;
import dev.frametail.recording.Recording;
import java.util.List;
import java.util.Objects;

/**
 * What a watcher is told of the causes in a run's last seconds.
 *
 * @param limit of over half of the last {@value #LIMIT_SECONDS} seconds, since one second's would flicker
 * @param findings as a whole run's; they and the {@code summary} count their times from the run's start
 * @param spikes the latest {@value #MOST_SPIKES}, in the order of time and placed in the whole run
 */
public record RecentDiagnosis(
        Limit limit, boolean certain, int spikeCount, List<Spike> spikes, String summary, List<Finding> findings) {
    private static final int LIMIT_SECONDS = 5;
    private static final int MOST_SPIKES = 5;

    /** A spike's cause is read from the frames before it, which the first of a window lack. */
    private static final int CONTEXT_FRAMES = 15;

    /** The window starts after so many samples and seconds of the run. */
    static RecentDiagnosis of(Recording window, int samplesBefore, double secondsBefore) {
        Diagnosis found = Diagnosis.of(window, secondsBefore);
        List<Spike> spikes = Objects.requireNonNullElse(found.spikes(), List.<Spike>of()).stream()
                .filter(spike -> samplesBefore == 0 || spike.frame() >= CONTEXT_FRAMES)
                .toList();
        int unlisted = found.spikeCounts() == null || found.spikes() == null
                ? 0
                : found.spikeCounts().values().stream().mapToInt(count -> count).sum()
                        - found.spikes().size();
        List<Spike> latest = spikes.stream()
                .skip(Math.max(0, spikes.size() - MOST_SPIKES))
                .map(spike -> spike.shifted(samplesBefore, secondsBefore))
                .toList();
        for (Limit limit : Limit.values()) {
            List<LimitSpan> spans = found.limitSpans().stream()
                    .filter(span -> span.limit() == limit)
                    .toList();
            if (holdsMostly(spans, found.durationSeconds())) {
                boolean certain =
                        holdsMostly(spans.stream().filter(LimitSpan::certain).toList(), found.durationSeconds());
                return new RecentDiagnosis(
                        limit, certain, spikes.size() + unlisted, latest, found.summary(), found.findings());
            }
        }
        return new RecentDiagnosis(
                Limit.UNKNOWN, false, spikes.size() + unlisted, latest, found.summary(), found.findings());
    }

    private static boolean holdsMostly(List<LimitSpan> spans, double endSeconds) {
        double fromSeconds = Math.max(0, endSeconds - LIMIT_SECONDS);
        double seconds = spans.stream()
                .mapToDouble(span -> Math.max(0, span.endSeconds() - Math.max(fromSeconds, span.startSeconds())))
                .sum();
        return seconds > (endSeconds - fromSeconds) / 2;
    }
}
