package dev.frametail.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.SyntheticGame;
import dev.frametail.diagnosis.SyntheticGame.Stall;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainCommandTest {
    @TempDir
    private Path folder;

    private Path stuttering;

    @BeforeEach
    void record() throws IOException {
        stuttering = log("stuttering.csv", Map.of(400, new Stall(Cause.CPU, 120), 900, new Stall(Cause.GPU, 50)));
    }

    @Test
    void leadsWithTheSummaryAndThenGivesTheEvidence() {
        assertThat(Cli.run("explain", stuttering).out())
                .containsSubsequence(
                        "stuttering.csv",
                        "The screen showed",
                        "2 spikes, the longest",
                        "on the processor's side",
                        "Play the scene again",
                        "1% low (percentile)",
                        "1% low (mean of slowest)",
                        "Limited by the graphics card",
                        "The graphics card worked for",
                        "Frames a joule",
                        "untrimmed",
                        "GPU temperature, °C");
        assertThat(Cli.run("explain", stuttering, "--markdown").out()).contains("### stuttering.csv", "| Processor |");
    }

    @Test
    void itsReportHasTheSentencesThenThePlotsAndThenTheEvidence() {
        Path report = folder.resolve("report.html");

        assertThat(Cli.run("explain", stuttering, "--report", report).status()).isZero();

        assertThat(report)
                .content(UTF_8)
                .containsSubsequence(
                        "The screen showed",
                        "CPU busy",
                        "GPU busy",
                        "Displayed",
                        "class=\"mark\" style=\"fill:var(--cpu)\"",
                        "class=\"mark\" style=\"fill:var(--gpu)\"",
                        "class=\"band\"",
                        "Hardware: Independent Flip",
                        "GPU temperature",
                        "Limited by the graphics card",
                        "The graphics card worked for")
                .doesNotContain("<script", "NaN");
    }

    @Test
    void itsReportIsNeverAZipOrAnInput() throws IOException {
        Path input = Files.copy(stuttering, folder.resolve("log.html"));

        for (Path report : List.of(folder.resolve("report.zip"), input)) {
            assertThat(Cli.run("explain", input, "--report", report).err())
                    .contains("must end in .html, and not be one of the inputs");
        }
        assertThat(input).hasSameBinaryContentAs(stuttering);
    }

    @Test
    void aComparisonAndItsRecomputedReportSayWhatElseChanged() throws IOException {
        Path report = folder.resolve("report.zip");
        Cli compared = Cli.run(
                "compare", "--baseline", log("smooth.csv", Map.of()), "--candidate", stuttering, "--report", report);

        for (Cli cli : List.of(compared, Cli.run("analyze", report))) {
            assertThat(cli.out())
                    .containsSubsequence(
                            "Provisional, from one run each",
                            "Besides the frame rate",
                            "from the graphics card",
                            "Frames a joule",
                            "The main limit stayed");
        }
    }

    @Test
    void readsTheChannelsOfAReportsLogsToo() {
        Path report = folder.resolve("report.zip");
        assertThat(Cli.run("analyze", stuttering, "--report", report).status()).isZero();

        JsonObject json = Cli.run("explain", report, "--json").json();

        assertThat(json).isEqualTo(Cli.run("explain", stuttering, "--json").json());
        assertThat(json.getJsonArray("runs").getJsonObject(0).getJsonObject("spikeCounts"))
                .isEqualTo(JsonObject.of("gpu", 1, "cpu", 1));
    }

    @Test
    void analyzeEndsByPointingToItOnlyIfARunHasSpikes() throws IOException {
        assertThat(Cli.run("analyze", stuttering).out()).endsWith("run 'frametail explain' on the same files.\n");
        assertThat(Cli.run("analyze", log("smooth.csv", Map.of())).out()).doesNotContain("explain");
    }

    @Test
    void explainsAnAfterburnerLogThatAnalyzeRefuses() throws IOException {
        Path log = Files.writeString(
                folder.resolve("a.hml"),
                "00, 01-01-2020 10:00:00, Hardware monitoring log v1.6\n02, 01-01-2020 10:00:00, GPU usage,Framerate\n"
                        + IntStream.range(10, 40)
                                .mapToObj(second -> "80, 01-01-2020 10:00:" + second + ", 97.000," + second + ".500\n")
                                .collect(Collectors.joining()));
        Path report = folder.resolve("report.html");

        assertThat(Cli.run("explain", log, "--report", report).status()).isZero();
        assertThat(report)
                .content(UTF_8)
                .containsSubsequence("cannot show stutter", "Frame rate 11–40 FPS", "class=\"band\"", "GPU load 97%");

        JsonObject run =
                Cli.run("explain", log, "--json").json().getJsonArray("runs").getJsonObject(0);

        assertThat(run.getDouble("averageFps")).isEqualTo(25);
        assertThat(run.getValue("spikes")).isNull();
        assertThat(run.getString("summary")).contains("cannot show stutter", "graphics card", "97% GPU load");
        Cli.run("analyze", log).assertRefused("Afterburner", "frametail explain");
    }

    private Path log(String name, Map<Integer, Stall> stalls) throws IOException {
        return Files.writeString(
                folder.resolve(name), new SyntheticGame(4, 10, 2, true, 0, stalls).presentMonLog(1, 1500));
    }
}
