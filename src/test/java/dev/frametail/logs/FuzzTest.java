package dev.frametail.logs;

import static dev.frametail.logs.Samples.CAPFRAMEX_JSON;
import static dev.frametail.logs.Samples.bytes;
import static dev.frametail.logs.Samples.gzip;
import static dev.frametail.logs.Samples.options;
import static dev.frametail.logs.Samples.zip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Rows;
import dev.frametail.stats.Rules;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** For a longer run: {@code -Dfuzz.rounds=500000 -Dfuzz.seed=2}. */
class FuzzTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 3000);
    private static final List<String> SPLINTERS = List.of(
            ",",
            ";",
            "\t",
            "\n",
            "\r",
            "\"",
            ".",
            "-",
            "#",
            "//",
            "[",
            "]",
            "{",
            "}",
            "null",
            "NA",
            "1e999",
            "1e-999",
            "99999999999999999999999",
            "0",
            "\0",
            "\u001B",
            "\u00A0",
            "\uFEFF",
            "frametime",
            "\nMsBetweenPresents\n");
    private static final Pattern CELL = Pattern.compile("[^,:\\t\\n{}\\[\\]]+");
    private static final List<String> EXTREMES = List.of(
            "0", "-1", "1e300", "-1e300", "0.0000001", "" + Long.MAX_VALUE, "" + Long.MIN_VALUE, "9999999999999999999");
    private static final String AFTERBURNER = """
            00, 01-01-2020 10:00:00, Hardware monitoring log v1.6
            02, 01-01-2020 10:00:00, GPU usage,Framerate
            80, 01-01-2020 10:00:01, 97.000,60.500
            80, 01-01-2020 10:00:02, 98.000,61.500
            """;
    private static final List<List<String>> FLAGS = List.of(
            List.of("timing", "displayed"),
            List.of("column", "1"),
            List.of("column", "2"),
            List.of("column", ""),
            List.of("unit", "fps"),
            List.of("unit", "us"),
            List.of("values", "timestamps"),
            List.of("decimal", "comma"),
            List.of("decimal", "point"),
            List.of("process", "7"));

    private final Random random = new Random(Long.getLong("fuzz.seed", 1));

    @Test
    @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void anyInputGivesFramesOrOneLineThatSaysWhyNot() {
        List<String> logs = Stream.concat(
                        Samples.BY_FILE_NAME.values().stream().sorted(),
                        Stream.of(
                                CAPFRAMEX_JSON,
                                AFTERBURNER,
                                recordingFile(),
                                new TraceSamples.Chrome()
                                        .frames("ddxxd..dd")
                                        .call("tick", 11, 25)
                                        .toString(),
                                new TraceSamples.Chrome()
                                        .frames("dpd")
                                        .call("tick", 1, 15)
                                        .array(),
                                gfxinfo(TraceSamples.App.ANDROID_6),
                                gfxinfo(TraceSamples.App.ANDROID_12),
                                TraceSamples.surfaceFlinger(10, 20, 50) + TraceSamples.surfaceFlinger(50, 60)))
                .toList();
        for (int round = 0; round < ROUNDS; round++) {
            String text = mangle(pick(logs));
            byte[] file = pack(text);
            ReadOptions options = options(Stream.generate(() -> pick(FLAGS))
                    .limit(random.nextInt(3))
                    .flatMap(List::stream)
                    .toArray(String[]::new));
            Set<Channel> channels = random.nextInt(3) == 0 ? Set.of() : Channel.ALL;
            try {
                Logs.unpack(
                        "f",
                        new ByteArrayInputStream(file),
                        1 << 20,
                        (name, in) -> Logs.recordings(name, in, options, channels, 1 << 20, 1 << 20)
                                .forEach(FuzzTest::assertSound));
            } catch (BadInputException refusal) {
                assertThat(refusal.getMessage()).doesNotContainPattern("\\p{Cntrl}");
            } catch (IOException | RuntimeException e) {
                throw new AssertionError("Round " + round + " with " + options + ":\n" + text, e);
            }
        }
    }

    private static String gfxinfo(String header) {
        TraceSamples.App app =
                new TraceSamples.App(header).frames(3).slow("DrawStart", 30).frames(4);
        return app.dump(0, 5) + app.dump(3, 8);
    }

    private static String recordingFile() {
        Recording run = TraceSamples.read(TraceSamples.chrome());
        RecordingFile file =
                new RecordingFile(false, List.copyOf(run.frames().channels().keySet()));
        return file.head(run, Rules.CAPTURE)
                + file.columns()
                + file.rows(Rows.of(run.frames(), 0, run.frames().rows()))
                + file.end();
    }

    private static void assertSound(Recording recording) {
        Recording capture = recording;
        assertThat(capture.samplesNanos().length + recording.sensors().size()).isPositive();
        assertThat(Arrays.stream(capture.samplesNanos())).allMatch(Rules.CAPTURE::keeps);
        assertThat(Diagnosis.of(recording).summary()).isNotBlank().doesNotContainPattern("\\p{Cntrl}");
        assertThat(capture.reading().toString() + capture.warnings() + capture.conditions())
                .doesNotContainPattern("\\p{Cntrl}");
        if (capture.frames().sampledAtNanos() != null) {
            assertThat(capture.frames().sampledAtNanos())
                    .hasSameSizeAs(capture.samplesNanos())
                    .isSorted();
        }
    }

    private String mangle(String log) {
        StringBuilder text = new StringBuilder(log);
        for (int edits = random.nextInt(6); edits >= 0; edits--) {
            int from = random.nextInt(text.length() + 1);
            int to = Math.min(text.length(), from + random.nextInt(random.nextBoolean() ? 4 : 80));
            switch (random.nextInt(6)) {
                case 0 -> text.delete(from, to);
                case 1 -> text.insert(random.nextInt(text.length() + 1), text.substring(from, to));
                case 2 -> text.insert(from, pick(SPLINTERS));
                case 3, 4 -> text.replace(0, text.length(), withCellMoved(text.toString()));
                default -> text.replace(from, to, pick(SPLINTERS));
            }
        }
        return text.toString();
    }

    /** Drops a cell or a JSON value, swaps it with another, or changes it, and leaves what lies between them whole. */
    private String withCellMoved(String log) {
        List<MatchResult> cells = CELL.matcher(log).results().toList();
        if (cells.size() < 2) {
            return log;
        }
        int first = random.nextInt(cells.size() - 1);
        MatchResult one = cells.get(first);
        MatchResult other = cells.get(first + 1 + random.nextInt(cells.size() - 1 - first));
        StringBuilder text = new StringBuilder(log);
        switch (random.nextInt(3)) {
            case 0 -> text.delete(one.start(), one.end() + 1);
            case 1 -> text.replace(one.start(), one.end(), pick(EXTREMES));
            default ->
                text.replace(other.start(), other.end(), one.group()).replace(one.start(), one.end(), other.group());
        }
        return text.toString();
    }

    private byte[] pack(String text) {
        byte[] file = switch (random.nextInt(10)) {
            case 0 -> gzip(bytes(text));
            case 1 -> zip(text, "a", "b");
            case 2 -> text.getBytes(StandardCharsets.UTF_16);
            default -> bytes(text);
        };
        if (file.length > 0 && random.nextInt(3) == 0) {
            file[random.nextInt(file.length)] = (byte) random.nextInt();
        }
        return random.nextInt(8) == 0 ? Arrays.copyOf(file, random.nextInt(file.length + 1)) : file;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
