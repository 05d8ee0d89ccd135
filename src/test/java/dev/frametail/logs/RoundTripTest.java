package dev.frametail.logs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Sensor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** A sample of each format is recognised, packed or not, and comes back whole from a recording file. */
class RoundTripTest {
    private record Sample(String format, String log) {}

    private static final List<Sample> SAMPLES = List.of(
            new Sample("presentmon", Samples.PRESENTMON),
            new Sample("ocat", Samples.OCAT),
            new Sample("frameview", Samples.FRAMEVIEW),
            new Sample("capframex-csv", Samples.CAPFRAMEX_CSV),
            new Sample("capframex-json", Samples.CAPFRAMEX_JSON),
            new Sample("mangohud", Samples.MANGOHUD),
            new Sample("fraps", Samples.FRAPS),
            new Sample("unreal", Samples.UNREAL),
            new Sample("metal-hud", Samples.METAL_HUD),
            new Sample("chrome", TraceSamples.chrome()),
            new Sample("gfxinfo", TraceSamples.gfxinfo()),
            new Sample("surfaceflinger", TraceSamples.surfaceFlinger(10, 20, 30, 50, 60)),
            new Sample("afterburner", """
                    0, 01-01-2026 10:00:00, Hardware monitoring log v1.6
                    2, 01-01-2026 10:00:00, Framerate
                    80, 01-01-2026 10:00:01, 60
                    80, 01-01-2026 10:00:02, 59
                    """),
            new Sample("plain", Samples.TABLE),
            new Sample("plain", "{\"frameTimes\": [16.5, 17.25, 40.125, 8]}"));

    @TestFactory
    Stream<DynamicTest> everyFormatComesBackWholeFromARecordingFile() {
        return SAMPLES.stream()
                .map(sample -> DynamicTest.dynamicTest(sample.format(), () -> {
                    Recording read = read(Samples.gzip(Samples.bytes(sample.log())));
                    StringWriter file = new StringWriter();
                    RecordingFile.write(read, file);

                    assertThat(read.format()).isEqualTo(sample.format());
                    assertThat(read.frames().rows() + read.sensors().size()).isPositive();
                    assertThat(read(Samples.bytes(file.toString())))
                            .usingRecursiveComparison()
                            .withComparatorForType(Float::compare, Float.class)
                            .ignoringFields("warnings.choices")
                            .isEqualTo(read);
                }));
    }

    @Test
    void aSensorsReadingOnARejectedRowIsKept() throws IOException {
        Sensor load = read(Samples.bytes("""
                {"frametailRecording": 1, "run": {"format": "frametail", "rules": "live"},
                 "columns": ["intervalNanos", "gpuLoadPercent"],
                 "rows": [[200000000, 50], [-1, 60], [200000000, null], [200000000, null], [5000000000, 70]]}
                """)).sensor(Channel.GPU_LOAD).orElseThrow();

        assertThat(load.values()).containsExactly(50, 60, 70);
        assertThat(load.atNanos()).containsExactly(200_000_000, 400_000_000, 600_000_000);
    }

    private static Recording read(byte[] log) throws IOException {
        return Logs.recordings(
                        "run", new ByteArrayInputStream(log), ReadOptions.AUTOMATIC, Channel.ALL, 1 << 24, 100_000)
                .get(0);
    }
}
