package dev.frametail.analysis;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.frametail.recording.Warning;
import dev.frametail.stats.Distribution;
import dev.frametail.stats.Stats;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Simulated histories have 30 commits of 3 runs, with 2% of noise between runs and 1.5% between commits. */
class HistoryTest {
    private static final int HISTORIES = 400;

    @ParameterizedTest
    @CsvSource({"17, 0", "1, 0", "29, 0", "17, -0.003"})
    void aStepOf12PercentIsPlacedOnItsCommitAlsoAtEitherEndOrBesideADrift(int at, double slope) {
        List<Trend> trends = simulate(commit -> (commit >= at ? 88 : 100) * Math.exp(slope * commit));

        assertThat(share(trends, trend -> names(trend).equals(List.of("c" + at))))
                .isGreaterThanOrEqualTo(0.9);
    }

    @Test
    void aStepsIntervalCoversTheTrueChangeAbout95PercentOfTheTime() {
        List<Trend.Step> steps = simulate(commit -> commit >= 17 ? 88 : 100).stream()
                .flatMap(trend -> trend.steps().stream())
                .filter(step -> step.at().equals("c17"))
                .toList();

        assertThat(share(steps, step -> step.interval()[0] <= -12 && step.interval()[1] >= -12))
                .isBetween(0.92, 0.98);
    }

    @Test
    void atMost5PercentOfFlatHistoriesGetAStepOrADrift() {
        assertThat(share(simulate(commit -> 100), trend -> !trend.steps().isEmpty() || trend.driftPercent() != null))
                .isLessThanOrEqualTo(0.05);
    }

    @Test
    void aSlowDeclineIsADriftAndNoStep() {
        List<Trend> trends = simulate(commit -> 100 * Math.pow(0.75, commit / 29.0));

        assertThat(share(
                        trends,
                        trend -> trend.steps().isEmpty()
                                && trend.driftPercent() != null
                                && Math.abs(trend.driftPercent() + 25) < 3))
                .isGreaterThanOrEqualTo(0.95);
    }

    @Test
    void aRegressionAndItsFixAreTwoSteps() {
        List<Trend> trends = simulate(commit -> commit >= 10 && commit < 20 ? 85 : 100);

        assertThat(share(trends, trend -> names(trend).equals(List.of("c10", "c20"))))
                .isGreaterThanOrEqualTo(0.9);
    }

    /** The expected figures are numpy's least squares on a constant, the index and the step, with t = 2.3646. */
    @Test
    void theFitAgreesWithAGeneralSolver() {
        double[] fps = {100, 101, 99, 98, 99, 80, 81, 78, 79, 77};

        Trend trend = average(exactly(commit -> fps[commit], fps.length));

        Trend.Step step = trend.steps().get(0);
        assertThat(List.of(step.before(), step.at(), step.verdict())).containsExactly("c4", "c5", Verdict.WORSE);
        assertThat(step.changePercent()).isCloseTo(-17.4600, within(1e-3));
        assertThat(step.interval()).containsExactly(new double[] {-20.3698, -14.4439}, within(1e-3));
    }

    @Test
    void aSureStepWithinTheToleranceIsNone() {
        assertThat(names(average(exactly(commit -> commit < 10 ? 100 : 98, 20))))
                .isEmpty();
        assertThat(names(average(exactly(commit -> commit < 10 ? 100 : 96, 20))))
                .containsExactly("c10");
    }

    @Test
    void oneTickOfACoarseClockIsNoStep() {
        List<Commit> commits = IntStream.range(0, 12)
                .mapToObj(commit ->
                        new Commit("c" + commit, List.of(run(1000.0 / (commit < 11 ? 17 : 18), 200)), 1_000_000))
                .toList();

        assertThat(names(trend(commits, "low1Fps"))).isEmpty();
    }

    @Test
    void aCommitTooShortForALowIsNamedAndAStepReachesOverIt() {
        List<Commit> commits = new ArrayList<>(exactly(commit -> commit < 6 ? 100 : 80, 12));
        commits.set(5, new Commit("short", List.of(run(100, 99)), 1));

        Trend trend = trend(commits, "low1Fps");

        assertThat(trend.values().get(5)).isNull();
        assertThat(trend.steps()).extracting(Trend.Step::before).containsExactly("c4");
        assertThat(History.of(commits, Method.DEFAULT, List.of()).warnings())
                .extracting(Warning::message)
                .singleElement()
                .asString()
                .contains("no 1% low", "short");
    }

    private static List<Trend> simulate(IntToDoubleFunction trueFps) {
        Random random = new Random(14);
        return Stream.generate(() -> IntStream.range(0, 30)
                        .mapToObj(commit -> {
                            double fps = trueFps.applyAsDouble(commit) * Math.exp(0.015 * random.nextGaussian());
                            List<Stats> runs = Stream.generate(
                                            () -> run(fps * Math.exp(0.02 * random.nextGaussian()), 200))
                                    .limit(3)
                                    .toList();
                            return new Commit("c" + commit, runs, 1);
                        })
                        .toList())
                .limit(HISTORIES)
                .map(commits -> Trend.of(commits, Figure.AVERAGE_FPS, Low.PERCENTILE, 3))
                .toList();
    }

    private static List<Commit> exactly(IntToDoubleFunction fps, int commits) {
        return IntStream.range(0, commits)
                .mapToObj(commit -> new Commit("c" + commit, List.of(run(fps.applyAsDouble(commit), 200)), 1))
                .toList();
    }

    private static Stats run(double fps, int frames) {
        Distribution intervals = new Distribution();
        intervals.add(Math.round(1e9 / fps), frames);
        return Stats.of(intervals, 0);
    }

    private static Trend average(List<Commit> commits) {
        return trend(commits, "averageFps");
    }

    private static Trend trend(List<Commit> commits, String figure) {
        return requireNonNull(
                History.of(commits, Method.DEFAULT, List.of()).figures().get(figure));
    }

    private static List<String> names(Trend trend) {
        return trend.steps().stream().map(Trend.Step::at).toList();
    }

    private static <T> double share(List<T> all, Predicate<T> holds) {
        return (double) all.stream().filter(holds).count() / all.size();
    }
}
