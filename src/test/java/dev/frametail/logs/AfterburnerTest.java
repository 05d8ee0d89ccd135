package dev.frametail.logs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Sensor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AfterburnerTest {
    private static final String TITLE = "00, 31-12-2020 23:59:57, Hardware monitoring log v1.6 \r\n";

    @Test
    void takesOneWholeLineOfEachSecondAcrossMidnight() throws IOException {
        Recording run = read(TITLE + """
                        02, 31-12-2020 23:59:57, Memory usage   ,Framerate
                        80, 31-12-2020 23:59:58, 2048.000       ,60.000
                        80, 31-12-2020 23:59:58, 2048.000       ,99.000
                        80, 31-12-2020 23:59:59, N/A            ,61.000
                        80, 01-01-2021 00:00:01, 1024.000       ,62.000
                        80, 01-01-2021 00:00:02, 10""").get(0);

        Sensor rate = run.sensor(Channel.FRAME_RATE).orElseThrow();
        assertThat(rate.values()).containsExactly(60, 61, 62);
        assertThat(rate.atNanos()).containsExactly(1_000_000_000L, 2_000_000_000L, 4_000_000_000L);
        assertThat(run.sensor(Channel.VIDEO_MEMORY).orElseThrow().values()).containsExactly(2, 1);
        assertThat(run.frames().rows()).isZero();
    }

    @Test
    void takesTheBusiestOfTwoCardsAndNoPowerThatIsInPercent() throws IOException {
        Recording run = read(TITLE + """
                        02, 31-12-2020 23:59:57, GPU2 power,GPU1 usage,GPU2 usage,GPU1 temperature,GPU2 temperature
                        03, 31-12-2020 23:59:57, 0         ,%         ,0.000     ,150.000
                        80, 31-12-2020 23:59:58, 99.000    ,3.000     ,98.000    ,40.000          ,70.000
                        """).get(0);

        assertThat(run.sensors()).extracting(Sensor::source).containsExactly("GPU2 usage", "GPU2 temperature");
    }

    @Test
    void eachTimeThatLoggingBeganIsARun() throws IOException {
        String run = TITLE + "02, 31-12-2020 23:59:57, Framerate\n80, 31-12-2020 23:59:58, 60.000\n";

        assertThat(read(run + run)).extracting(Recording::name).containsExactly("a.hml, run 1", "a.hml, run 2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '/',
            value = {"','/60.5", "';'/60,5", "'\t'/60.5"})
    void aSpreadsheetsCopyGivesTheSameReadings(String delimiter, String rate) throws IOException {
        String log = "0|31-12-2020 23:59:57|Hardware monitoring log v1.6\n2|31-12-2020 23:59:57|Framerate\n"
                + "80|31-12-2020 23:59:58|" + rate + "\n";

        Recording run = read(log.replace("|", delimiter)).get(0);

        assertThat(run.sensor(Channel.FRAME_RATE).orElseThrow().values()).containsExactly(60.5f);
    }

    @Test
    void oneWithoutReadingsIsRefused() {
        assertThatExceptionOfType(BadInputException.class)
                .isThrownBy(() -> read(TITLE))
                .withMessageContaining("no readings");
    }

    private static List<Recording> read(String log) throws IOException {
        return Logs.recordings(
                "a.hml",
                new ByteArrayInputStream(Samples.bytes(log)),
                ReadOptions.AUTOMATIC,
                Channel.ALL,
                1 << 20,
                100);
    }
}
