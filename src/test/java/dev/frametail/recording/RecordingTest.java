package dev.frametail.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.stats.Rules;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecordingTest {
    private static final long MS = 1_000_000;

    @Test
    void everyViewAgreesWithAPlainListOfTheRows() {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            long[] intervals =
                    random.longs(random.nextInt(12), -600 * MS, 1500 * MS).toArray();
            float[] rowNumbers = new float[intervals.length];
            IntStream.range(0, intervals.length).forEach(row -> rowNumbers[row] = row);
            int[] kept = IntStream.range(0, intervals.length)
                    .filter(row -> Rules.LIVE.keeps(intervals[row]))
                    .toArray();
            Frames frames = Frames.of(intervals, Rules.LIVE).with(Channel.GPU_BUSY, rowNumbers);
            int from = random.nextInt(kept.length + 1);

            Frames trimmed = frames.trimmed(from, kept.length);

            for (int row = 0; row < intervals.length; row++) {
                assertThat(frames.intervalsNanos(row, intervals.length))
                        .startsWith(intervals[row])
                        .endsWith(intervals[intervals.length - 1]);
            }
            assertThat(frames.rejected()).isEqualTo(intervals.length - kept.length);
            assertThat(trimmed.rows()).isEqualTo(kept.length - from);
            for (int sample = from; sample < kept.length; sample++) {
                assertThat(frames.samplesBefore(kept[sample])).isEqualTo(sample);
                assertThat(trimmed.samplesNanos()[sample - from]).isEqualTo(intervals[kept[sample]]);
                assertThat(trimmed.channels().get(Channel.GPU_BUSY)[sample - from])
                        .isEqualTo(kept[sample]);
            }
        }
    }

    @Test
    void trimmingTakesSensorsAndMarksAlong() {
        Frames frames = Frames.of(new long[] {100 * MS, 0, 200 * MS, 300 * MS, 400 * MS}, Rules.CAPTURE);
        Sensor load = Sensor.ofRows(Channel.GPU_LOAD, "load", frames, new float[] {1, 9, 2, 3, 4});
        List<Mark> marks = List.of(new Mark(0, "menu", null), new Mark(3, "boss", null));
        Recording.Reading reading = new Recording.Reading("", "ms", null, List.of());

        Recording trimmed =
                new Recording("", "", frames, List.of(load), marks, reading, Map.of(), List.of()).trimmed(1, 3);

        assertThat(trimmed.frames().endNanos()).containsExactly(200 * MS, 500 * MS);
        assertThat(trimmed.marks()).containsExactly(new Mark(0, "menu", null), new Mark(1, "boss", null));
        assertThat(trimmed.sensors().get(0).at(500 * MS)).isEqualTo(3);
    }

    @Test
    void theDisplayedViewHasOnlyTheFramesThatWereShown() {
        Frames frames = Frames.of(new long[] {8 * MS, 8 * MS, 8 * MS}, Rules.CAPTURE)
                .with(Channel.DISPLAYED, new float[] {8, Float.NaN, 16});

        assertThat(frames.displayed().samplesNanos()).containsExactly(8 * MS, 16 * MS);
    }

    @Test
    void aRunWithoutChannelsTakesEightBytesAFrame() {
        long[] intervals = new Random(2).longs(1000, MS, 20 * MS).toArray();

        Frames frames = Frames.of(intervals, Rules.CAPTURE);

        assertThat(frames.valid().samplesNanos()).isSameAs(intervals);
        assertThat(frames.heapBytes()).isEqualTo(8000);
    }
}
