package dev.frametail.analysis;

import static dev.frametail.analysis.Runs.game;
import static dev.frametail.analysis.Runs.recording;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class AlignmentTest {
    private final Random random = new Random(1);
    private final double[] frames = game(random, 8, 6000);

    @Test
    void findsTheOffsetEitherWayThoughTheOtherToolsClockJitters() {
        double[] later = Arrays.copyOfRange(frames, 700, 6000);
        for (int i = 1; i < later.length; i++) {
            double jitterMs = 0.2 * random.nextGaussian();
            later[i - 1] += jitterMs;
            later[i] -= jitterMs;
        }
        double[] earlier = Arrays.copyOf(frames, 5000);
        double offsetSeconds = Arrays.stream(frames, 0, 700).sum() / 1000;

        Alignment alignment = Alignment.of(recording(earlier), recording(later));

        assertThat(alignment.offsetSeconds()).isCloseTo(offsetSeconds, within(0.0001));
        assertThat(alignment.trustworthy()).isTrue();
        assertThat(alignment.first().frames())
                .isEqualTo(4300)
                .isEqualTo(alignment.second().frames());
        assertThat(alignment.mismatches()).isEmpty();
        assertThat(Alignment.of(recording(later), recording(earlier)).offsetSeconds())
                .isCloseTo(-offsetSeconds, within(0.0001));
    }

    @Test
    void saysWhereOneToolMissedFrames() {
        double missedAt = Arrays.stream(frames, 0, 3000).sum() / 1000;
        double[] merged = DoubleStream.concat(
                        DoubleStream.concat(
                                Arrays.stream(frames, 0, 3000),
                                DoubleStream.of(
                                        Arrays.stream(frames, 3000, 3005).sum())),
                        Arrays.stream(frames, 3005, 6000))
                .toArray();

        Alignment alignment = Alignment.of(recording(frames), recording(merged));

        assertThat(alignment.offsetSeconds()).isCloseTo(0, within(1e-6));
        assertThat(alignment.first().frames() - alignment.second().frames()).isEqualTo(4);
        assertThat(alignment.mismatches())
                .extracting(Alignment.Mismatch::second)
                .containsExactly((int) missedAt);
    }

    @Test
    void doesNotTrustDifferentRunsOrPerfectlyEvenOnes() {
        assertThat(Alignment.of(recording(frames), recording(game(random, 8, 6000)))
                        .trustworthy())
                .isFalse();
        assertThat(Alignment.of(recording(Runs.even(10, 500)), recording(Runs.even(10, 400)))
                        .trustworthy())
                .isFalse();
    }
}
