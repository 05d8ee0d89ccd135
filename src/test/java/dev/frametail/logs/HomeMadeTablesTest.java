package dev.frametail.logs;

import static dev.frametail.logs.Samples.read;
import static dev.frametail.logs.Samples.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a spreadsheet or a game's own logging does to a table that has no clock to be checked against. */
class HomeMadeTablesTest {
    /** They add up to 6,000 ms. */
    private static final int FRAMES = 400;

    private static final long[] NANOS =
            IntStream.range(0, FRAMES).mapToLong(i -> ms(i) * 1_000_000L).toArray();

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "frametime_ms       |      | 6000",
                "frametime_ms       |      | \\n15\\n6000.4\\n17",
                "MsBetweenPresents  |      | 6000",
                "frame,frametime_ms | %d,  | ,6000",
                "frame;frametime_ms | %d;  | Mittelwert;15\\nSumme;6000\\nLängster;17",
                "frame,frametime_ms | %d,  | Max,17\\nMin,13\\nCount,400"
            })
    void totalsUnderTheFramesAreNoFrames(String header, String number, String totals) {
        Recording recording = read(table(header, i -> (number == null ? "" : number.formatted(i)) + ms(i))
                + totals.translateEscapes() + "\n");

        assertThat(recording.samplesNanos()).isEqualTo(NANOS);
        assertThat(recording.reading().notes()).anyMatch(note -> note.contains("of totals"));
        assertThat(recording.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {5995, 6005, 20_000})
    void aFreezeAtTheEndIsAFrame(int ms) {
        assertThat(read(table("frametime_ms", i -> "" + ms(i)) + ms + "\n").samplesNanos())
                .hasSize(FRAMES + 1)
                .endsWith(ms * 1_000_000L);
    }

    @Test
    void frameNumbersShowJoinedRepeatedAndMissingRows() {
        assertWarns(
                table("frame,frametime_ms", i -> i % 350 + "," + ms(i)),
                Warning.Code.DAMAGED,
                "The frame number goes backwards 1 time, first at line 352");
        assertWarns(
                table("frame,part,ms", i -> i / 2 + (i % 2 == 0 ? ",cpu," : ",gpu,") + ms(i)),
                Warning.Code.FRAME_COUNT,
                "200 rows repeat the frame number");
        assertWarns(
                table("frame,frametime_ms", i -> (i < 350 ? i : i + 100) + "," + ms(i)),
                Warning.Code.FRAME_COUNT,
                "cover 500 frames and the table has 400");
    }

    @Test
    void timestampsThatAreCoarserThanTheFramesAreWarnedOf() {
        assertWarns(
                table("timestamp_ms", i -> "" + i / 2 * 16),
                Warning.Code.FRAME_COUNT,
                "50% of the rows repeat the timestamp");
    }

    @Test
    void sortedFrameTimesAreWarnedOf() {
        assertWarns(table("frametime_ms", i -> "" + (10 + i / 10)), Warning.Code.DOUBTFUL_TIMES, "never fall");
        assertWarns(table("frametime_ms", i -> "" + (50 - i / 10)), Warning.Code.DOUBTFUL_TIMES, "never rise");
        assertThat(read(table("frametime_ms", i -> i < 200 ? "8" : "16")).warnings())
                .isEmpty();
    }

    @Test
    void aUnitInWhichTheFramesAreUnlikelyIsWarnedOfUnlessTheUserGaveIt() {
        String log = table("frametime_ms", i -> ms(i) + "000");

        assertWarns(log, Warning.Code.DOUBTFUL_TIMES, "lasts 14000.0 ms");
        assertThat(read(log, "unit", "ms").warnings()).isEmpty();
    }

    @Test
    void frameTimesThatContradictTheTablesFrameRateAreWarnedOf() {
        assertWarns(
                table("frametime_ms,fps", i -> ms(i) + ",30"),
                Warning.Code.DOUBTFUL_TIMES,
                "while the table's own frame rate reads 30");
        assertThat(read(table("frametime_ms,fps", i -> ms(i) + ",66")).warnings())
                .isEmpty();
    }

    @Test
    void twoGamesInOneTableAreTwoStreams() {
        String log = table("game,frametime_ms", i -> i < 250 ? "Doom,10" : "Quake,20");

        assertWarns(log, Warning.Code.SEVERAL_STREAMS, "Took Doom with 250 rows");
        assertThat(read(log, "process", "quake").samplesNanos()).hasSize(150).containsOnly(20_000_000);
    }

    @Test
    void aGameThatIsNamedOnlyOnceHasAllTheRows() {
        assertThat(read(table("game,frametime_ms", i -> (i == 0 ? "Doom," : ",") + ms(i)))
                        .samplesNanos())
                .isEqualTo(NANOS);
    }

    @Test
    void unitysNamesNeedNoFlag() {
        Recording recording = read(table("Time.time,Time.deltaTime", i -> i * 15 / 1000.0 + ",0.0" + ms(i)));

        assertThat(recording.samplesNanos()).isEqualTo(NANOS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Hz", "Frames per second"})
    void frameRatesUnderAnotherNameAreAskedAbout(String name) {
        assertThat(refusal(table(name, i -> "60")).options()).contains("unit");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Bildrate", "# my run", "Temperature"})
    void valuesThatMayNotBeFrameTimesAreRefused(String name) {
        String log = table(name, i -> "" + (44 + ms(i)));

        assertThat(refusal(log).options()).containsExactly("unit");
        assertThat(read(log, "unit", "ms").warnings()).isEmpty();
    }

    @Test
    void slowFramesNeedNoUnitUnderTheirName() {
        assertThat(read(table("frametime", i -> "" + (44 + ms(i)))).warnings()).isEmpty();
    }

    @Test
    void rowNumbersAndAHistogramAreRefused() {
        assertThatThrownBy(() -> read(table("", Integer::toString))).hasMessageContaining("only numbers the rows");
        assertThatThrownBy(() -> read(table("frametime_ms,frames", i -> i + "," + ms(i))))
                .hasMessageContaining("a table of statistics");
    }

    @Test
    void aDecimalCommaIsNotAdvisedForTwoNamedColumns() {
        assertThat(refusal(table("frame,load", i -> i + "," + ms(i))).options()).containsExactly("column", "unit");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"Frame, Time (ms)|%d, %d", "frame;time_us|%d;%d000", "frame,duration|%d,%d"})
    void aTimeThatGoesUpAndDownBesideFrameNumbersIsTheFrameTime(String header, String row) {
        Recording recording = read(table(header, i -> row.formatted(i, ms(i))));

        assertThat(recording.format()).isEqualTo("plain");
        assertThat(recording.samplesNanos()).isEqualTo(NANOS);
        assertThat(recording.warnings()).isEmpty();
    }

    @Test
    void timestampsOutOfOrderAreNotTakenForFrameTimes() {
        assertThatThrownBy(() -> read(table("Frame, Time (ms)", i -> (i ^ 1) + "," + (i ^ 1) * 15)))
                .hasMessageContaining("do not rise");
        assertWarns(table("Frame, Time (ms)", i -> i + "," + i % 350 * 15), Warning.Code.DAMAGED, "backwards");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "deltaTime"})
    void anEnginesDeltasAreSeconds(String name) {
        Recording recording = read(table(name, i -> "0.0" + ms(i)));

        assertThat(recording.samplesNanos()).isEqualTo(NANOS);
        assertThat(recording.reading().notes()).anyMatch(note -> note.contains("the values are s."));
    }

    @Test
    void aSortedListIsNotTakenForTimestampsInSeconds() {
        assertThatThrownBy(() -> read(table("", i -> "" + (14_000 + 5 * i) / 1000.0)))
                .hasMessageContaining("names no unit");
    }

    @Test
    void smallValuesUnderAnotherNameMayTimeAPartOfTheFrame() {
        assertThat(refusal(table("culling", i -> "0.0" + ms(i))).options()).contains("unit");
    }

    private static int ms(int frame) {
        return new int[] {14, 17, 13, 16}[frame % 4];
    }

    private static String table(String header, IntFunction<String> row) {
        return IntStream.range(0, FRAMES).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n"));
    }

    private static void assertWarns(String log, Warning.Code code, String words) {
        assertThat(read(log).warnings()).singleElement().satisfies(warning -> {
            assertThat(warning.code()).isEqualTo(code);
            assertThat(warning.message()).contains(words);
        });
    }
}
