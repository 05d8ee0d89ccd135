package dev.frametail.analysis.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Grid;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.Runs;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Rules;
import dev.frametail.stats.Stats;
import dev.frametail.stats.Tally;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The whole gate at five runs a side, which are drawn at random from a stock of seeded synthetic runs. */
class GateSimulationTest {
    private static final int STOCK = 500;
    private static final int FRAMES = 600;
    private static final int TRIALS = 1000;

    enum Noise {
        SMOOTH(0.01, 0),
        /** A shared runner, whose speed differs by more than the tolerance from run to run. */
        SMOOTH_BUT_UNSTEADY(0.08, 0),
        /** Most runs have no hitch, and the others are far worse. */
        RARE_HITCHES(0.01, 0.5),
        HITCHES(0.01, 2),
        MANY_HITCHES(0.03, 8);

        private final double spreadOfRuns;
        private final double hitchesPerRun;

        Noise(double spreadOfRuns, double hitchesPerRun) {
            this.spreadOfRuns = spreadOfRuns;
            this.hitchesPerRun = hitchesPerRun;
        }

        Stats run(Random random, double meanMs) {
            Tally tally = new Tally(Rules.CAPTURE, null);
            double levelMs = meanMs * Math.exp(spreadOfRuns * random.nextGaussian());
            for (int frame = 0; frame < FRAMES; frame++) {
                double hitch = random.nextDouble() < hitchesPerRun / FRAMES ? Math.exp(random.nextDouble(1, 3)) : 1;
                tally.add(Nanos.fromMs(levelMs * hitch * Math.exp(0.05 * random.nextGaussian())));
            }
            return tally.stats();
        }
    }

    private final Random random = new Random(1);

    @ParameterizedTest
    @EnumSource
    void falseAlarmsStayUnderSevenPercentAndAMuchSlowerBuildFails(Noise noise) {
        List<Stats> usual = stock(noise, 16);

        for (Figure figure : List.of(Figure.STUTTER, Figure.AVERAGE_FPS, Figure.LOW_1_FPS, Figure.WORST_MS)) {
            double falseAlarms = percentFailing(figure, usual, usual, TRIALS);
            System.out.printf("%s, %s: %.1f%% false alarms%n", noise, figure, falseAlarms);
            assertThat(falseAlarms).as("%s", figure).isLessThan(7);
        }
        assertThat(percentFailing(Figure.STUTTER, usual, stock(noise, 6 * 16), TRIALS / 10))
                .isGreaterThan(95);
    }

    private List<Stats> stock(Noise noise, double meanMs) {
        return Stream.generate(() -> noise.run(random, meanMs)).limit(STOCK).toList();
    }

    private double percentFailing(Figure figure, List<Stats> baseline, List<Stats> candidate, int trials) {
        Gate gate = new Gate(List.of(figure), List.of(), false);
        int failed = 0;
        for (int trial = 0; trial < trials; trial++) {
            List<RunGroup> sides = List.of(fiveOf("baseline", baseline), fiveOf("candidate", candidate));
            failed += GateCheck.allPass(gate.check(Grid.ofOneRow(Method.DEFAULT, sides, Set.of()))) ? 0 : 1;
        }
        return 100.0 * failed / trials;
    }

    private RunGroup fiveOf(String name, List<Stats> stock) {
        return Runs.group(name, random.ints(5, 0, STOCK).mapToObj(stock::get).toList(), 1);
    }
}
