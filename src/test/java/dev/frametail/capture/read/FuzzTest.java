package dev.frametail.capture.read;

import static dev.frametail.capture.read.Samples.CAPFRAMEX_JSON;
import static dev.frametail.capture.read.Samples.OCAT;
import static dev.frametail.capture.read.Samples.TABLES;
import static dev.frametail.capture.read.Samples.bytes;
import static dev.frametail.capture.read.Samples.gzip;
import static dev.frametail.capture.read.Samples.options;
import static dev.frametail.capture.read.Samples.zip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.capture.Capture;
import dev.frametail.capture.CaptureException;
import dev.frametail.capture.ReadOptions;
import dev.frametail.stats.Rules;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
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
        List<String> logs = Stream.concat(TABLES.stream(), Stream.of(OCAT, CAPFRAMEX_JSON, CAPFRAMEX_JSON))
                .toList();
        for (int round = 0; round < ROUNDS; round++) {
            String text = mangle(pick(logs));
            byte[] file = pack(text);
            ReadOptions options = options(Stream.generate(() -> pick(FLAGS))
                    .limit(random.nextInt(3))
                    .flatMap(List::stream)
                    .toArray(String[]::new));
            try {
                Logs.unpack(
                        "f",
                        new ByteArrayInputStream(file),
                        1 << 20,
                        (name, in) -> Logs.read(name, in, options, 1 << 20).forEach(FuzzTest::assertSound));
            } catch (CaptureException refusal) {
                assertThat(refusal.getMessage()).doesNotContainPattern("\\p{Cntrl}");
            } catch (IOException | RuntimeException e) {
                throw new AssertionError("Round " + round + " with " + options + ":\n" + text, e);
            }
        }
    }

    private static void assertSound(Capture capture) {
        assertThat(Arrays.stream(capture.samplesNanos())).isNotEmpty().allMatch(Rules.CAPTURE::keeps);
        assertThat(capture.reading().toString() + capture.warnings() + capture.conditions())
                .doesNotContainPattern("\\p{Cntrl}");
        if (capture.sampledAtNanos() != null) {
            assertThat(capture.sampledAtNanos())
                    .hasSameSizeAs(capture.samplesNanos())
                    .isSorted();
        }
    }

    private String mangle(String log) {
        StringBuilder text = new StringBuilder(log);
        for (int edits = random.nextInt(6); edits >= 0; edits--) {
            int from = random.nextInt(text.length() + 1);
            int to = Math.min(text.length(), from + random.nextInt(random.nextBoolean() ? 4 : 80));
            switch (random.nextInt(4)) {
                case 0 -> text.delete(from, to);
                case 1 -> text.insert(random.nextInt(text.length() + 1), text.substring(from, to));
                case 2 -> text.insert(from, pick(SPLINTERS));
                default -> text.replace(from, to, pick(SPLINTERS));
            }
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
