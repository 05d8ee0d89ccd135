package dev.frametail.report;

import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.SuiteResult;
import dev.frametail.stats.Stats;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A figure with the meaning of its low, and the one name by which every output calls it. */
public record Measure(Figure figure, Low low) {
    /**
     * The average and two 1% lows: the chosen one, and then whichever of the percentile and the mean tells what that
     * one hides. They can differ several times over.
     */
    public static List<Measure> headline(Low low) {
        return List.of(
                new Measure(Figure.AVERAGE_FPS, low),
                new Measure(Figure.LOW_1_FPS, low),
                low == Low.MEAN_OF_SLOWEST
                        ? new Measure(Figure.PERCENTILE_LOW, Low.PERCENTILE)
                        : new Measure(Figure.STUTTER, low));
    }

    /** The headline first. */
    public static List<Measure> all(Low low) {
        return Stream.concat(headline(low).stream(), Figure.LISTED.stream().map(figure -> new Measure(figure, low)))
                .distinct()
                .toList();
    }

    /** To stand in brackets after "1% low". */
    public static String nameOf(Low low) {
        return switch (low) {
            case PERCENTILE -> "percentile";
            case MEAN_OF_SLOWEST -> "mean of slowest";
            case TIME_WEIGHTED -> "time-weighted";
        };
    }

    public String name() {
        if (figure == Figure.STUTTER) {
            return new Measure(Figure.LOW_1_FPS, Low.MEAN_OF_SLOWEST).name();
        }
        String name = figure.label().replaceFirst(" (FPS|ms)$", "");
        return name.endsWith(" low") ? name + " (" + nameOf(low) + ")" : name;
    }

    /** The name with its unit. */
    public String label() {
        return name() + (figure.isRate() ? " FPS" : " ms");
    }

    public @Nullable Double of(Stats stats) {
        return figure.of(stats, low);
    }

    /** A configuration's geometric mean over the scenes that count overall; null if one of them lacks the frames. */
    public @Nullable Double overall(SuiteResult table, String configuration) {
        List<Double> means = table.overall().scenes().stream()
                .flatMap(scene -> table.cell(scene, configuration).map(group -> group.mean(figure, low)).stream())
                .toList();
        return means.size() < table.overall().scenes().size()
                ? null
                : RunGroup.geometricMean(means.stream().mapToDouble(mean -> mean));
    }
}
