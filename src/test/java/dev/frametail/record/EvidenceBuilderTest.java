package dev.frametail.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.frametail.logs.EvidenceJson;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Signal;
import dev.frametail.recording.SystemEvidence;
import dev.frametail.recording.SystemEvidence.Track;
import dev.frametail.recording.SystemEvidence.Usage;
import dev.frametail.stats.Rules;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Synthetic runs of 50 FPS in which "indexer" takes the processor for 100 ms after every 199 frames. */
class EvidenceBuilderTest {
    private static final long SAMPLE_NANOS = 20_000_000;
    private static final int FRAMES_TO_A_SPIKE = 200;
    private static final int SAMPLES_TO_A_SPIKE = 205;
    private static final long RENDER_THREAD = 7;

    @TempDir
    private Path folder;

    @Test
    void aStallHasWhatHappenedInItAndWhatIsUsual() throws IOException {
        List<Usage> usages = evidence(3, 3).stalls().get(1).usages();

        assertThat(usages)
                .contains(
                        new Usage(Signal.RENDER_QUEUED, "game", 100, 0),
                        new Usage(Signal.PROGRAM_RUNNING, "indexer", 100, 0),
                        new Usage(Signal.PROGRAM_RUNNING, "steady", 60, 60));
    }

    @Test
    void aProgramThatWasBusyInNoSpikeIsNotNamed() throws IOException {
        SystemEvidence evidence = evidence(3, 3);

        assertThat(EvidenceJson.write(evidence)).doesNotContain("diary");
        assertThat(evidence.tracks())
                .filteredOn(track -> track.name().isEmpty())
                .singleElement()
                .satisfies(track -> assertThat(track.mean()).isPositive());
    }

    @Test
    void spikesAfterTheLastSampleGetNoEvidence() throws IOException {
        assertThat(evidence(5, 2).stalls()).hasSize(2);
    }

    @Test
    void eightHoursGiveBoundedEvidence() throws IOException {
        SystemEvidence evidence = evidence(7030, 7030);

        assertThat(evidence.stalls()).hasSize(SystemEvidence.MOST_STALLS);
        assertThat(evidence.heapBytes()).isLessThan(4 << 20);
        Track steady = evidence.tracks().stream()
                .filter(track -> track.name().equals("steady"))
                .findFirst()
                .orElseThrow();
        assertThat(steady.mean()).isCloseTo(500, within(0.1));
        assertThat(steady.stepNanos() * steady.perSecond().length / 3.6e12).isCloseTo(8, within(0.02));
        assertThat(EvidenceJson.read(EvidenceJson.write(evidence).getBytes(StandardCharsets.UTF_8))
                        .stalls())
                .isEqualTo(evidence.stalls());
    }

    private SystemEvidence evidence(int spikes, int watchedSpikes) throws IOException {
        long[] nanos = new long[spikes * FRAMES_TO_A_SPIKE];
        Arrays.setAll(nanos, row -> (row % FRAMES_TO_A_SPIKE == 100 ? 6 : 1) * SAMPLE_NANOS);
        SampleFile samples = new SampleFile(folder.resolve("samples"), 0);
        for (long sample = 0; sample < (long) watchedSpikes * SAMPLES_TO_A_SPIKE; sample++) {
            long sinceNanos = sample * SAMPLE_NANOS;
            long phase = sample % SAMPLES_TO_A_SPIKE;
            boolean isStalled = phase >= 100 && phase < 105;
            samples.begin(sinceNanos + SAMPLE_NANOS);
            samples.add(
                    isStalled ? Signal.THREAD_QUEUED : Signal.THREAD_RUNNING,
                    RENDER_THREAD,
                    "game",
                    sinceNanos,
                    isStalled ? 20 : 5);
            samples.add(Signal.PROGRAM_RUNNING, 0, "steady", sinceNanos, 10);
            samples.add(
                    Signal.PROGRAM_RUNNING,
                    0,
                    isStalled ? "indexer" : "diary",
                    sinceNanos,
                    isStalled || phase == 20 ? 20 : 0);
        }
        samples.close();
        Frames frames = Frames.of(nanos, Rules.CAPTURE);
        Recording.Reading reading = new Recording.Reading("frametime", "ms", null, List.of());
        Recording recording =
                new Recording("synthetic", "mangohud", frames, List.of(), List.of(), reading, Map.of(), List.of());
        return new EvidenceBuilder(recording, frames.endNanos(), RENDER_THREAD)
                .build(samples, Set.of(Signal.THREAD_QUEUED), 2);
    }
}
