package dev.frametail.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Synthetic tables of a program's own timers and marks. */
class EngineTablesTest {
    private static final Map<Integer, String> MARKS = Map.of(0, "menu", 1000, "boss, phase 1", 2000, "credits");

    @TempDir
    Path folder;

    @Test
    void theInnermostTimerIsTheCulpritAndOtherOutputIsNoFrame() throws IOException {
        Path log = game("game.csv", 50);

        JsonObject run = explain(log);

        assertThat(run.getInteger("frames")).isEqualTo(3000);
        assertThat(spikes(run)).hasSize(5).containsOnly("cpu größe in boss, phase 1");
        assertThat(run.getString("summary"))
                .contains("the timer \"größe\", in \"boss, phase 1\"", "Profile the code that \"größe\" times");
        assertThat(run.encode()).doesNotContain("other program", "overlays", "PresentMon");
        Cli text = Cli.run("explain", log);
        assertThat(text.err()).contains("Not used: 'enemies'");
        assertThat(text.out()).containsPattern("66.00 .*Processor.*boss, phase 1");
        assertThat(Cli.run("analyze", log).out())
                .contains("Not used: 'enemies'", "of other output")
                .doesNotContain("Skipped");
    }

    @Test
    void aTimerIsBlamedOneRowEarlyOrWhenGivenOnlyOnceButNotIfItCannotExplainTheFrame() throws IOException {
        Map<Integer, String> rows = Map.of(
                299,
                "16,50,",
                300,
                "66,1,",
                600,
                "66,1,48",
                900,
                "66,20,",
                1200,
                "66,1,900",
                1499,
                "66,50,",
                1500,
                "66,1,");
        Path log = table("a.csv", "intervalMs,timer.ai,timer.save", row -> rows.getOrDefault(row, "16,1,"));

        JsonObject run = explain(log);

        assertThat(spikes(run))
                .containsExactly("cpu ai", "cpu save", "unknown null", "unknown null", "cpu ai", "unknown null");
        assertThat(run.encode()).contains("Put timers around");
    }

    @Test
    void theHeaderIsFoundBelowMuchOutputOrAMessageInJson() throws IOException {
        for (String above : List.of(
                "Loaded asset 7, of 12 KB\n".repeat(5000),
                "Starting\n{\"level\":\"info\"}\n",
                "{\"level\":\"info\",\"args\":[1,2]}\n")) {
            Path log = table("a.csv", above + "intervalMs,timer.ai", row -> row == 700 ? "66,51" : "16,1");

            JsonObject run = explain(log);

            assertThat(run.getInteger("frames")).isEqualTo(3000);
            assertThat(spikes(run)).containsExactly("cpu ai");
        }
    }

    @Test
    void aTrailingCommaIsNoPartOfAMarkAndAGarbledIntervalIsDamage() throws IOException {
        Map<Integer, String> rows = Map.of(5, "16,1,boss,", 9, "#VALUE!,1,", 700, "66,51,");
        Path log = table("a.csv", "intervalMs,timer.ai,mark", row -> rows.getOrDefault(row, "16,1,"));

        assertThat(spikes(explain(log))).containsExactly("cpu ai in boss");
        assertThat(Cli.run("analyze", log).out()).contains("Skipped 1 row with no readable frame time (line 11)");
    }

    @Test
    void aTimerThatWaitsForTheGraphicsCardIsNotBlamed() throws IOException {
        Path log = table("a.csv", "intervalMs,gpuBusyMs,timer.draw", row -> row == 700 ? "66,65,55" : "16,9,4");

        assertThat(spikes(explain(log))).containsExactly("gpu null");
    }

    @Test
    void decimalCommasAreRefusedAndTimersBeyondTheLimitAreNamed() throws IOException {
        Cli commas = Cli.run("explain", table("a.csv", "intervalMs,timer.ai,mark", row -> "16,7,1,2,"));
        String timers = IntStream.range(0, 17).mapToObj(i -> ",timer.t" + i).collect(Collectors.joining());
        Path many = table("b.csv", "intervalMs" + timers, row -> "16" + ",1".repeat(17));

        assertThat(commas.err()).contains("decimal");
        assertThat(commas.status()).isEqualTo(2);
        assertThat(Cli.run("analyze", many).out()).contains("Not used: 'timer.t16'.");
    }

    @Test
    void aSectionIsJudgedAloneFromItsFirstFrameAlsoInItsReport() throws IOException {
        Path log = game("game.csv", 50);
        Path report = folder.resolve("boss.zip");

        JsonObject boss = Cli.run("analyze", log, "--section", "Boss, phase 1", "--json", "--report", report)
                .json()
                .getJsonObject("pooled");

        assertThat(boss.getJsonObject("trimmed").getInteger("frames")).isEqualTo(1000);
        assertThat(Cli.run("analyze", report, "--json").json().getJsonObject("pooled"))
                .isEqualTo(boss);
        assertThat(spikes(explain(log, "--section", "credits"))).isEmpty();
        assertThat(Cli.run("explain", log, "--section", "bos").err())
                .contains("no frames in a section 'bos'; it has 'menu', 'boss, phase 1', 'credits'");
    }

    @Test
    void aGateFailsOnlyInTheSectionThatGotWorse() throws IOException {
        for (int run = 0; run < 4; run++) {
            game("before/" + run + ".csv", run / 10.0);
            game("after/" + run + ".csv", 50 + run);
        }
        Map.of("boss, phase 1", 1, "credits", 0).forEach((section, status) -> {
            Cli result = Cli.run(
                    "compare",
                    "--baseline",
                    folder.resolve("before"),
                    "--candidate",
                    folder.resolve("after"),
                    "--section",
                    section,
                    "--gate",
                    "stutter");
            assertThat(result.status()).as(result.out() + result.err()).isEqualTo(status);
        });
    }

