package dev.frametail.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.record.SampleFile.Counter;
import dev.frametail.record.SampleFile.Reading;
import dev.frametail.recording.Signal;
import dev.frametail.recording.SystemEvidence.Usage;
import dev.frametail.stats.Nanos;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Synthetic readings around a frame that lasts from 3,000 to 3,060 ms. */
class StallMeterTest {
    private final StallMeter meter = new StallMeter(3000 * Nanos.PER_MS, 3060 * Nanos.PER_MS, 0, 6000 * Nanos.PER_MS);

    @Test
    void whatAProgramDidInALaterSpikeIsNotPutDownToThisOne() {
        assertThat(meter.usages(List.of(program("now", 2500, 3070, 100), program("later", 3050, 3400, 100))))
                .extracting(Usage::name)
                .containsExactly("now");
    }

    private static Reading program(String name, long fromMs, long toMs, double ranMs) {
        return new Reading(
                new Counter(Signal.PROGRAM_RUNNING, 0, name), fromMs * Nanos.PER_MS, toMs * Nanos.PER_MS, ranMs);
    }
}
