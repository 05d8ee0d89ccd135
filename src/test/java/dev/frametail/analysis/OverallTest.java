package dev.frametail.analysis;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.frametail.stats.Stats;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverallTest {
    private static final int SIMULATIONS = 2000;

    @Test
    void theChangeAndItsIntervalAreThoseWorkedOutWithNumpy() {
        Difference overall = averageOf(Map.of(
                "Doom", Map.of("old", sample(100, 102, 99), "new", sample(110, 108, 111)),
                "Hades", Map.of("old", sample(300, 310), "new", sample(320, 333, 341, 329))));

        assertThat(overall.baseline()).isCloseTo(174.9148297, within(1e-6));
        assertThat(overall.changePercent()).isCloseTo(8.8653482, within(1e-6));
        assertThat(overall.interval()).containsExactly(new double[] {5.2396512, 12.6159572}, within(1e-4));
        assertThat(overall.verdict()).isEqualTo(Verdict.BETTER);
    }

    @Test
    void aSceneThatLacksAConfigurationDoesNotCount() {
        Overall overall = overallOf(Map.of(
                "Doom",
                Map.of("old", sample(50, 50), "new", sample(60, 60)),
                "Hades",
                Map.of("old", sample(900, 900))));

        assertThat(overall.scenes()).containsExactly("Doom");
        assertThat(requireNonNull(overall.means().get("old")).get(Figure.AVERAGE_FPS))
                .isCloseTo(50, within(1e-9));
    }

    @Test
    void oneRunInAnyCellGivesTheChangeButNoVerdict() {
        Difference overall = averageOf(Map.of(
                "Doom", Map.of("old", sample(100, 100), "new", sample(110, 110)),
                "Hades", Map.of("old", sample(200, 200), "new", sample(220))));

        assertThat(overall.changePercent()).isCloseTo(10, within(1e-9));
        assertThat(overall.interval()).isNull();
        assertThat(overall.verdict()).isEqualTo(Verdict.TOO_FEW_RUNS);
    }

    /** The noise is large, so that it is the test and not the tolerance that holds the false alarms down. */
    @ParameterizedTest
    @CsvSource({"2, 2", "4, 3", "20, 5"})
    void identicalSuitesAreCalledDifferentAtMostOneTimeInTwenty(int scenes, int runs) {
        Random random = new Random(1);
        long different = IntStream.range(0, SIMULATIONS)
                .mapToObj(i -> simulate(random, new double[scenes], runs, 0.08).verdict())
                .filter(verdict -> verdict == Verdict.BETTER || verdict == Verdict.WORSE)
                .count();

        assertThat((double) different / SIMULATIONS).isLessThanOrEqualTo(0.05);
    }

    @ParameterizedTest
    @CsvSource({"4, 3", "20, 5"})
    void theIntervalCoversTheTrueChangeNineteenTimesInTwenty(int scenes, int runs) {
        Random random = new Random(2);
        double[] logChanges = random.doubles(scenes, -0.05, 0.25).toArray();
        double truePercent =
                100 * Math.expm1(Arrays.stream(logChanges).average().orElseThrow());
        long covered = IntStream.range(0, SIMULATIONS)
                .mapToObj(i ->
                        requireNonNull(simulate(random, logChanges, runs, 0.02).interval()))
                .filter(interval -> interval[0] <= truePercent && truePercent <= interval[1])
                .count();

        assertThat((double) covered / SIMULATIONS).isBetween(0.935, 0.965);
    }

    /** Scenes differ in frame rate, and in how noisy they are. */
    private static Difference simulate(Random random, double[] logChanges, int runs, double noise) {
        RunGroup[] before = new RunGroup[logChanges.length];
        RunGroup[] after = new RunGroup[logChanges.length];
        for (int scene = 0; scene < logChanges.length; scene++) {
            double fps = 40 + 35 * scene;
            double spread = noise * (0.5 + 0.5 * (scene % 3));
            before[scene] = noisy(random, fps, spread, runs);
            after[scene] = noisy(random, fps * Math.exp(logChanges[scene]), spread, runs);
        }
        return new Pairs(List.of(before), List.of(after), Method.DEFAULT).difference(Figure.AVERAGE_FPS);
    }

    private static RunGroup noisy(Random random, double fps, double spread, int runs) {
        return sample(DoubleStream.generate(() -> fps * Math.exp(spread * random.nextGaussian()))
                .limit(runs)
                .toArray());
    }

    private static Difference averageOf(Map<String, Map<String, RunGroup>> samples) {
        Overall overall = overallOf(samples);
        return requireNonNull(
                requireNonNull(overall.comparisons().get("new")).figures().get(Figure.AVERAGE_FPS));
    }

    private static Overall overallOf(Map<String, Map<String, RunGroup>> samples) {
        List<String> columns = List.of("old", "new");
        Map<String, List<RunGroup>> rows = new LinkedHashMap<>();
        samples.forEach((scene, cells) -> rows.put(
                scene,
                columns.stream()
                        .filter(cells::containsKey)
                        .map(name -> RunGroup.unpooled(name, cells.get(name).runs()))
                        .toList()));
        return Overall.of(new Grid(Method.DEFAULT, columns, rows, Set.of()));
    }

    private static RunGroup sample(double... averagesFps) {
        List<Stats> runs = Arrays.stream(averagesFps)
                .mapToObj(fps ->
                        new Stats(6000, 0, 60_000, fps, null, null, null, null, null, null, null, null, Map.of()))
                .toList();
        return Runs.group("", runs, 1);
    }
}
