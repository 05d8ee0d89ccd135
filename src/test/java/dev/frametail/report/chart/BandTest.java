package dev.frametail.report.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.frametail.diagnosis.Limit;
import dev.frametail.diagnosis.LimitSpan;
import dev.frametail.recording.Frames;
import dev.frametail.stats.Rules;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BandTest {
    @Test
    void tooManySpansGiveWayToTheLimitThatHeldLongestInEachSlice() {
        List<LimitSpan> spans = new ArrayList<>();
        for (int start = 0; start < 1000; start += 10) {
            spans.add(new LimitSpan(start, start + 1, Limit.MIXED, true, null));
            spans.add(new LimitSpan(start + 1, start + 10, start < 700 ? Limit.GPU : Limit.CPU, start < 700, null));
        }

        assertThat(Band.ofLimits(spans, 20).spans())
                .extracting(
                        Band.Span::startSeconds,
                        Band.Span::endSeconds,
                        span -> span.key().name())
                .containsExactly(tuple(0.0, 700.0, "Graphics card"), tuple(700.0, 1000.0, "Processor, probably"));
    }

    @Test
    void aSwitchOfOneFrameStillShowsInALongRun() {
        List<Band.Span> spans = modes(frame -> frame == 50_000 ? 4 : 3);

        assertThat(spans).extracting(span -> span.key().symbol()).containsExactly("Flip", "Composed", "Flip");
        assertThat(spans.get(1).startSeconds()).isEqualTo(500);
        assertThat(spans.get(2).endSeconds()).isEqualTo(1000);
    }

    @Test
    void modesThatChangeAllTheTimeGiveFewSpans() {
        assertThat(modes(frame -> 1 + frame * frame % 7)).hasSizeBetween(1, 101);
    }

    private static List<Band.Span> modes(LongUnaryOperator codeOfFrame) {
        int count = 100_000;
        float[] codes = new float[count];
        IntStream.range(0, count).forEach(frame -> codes[frame] = (float) codeOfFrame.applyAsLong(frame));
        Frames frames =
                Frames.of(LongStream.generate(() -> 10_000_000).limit(count).toArray(), Rules.CAPTURE);
        return Band.ofPresentModes(
                        IntStream.range(0, count).toArray(), codes, frames.endNanos(), frames.samplesNanos(), 100)
                .spans();
    }
}
