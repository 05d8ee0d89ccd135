package dev.frametail.diagnosis;

import static dev.frametail.diagnosis.TestRuns.frames;
import static dev.frametail.diagnosis.TestRuns.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RhythmTest {
    @Test
    void aBeatIsFoundAmongOtherSpikesThoughItsFramesAreNoHitches() {
        Frames frames = frames(3000, i -> i % 100 == 50 ? 17 : i == 777 || i == 1212 ? 22 : 10);

        Diagnosis diagnosis = Diagnosis.of(TestRuns.of("plain", frames));

        assertThat(diagnosis.rhythm().everyMs()).isCloseTo(1007, within(1.0));
        assertThat(diagnosis.rhythm().times()).isEqualTo(30);
        assertThat(diagnosis.findings().get(0).code()).isEqualTo("rhythm");
    }

    @Test
    void aBeatThatNeverTouchesThePresentsIsFoundOnTheDisplay() {
        Frames frames = frames(3000, i -> 10).with(Channel.DISPLAYED, values(3000, i -> i % 200 == 50 ? 40 : 10));

        Diagnosis diagnosis = Diagnosis.of(TestRuns.of("presentmon", frames));

        assertThat(diagnosis.rhythm()).isEqualTo(new Rhythm(2000, 15, 0.5, 28.5, true));
        assertThat(diagnosis.findings()).extracting(Finding::code).contains("display-stalls");
    }

    @Test
    void aBeatAtEveryTenthFrameIsFollowedToTheEnd() {
        Rhythm rhythm = Diagnosis.of(TestRuns.of("plain", frames(200_000, i -> i % 10 == 5 ? 40 : 10)))
                .rhythm();

        assertThat(rhythm.everyMs()).isEqualTo(130);
        assertThat(rhythm.times()).isEqualTo(20_000);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 50, 300})
    void spikesAtRandomHaveNone(int oneIn) {
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            Frames frames = frames(6000, i -> random.nextInt(oneIn) == 0 ? 40 : random.nextDouble(9, 11));

            assertThat(Diagnosis.of(TestRuns.of("plain", frames)).rhythm()).isNull();
        }
    }
}
