package dev.frametail.logs;

import static dev.frametail.logs.Samples.BARE;
import static dev.frametail.logs.Samples.CAPFRAMEX_JSON;
import static dev.frametail.logs.Samples.EXPORT;
import static dev.frametail.logs.Samples.NANOS;
import static dev.frametail.logs.Samples.OCAT;
import static dev.frametail.logs.Samples.PRESENTMON;
import static dev.frametail.logs.Samples.TABLE;
import static dev.frametail.logs.Samples.TABLES;
import static dev.frametail.logs.Samples.bytes;
import static dev.frametail.logs.Samples.gzip;
import static dev.frametail.logs.Samples.read;
import static dev.frametail.logs.Samples.readAll;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ResavedLogsTest {
    private static final Map<String, Function<String, byte[]>> WAYS = Map.ofEntries(
            Map.entry("CRLF", log -> bytes(log.replace("\n", "\r\n"))),
            Map.entry("CR", log -> bytes(log.replace('\n', '\r'))),
            Map.entry("no last line break", log -> bytes(log.stripTrailing())),
            Map.entry("byte order mark", log -> bytes("\uFEFF" + log)),
            Map.entry("UTF-16", log -> log.getBytes(StandardCharsets.UTF_16)),
            Map.entry("UTF-16 without a mark", log -> log.getBytes(StandardCharsets.UTF_16LE)),
            Map.entry("tabs", log -> bytes(log.replace(',', '\t'))),
            Map.entry("decimal commas", log -> bytes(log.replace(',', ';').replace('.', ','))),
            Map.entry("quoted cells", log -> bytes(log.replaceAll("[^,\n]+", "\"$0\""))),
            Map.entry("quoted decimal commas", log -> bytes(log.replaceAll("(\\d+)\\.(\\d+)", "\"$1,$2\""))),
            Map.entry("a title", log -> bytes("Run 3, high preset\n\n" + log)),
            Map.entry("blank lines", log -> bytes(log.replace("\n", "\n\n"))),
            Map.entry("empty columns", log -> bytes(log.replace("\n", ",,\n"))),
            Map.entry("a trailing comma", log -> bytes(log.replace("\n", ",\n"))),
            Map.entry("a Markdown fence", log -> bytes("```csv\n" + log + "```\n")),
            Map.entry("upper case", log -> bytes(log.toUpperCase(Locale.ROOT))),
            Map.entry("gzip", log -> gzip(bytes(log))),
            Map.entry("gzip in two parts", log -> gzip(bytes(log.substring(0, 9)), bytes(log.substring(9)))));

    @TestFactory
    Stream<DynamicTest> aResavedLogGivesTheSameFrames() {
        return WAYS.entrySet().stream()
                .map(way -> DynamicTest.dynamicTest(way.getKey(), () -> {
                    for (String log : TABLES) {
                        Recording recording = readAll(way.getValue().apply(log)).get(0);

                        assertThat(recording.samplesNanos()).as(log).containsExactly(NANOS);
                        assertThat(recording.warnings()).as(log).isEmpty();
                    }
                }));
    }

    @Test
    void aRepeatedHeaderIsNoDamage() {
        Recording recording = read(EXPORT + EXPORT);

        assertThat(recording.samplesNanos()).hasSize(8);
        assertThat(recording.warnings()).isEmpty();
        assertThat(recording.reading().notes()).containsExactly("Left out 1 row repeating the header (line 6).");
    }

    @Test
    void rowsOfUnitsAndTotalsAreNoFrames() {
        Recording recording = read(TABLE.replace("load\n", "load\n-,us,%\n") + "Total,81875,2.6\n");

        assertThat(recording.samplesNanos()).containsExactly(NANOS);
        assertThat(recording.warnings()).isEmpty();
        assertThat(recording.reading().notes()).contains("Left out 1 row of totals (line 7).");
    }

    @Test
    void aBadFirstValueIsNotTakenForATitle() {
        assertThat(read("NaN\n" + BARE).frames().rejected()).isEqualTo(1);
        assertThat(read("intervalMs\n#REF!\n" + BARE).warnings().get(0).message())
                .contains("line 2");
    }

    @Test
    void jsonUnderATitleIsNotReadAsATable() {
        assertThatThrownBy(() -> read("Run 1\n" + CAPFRAMEX_JSON)).hasMessageContaining("text above its JSON");
    }

    @Test
    void aSecondTableWithOtherColumnsIsRefused() {
        assertThatThrownBy(() -> read(PRESENTMON + OCAT))
                .hasMessageContaining("line 6 starts a table with other columns");
    }

    @Test
    void thousandsAreToldFromFractionsByTheRestOfTheFile() {
        assertThat(read("fps;frametime\n60,6;16.500\n0,8;1.250.000\n").samplesNanos())
                .containsExactly(16_500_000, 1_250_000_000);
        assertThat(read("Frame,Time (ms)\n1,990.5\n2,\"1,007.0\"\n").samplesNanos())
                .containsExactly(16_500_000);
    }

    @Test
    void everySpellingOfANumberGivesTheDoubleThatJavaGives() {
        Random random = new Random(1);
        Numbers numbers = new Numbers(ReadOptions.AUTOMATIC);
        for (int i = 0; i < 20_000; i++) {
            double value = random.nextDouble() * Math.pow(10, random.nextInt(9) - 3);
            String text = String.format(Locale.ROOT, "%." + random.nextInt(18) + (i % 10 == 0 ? "e" : "f"), value);

            assertThat(numbers.parse(bytes(text), 0, text.length())).as(text).isEqualTo(Double.parseDouble(text));
        }
    }
}
