package dev.frametail.fleet;

import dev.frametail.analysis.RunSummary;
import dev.frametail.fleet.RunFinder.Entry;
import dev.frametail.job.MemoryReservation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Summarises the runs of one query, and reserves their memory. The server cannot know which tag names the game, the
 * branch or the machine, so every tag is a label. Runs share their labels, since there can be a hundred thousand.
 */
final class Summaries {
    /** A run's summary, and its numbers again in the answer and its JSON. */
    private static final int RUN_BYTES = RunFigures.STATS_BYTES + 250;

    /** More tags, or more values of one, than a warning would ever name. A tag such as a visitor's id has no end of them. */
    private static final int MOST_TAGS = 20;

    private static final int MOST_VALUES = 5;

    private final String comparedTag;
    private final MemoryReservation memory;
    private final Map<String, Set<String>> valuesByTag = new HashMap<>();
    private final Map<Map<String, String>, Map<String, String>> sharedLabels = new HashMap<>();

    Summaries(String comparedTag, MemoryReservation memory) {
        this.comparedTag = comparedTag;
        this.memory = memory;
    }

    RunSummary of(Entry run, RunScanner.Figures figures) {
        memory.hold(RUN_BYTES);
        Map<String, String> labels = new TreeMap<>();
        run.tags().forEach((tag, value) -> {
            if (tag.equals(comparedTag)) {
                labels.put(tag, value);
            } else if (valuesByTag.containsKey(tag) || valuesByTag.size() < MOST_TAGS) {
                Set<String> values = valuesByTag.computeIfAbsent(tag, first -> new HashSet<>());
                if (values.size() < MOST_VALUES) {
                    values.add(value);
                }
                labels.put(tag, values.contains(value) ? value : "others");
            }
        });
        Map<String, String> shared = sharedLabels.computeIfAbsent(labels, first -> {
            memory.hold(2 * RunFigures.textBytes(null, labels));
            return new TreeMap<>(labels);
        });
        return RunSummary.ofStream(shared, figures.stats(), figures.clockStepNanos());
    }

    /** Call after the last run. To lack a tag that other runs have is a difference too. */
    void labelMissingTags() {
        for (Map<String, String> labels : sharedLabels.values()) {
            Map<String, String> missing = new HashMap<>();
            valuesByTag.keySet().stream()
                    .filter(tag -> !labels.containsKey(tag))
                    .forEach(tag -> missing.put(tag, "none"));
            memory.hold(RunFigures.textBytes(null, missing));
            labels.putAll(missing);
        }
    }
}
