package dev.frametail.logs;

import static dev.frametail.logs.ChromeTraceTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that Chrome and Android's tools wrote. Most belong to others, so they are not in the repository. */
class RealTracesTest {
    private static final Path FOLDER = Path.of(System.getProperty("frametail.traces", "traces"));

    @BeforeEach
    void needsTheTraces() {
        assumeTrue(Files.isDirectory(FOLDER), "No real traces: name their folder with -Dframetail.traces");
    }

    @ParameterizedTest
    @CsvSource({
        "stall-raf,311,17.684,19",
        "stall-css,312,17.734,20",
        "chrome-lighthouse-animation,280,8.317,0",
        "chrome-lighthouse-lr,32,50.519,32"
    })
    void eachGivesTheReferenceFigures(String name, int intervals, double meanMs, int dropped) throws IOException {
        Recording run = read(name + ".json.gz");

        assertThat(run.frames().samplesNanos()).hasSize(intervals);
        assertThat(LongStream.of(run.frames().samplesNanos()).average().orElseThrow() / 1e6)
                .isCloseTo(meanMs, within(0.0005));
        assertThat(run.reading().notes().toString()).contains("Chrome dropped " + dropped + " of");
        assertThat(run.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"stall-raf", "stall-css"})
    void theFiveStallsAreFoundWithTheirFunction(String name) throws IOException {
        assertThat(Diagnosis.of(read(name + ".json.gz")).spikes())
                .filteredOn(spike -> spike.ms() > 55)
                .hasSize(5)
                .allSatisfy(spike -> {
                    assertThat(spike.cause()).isEqualTo(Cause.SCRIPT);
                    assertThat(spike.script()).startsWith("tick (stall.html:");
                });
    }

    @ParameterizedTest
    @CsvSource({
        "chrome-lighthouse-video-embed.json.gz,nothing animated",
        "chrome-69-too-old.json,no frameSeqId",
        "macrobenchmark-oneplus.json,Macrobenchmark",
        "gfxinfo-14col-excerpt.txt,never drew two frames in a row"
    })
    void thoseWithoutIntervalsAreRefused(String file, String reason) {
        assertRefused(() -> read(file), reason);
    }

    private static Recording read(String file) throws IOException {
        try (InputStream in = Files.newInputStream(FOLDER.resolve(file))) {
            return Logs.recordings(file, in, ReadOptions.AUTOMATIC, Channel.ALL, Long.MAX_VALUE, Long.MAX_VALUE)
                    .get(0);
        }
    }
}
