package dev.frametail.analysis;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.frametail.analysis.change.Changes;
import dev.frametail.recording.Warning;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A candidate against the baseline, on their trimmed frames. {@code baseline} and {@code candidate} are their names.
 *
 * @param figures every figure; JSON has stutter in a field of its own
 * @param warnings what belongs beside the verdicts
 * @param changes null where the runs were not diagnosed
 */
@JsonPropertyOrder({"baseline", "candidate", "figures", "stutter"})
public record Comparison(
        String baseline,
        String candidate,
        @JsonSerialize(converter = Listed.class) Map<Figure, Difference> figures,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Warning> warnings,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Changes changes) {

    static final class Listed extends StdConverter<Map<Figure, Difference>, Map<Figure, Difference>> {
        @Override
        public Map<Figure, Difference> convert(Map<Figure, Difference> figures) {
            return Figure.listed(figures);
        }
    }

    /** The sides are meant to differ in the labels that are {@code asked}. */
    public static Comparison of(RunGroup baseline, RunGroup candidate, Method method, Set<String> asked) {
        List<RunGroup> sides = List.of(baseline, candidate);
        List<Warning> warnings = new ArrayList<>(MixedConditions.among(sides, asked));
        sides.forEach(side -> warnings.addAll(GroupChecks.leftOut(side, method.low())));
        return of(Pairs.of(baseline, candidate, method), warnings);
    }

    static Comparison of(Pairs pairs, List<Warning> warnings) {
        Map<Figure, Difference> figures = new EnumMap<>(Figure.class);
        for (Figure figure : Figure.values()) {
            figures.put(figure, pairs.difference(figure));
        }
        List<RunGroup> baseline = pairs.baseline();
        List<RunGroup> candidate = pairs.candidate();
        return new Comparison(baseline.get(0).name(), candidate.get(0).name(), figures, warnings, Changes.of(pairs));
    }

    public Difference of(Figure figure) {
        return requireNonNull(figures.get(figure));
    }

    @JsonProperty
    public Difference stutter() {
        return of(Figure.STUTTER);
    }

    /** Whether stutter is worse, while the 1% low on show is not. */
    public boolean hidesStutter() {
        Difference shown = of(Figure.LOW_1_FPS);
        return stutter().verdict() == Verdict.WORSE
                && shown.changePercent() != null
                && shown.verdict() != Verdict.WORSE;
    }
}
