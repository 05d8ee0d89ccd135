package dev.frametail.analysis;

import dev.frametail.recording.BadInputException;
import dev.frametail.stats.Lows;
import dev.frametail.stats.Stats;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The figures by which runs are shown side by side, compared and gated. A new one is a new line here. */
@SuppressWarnings("ImmutableEnumChecker") // The formulas have no state.
public enum Figure {
    AVERAGE_FPS("averageFps", "Average FPS", (stats, low) -> stats.averageFps()),
    MEDIAN_FPS("medianFps", "Median FPS", (stats, low) -> stats.medianFps()),
    LOW_1_FPS("low1Fps", "1% low FPS", (stats, low) -> of(stats.low1Fps(), low)),
    LOW_01_FPS("low01Fps", "0.1% low FPS", (stats, low) -> of(stats.low01Fps(), low)),
    P95_MS("p95Ms", "P95 ms", (stats, low) -> stats.p95Ms()),
    P99_MS("p99Ms", "P99 ms", (stats, low) -> stats.p99Ms()),
    P999_MS("p999Ms", "P99.9 ms", (stats, low) -> stats.p999Ms()),
    WORST_MS("worstMs", "Worst frame ms", (stats, low) -> stats.worstMs()),

    /**
     * The 1% low as the mean of the slowest frames, whichever low the method shows. Freezes that are under 1% of the
     * frames move this one, and leave the percentile as it was. A run of under 100 frames has its slowest.
     */
    STUTTER("stutter", "Stutter: FPS of the slowest 1%", (stats, low) -> stutterOf(stats)),

    /** The 1% low as the percentile, to stand beside the mean of the slowest where the method shows that one. */
    PERCENTILE_LOW("percentileLow", "1% low (percentile) FPS", (stats, low) -> of(stats.low1Fps(), Low.PERCENTILE));

    /** The columns of CSV, and the keys of {@code figures} in JSON, where stutter has a field of its own. */
    public static final List<Figure> LISTED = Arrays.stream(values())
            .filter(figure -> figure != STUTTER && figure != PERCENTILE_LOW)
            .toList();

    private interface Formula {
        @Nullable
        Double of(Stats stats, Low low);
    }

    private final String key;
    private final String label;
    private final Formula formula;

    Figure(String key, String label, Formula formula) {
        this.key = key;
        this.label = label;
        this.formula = formula;
    }

    /** Those that a user can name, as in a gate. */
    static final List<Figure> NAMED =
            Stream.concat(LISTED.stream(), Stream.of(STUTTER)).toList();

    public static Figure named(String key) {
        return NAMED.stream()
                .filter(figure -> figure.key.equals(key))
                .findFirst()
                .orElseThrow(() -> BadInputException.invalid("there is no figure '" + key + "'; the figures are "
                        + NAMED.stream().map(Figure::toString).collect(Collectors.joining(", "))));
    }

    /** The entries of the {@link #LISTED} figures. */
    public static <T> Map<Figure, T> listed(Map<Figure, T> figures) {
        Map<Figure, T> listed = new LinkedHashMap<>(figures);
        listed.keySet().retainAll(LISTED);
        return listed;
    }

    /** Null if there are too few frames; {@link Stats#needs} has the number under this figure's key. */
    public @Nullable Double of(Stats stats, Low low) {
        return formula.of(stats, low);
    }

    private static @Nullable Double of(@Nullable Lows lows, Low low) {
        return lows == null ? null : low.of(lows);
    }

    private static @Nullable Double stutterOf(Stats stats) {
        Double worstMs = stats.worstMs();
        return stats.low1Fps() == null && worstMs != null
                ? Double.valueOf(1000 / worstMs)
                : of(stats.low1Fps(), Low.MEAN_OF_SLOWEST);
    }

    /** A rate, where more is better; otherwise a frame time, where less is. */
    public boolean isRate() {
        return !key.endsWith("Ms");
    }

    public String label() {
        return label;
    }

    @Override
    public String toString() {
        return key;
    }
}
