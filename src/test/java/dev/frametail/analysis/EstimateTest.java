package dev.frametail.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.analysis.Estimate.Count;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EstimateTest {
    private static final int TRIALS = 200;

    private final Random random = new Random(12);

    @ParameterizedTest
    @CsvSource({"0.3, 1", "0.3, 5", "20, 1"})
    void countsAtOneRateRarelyDifferWhateverTheRunsLengths(double perMinute, double candidateMinutes) {
        int alarms = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            List<Count> baseline = runs(perMinute, 1);
            List<Count> candidate = runs(perMinute, candidateMinutes);
            if (Stream.concat(baseline.stream(), candidate.stream()).anyMatch(run -> run.events() > 0)) {
                Verdict verdict =
                        Estimate.ofCounts(baseline, candidate, Method.DEFAULT).verdict();
                alarms += verdict == Verdict.BETTER || verdict == Verdict.WORSE ? 1 : 0;
            }
        }

        assertThat(alarms).isLessThanOrEqualTo(TRIALS / 20);
    }

    private List<Count> runs(double perMinute, double minutes) {
        return Stream.generate(() -> new Count(eventsAtRandom(perMinute * minutes), minutes))
                .limit(5)
                .toList();
    }

    private int eventsAtRandom(double expected) {
        int events = 0;
        for (double at = random.nextExponential(); at < expected; at += random.nextExponential()) {
            events++;
        }
        return events;
    }
}
