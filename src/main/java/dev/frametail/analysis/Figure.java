package dev.frametail.analysis;

import dev.frametail.recording.BadInputException;
import dev.frametail.stats.Stats;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The figures by which runs are shown side by side and compared. */
public enum Figure {
    AVERAGE_FPS("averageFps", "Average FPS"),
    MEDIAN_FPS("medianFps", "Median FPS"),
    LOW_1_FPS("low1Fps", "1% low FPS"),
    LOW_01_FPS("low01Fps", "0.1% low FPS"),
    P95_MS("p95Ms", "P95 ms"),
    P99_MS("p99Ms", "P99 ms"),
    P999_MS("p999Ms", "P99.9 ms"),
    WORST_MS("worstMs", "Worst frame ms");

    private final String key;
    private final String label;

    Figure(String key, String label) {
        this.key = key;
        this.label = label;
    }

    public static Figure named(String key) {
        return Arrays.stream(values())
                .filter(figure -> figure.key.equals(key))
                .findFirst()
                .orElseThrow(() -> BadInputException.invalid("there is no figure '" + key + "'; the figures are "
                        + Arrays.stream(values()).map(Figure::toString).collect(Collectors.joining(", "))));
    }

    /** Null if there are too few frames; {@link Stats#needs} has the number under this figure's key. */
    public @Nullable Double of(Stats stats, Low low) {
        return switch (this) {
            case AVERAGE_FPS -> stats.averageFps();
            case MEDIAN_FPS -> stats.medianFps();
            case LOW_1_FPS -> stats.low1Fps() == null ? null : Double.valueOf(low.of(stats.low1Fps()));
            case LOW_01_FPS -> stats.low01Fps() == null ? null : Double.valueOf(low.of(stats.low01Fps()));
            case P95_MS -> stats.p95Ms();
            case P99_MS -> stats.p99Ms();
            case P999_MS -> stats.p999Ms();
            case WORST_MS -> stats.worstMs();
        };
    }

    /** A rate, where more is better; otherwise a frame time, where less is. */
    public boolean isRate() {
        return key.endsWith("Fps");
    }

    public String label() {
        return label;
    }

    @Override
    public String toString() {
        return key;
    }
}
