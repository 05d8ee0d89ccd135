package dev.frametail.analysis;

import static dev.frametail.analysis.Runs.even;
import static dev.frametail.analysis.Runs.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.frametail.stats.Distribution;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Stats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DifferenceTest {
    private static final Method NO_SKIP = new Method(0, 3, null, 3, Low.PERCENTILE);

    @ParameterizedTest
    @EnumSource(names = {"AVERAGE_FPS", "LOW_1_FPS"})
    void identicalGroupsAreCalledDifferentAboutOneTimeInTwentyEvenWithNoTolerance(Figure figure) {
        Random random = new Random(1);
        Method strict = new Method(0, 3, null, 0, Low.PERCENTILE);

        long alarms = IntStream.range(0, 600)
                .mapToObj(trial -> Pairs.of(fiveRuns(random, 10), fiveRuns(random, 10), strict)
                        .difference(figure)
                        .verdict())
                .filter(verdict -> verdict == Verdict.BETTER || verdict == Verdict.WORSE)
                .count();

        assertThat(alarms / 600.0).isBetween(0.02, 0.065);
    }

    @ParameterizedTest
    @EnumSource(names = {"AVERAGE_FPS", "LOW_1_FPS", "P99_MS"})
    void aSlowdownOfTenPercentOverFiveRunsASideIsFound(Figure figure) {
        Random random = new Random(2);

        long found = IntStream.range(0, 100)
                .filter(trial -> Pairs.of(fiveRuns(random, 10), fiveRuns(random, 11), NO_SKIP)
                                .difference(figure)
                                .verdict()
                        == Verdict.WORSE)
                .count();

        assertThat(found).isGreaterThanOrEqualTo(95);
    }

    @Test
    void theIntervalIsWelchsOnLogarithms() {
        // Log-means 0.1 apart, each with a standard deviation of 0.01 over three runs: 4 degrees of freedom.
        double reach = 2.7764451 * 0.01 * Math.sqrt(2.0 / 3);

        Difference difference =
                compare(atLogRates(-0.01, 0, 0.01), atLogRates(0.09, 0.1, 0.11)).get(Figure.AVERAGE_FPS);

        assertThat(difference.changePercent()).isCloseTo(100 * Math.expm1(0.1), within(1e-4));
        assertThat(difference.interval())
                .containsExactly(
                        new double[] {100 * Math.expm1(0.1 - reach), 100 * Math.expm1(0.1 + reach)}, within(1e-4));
        assertThat(difference.verdict()).isEqualTo(Verdict.BETTER);
    }

    @Test
    void aRealChangeWithinTheToleranceIsEquivalent() {
        Difference difference = compare(atLogRates(0, 0.001, 0.002), atLogRates(0.01, 0.011, 0.012))
                .get(Figure.AVERAGE_FPS);

        assertThat(difference.interval()[0]).isPositive();
        assertThat(difference.verdict()).isEqualTo(Verdict.EQUIVALENT);
    }

    @Test
    void noisyRunsAreInconclusiveWithTheNumberOfRunsThatWouldSettleIt() {
        Difference difference =
                compare(atLogRates(-0.05, 0, 0.05), atLogRates(0, 0.05, 0.1)).get(Figure.AVERAGE_FPS);

        // A change of one standard deviation: t(18) × √(2/10) is 0.94, and t(16) × √(2/9) is 0.9993.
        assertThat(difference.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(difference.runsToSettle()).isEqualTo(9);
    }

    @Test
    void oneRunOnASideOrTooFewFramesGivesNoVerdict() {
        Map<Figure, Difference> figures = compare(atLogRates(0), atLogRates(0.5, 0.51));

        assertThat(figures.values())
                .allMatch(difference -> difference.verdict() == Verdict.TOO_FEW_RUNS && difference.interval() == null);
        assertThat(figures.get(Figure.AVERAGE_FPS).changePercent()).isPositive();
        assertThat(figures.get(Figure.LOW_01_FPS).changePercent()).isNull();
    }

    @Test
    void runsThatTieOnACoarseClockAreNoProofOfAOneStepChange() {
        Study.Run at4 = run(even(4, 500));
        Study.Run at5 = run(even(5, 500));

        Map<Figure, Difference> figures = compare(List.of(at4, at4, at4), List.of(at5, at5, at5));

        assertThat(figures.get(Figure.LOW_1_FPS).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(figures.get(Figure.AVERAGE_FPS).verdict()).isEqualTo(Verdict.WORSE);
    }

    private static Map<Figure, Difference> compare(List<Study.Run> baseline, List<Study.Run> candidate) {
        return Runs.findings(NO_SKIP, baseline, candidate).comparisons().get(0).figures();
    }

    private static List<Study.Run> atLogRates(double... logs) {
        return Arrays.stream(logs)
                .mapToObj(log -> run(even(10.123457 / Math.exp(log), 200)))
                .toList();
    }

    private static RunGroup fiveRuns(Random random, double meanMs) {
        List<Stats> runs = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            Distribution run = Distribution.of(Arrays.stream(Runs.game(random, meanMs, 2000))
                    .mapToLong(Nanos::fromMs)
                    .toArray());
            runs.add(Stats.of(run, 0));
        }
        return Runs.group("", runs, 1);
    }
}
