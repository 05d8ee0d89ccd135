package dev.frametail.analysis;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A grid's columns over all its rows. Each scene weighs the same, whatever its frame rate or its number of runs, and the
 * frames of different scenes are never pooled.
 *
 * @param scenes those that every configuration has, so that the means can be held against each other
 * @param means for each configuration, the geometric mean over those scenes of the geometric mean over runs. A figure
 *     for which a scene has too few frames is absent.
 * @param comparisons each later configuration against the first, over its {@code sharedScenes}
 * @param sharedScenes for each later configuration, the scenes that both it and the baseline have
 */
@JsonPropertyOrder({"overallScenes", "means", "overall", "overallStutter"})
public record Overall(
        @JsonProperty("overallScenes") List<String> scenes,
        Map<String, Map<Figure, Double>> means,
        @JsonIgnore Map<String, Comparison> comparisons,
        Map<String, List<String>> sharedScenes) {

    static final Overall NONE = new Overall(List.of(), Map.of(), Map.of(), Map.of());

    static Overall of(Grid grid) {
        List<String> present = grid.columns().stream()
                .filter(column -> grid.rows().keySet().stream()
                        .anyMatch(row -> grid.cell(row, column).isPresent()))
                .toList();
        List<String> scenes = grid.rows().keySet().stream()
                .filter(row -> grid.row(row).size() == present.size())
                .toList();
        Map<String, Map<Figure, Double>> means = new LinkedHashMap<>();
        for (String column : scenes.isEmpty() ? List.<String>of() : present) {
            List<RunGroup> cells = scenes.stream()
                    .map(row -> grid.cell(row, column).orElseThrow())
                    .toList();
            Map<Figure, Double> own = new EnumMap<>(Figure.class);
            for (Figure figure : Figure.LISTED) {
                own.compute(
                        figure,
                        (same, none) -> Pairs.mean(cells, figure, grid.method().low()));
            }
            means.put(column, own);
        }
        Map<String, Comparison> comparisons = new LinkedHashMap<>();
        Map<String, List<String>> shared = new LinkedHashMap<>();
        for (String column : grid.candidates()) {
            List<String> rows = grid.sharedRows(column);
            if (!rows.isEmpty()) {
                shared.put(column, rows);
                comparisons.put(column, Comparison.of(grid.pairs(column, rows), List.of()));
            }
        }
        return new Overall(scenes, means, comparisons, shared);
    }

    @JsonProperty("overall")
    Map<String, Map<Figure, Difference>> figures() {
        return each(comparison -> Figure.listed(comparison.figures()));
    }

    @JsonProperty("overallStutter")
    Map<String, Difference> stutter() {
        return each(Comparison::stutter);
    }

    private <T> Map<String, T> each(Function<Comparison, T> part) {
        Map<String, T> parts = new LinkedHashMap<>();
        comparisons.forEach((name, comparison) -> parts.put(name, part.apply(comparison)));
        return parts;
    }
}
