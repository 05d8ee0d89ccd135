package dev.frametail.report.html;

import static dev.frametail.report.DiagnosisWording.share;
import static dev.frametail.report.Wording.count;
import static dev.frametail.report.Wording.number;

import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.diagnosis.Limit;
import dev.frametail.diagnosis.Spike;
import dev.frametail.recording.Recording;
import dev.frametail.report.DiagnosisWording;
import dev.frametail.report.plot.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run's diagnosis as a report shows it: the sentences, the charts on one time axis, and the longest spikes.
 *
 * @param limits their shares of the frames, which is also the legend of the band; empty if it shows only one
 * @param timeline the frame times, or the first sensor of a log without frames
 * @param folded what a click unfolds; empty if there is nothing to fold
 */
record RunDiagnosis(
        String summary,
        List<String> further,
        List<String> foldedFurther,
        List<Fact> facts,
        List<Series> limits,
        @Nullable Chart timeline,
        List<Chart> sensors,
        String spikesHeading,
        List<SpikeRow> spikes,
        String folded) {

    record Fact(String name, String value, String unit) {}

    record SpikeRow(String ms, String seconds, CauseKey cause, String evidence) {}

    static RunDiagnosis of(Recording run, Diagnosis diagnosis, Trace trace, Axis frameTimes, Detail detail) {
        List<Spike> spikes = Objects.requireNonNullElse(diagnosis.spikes(), List.<Spike>of()).stream()
                .sorted(Comparator.comparingDouble(Spike::ms).reversed())
                .toList();
        List<Chart> sensors = new ArrayList<>(SensorCharts.of(run, detail));
        Chart timeline = diagnosis.frames() > 0
                ? FrameChart.of(run.name(), trace, spikes, frameTimes, detail)
                : sensors.isEmpty() ? null : sensors.remove(0);
        List<Series> limits = limits(diagnosis.limit());
        if (timeline != null && !limits.isEmpty()) {
            timeline = timeline.with(LimitBand.of(diagnosis.limitSpans(), timeline.x(), detail.bandSpans()));
        }
        List<String> further = DiagnosisWording.beyondSummary(diagnosis);
        boolean foldsFurther = detail.isInStudy() && !detail.isUnfolded();
        int allSpikes = spikeCount(diagnosis);
        return new RunDiagnosis(
                diagnosis.summary(),
                foldsFurther ? List.of() : further,
                foldsFurther ? further : List.of(),
                facts(diagnosis, detail),
                limits.size() > 1 ? limits : List.of(),
                timeline,
                sensors,
                allSpikes > detail.listedSpikes()
                        ? "The " + detail.listedSpikes() + " longest of " + count(allSpikes) + " spikes"
                        : allSpikes > 1 ? "Spikes, the longest first" : allSpikes == 1 ? "The spike" : "",
                spikes.stream()
                        .limit(detail.listedSpikes())
                        .map(RunDiagnosis::row)
                        .toList(),
                detail.isUnfolded()
                        ? ""
                        : folded(foldsFurther && !further.isEmpty(), !sensors.isEmpty(), !spikes.isEmpty()));
    }

    private static String folded(boolean hasFindings, boolean hasSensors, boolean hasSpikes) {
        return Stream.of(
                        hasFindings ? "findings" : "",
                        hasSensors ? "sensors" : "",
                        hasSpikes ? "spikes with their evidence" : "")
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
    }

    private static int spikeCount(Diagnosis diagnosis) {
        return diagnosis.spikeCounts() == null
                ? 0
                : diagnosis.spikeCounts().values().stream()
                        .mapToInt(count -> count)
                        .sum();
    }

    private static List<Series> limits(@Nullable Map<Limit, Double> shares) {
        if (shares == null || shares.keySet().stream().allMatch(limit -> limit == Limit.UNKNOWN)) {
            return List.of();
        }
        return shares.entrySet().stream()
                .map(limit -> new Series(
                        limit.getKey().label() + " " + share(limit.getValue()), LimitBand.style(limit.getKey())))
                .toList();
    }

    private static List<Fact> facts(Diagnosis run, Detail detail) {
        List<Fact> facts = new ArrayList<>();
        if (run.averageFps() != null) {
            facts.add(new Fact(detail.isInStudy() ? "Raw average" : "Average", number(run.averageFps()), "FPS"));
        }
        if (run.spikeCounts() != null) {
            facts.add(new Fact("Spikes", count(spikeCount(run)), ""));
        }
        run.latencies()
                .forEach(latency -> facts.add(new Fact(latency.label(), number(latency.medianMs()), "ms median")));
        if (run.framesPerJoule() != null) {
            facts.add(new Fact("Frames a joule", number(run.framesPerJoule()), "by " + run.powerSensor()));
        }
        addShare(facts, "Dropped", run.droppedShare());
        addShare(facts, "Generated", run.generatedShare());
        return facts;
    }

    private static void addShare(List<Fact> facts, String name, @Nullable Double ofFrames) {
        if (ofFrames != null && ofFrames > 0) {
            facts.add(new Fact(name, share(ofFrames), ""));
        }
    }

    private static SpikeRow row(Spike spike) {
        return new SpikeRow(
                number(spike.ms()),
                number(spike.atSeconds()),
                CauseKey.of(spike),
                spike.evidence().text() + " Frames around it took "
                        + number(spike.evidence().usualMs()) + " ms.");
    }
}
