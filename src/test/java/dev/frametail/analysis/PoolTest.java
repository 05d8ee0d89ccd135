package dev.frametail.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.recording.Frames;
import dev.frametail.stats.Distribution;
import dev.frametail.stats.Rules;
import dev.frametail.stats.Stats;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PoolTest {
    private static final long STEP_NANOS = 10_000;

    /** Rows of 0 to 999 steps, three times over. The first 100 take 4,950 steps; the three zeros are rejected. */
    private static final long[] ROWS =
            LongStream.range(0, 3000).map(row -> row % 1000 * STEP_NANOS).toArray();

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 100, 3000})
    void theWarmUpEndsAtTheSameFrameHoweverARunIsCutIntoParts(int rowsPerPart) {
        Pool pool = new Pool();
        long warmUpNanos = 4950 * STEP_NANOS;
        for (int row = 0; row < ROWS.length; row += rowsPerPart) {
            long[] part = Arrays.copyOfRange(ROWS, row, Math.min(ROWS.length, row + rowsPerPart));
            warmUpNanos = pool.addAfter(warmUpNanos, Frames.of(part, Rules.LIVE));
        }

        long[] kept = Arrays.stream(ROWS).skip(100).filter(nanos -> nanos > 0).toArray();
        assertThat(pool.stats()).isEqualTo(Stats.of(Distribution.of(kept), 3));
    }
}
