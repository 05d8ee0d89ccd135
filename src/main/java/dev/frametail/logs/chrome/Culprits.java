package dev.frametail.logs.chrome;

import dev.frametail.recording.Activity;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Names the function behind a late frame from a CPU profile: the one with the most time of its own, beyond what it takes
 * in a usual frame. Time in the browser's functions and in known libraries counts as their caller's own.
 */
final class Culprits {
    /** Of the time that the samples show the frame's cause to have taken beyond the usual. */
    private static final double LEAST_SHARE = 1.0 / 3;

    /** Of all the cause's time, which on a busy machine is far more than the samples show. */
    private static final double LEAST_SHARE_OF_ALL = 1.0 / 6;

    /** More than one sample can stand for. */
    private static final double LEAST_MICROS = 5000;

    /**
     * Any allocation can set off a collection, so the function that was interrupted proves nothing. One is named only
     * if it also ran for this share of the collector's time, as one that makes the garbage does.
     */
    private static final double LEAST_SHARE_BESIDE_GC = 0.02;

    private final CpuProfile profile;
    private final CpuProfile.Timeline timeline;
    private final Function<String, Optional<SourceMap>> sourceMaps;
    private final Map<String, List<PageFunction>> byScript;
    private final Map<String, Map<PageFunction, PageFunction>> originalsByScript = new HashMap<>();
    private final Times usual;

    /** Microseconds by function. */
    private static final class Times {
        final Map<PageFunction, Double> own = new HashMap<>();
        final Map<PageFunction, Double> withCallees = new HashMap<>();
        final Map<PageFunction, Integer> depths = new HashMap<>();
    }

    /** Gathers one late frame's stretches of work. */
    final class LateFrame {
        private final Map<Activity, Map<Integer, Double>> nodesByActivity = new EnumMap<>(Activity.class);

        void add(Activity activity, double from, double to) {
            timeline.addTimes(from, to, nodes(activity));
        }

        private Map<Integer, Double> nodes(Activity activity) {
            return nodesByActivity.computeIfAbsent(activity, absent -> new HashMap<>());
        }

        /** Some scripts have no event of their own, such as what follows an await in most traces. */
        void findUnmarkedScripts(Map<Activity, Double> byActivity) {
            nodes(Activity.OTHER).forEach((node, micros) -> {
                if (!profile.stack(node).isEmpty()) {
                    nodes(Activity.SCRIPT).merge(node, micros, Double::sum);
                    byActivity.merge(Activity.SCRIPT, micros, Double::sum);
                    byActivity.merge(Activity.OTHER, -micros, Double::sum);
                }
            });
        }

        /** Empty if no function accounts for enough of the time that the frame's cause took. */
        String culprit(Activity cause, double micros) {
            Times times = times(nodes(cause == Activity.GC ? Activity.SCRIPT : cause), 1);
            double usualMicros = times.own.entrySet().stream()
                    .mapToDouble(each -> Math.min(each.getValue(), usual.own.getOrDefault(each.getKey(), 0.0)))
                    .sum();
            double least = cause == Activity.GC
                    ? LEAST_SHARE_BESIDE_GC * micros
                    : Math.max(LEAST_SHARE * (sum(nodes(cause)) - usualMicros), LEAST_SHARE_OF_ALL * micros);
            return heaviest(times, Math.max(least, LEAST_MICROS))
                    .map(PageFunction::text)
                    .orElse("");
        }
    }

    /** @param sourceMaps by a script's address. Each is asked for at most once */
    Culprits(CpuProfile profile, ChromeFrames.Intervals intervals, Function<String, Optional<SourceMap>> sourceMaps) {
        this.profile = profile;
        this.sourceMaps = sourceMaps;
        timeline = profile.timeline();
        byScript = profile.functions().stream()
                .filter(PageFunction::hasSource)
                .collect(Collectors.groupingBy(PageFunction::url));
        usual = usualFrame(intervals);
    }

    private Times usualFrame(ChromeFrames.Intervals intervals) {
        BitSet rows = intervals.usualRows();
        Map<Integer, Double> microsByNode = new HashMap<>();
        rows.stream()
                .forEach(row -> timeline.addTimes(
                        intervals.startMicros(row), intervals.endMicros().get(row), microsByNode));
        return times(microsByNode, rows.cardinality());
    }

    /**
     * Work that is spread over many small functions goes to the innermost one that holds enough of it. That is never one
     * that holds the usual frame's work too, as a dispatcher does.
     */
    private Optional<PageFunction> heaviest(Times times, double leastMicros) {
        Function<PageFunction, Double> own = function -> beyond(times.own, usual.own, function);
        Function<PageFunction, Double> held = function -> beyond(times.withCallees, usual.withCallees, function);
        double usualMicros = sum(usual.own);
        return times.own.keySet().stream()
                .filter(function -> own.apply(function) >= leastMicros)
                .max(Comparator.comparing(own))
                .or(() -> times.withCallees.keySet().stream()
                        .filter(function -> held.apply(function) >= leastMicros
                                && usual.withCallees.getOrDefault(function, 0.0) <= usualMicros / 2)
                        .max(Comparator.comparing((PageFunction function) -> times.depths.getOrDefault(function, 0))
                                .thenComparing(held)));
    }

    private static double sum(Map<?, Double> micros) {
        return micros.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    private static double beyond(Map<PageFunction, Double> now, Map<PageFunction, Double> usual, PageFunction one) {
        return now.getOrDefault(one, 0.0) - usual.getOrDefault(one, 0.0);
    }

    private Times times(Map<Integer, Double> microsByNode, int frames) {
        Times times = new Times();
        microsByNode.forEach((node, micros) -> {
            List<PageFunction> whole =
                    profile.stack(node).stream().map(this::original).toList();
            List<PageFunction> ours =
                    whole.stream().filter(function -> !function.isLibrary()).toList();
            List<PageFunction> stack = ours.isEmpty() ? whole : ours;
            Set<PageFunction> counted = new HashSet<>();
            for (int i = stack.size() - 1; i >= 0; i--) {
                if (counted.add(stack.get(i))) {
                    times.withCallees.merge(stack.get(i), micros / frames, Double::sum);
                    times.depths.merge(stack.get(i), stack.size() - i, Math::min);
                }
            }
            if (!stack.isEmpty()) {
                times.own.merge(stack.get(0), micros / frames, Double::sum);
            }
        });
        return times;
    }

    private PageFunction original(PageFunction function) {
        return originalsByScript
                .computeIfAbsent(
                        function.url(),
                        url -> sourceMaps
                                .apply(url)
                                .map(map -> map.originals(Objects.requireNonNull(byScript.get(url))))
                                .orElse(Map.of()))
                .getOrDefault(function, function);
    }
}
