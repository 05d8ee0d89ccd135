package dev.frametail.report.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.Study;
import dev.frametail.diagnosis.SyntheticGame;
import dev.frametail.logs.Logs;
import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.report.SyntheticStudy;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SheetsTest {
    private static final int FRAMES = 2000;

    @Test
    void aComparisonHasLatencyAndEfficiencyInPercentAndSpikesInTheirOwnUnit() throws IOException {
        Analysis findings = SyntheticStudy.findings(
                group("heavy", new SyntheticGame(6, 10, 2, true, 0, Map.of())),
                group("light", new SyntheticGame(6, 3, 2, true, 0, SyntheticGame.scatteredStalls(1, FRAMES))));
        StringWriter csv = new StringWriter();

        Sheets.comparisons(findings, csv);

        Map<String, NamedCsvRecord> rows = CsvReader.builder().ofNamedCsvRecord(csv.toString()).stream()
                .collect(Collectors.toMap(row -> row.getField("figure"), row -> row));
        NamedCsvRecord latency = rows.get("displayLatencyMedianMs");
        assertThat(latency.getFields()).startsWith("heavy", "light").endsWith("better", "", "", "", "");
        assertThat(number(latency, "intervalHighPercent")).isNegative();
        assertThat(number(rows.get("framesPerJoule"), "changePercent")).isPositive();
        NamedCsvRecord spikes = rows.get("cpuSpikesPerMinute");
        assertThat(spikes.getField("changePercent")).isEmpty();
        assertThat(number(spikes, "baseline")).isZero();
        assertThat(number(spikes, "change"))
                .isEqualTo(number(spikes, "candidate"))
                .isStrictlyBetween(number(spikes, "intervalLow"), number(spikes, "intervalHigh"));
    }

    private static double number(NamedCsvRecord row, String column) {
        return Double.parseDouble(row.getField(column));
    }

    private static Study.Group group(String name, SyntheticGame game) throws IOException {
        List<Study.Run> runs = new ArrayList<>();
        for (int seed = 0; seed < 4; seed++) {
            byte[] log = game.presentMonLog(seed, FRAMES).getBytes(UTF_8);
            Recording recording = Logs.recordings(
                            seed + ".csv",
                            new ByteArrayInputStream(log),
                            ReadOptions.AUTOMATIC,
                            Channel.ALL,
                            log.length,
                            FRAMES)
                    .get(0);
            runs.add(new Study.Run(recording, Scene.WHOLE, false, Map.of()));
        }
        return new Study.Group(name, Map.of(), runs);
    }
}
