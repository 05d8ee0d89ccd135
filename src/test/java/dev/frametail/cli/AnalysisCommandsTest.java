package dev.frametail.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.analysis.Runs;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnalysisCommandsTest {
    private static final String SUMMARY =
            "0.1% Min FPS,1% Min FPS,97% Percentile FPS,Average FPS,GPU Load,CPU Load\n1,2,3,4,5,6";

    private final Random random = new Random(1);

    @TempDir
    private Path folder;

    private Path fast;
    private Path slow;

    @BeforeEach
    void record() throws IOException {
        fast = Files.createDirectory(folder.resolve("fast"));
        slow = Files.createDirectory(folder.resolve("slow"));
        for (int run : new int[] {1, 2, 3, 9, 10}) {
            log(fast.resolve("run" + run + ".csv"), Runs.game(random, 10, 3000));
            log(slow.resolve("run" + run + ".csv"), Runs.game(random, 12, 3000));
        }
    }

    @Test
    void aFolderIsReadInNaturalOrderAndASummaryInItIsSkippedWithANote() throws IOException {
        Files.writeString(fast.resolve("run1_summary.csv"), SUMMARY);

        Cli call = Cli.run("analyze", fast, "--json");

        assertThat(field(call.json().getJsonArray("runs"), "name"))
                .containsExactly("run1.csv", "run2.csv", "run3.csv", "run9.csv", "run10.csv");
        assertThat(call.json().getJsonObject("pooled").getJsonObject("raw").getLong("frames"))
                .isEqualTo(15_000);
        assertThat(call.err()).contains("Skipped run1_summary.csv");
    }

    @Test
    void aFileGivenTwiceIsPooledAndFlagged() {
        JsonArray runs = Cli.run("analyze", fast.resolve("run1.csv"), fast.resolve("run1.csv"), "--json")
                .json()
                .getJsonArray("runs");

        assertThat(field(runs.getJsonObject(1).getJsonArray("warnings"), "code"))
                .containsExactly("duplicate", "few-runs");
    }

    @Test
    void badInputIsOneLineThatNamesTheFileOrTheFlag() throws IOException {
        Path summary = Files.writeString(folder.resolve("summary.csv"), SUMMARY);

        Cli.run("analyze", summary).assertRefused("summary.csv");
        Cli.run("analyze", fast, folder.resolve("gone.csv")).assertRefused("gone.csv", "no such file");
        Cli.run("analyze", Files.createDirectory(folder.resolve("empty"))).assertRefused("empty", "no files");
        Cli.run("analyze", fast, "--skip-seconds", "-1").assertRefused("skip-seconds");
        Cli.run("analyze", fast, "--condition", "colour=red").assertRefused("colour", "resolution");
        Cli.run("analyze", fast, "--report", summary).assertRefused("summary.csv", ".html or .zip");
        Cli.run("analyze", fast, "--report", folder.resolve("no/report.html")).assertRefused("report.html");
        Cli.run("compare", "--baseline", fast, "--candidate", slow, "--gate", "speed")
                .assertRefused("speed", "low1Fps");
        Cli.run("align", fast, slow).assertRefused("5 runs");
        assertThat(summary).hasContent(SUMMARY);
    }

    @Test
    void theGateFailsOnlyWhenItsFigureIsWorse() {
        Cli worse = Cli.run("compare", "--baseline", fast, "--candidate", slow, "--gate", "low1Fps", "--json");
        Cli oneRun =
                Cli.run("compare", "--baseline", fast, "--candidate", slow.resolve("run1.csv"), "--gate", "low1Fps");

        assertThat(worse.status()).isEqualTo(1);
        assertThat(new JsonObject(worse.out())
                        .getJsonObject("figures")
                        .getJsonObject("low1Fps")
                        .getString("verdict"))
                .isEqualTo("worse");
        assertThat(Cli.run("compare", "--baseline", slow, "--candidate", fast, "--gate", "low1Fps")
                        .status())
                .isZero();
        assertThat(Cli.run("compare", "--baseline", fast, "--candidate", slow).status())
                .isZero();
        oneRun.assertRefused("low1Fps cannot fail");
    }

    @Test
    void aReportsZipRecomputesToTheSameFiguresAndVerdicts() {
        Path zip = folder.resolve("report.zip");
        Path html = folder.resolve("report.html");
        JsonObject made = Cli.run(
                        "compare",
                        "--baseline",
                        fast,
                        "--candidate",
                        slow,
                        "--json",
                        "--skip-seconds",
                        1,
                        "--scene-end",
                        25,
                        "--low",
                        "timeWeighted",
                        "--report",
                        zip,
                        "--report",
                        html)
                .json();

        JsonObject study = Cli.run("analyze", zip, "--json").json().getJsonObject("study");

        assertThat(study.getJsonArray("comparisons").getJsonObject(0).getJsonObject("figures"))
                .isEqualTo(made.getJsonObject("figures"));
        assertThat(field(study.getJsonArray("groups"), "pooled"))
                .isEqualTo(field(made.getJsonArray("groups"), "pooled"));
        assertThat(html).content().contains("run10.csv");
    }

    @Test
    void namesStayTextInATerminalAndInMarkdown() throws IOException {
        Path log = log(folder.resolve("a|b<i>\u001b[2J.csv"), Runs.game(random, 10, 500));

        assertThat(Cli.run("analyze", log, "--other-tools").out())
                .contains("needs 1,000 frames, has 500", "MangoHud 0.8")
                .doesNotContain("\u001b");
        assertThat(Cli.run("analyze", log, fast, "--markdown").out())
                .contains("| a\\|b\\<i\\> \\[2J.csv |", "|---|--:|");
    }

    @Test
    void twoLogsOfOneRunAreAligned() throws IOException {
        double[] frames = Runs.game(random, 10, 2000);
        frames[0] = 1500;

        Cli call = Cli.run(
                "align",
                log(folder.resolve("a.csv"), frames),
                log(folder.resolve("b.csv"), Arrays.copyOfRange(frames, 1, 2000)));

        assertThat(call.out()).contains("begins 1.5000 s after", "the same frames in every second");
    }

    @Test
    void aStoredRunsDownloadReadsBackToTheSameFigures() throws IOException {
        try (TestServer server = TestServer.start()) {
            JsonObject started = StreamProbe.record(server.port(), new JsonObject(), Runs.game(random, 7, 1500));
            Path csv = Files.writeString(
                    folder.resolve("run.csv"),
                    server.get("/api/v1/runs/" + started.getString("run") + "/intervals.csv")
                            .body());

            assertThat(Cli.run("analyze", csv, "--json")
                            .json()
                            .getJsonObject("pooled")
                            .getJsonObject("raw"))
                    .isEqualTo(server.run(started).getJsonObject("stats"));
        }
    }

    @Test
    void theProgressBarAppearsOnlyForLongWorkAndLeavesNoTrace() throws IOException {
        StringWriter terminal = new StringWriter();
        AtomicLong nanos = new AtomicLong();
        Progress progress = new Progress(new PrintWriter(terminal), nanos::get);
        progress.begin(400);

        try (InputStream in = progress.watch("run1.csv", Files.newInputStream(fast.resolve("run1.csv")))) {
            in.readNBytes(100);
            assertThat(terminal.toString()).isEmpty();
            nanos.set(1_000_000_000);
            in.readNBytes(100);
        }
        progress.clear();

        assertThat(terminal.toString()).contains("█░", "50% run1.csv").endsWith("\r\u001b[K");
    }

    private static Path log(Path file, double[] intervalsMs) throws IOException {
        return Files.writeString(
                file,
                Arrays.stream(intervalsMs)
                        .mapToObj(String::valueOf)
                        .collect(Collectors.joining("\n", "intervalMs\n", "\n")));
    }

    private static List<Object> field(JsonArray objects, String name) {
        return objects.stream()
                .map(object -> ((JsonObject) object).getValue(name))
                .toList();
    }
}
