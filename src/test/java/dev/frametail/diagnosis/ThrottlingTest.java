package dev.frametail.diagnosis;

import static dev.frametail.diagnosis.TestRuns.frames;
import static dev.frametail.diagnosis.TestRuns.sensor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Sensor;
import org.junit.jupiter.api.Test;

class ThrottlingTest {
    private static final Sensor LOADED = sensor(Channel.GPU_LOAD, s -> 98);
    private static final Sensor COOL = sensor(Channel.GPU_TEMPERATURE, s -> 61);
    private static final Sensor STEADY_CLOCK = sensor(Channel.GPU_CLOCK, s -> 1900);
    private static final Sensor MOVING_CLOCK = sensor(Channel.GPU_CLOCK, s -> 1700 + s % 4 * 60);

    @Test
    void aClockThatFallsAsTheCardGetsHotIsThermalAndLeadsTheFindings() {
        Diagnosis diagnosis = diagnose(
                LOADED,
                sensor(Channel.GPU_CLOCK, s -> 1900 - 5 * s),
                sensor(Channel.GPU_TEMPERATURE, s -> 70 + s / 3.0));

        assertThat(diagnosis.throttling()).isEqualTo(Throttling.THERMAL);
        assertThat(diagnosis.summary()).contains("its clock fell from 1865 to 1640 MHz", "dust");
    }

    @Test
    void soIsATemperatureThatIsHeldOrFlagged() {
        assertThat(diagnose(LOADED, MOVING_CLOCK, sensor(Channel.GPU_TEMPERATURE, s -> 83))
                        .throttling())
                .isEqualTo(Throttling.THERMAL);
        assertThat(diagnose(LOADED, sensor(Channel.GPU_TEMPERATURE_LIMITED, s -> s > 50 ? 1 : 0))
                        .throttling())
                .isEqualTo(Throttling.THERMAL);
    }

    @Test
    void powerThatIsHeldOrFlaggedIsCalledNormal() {
        Diagnosis held = diagnose(LOADED, MOVING_CLOCK, COOL, sensor(Channel.GPU_POWER, s -> 220));

        assertThat(held.throttling()).isEqualTo(Throttling.POWER);
        assertThat(held.findings()).anyMatch(finding -> finding.message().contains("which is normal"));
        assertThat(diagnose(LOADED, sensor(Channel.GPU_POWER_LIMITED, s -> 1)).throttling())
                .isEqualTo(Throttling.POWER);
    }

    @Test
    void noneIsSaidOnlyOfALoadedCardWhoseClockAndTemperatureAreKnown() {
        assertThat(diagnose(LOADED, STEADY_CLOCK, COOL).throttling()).isEqualTo(Throttling.NONE);
        assertThat(diagnose(LOADED, COOL).throttling()).isNull();
        assertThat(diagnose(sensor(Channel.GPU_LOAD, s -> s < 15 ? 98 : 50), STEADY_CLOCK, COOL)
                        .throttling())
                .isNull();
    }

    private static Diagnosis diagnose(Sensor... sensors) {
        return Diagnosis.of(TestRuns.of("mangohud", frames(6000, i -> 10), sensors));
    }
}
