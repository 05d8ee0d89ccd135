package dev.frametail.device;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class ThrottlingTest {
    @Test
    void aLastingSlowdownOfOneWorkerRaisesTheFlag() {
        assertThat(throttles(second -> second < 8 ? 1 : 1.26)).isTrue();
        assertThat(throttles(second -> second < 8 ? 1 : 1.24)).isFalse();
    }

    @Test
    void aSlowdownInTheLastThreeSecondsCounts() {
        assertThat(throttles(second -> second < 12 ? 1 : 1.5)).isTrue();
    }

    @Test
    void aDisturbanceOfASecondOrTwoDoesNot() {
        assertThat(throttles(second -> second > 6 && second < 7.8 ? 2 : 1)).isFalse();
    }

    @Test
    void warmUpNeitherRaisesNorHidesIt() {
        assertThat(throttles(second -> second < 1.5 ? 3 : 1)).isFalse();
        assertThat(throttles(second -> second < 1.5 ? 3 : second < 8 ? 1 : 1.4)).isTrue();
    }

    private static boolean throttles(DoubleUnaryOperator slowdownAtSecond) {
        double[][][] passes = new double[3][][];
        for (int pass = 0; pass < 3; pass++) {
            passes[pass] = new double[][] {blocks(pass, second -> 1), blocks(pass, slowdownAtSecond)};
        }
        return Processor.throttles(new Timings.Cpu(1e6, passes), Workload.STANDARD);
    }

    private static double[] blocks(int pass, DoubleUnaryOperator slowdownAtSecond) {
        DoubleStream.Builder blocks = DoubleStream.builder();
        for (double elapsedMs = 0; elapsedMs < 5000; ) {
            double blockMs = 20 * slowdownAtSecond.applyAsDouble(5 * pass + elapsedMs / 1000);
            blocks.add(blockMs);
            elapsedMs += blockMs;
        }
        return blocks.build().toArray();
    }
}
