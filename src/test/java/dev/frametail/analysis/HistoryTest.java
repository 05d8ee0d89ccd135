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
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Unless a test says otherwise, simulated histories have 30 commits of 3 runs, with 2% of noise between runs and 1.5% between commits. */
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

    /** The noise is so large that the tolerance hides no false alarm. */
    @ParameterizedTest
    @ValueSource(ints = {4, 6, 10, 30, 100})
    void atMost5PercentOfFlatHistoriesGetAStepAnOddCommitOrADrift(int commits) {
        assertThat(share(
                        simulate(commit -> 100, commits, 0.1),
                        trend -> !found(trend).isEmpty()))
                .isLessThanOrEqualTo(0.05);
    }

    static Stream<Arguments> shapes() {
        return Stream.of(
                shape("c4 c8", 12, commit -> 120 - 15 * (commit / 4)),
                shape("c10 c20", 30, commit -> 120 - 15 * (commit / 10)),
                shape("c3 c6 c9 c12 c15", 18, commit -> 100 * Math.pow(0.7, Math.floorDiv(commit, 3))),
                shape("c2 c4 c6 c8 c10 c12 c14 c16 c18 c20", 22, commit -> commit % 4 < 2 ? 100 : 70),
                shape("odd c3 odd c9 odd c15 odd c21 odd c27", 30, commit -> commit % 6 == 3 ? 70 : 100),
                shape("c12 odd c4", 20, commit -> commit == 4 ? 70 : commit < 12 ? 100 : 93),
                shape("c7", 8, commit -> commit < 7 ? 100 : 88),
                shape("drift", 40, commit -> 100 - 1.25 * commit),
                shape("drift", 40, commit -> 100 * Math.pow(0.99, Math.max(0, commit - 20))));
    }

    private static Arguments shape(String expected, int commits, IntToDoubleFunction trueFps) {
        return Arguments.of(expected, commits, trueFps);
    }

    @ParameterizedTest(name = "{0} in {1} commits")
    @MethodSource("shapes")
    void staircasesDipsOddCommitsAndDriftsAreToldApart(String expected, int commits, IntToDoubleFunction trueFps) {
        assertThat(share(simulate(trueFps, commits, 0.01), trend -> found(trend).equals(expected)))
                .isGreaterThanOrEqualTo(0.9);
    }

    @Test
    void anOddCommitIsMeasuredFromTheLineThatLeavesItOut() {
        Trend trend = average(exactly(commit -> commit == 5 ? 70 : 100, 12));

        assertThat(found(trend)).isEqualTo("odd c5");
        assertThat(trend.oddCommits().get(0).changePercent()).isCloseTo(-30, within(1e-4));
        assertThat(trend.oddCommits().get(0).verdict()).isEqualTo(Verdict.WORSE);
        assertThat(trend.fitted().get(5)).isCloseTo(100, within(1e-4));
    }

    @Test
    void oneLuckyRunBeforeALossIsNoStepOfItsOwn() {
        List<RunGroup> commits = new ArrayList<>(exactly(commit -> (commit < 6 ? 100 : 75) + commit % 2, 12));
        commits.set(5, Runs.group("c5", List.of(run(101, 200), run(160, 200)), 1));

        Trend trend = average(commits);

        assertThat(names(trend)).containsExactly("c6");
        assertThat(trend.steps().get(0).changePercent()).isCloseTo(-25, within(1.0));
        assertThat(trend.oddCommits()).singleElement().satisfies(odd -> {
            assertThat(odd.name()).isEqualTo("c5");
            assertThat(odd.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        });
    }

    @Test
    void aLossInAllRunsOfTheLatestCommitIsAStep() {
        List<RunGroup> commits = new ArrayList<>(exactly(commit -> 100 + commit % 2, 12));
        commits.set(11, Runs.group("c11", List.of(run(60, 200), run(70, 200)), 1));

        assertThat(names(average(commits))).containsExactly("c11");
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

    /** The expected figures solve the normal equations of a constant, the index and the step, with t = 2.3646. */
    @Test
    void theFitAgreesWithAGeneralSolver() {
        double[] fps = {100, 99, 96, 94, 93, 74, 73, 70, 69, 67};

        Trend trend = average(exactly(commit -> fps[commit], fps.length));

        Trend.Step step = trend.steps().get(0);
        assertThat(List.of(step.before(), step.at(), step.verdict())).containsExactly("c4", "c5", Verdict.WORSE);
        assertThat(step.changePercent()).isCloseTo(-18.0226, within(1e-3));
        assertThat(step.interval()).containsExactly(new double[] {-19.9753, -16.0223}, within(1e-3));
        assertThat(trend.driftPercent()).isCloseTo(-18.4072, within(1e-3));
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
        List<RunGroup> commits = IntStream.range(0, 12)
                .mapToObj(commit ->
                        Runs.group("c" + commit, List.of(run(1000.0 / (commit < 11 ? 17 : 18), 200)), 1_000_000))
                .toList();

        assertThat(names(trend(commits, "low1Fps"))).isEmpty();
    }

    @Test
    void aCommitTooShortForALowIsNamedAndAStepReachesOverIt() {
        List<RunGroup> commits = new ArrayList<>(exactly(commit -> commit < 6 ? 100 : 80, 12));
        commits.set(5, Runs.group("short", List.of(run(100, 99)), 1));

        Trend trend = trend(commits, "low1Fps");

        assertThat(trend.values().get(5)).isNull();
        assertThat(trend.steps()).extracting(Trend.Step::before).containsExactly("c4");
        assertThat(History.of(Grid.ofOneRow(Method.DEFAULT, commits, Set.of()), History.Order.ARRIVAL)
                        .warnings())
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
                            return Runs.group("c" + commit, runs, 1);
                        })
                        .toList())
                .limit(HISTORIES)
                .map(commits -> Trend.of(commits, Figure.AVERAGE_FPS, Method.DEFAULT))
                .toList();
    }

    /** With one run of each commit. */
    private static List<Trend> simulate(IntToDoubleFunction trueFps, int commits, double noise) {
        Random random = new Random(14);
        return Stream.generate(() -> exactly(
                        commit -> trueFps.applyAsDouble(commit) * Math.exp(noise * random.nextGaussian()), commits))
                .limit(HISTORIES)
                .map(history -> Trend.of(history, Figure.AVERAGE_FPS, Method.DEFAULT))
                .toList();
    }

    private static String found(Trend trend) {
        List<String> found = new ArrayList<>(names(trend));
        trend.oddCommits().forEach(odd -> found.add("odd " + odd.name()));
        if (trend.driftPercent() != null) {
            found.add("drift");
        }
        return String.join(" ", found);
    }

    private static List<RunGroup> exactly(IntToDoubleFunction fps, int commits) {
        return IntStream.range(0, commits)
                .mapToObj(commit -> Runs.group("c" + commit, List.of(run(fps.applyAsDouble(commit), 200)), 1))
                .toList();
    }

    private static Stats run(double fps, int frames) {
        Distribution intervals = new Distribution();
        intervals.add(Math.round(1e9 / fps), frames);
        return Stats.of(intervals, 0);
    }

    private static Trend average(List<RunGroup> commits) {
        return trend(commits, "averageFps");
    }

    private static Trend trend(List<RunGroup> commits, String figure) {
        return requireNonNull(History.of(Grid.ofOneRow(Method.DEFAULT, commits, Set.of()), History.Order.ARRIVAL)
                .figures()
                .get(Figure.named(figure)));
    }

    private static List<String> names(Trend trend) {
        return trend.steps().stream().map(Trend.Step::at).toList();
    }

    private static <T> double share(List<T> all, Predicate<T> holds) {
        return (double) all.stream().filter(holds).count() / all.size();
    }
}
