package dev.frametail.report.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.frametail.diagnosis.Limit;
import dev.frametail.diagnosis.LimitSpan;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LimitBandTest {
    @Test
    void tooManySpansGiveWayToTheLimitThatHeldLongestInEachSlice() {
        List<LimitSpan> spans = new ArrayList<>();
        for (int start = 0; start < 1000; start += 10) {
            spans.add(new LimitSpan(start, start + 1, Limit.MIXED, true, null));
            spans.add(new LimitSpan(start + 1, start + 10, start < 700 ? Limit.GPU : Limit.CPU, start < 700, null));
        }

        assertThat(LimitBand.of(spans, Axis.linear(1000), 20).spans())
                .extracting(LimitBand.Span::left, LimitBand.Span::width, LimitBand.Span::hint)
                .containsExactly(tuple("0.0", "70.0", "Graphics card"), tuple("70.0", "30.0", "Processor, probably"));
    }
}
