package dev.frametail.logs;

import static dev.frametail.logs.Samples.CAPFRAMEX_JSON;
import static dev.frametail.logs.Samples.EXPORT;
import static dev.frametail.logs.Samples.MANGOHUD;
import static dev.frametail.logs.Samples.PRESENTMON;
import static dev.frametail.logs.Samples.bytes;
import static dev.frametail.logs.Samples.gzip;
import static dev.frametail.logs.Samples.read;
import static dev.frametail.logs.Samples.readAll;
import static dev.frametail.logs.Samples.zip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.frametail.recording.BadInputException;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class StreamingTest {
    @Test
    void aZipGivesItsFilesAndNotTheLitter() throws IOException {
        byte[] packed = zip(EXPORT, "runs/", "runs/ü.csv", "__MACOSX/runs/._a.csv", "runs/.DS_Store", "b.csv");

        assertThat(unpack(packed, 1000)).containsExactly("runs/ü.csv: 4", "b.csv: 4");
        assertThat(unpack(gzip(bytes(EXPORT)), 1000)).containsExactly("given: 4");
    }

    @Test
    void theSizeLimitIsOnWhatAnArchiveUnpacksTo() {
        String log = "16\n".repeat(1000);

        assertTooLarge(() -> unpack(zip(log, "a.csv", ".unread"), 5000), "5000 bytes");
        assertTooLarge(
                () -> Logs.recordings(
                        "a",
                        new ByteArrayInputStream(gzip(bytes(log))),
                        ReadOptions.AUTOMATIC,
                        Set.of(),
                        2000,
                        Logs.DEFAULT_MOST_FRAMES),
                "2000 bytes");
    }

    @Test
    void framesAndStreamsAreBounded() {
        for (String log : List.of(PRESENTMON, CAPFRAMEX_JSON)) {
            assertTooLarge(
                    () -> Logs.recordings(
                            "a", new ByteArrayInputStream(bytes(log)), ReadOptions.AUTOMATIC, Set.of(), 1000, 3),
                    "3 frames");
        }
        String crowd = IntStream.range(0, 5000).mapToObj(id -> id + ",5\n").collect(Collectors.joining());
        assertTooLarge(() -> read("ProcessID,MsBetweenPresents\n" + crowd), "swap chains");
    }

    @Test
    void aCutOffArchiveIsTheFilesFaultAndAFailingStreamIsNot() {
        assertThatThrownBy(() -> readAll(Arrays.copyOf(gzip(bytes(PRESENTMON)), 60)))
                .hasMessageContaining("cut off");
        assertThatThrownBy(() -> unpack(Arrays.copyOf(zip(PRESENTMON, "a.csv"), 80), 1000))
                .hasMessageContaining("cut off");
        assertThatThrownBy(() -> Logs.recordings(
                        "a", thenFailing(PRESENTMON), ReadOptions.AUTOMATIC, Set.of(), 1000, Logs.DEFAULT_MOST_FRAMES))
                .isInstanceOf(IOException.class);
    }

    @Test
    void aGrowingLogGivesEachFrameWithoutReadingOn() {
        for (String log : List.of(PRESENTMON, MANGOHUD, PRESENTMON.replace("\n", "\r\n"))) {
            List<Double> intervals = new ArrayList<>();
            LiveLog.Listener listener = new LiveLog.Listener() {
                @Override
                public void begin(Recording stretch) {
                    Arrays.stream(stretch.samplesNanos()).forEach(nanos -> interval(nanos / 1e6));
                }

                @Override
                public void interval(double ms) {
                    intervals.add(ms);
                }

                @Override
                public void note(String sentence) {}
            };

            assertThatThrownBy(
                            () -> LiveLog.read("a", thenFailing(log), ReadOptions.AUTOMATIC, Set.of(), 1000, listener))
                    .hasMessage("nothing more has been written");
            assertThat(intervals).containsExactly(16.5, 17.25, 40.125, 8.0);
        }
    }

    @Test
    void linesSurviveTheEdgesOfTheBuffer() {
        Recording recording =
                read("Application,MsBetweenPresents\r\n" + "game.exe,16.5\r\n".repeat(200_000) + "game.exe,x\r\n");

        assertThat(recording.samplesNanos()).hasSize(200_000);
        assertThat(Arrays.stream(recording.samplesNanos()).distinct()).containsExactly(16_500_000L);
        assertThat(recording.warnings().get(0).message()).contains("line 200002");
    }

    private static InputStream thenFailing(String log) {
        return new SequenceInputStream(new ByteArrayInputStream(bytes(log)), new InputStream() {
            @Override
            public int read() throws IOException {
                throw new IOException("nothing more has been written");
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                return read();
            }
        });
    }

    private static List<String> unpack(byte[] file, long maxBytes) throws IOException {
        List<String> seen = new ArrayList<>();
        Logs.unpack(
                "given",
                new ByteArrayInputStream(file),
                maxBytes,
                (name, in) -> seen.add(name + ": "
                        + Logs.recordings(name, in, ReadOptions.AUTOMATIC, Set.of(), maxBytes, Logs.DEFAULT_MOST_FRAMES)
                                .get(0)
                                .samplesNanos()
                                .length));
        return seen;
    }

    private static void assertTooLarge(ThrowingCallable reading, String words) {
        assertThatExceptionOfType(BadInputException.class)
                .isThrownBy(reading)
                .withMessageContaining(words)
                .matches(refusal -> refusal.kind() == BadInputException.Kind.TOO_LARGE);
    }
}