    @Test
    void timersAndMarksSurviveAStreamStorageAndTheRecordingFile() throws IOException {
        Path log = game("game.csv", 50);
        try (TestServer server = TestServer.start()) {
            String late = "head -n 500 \"$0\"; sleep 1.5; tail -n +501 \"$0\"";
            JsonObject sent = Cli.run("stream", "--server", server.uri("/"), "--json", "--exec", "sh", "-c", late, log)
                    .json();
            String run = "/api/v1/runs/" + sent.getString("run");

            assertThat(server.getJson(run).getJsonArray("channels")).containsExactly("timer.größe", "timer.update");
            assertThat(server.getJson(run + "/trace").getJsonArray("bands").encode())
                    .contains("\"startSeconds\":16.2,\"endSeconds\":32.65,\"key\":{\"name\":\"boss, phase 1\"");
            assertThat(spikes(server.getJson(run + "/diagnosis"))).isEqualTo(spikes(explain(log)));
            assertThat(spikes(explain(sent.getString("link"), "--section", "boss, phase 1")))
                    .isEqualTo(spikes(explain(log)));
            assertThat(explain(sent.getString("link"), "--section", "menu").getInteger("frames"))
                    .isEqualTo(1000);
        }
    }

    @Test
    void aPipeIsWaitedOnUntilItsHeaderAndItsMarksArriveBeforeItEnds() throws Exception {
        try (TestServer server = TestServer.start();
                StreamProcess stream = new StreamProcess(folder.resolve("output"), "-", "--server", server.uri("/"))) {
            stream.awaitOutput("Watch the run at");
            String link = stream.output()
                    .lines()
                    .filter(line -> line.startsWith("Watch"))
                    .findFirst()
                    .orElseThrow();
            String sections = "/api/v1/runs/" + link.substring(link.lastIndexOf('/') + 1) + "/sections";
            PrintStream engine = new PrintStream(stream.input(), true, UTF_8);

            engine.print("Loaded an asset\n".repeat(400));
            Thread.sleep(1500);
            engine.print("intervalMs,timer.ai,mark\n16,1,menu\n" + "16,1,\n".repeat(99));
            stream.awaitOutput("100 frames,");
            engine.print("16,1,boss\n" + "16,1,\n".repeat(99));

            await().untilAsserted(
                            () -> assertThat(server.getJson(sections).encode()).contains("menu", "boss"));
            engine.close();
            assertThat(stream.exitStatus()).isZero();
            assertThat(stream.output()).contains("Finished: 200 frames");
        }
    }

    @Test
    void aProgramMayBeginWithJsonAndPause() throws IOException {
        Path log = game("game.csv", 50);
        try (TestServer server = TestServer.start()) {
            String program = "echo '{\"level\":\"info\"}'; sleep 1.5; cat \"$0\"";

            JsonObject sent = Cli.run(
                            "stream", "--server", server.uri("/"), "--json", "--exec", "sh", "-c", program, log)
                    .json();

            assertThat(sent.getJsonObject("stats").getInteger("frames")).isEqualTo(3000);
        }
    }

    @Test
    void aTimerThatCoversLittleOfASlowFrameIsNotPointedAt() throws IOException {
        String header = "intervalMs,gpuBusyMs,timer.ai,timer.physics";
        Path little = table("a.csv", header, row -> 40 + row / 100.0 + ",9,1,3");
        Path most = table("b.csv", header, row -> 40 + row / 100.0 + ",9,1,35");

        assertThat(explain(little).getString("summary"))
                .contains("cover at most 4.0 ms")
                .doesNotContain("physics");
        assertThat(explain(most).getString("summary")).contains("\"physics\" takes the most");
    }

    @Test
    void unrealsEventsBeginSections() throws IOException {
        Path log = table(
                "unreal.csv",
                "EVENTS,FrameTime,GameThreadTime",
                row -> (row == 1000 ? "Boss" : "") + (row == 1200 ? ",66,60" : ",16,9"));

        assertThat(spikes(explain(log))).containsExactly("cpu null in Boss");
        assertThat(explain(log, "--section", "boss").getInteger("frames")).isEqualTo(2000);
    }

    /** The timer "größe" runs within "update", and stalls in the second section. */
    private Path game(String name, double stallMs) throws IOException {
        return table(name, "Engine 4.1 starting\nintervalMs,timer.update,timer.größe,enemies,mark", row -> {
            double extra = row / 1000 == 1 && row % 200 == 10 ? stallMs : 0;
            return (row % 333 == 5 ? "42\n12, 30\nSpawned 3 enemies, 2 chests\n7, said the log\n" : "")
                    + String.format(
                            Locale.ROOT,
                            "%.2f,%.2f,%.2f,3,%s",
                            16 + row * 7 % 5 / 10.0 + extra,
                            5 + extra,
                            1 + extra,
                            MARKS.getOrDefault(row, ""));
        });
    }

    private Path table(String name, String header, IntFunction<String> row) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(
                folder.resolve(name),
                IntStream.range(0, 3000).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n")));
    }

    private static JsonObject explain(Object log, String... section) {
        Cli result = section.length == 0
                ? Cli.run("explain", log, "--json")
                : Cli.run("explain", log, "--json", section[0], section[1]);
        return result.json().getJsonArray("runs").getJsonObject(0);
    }

    private static List<String> spikes(JsonObject run) {
        return run.getJsonArray("spikes").stream()
                .map(JsonObject.class::cast)
                .map(spike -> spike.getString("cause") + " " + spike.getString("culprit")
                        + (spike.containsKey("section") ? " in " + spike.getString("section") : ""))
                .toList();
    }
}
