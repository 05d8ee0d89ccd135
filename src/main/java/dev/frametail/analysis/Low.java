package dev.frametail.analysis;

import dev.frametail.recording.BadInputException;
import dev.frametail.stats.Lows;
import java.util.Arrays;

/** Which of the three meanings of "1% low" a study shows and compares. */
public enum Low {
    PERCENTILE("percentile", "the frame rate at the 99th percentile of frame times"),
    MEAN_OF_SLOWEST("meanOfSlowest", "the average rate of the slowest 1% of frames"),
    TIME_WEIGHTED("timeWeighted", "the frame rate that the run is at or below for 1% of its time");

    private final String key;
    private final String meaning;

    Low(String key, String meaning) {
        this.key = key;
        this.meaning = meaning;
    }

    public static Low named(String key) {
        return Arrays.stream(values())
                .filter(low -> low.key.equals(key))
                .findFirst()
                .orElseThrow(() -> BadInputException.invalid(
                        "low must be percentile, meanOfSlowest or timeWeighted, not '" + key + "'"));
    }

    public double of(Lows lows) {
        return switch (this) {
            case PERCENTILE -> lows.percentile();
            case MEAN_OF_SLOWEST -> lows.meanOfSlowest();
            case TIME_WEIGHTED -> lows.timeWeighted();
        };
    }

    public String meaning() {
        return meaning;
    }

    @Override
    public String toString() {
        return key;
    }
}
