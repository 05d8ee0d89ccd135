package dev.frametail.fleet;

import static java.util.Objects.requireNonNull;

import dev.frametail.analysis.Commit;
import dev.frametail.analysis.History;
import dev.frametail.analysis.Pool;
import dev.frametail.fleet.RunFinder.Entry;
import dev.frametail.job.MemoryReservation;
import dev.frametail.recording.Warning;
import dev.frametail.stats.Stats;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Sorts runs' figures by the values of a tag, for a history. No frames are kept. */
final class CommitRuns {
    /** A run's figures, and their numbers again in the answer and its JSON. */
    private static final int RUN_BYTES = RunFigures.STATS_BYTES + 200;

    /** The same for a value, without its text. */
    private static final int VALUE_BYTES = 1000;

    private static final int MOST_OTHER_TAGS = 200;

    private final String tag;
    private final MemoryReservation memory;
    private final Map<String, Runs> byValue = new LinkedHashMap<>();
    private final NavigableSet<String> varyingTags = new TreeSet<>();
    private @Nullable Map<String, String> firstTags;

    private static final class Runs {
        final Deque<Stats> oldestFirst = new ArrayDeque<>();
        long clockStepNanos = 1;
    }

    CommitRuns(String tag, List<String> values, MemoryReservation memory) {
        this.tag = tag;
        this.memory = memory;
        for (String value : values) {
            memory.hold(VALUE_BYTES + RunFigures.textBytes(value, Map.of()));
            byValue.put(value, new Runs());
        }
    }

    boolean wants(Entry run) {
        return byValue.containsKey(run.tags().get(tag));
    }

    /** Runs come newest first. */
    void add(Entry run, Pool frames) {
        memory.hold(RUN_BYTES);
        Runs runs = requireNonNull(byValue.get(run.tags().get(tag)));
        runs.oldestFirst.addFirst(frames.stats());
        if (frames.samples().count() > 0) {
            runs.clockStepNanos = Math.max(runs.clockStepNanos, PooledRuns.clockStepOf(frames.samples()));
        }
        if (firstTags == null) {
            firstTags = run.tags();
        }
        noteDifferences(firstTags, run.tags());
        noteDifferences(run.tags(), firstTags);
    }

    List<Commit> commits() {
        return byValue.entrySet().stream()
                .map(value -> new Commit(
                        value.getKey(), List.copyOf(value.getValue().oldestFirst), value.getValue().clockStepNanos))
                .toList();
    }

    /** The server cannot know which tag names the game, the branch or the machine, so it names each that varies. */
    List<Warning> warnings() {
        return varyingTags.isEmpty()
                ? List.of()
                : List.of(new Warning(
                        Warning.Code.MIXED_CONDITIONS,
                        "The runs differ in other tags too: " + History.someOf(List.copyOf(varyingTags))
                                + ". Filter by any that names a game, a branch or a device, or a change in the mix"
                                + " will look like a step."));
    }

    private void noteDifferences(Map<String, String> tags, Map<String, String> others) {
        tags.forEach((name, value) -> {
            if (!name.equals(tag) && !value.equals(others.get(name)) && varyingTags.size() < MOST_OTHER_TAGS) {
                varyingTags.add(name);
            }
        });
    }
}
