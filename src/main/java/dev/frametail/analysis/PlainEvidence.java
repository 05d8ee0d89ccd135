package dev.frametail.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Signs of a worse candidate that Welch's test misses, because one much worse run widens its interval. A gate fails on
 * these too. GateSimulationTest holds all of them together to under 7% of false alarms at five runs a side.
 */
public final class PlainEvidence {
    private static final double MUCH_WORSE = 1.5;

    /** One side of the 95% interval. */
    private static final double ALPHA = 0.025;

    private static final int SHUFFLES = 4000;

    private final Pairs pairs;
    private final Figure figure;

    /** The tolerance, as a difference of {@link #badness}. */
    private final double tolerated;

    private PlainEvidence(Pairs pairs, Figure figure) {
        this.pairs = pairs;
        this.figure = figure;
        double share = pairs.method().tolerancePercent() / 100;
        this.tolerated = figure.isRate() ? -Math.log1p(-share) : Math.log1p(share);
    }

    /** In words, if there is any. Each group needs two runs with the figure. */
    public static Optional<String> ofWorse(Pairs pairs, Figure figure) {
        PlainEvidence evidence = new PlainEvidence(pairs, figure);
        if (evidence.areMostRunsMuchWorse()) {
            return Optional.of(
                    "most of the candidate's runs are " + MUCH_WORSE + " times worse than every run of the baseline");
        }
        if (evidence.isRareByChance()) {
            return Optional.of("shuffling the runs between the sides hardly ever gives so large a loss");
        }
        return Optional.of("it would be so even if the most extreme run were like the next")
                .filter(words -> evidence.isWorseWithoutExtremes());
    }

    /** The logarithms, signed so that more is worse, and sorted. */
    private double[] badness(RunGroup group) {
        return Arrays.stream(group.figures(figure, pairs.method().low()))
                .map(value -> figure.isRate() ? -Math.log(value) : Math.log(value))
                .sorted()
                .toArray();
    }

    private boolean areMostRunsMuchWorse() {
        return IntStream.range(0, pairs.baseline().size()).allMatch(scene -> {
            double[] before = badness(pairs.baseline().get(scene));
            double[] after = badness(pairs.candidate().get(scene));
            return after[(after.length - 1) / 2] - before[before.length - 1]
                    > Math.max(Math.log(MUCH_WORSE), tolerated);
        });
    }

    /** A permutation test, within each scene. A worse run can only lower its p. It is seeded, so a gate never flickers. */
    private boolean isRareByChance() {
        List<double[]> scenes = new ArrayList<>();
        int[] baselineRuns = new int[pairs.baseline().size()];
        double clockSteps = 0;
        for (int scene = 0; scene < baselineRuns.length; scene++) {
            double[] before = badness(pairs.baseline().get(scene));
            baselineRuns[scene] = before.length;
            scenes.add(DoubleStream.concat(
                            Arrays.stream(before),
                            Arrays.stream(badness(pairs.candidate().get(scene))))
                    .toArray());
            clockSteps += pairs.baseline()
                    .get(scene)
                    .resolution(figure, pairs.method().low());
        }
        double seen = loss(scenes, baselineRuns);
        // A figure that moves by one step of a coarse clock is the same in every run, and would pass for certain.
        if (!(seen > Math.max(tolerated, 2 * clockSteps / scenes.size()))) {
            return false;
        }
        Random random = new Random(1);
        int asLarge = 0;
        for (int shuffle = 0; shuffle < SHUFFLES && asLarge <= ALPHA * SHUFFLES; shuffle++) {
            scenes.forEach(runs -> shuffle(runs, random));
            asLarge += loss(scenes, baselineRuns) >= seen - 1e-12 ? 1 : 0;
        }
        return asLarge <= ALPHA * SHUFFLES;
    }

    /** Each scene has the baseline's runs first. */
    private static double loss(List<double[]> scenes, int[] baselineRuns) {
        double sum = 0;
        for (int scene = 0; scene < baselineRuns.length; scene++) {
            double[] runs = scenes.get(scene);
            int split = baselineRuns[scene];
            for (int run = 0; run < runs.length; run++) {
                sum += runs[run] / (run < split ? -split : runs.length - split);
            }
        }
        return sum / scenes.size();
    }

    private static void shuffle(double[] values, Random random) {
        for (int i = values.length - 1; i > 0; i--) {
            int other = random.nextInt(i + 1);
            double value = values[i];
            values[i] = values[other];
            values[other] = value;
        }
    }

    /** With three runs a side, no shuffle is rare enough. So the worst candidate or the best baseline run is drawn in. */
    private boolean isWorseWithoutExtremes() {
        UnaryOperator<double[]> same = UnaryOperator.identity();
        return Stream.of(
                        pairs.test(figure, same, figures -> drawnIn(figures, !figure.isRate())),
                        pairs.test(figure, figures -> drawnIn(figures, figure.isRate()), same))
                .anyMatch(test -> Estimate.verdict(
                                test,
                                test.interval(),
                                figure.isRate(),
                                pairs.method().tolerancePercent())
                        == Verdict.WORSE);
    }

    private static double[] drawnIn(double[] figures, boolean atTheTop) {
        double[] sorted = Arrays.stream(figures).sorted().toArray();
        int end = atTheTop ? sorted.length - 1 : 0;
        sorted[end] = sorted[atTheTop ? end - 1 : 1];
        return sorted;
    }
}
