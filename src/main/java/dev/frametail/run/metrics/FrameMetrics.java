package dev.frametail.run.metrics;

import dev.frametail.run.MetricTags;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The histogram of frame intervals and the counts of hitches and gaps, in a bounded number of series.
 *
 * <p>It makes Prometheus's own snapshots, because a Micrometer histogram takes its values one call at a time.
 */
public final class FrameMetrics {
    private static final String OVERFLOW = "(other)";
    private static final String ABSENT = "";
    private static final int COMBINATIONS_PER_VALUE = 10;
    /** An idle series is dropped, or old tag values would fill the limit and keep new ones out. */
    private static final Duration IDLE = Duration.ofDays(1);

    private final MetricTags tags;
    private final int maxValues;
    private final InstantSource clock;
    private final boolean isUnverified;
    private final List<String> untagged;
    private final Map<List<String>, FrameSeries> series = new HashMap<>();
    private final List<Set<String>> valuesInUse = new ArrayList<>();

    /** The series of a set that {@code isUnverified} have a label that says so, and so are never added to the others. */
    public FrameMetrics(MetricTags tags, int maxValues, boolean isUnverified, InstantSource clock) {
        this.isUnverified = isUnverified;
        this.tags = tags;
        this.maxValues = maxValues;
        this.clock = clock;
        this.untagged = Collections.nCopies(tags.names().size(), ABSENT);
        tags.names().forEach(name -> valuesInUse.add(new HashSet<>()));
        if (!isUnverified) {
            series.put(untagged, new FrameSeries());
        }
    }

    synchronized FrameSeries seriesOf(Map<String, String> runTags) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < valuesInUse.size(); i++) {
            String value = runTags.getOrDefault(tags.names().get(i), ABSENT);
            Set<String> inUse = valuesInUse.get(i);
            values.add(value.equals(ABSENT) || inUse.contains(value) || inUse.size() < maxValues ? value : OVERFLOW);
        }
        if (!series.containsKey(values) && series.size() >= COMBINATIONS_PER_VALUE * maxValues) {
            Collections.fill(values, OVERFLOW);
        }
        markInUse(values);
        return series.computeIfAbsent(values, first -> new FrameSeries());
    }

    /** The series of several sets of runs, added up. Those of {@code anonymous} count without their tags' values. */
    public static MetricSnapshots collect(List<FrameMetrics> labelled, List<FrameMetrics> anonymous) {
        Map<Labels, FrameSeries.Reading> readings = new HashMap<>();
        labelled.forEach(set -> set.retireIdle()
                .forEach((values, one) -> readings.merge(set.labelsOf(values), one.read(), FrameSeries.Reading::plus)));
        anonymous.forEach(set -> set.retireIdle()
                .values()
                .forEach(one -> readings.merge(set.labelsOf(set.untagged), one.read(), FrameSeries.Reading::plus)));
        return snapshotsOf(readings);
    }

    private Labels labelsOf(List<String> values) {
        Labels labels = Labels.of(tags.labels(), values);
        return isUnverified ? labels.add(MetricTags.TRUST, "unverified") : labels;
    }

    private static MetricSnapshots snapshotsOf(Map<Labels, FrameSeries.Reading> readings) {
        HistogramSnapshot.Builder intervals = HistogramSnapshot.builder()
                .name("frametail_frame_interval_seconds")
                .help("Frame intervals of streamed runs, rejected ones and repeats not counted");
        CounterSnapshot.Builder hitches = CounterSnapshot.builder()
                .name("frametail_hitches")
                .help("Frames longer than twice their run's median as it stood when they arrived");
        CounterSnapshot.Builder gaps = CounterSnapshot.builder()
                .name("frametail_gaps")
                .help("Intervals that their run's rules left out as too long: freezes or pauses");

        double[] bounds = FrameSeries.boundsSeconds();
        readings.forEach((labels, reading) -> {
            intervals.dataPoint(HistogramDataPointSnapshot.builder()
                    .labels(labels)
                    .classicHistogramBuckets(ClassicHistogramBuckets.of(bounds, reading.frames()))
                    .sum(reading.seconds())
                    .build());
            hitches.dataPoint(CounterDataPointSnapshot.builder()
                    .labels(labels)
                    .value((double) reading.hitches())
                    .build());
            gaps.dataPoint(CounterDataPointSnapshot.builder()
                    .labels(labels)
                    .value((double) reading.gaps())
                    .build());
        });
        return MetricSnapshots.of(intervals.build(), hitches.build(), gaps.build());
    }

    /** Drops idle series, and returns the others. */
    private synchronized Map<List<String>, FrameSeries> retireIdle() {
        Instant now = clock.instant();
        if (series.entrySet()
                .removeIf(
                        one -> !one.getKey().equals(untagged) && one.getValue().retireIfIdle(now, IDLE))) {
            valuesInUse.forEach(Set::clear);
            series.keySet().forEach(this::markInUse);
        }
        return Map.copyOf(series);
    }

    private void markInUse(List<String> values) {
        for (int i = 0; i < values.size(); i++) {
            if (!values.get(i).equals(ABSENT) && !values.get(i).equals(OVERFLOW)) {
                valuesInUse.get(i).add(values.get(i));
            }
        }
    }
}
