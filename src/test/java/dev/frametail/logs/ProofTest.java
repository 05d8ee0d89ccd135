package dev.frametail.logs;

import static dev.frametail.logs.Samples.read;
import static dev.frametail.logs.Samples.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Choice;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An unknown table is read where it proves its meaning, and refused with ways to read it where it does not. */
class ProofTest {
    private static final int FRAMES = 600;
    private static final int FREEZE = 400;
    private static final long[] NANOS =
            IntStream.range(0, FRAMES).mapToLong(i -> ms(i) * 1_000_000L).toArray();

    /** The cells are the frame's number, its time in ms, s and µs, its rate, and the clock at its end in ms and s. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "time_ms,delta        | %6$d,%3$.3f",
                "t,step,load          | %7$.3f,%2$d,55",
                "elapsed,lag          | %7$.3f,%4$d",
                "fps,took,temperature | %5$.0f,%2$d,61",
                "fps,took             | %5$.2f,%3$.3f",
                "fps_per_frame\\n#DIV/0! | %5$.9f",
                "''                   | %4$d"
            })
    void aColumnThatIsProvenNeedsNoOption(String header, String row) {
        assertThat(read(table(header.translateEscapes(), row)).samplesNanos()).isEqualTo(NANOS);
    }

    @Test
    void aFrameRateProvesTheClockBesideIt() {
        Recording recording = read(table("frame, fps, time", "%1$d, %5$.3f, %7$.3f"));

        assertThat(recording.samplesNanos())
                .containsExactly(
                        IntStream.range(1, FRAMES).mapToLong(i -> NANOS[i]).toArray());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "''                | %2$d",
                "FPS log\\nerror   | %5$.1f",
                "gpu_ms            | %2$d",
                "a,b               | %2$d,%4$d",
                "time_ms,a_ms,b_ms | %6$d,%2$d,%2$d"
            })
    void whatIsNotProvenIsRefusedWithItsColumnsAndChoicesThatWork(String header, String row) {
        String log = table(header.translateEscapes(), row);
        BadInputException refusal = refusal(log);

        assertThat(refusal.getMessage()).doesNotContain("--");
        assertThat(refusal.columns())
                .isNotEmpty()
                .allMatch(column -> column.values().size() == 3);
        assertThat(refusal.choices())
                .isNotEmpty()
                .allMatch(choice -> read(log, optionsOf(choice)).samplesNanos().length == FRAMES);
    }

    @Test
    void timesThatDoNotFillAClockOfFramesAreOfferedAsSamplesOrAsWork() {
        String log = table("timestamp_ms,frame_time_ms", "%6$d,2.5");
        List<Choice> choices = refusal(log).choices();

        assertThat(read(log, optionsOf(choices.get(0))).hasWarning(Warning.Code.SAMPLED))
                .isTrue();
        assertThat(read(log, optionsOf(choices.get(1))).samplesNanos()).startsWith(NANOS[1], NANOS[2]);
    }

    @Test
    void aTimeThatIsManyFramesLongMakesAMonitoringLog() {
        String log = table("device, fps, frame_timing(us)", "0, %5$.1f, 502871");

        assertThat(refusal(log)).hasMessageContaining("a monitoring log");
        assertThat(refusal(log, "column", "3")).hasMessageContaining("a monitoring log");
        assertThat(refusal(log, "column", "fps")).hasMessageContaining("a monitoring log");
        assertThat(refusal(log, "column", "2", "unit", "us")).hasMessageContaining("a monitoring log");
    }

    @Test
    void aFreezeThatTheEngineCutOffTakesTheClocksTime() {
        Recording recording = read(frozen(600, 333));

        assertThat(recording.samplesNanos()[FREEZE]).isEqualTo(600_000_000);
        assertThat(recording.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"120", "30000"})
    void anyOtherFreezeThatOnlyTheClockShowsIsNamedByItsLine(int freezeMs) {
        assertThat(read(frozen(freezeMs, ms(FREEZE))).warnings())
                .singleElement()
                .satisfies(warning -> assertThat(warning.message())
                        .contains("At line " + (FREEZE + 2) + " the clock shows " + freezeMs + " ms"));
    }

    @Test
    void jsonArraysAreColumns() {
        String frames = list(i -> "" + ms(i));
        String summary = "{\"count\": 600, \"build\": " + list(i -> "4000") + ", \"begin\": "
                + list(i -> "" + 1000 * endMs(i - 1)) + "}";

        assertThat(read("{\"info\": {\"name\": \"run\"}, \"data\": {\"frameTimes\": " + frames + "}}")
                        .samplesNanos())
                .isEqualTo(NANOS);
        assertThat(read(list(i -> "{\"t\": " + endMs(i) + ", \"d\": " + ms(i) + "}"))
                        .samplesNanos())
                .isEqualTo(NANOS);
        assertThat(refusal(summary).columns())
                .map(BadInputException.Column::name)
                .containsExactly("build", "begin");
        assertThat(read(summary, "column", "begin", "values", "timestamps", "unit", "us")
                        .samplesNanos())
                .hasSize(FRAMES - 1)
                .startsWith(NANOS[0], NANOS[1]);
        assertThat(refusal("{\"a\": {\"frameTimes\": " + frames + "}, \"b\": {\"frameTimes\": " + frames + "}}")
                        .columns())
                .map(BadInputException.Column::name)
                .containsExactly("a.frameTimes", "b.frameTimes");
    }

    private static int ms(int frame) {
        return new int[] {32, 40, 25, 50}[frame % 4];
    }

    private static int endMs(int frame) {
        return IntStream.rangeClosed(0, frame).map(ProofTest::ms).sum();
    }

    private static String table(String header, String row) {
        return rows(
                header,
                i -> String.format(
                        Locale.ROOT, row, i, ms(i), ms(i) / 1e3, ms(i) * 1000, 1e3 / ms(i), endMs(i), endMs(i) / 1e3));
    }

    private static String frozen(int clockMs, int loggedMs) {
        return rows(
                "realtime,deltaTime",
                i -> (endMs(i) + (i < FREEZE ? 0 : clockMs - ms(FREEZE))) / 1e3 + ","
                        + (i == FREEZE ? loggedMs : ms(i)) / 1e3);
    }

    private static String rows(String header, IntFunction<String> row) {
        return IntStream.range(0, FRAMES).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n"));
    }

    private static String list(IntFunction<String> item) {
        return IntStream.range(0, FRAMES).mapToObj(item).collect(Collectors.joining(", ", "[", "]"));
    }

    private static String[] optionsOf(Choice choice) {
        return choice.options().entrySet().stream()
                .flatMap(option -> Stream.of(option.getKey(), option.getValue()))
                .toArray(String[]::new);
    }
}
