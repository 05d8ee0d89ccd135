package dev.frametail.analysis;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * A suite's configurations over all its scenes. Each scene weighs the same, whatever its frame rate or its number of
 * runs, and the frames of different scenes are never pooled.
 *
 * @param scenes those that count, which are those that every configuration has; with none, the maps are empty
 * @param means for each configuration, the geometric mean over scenes of the geometric mean over runs. A figure for
 *     which a scene has too few frames is absent.
 * @param comparisons each later configuration against the first
 */
public record Overall(
        List<String> scenes, Map<String, Map<Figure, Double>> means, Map<String, Comparison> comparisons) {
    /** For {@code stutter}, see {@link Difference#stutter}. */
    public record Comparison(Map<Figure, Difference> figures, Difference stutter) {}

    /** The samples are by scene, and then by configuration. */
    public static Overall of(List<String> configurations, Map<String, Map<String, Sample>> samples, Method method) {
        List<String> scenes = samples.entrySet().stream()
                .filter(scene -> scene.getValue().keySet().containsAll(configurations))
                .map(Map.Entry::getKey)
                .toList();
        Map<String, List<Sample>> sides = scenes.stream()
                .flatMap(scene -> Objects.requireNonNull(samples.get(scene)).entrySet().stream())
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
        Map<String, Map<Figure, Double>> means = new LinkedHashMap<>();
        Map<String, Comparison> comparisons = new LinkedHashMap<>();
        for (String configuration : scenes.isEmpty() ? List.<String>of() : configurations) {
            List<Sample> baseline = Objects.requireNonNull(sides.get(configurations.get(0)));
            List<Sample> own = Objects.requireNonNull(sides.get(configuration));
            if (!means.isEmpty()) {
                comparisons.put(configuration, compare(baseline, own, method));
            }
            means.put(configuration, meansOf(own, method.low()));
        }
        return new Overall(scenes, means, comparisons);
    }

    private static Map<Figure, Double> meansOf(List<Sample> scenes, Low low) {
        Map<Figure, Double> means = new EnumMap<>(Figure.class);
        for (Figure figure : Figure.values()) {
            means.compute(figure, (same, none) -> Sample.geometricMean(scenes, figure, low));
        }
        return means;
    }

    private static Comparison compare(List<Sample> baseline, List<Sample> candidate, Method method) {
        Map<Figure, Difference> figures = new EnumMap<>(Figure.class);
        for (Figure figure : Figure.values()) {
            figures.put(figure, Difference.overScenes(figure, baseline, candidate, method));
        }
        return new Comparison(
                figures,
                Difference.overScenes(Figure.LOW_1_FPS, baseline, candidate, method.withLow(Low.MEAN_OF_SLOWEST)));
    }
}
