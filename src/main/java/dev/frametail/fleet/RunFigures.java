package dev.frametail.fleet;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Low;
import dev.frametail.stats.Stats;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One row of a list of runs. */
public record RunFigures(
        UUID id, Instant startedAt, @Nullable String label, Map<String, String> tags, Stats stats) {
    static final int STATS_BYTES = 400;

    @JsonProperty
    public @Nullable Double stutterFps() {
        return Figure.STUTTER.of(stats, Low.MEAN_OF_SLOWEST);
    }

    long heapBytes() {
        return STATS_BYTES + textBytes(label, tags);
    }

    static long textBytes(@Nullable String label, Map<String, String> tags) {
        long chars = label == null ? 0 : label.length();
        for (Map.Entry<String, String> tag : tags.entrySet()) {
            chars += 64 + tag.getKey().length() + tag.getValue().length();
        }
        return 2 * chars;
    }
}
