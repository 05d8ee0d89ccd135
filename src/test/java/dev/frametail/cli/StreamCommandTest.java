package dev.frametail.cli;

import static dev.frametail.testing.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.logs.Logs;
import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Rows;
import dev.frametail.recording.Sensor;
import dev.frametail.testing.CuttingProxy;
import dev.frametail.testing.StoredRows;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamCommandTest {
    private static final String HEADER = "Application,ProcessID,SwapChainAddress,MsBetweenPresents\r\n";
    private static final String MANGOHUD_HEADER = "fps,frametime,cpu_load,elapsed\n";

    private static TestServer server;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        server = TestServer.start("max-run-frames=20000");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void aWholeLogGivesTheRawFiguresOfAnalyzeUnderCaptureRules() throws IOException {
        Path log = log(HEADER + rows(0, 9000) + "game.exe,7,0xA0,NA\r\ngame.exe,7,0xA0,30000\r\n");

        Cli result = Cli.run("stream", log, "--server", server.uri("/"), "--tag", "release=1.4", "--json");

        JsonObject run = server.getJson("/api/v1/runs/" + result.json().getString("run"));
        assertThat(run.getJsonObject("stats"))
                .isEqualTo(raw(log))
                .isEqualTo(result.json().getJsonObject("stats"));
        assertThat(run.getJsonObject("stats").getDouble("worstMs")).isEqualTo(30_000);
        assertThat(run.getString("state")).isEqualTo("finished");
        assertThat(run.getString("label")).isEqualTo("game.csv");
        assertThat(run.getJsonObject("tags").getString("release")).isEqualTo("1.4");
        String link = result.json().getString("link");
        assertThat(result.err()).contains(link, QrCodes.draw(link, false), "Finished: 9,001 frames");
    }

    @Test
    void aLogsChannelsAndSensorsAreStoredUnlessTheFlagSaysNone() throws IOException {
        String rows = IntStream.range(0, 3000)
                .mapToObj(row -> "game.exe,7,0xA0,10," + (row + 1) / 1000f + ",0," + (50 + row / 100) + "\r\n")
                .collect(Collectors.joining());
        Path log = log(HEADER.strip() + ",MsGPUBusy,GPUPower,GPUTemperature\r\n" + rows);
        Recording read;
        try (InputStream in = Files.newInputStream(log)) {
            read = Logs.recordings("game.csv", in, ReadOptions.AUTOMATIC, Channel.ALL, 1 << 20, 3000)
                    .get(0);
        }

        try (TestServer small = TestServer.start("max-message-bytes=8192")) {
            Rows stored = storedBy(small, Cli.run("stream", log, "--server", small.uri("/"), "--json"));
            assertThat(stored.channels()).containsOnlyKeys(Channel.GPU_BUSY, Channel.GPU_TEMPERATURE);
            assertThat(stored.channels().get(Channel.GPU_BUSY))
                    .isEqualTo(read.frames().channels().get(Channel.GPU_BUSY));
            Sensor sent = read.sensor(Channel.GPU_TEMPERATURE).orElseThrow();
            Sensor kept = Sensor.ofRows(
                    sent.channel(), "", read.frames(), stored.channels().get(sent.channel()));
            assertThat(kept.atNanos()).isEqualTo(sent.atNanos());
            assertThat(kept.values()).isEqualTo(sent.values());
        }
        Cli plain = Cli.run("stream", log, "--server", server.uri("/"), "--json", "--no-channels");
        assertThat(storedBy(server, plain).channels()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--label=whole", "--no-channels"})
    void spotSamplesKeepTheirClockAndTheirWarningAndShowNoSpikes(String flag) throws IOException {
        Path log = log(MANGOHUD_HEADER + spotSamples(0, 600));

        JsonObject sent = Cli.run("stream", log, "--server", server.uri("/"), "--json", flag)
                .json();

        assertIsAMinuteOfSpotSamples("/api/v1/runs/" + sent.getString("run"));
        assertThat(Cli.run("analyze", sent.getString("link"), "--json").out()).contains("\"sampled\"");
    }

    @Test
    void soDoThoseThatAFollowedLogGainsWhileItsRunIsLive() throws Exception {
        Path log = folder.resolve("game.csv");
        try (StreamProcess stream =
                new StreamProcess(folder.resolve("output"), log, "--follow", "--server", server.uri("/"))) {
            stream.awaitOutput("Waiting for " + log);
            String path = apiPath(stream.output());
            Files.writeString(log, MANGOHUD_HEADER + spotSamples(0, 5));
            stream.awaitOutput("judging by the first 5 frames");
            Files.writeString(log, spotSamples(5, 300) + "0,0,50,30050000000\n" + spotSamples(300, 600), APPEND);
            await().until(() -> server.getJson(path + "/diagnosis").getInteger("frames") == 600);

            assertIsAMinuteOfSpotSamples(path);
        }
    }

    private static void assertIsAMinuteOfSpotSamples(String path) {
        JsonObject diagnosis = server.getJson(path + "/diagnosis");
        assertThat(diagnosis.getJsonArray("spikes")).isNull();
        assertThat(diagnosis.getDouble("durationSeconds")).isEqualTo(60);
        assertThat(diagnosis.getString("summary")).contains("spot samples");
        assertThat(server.getJson(path + "/trace").getDouble("durationSeconds")).isEqualTo(60);
        assertThat(server.getJson(path).getJsonArray("warnings").encode()).contains("\"sampled\"");
    }

    /** Ten a second. As consecutive frames, every fiftieth would be a spike. */
    private static String spotSamples(int from, int to) {
        return IntStream.rangeClosed(from + 1, to)
                .mapToObj(row -> (row % 50 == 25 ? "20,50" : "100,10") + ",50," + row * 100_000_000L + "\n")
                .collect(Collectors.joining());
    }

    private static Rows storedBy(TestServer target, Cli result) {
        return StoredRows.of(target.databaseUrl(), result.json().getString("run"));
    }

    @Test
    void aFollowedLogSurvivesARestartAndCtrlCFinishesItsRun() throws Exception {
        Path log = folder.resolve("game.csv");
        TestServer first = TestServer.start();
        try (StreamProcess stream =
                new StreamProcess(folder.resolve("output"), log, "--follow", "--server", first.uri("/"))) {
            String path;
            try (first) {
                stream.awaitOutput("Waiting for " + log);
                path = apiPath(stream.output());
                Files.writeString(log, HEADER + rows(0, 200) + "game.exe,7,0xA0,4");
                stream.awaitOutput("200 frames, ");
            }
            stream.awaitOutput("Lost the server");
            Files.writeString(log, "2.5\r\n" + rows(200, 900), APPEND);

            try (TestServer second = TestServer.start("port=" + first.port(), "database-url=" + first.databaseUrl())) {
                stream.awaitOutput("Resumed.");
                Files.writeString(log, rows(900, 1200), APPEND);
                JsonObject expected = raw(log);
                Files.writeString(log, "game.exe,7,0xA0,1", APPEND);
                stream.pressCtrlC();

                assertThat(stream.exitStatus()).as(stream.output()).isZero();
                assertThat(stream.output()).contains("Finished: 1,201 frames");
                assertThat(second.getJson(path).getString("state")).isEqualTo("finished");
                assertThat(second.getJson(path).getJsonObject("stats")).isEqualTo(expected);
            }
        }
    }

    @Test
    void aSecondCtrlCGivesUpOnAServerThatHangs() throws Exception {
        try (CuttingProxy proxy = CuttingProxy.to(server.port());
                StreamProcess stream =
                        new StreamProcess(folder.resolve("output"), "-", "--server", "127.0.0.1:" + proxy.port())) {
            stream.awaitOutput("Only this machine");
            proxy.stall(true);
            stream.input().write((HEADER + rows(0, 150)).getBytes(UTF_8));
            stream.input().flush();
            stream.awaitOutput("judging by");

            await().until(() -> {
                stream.pressCtrlC();
                return stream.output().contains("gave up");
            });

            assertThat(stream.exitStatus()).isEqualTo(3);
            assertThat(stream.output())
                    .contains("Press Ctrl-C again", "150 frames not known to be stored: Ctrl-C was pressed again");
        }
    }

    @Test
    void ctrlCInAFolderNamesTheLogsLeftUnsent() throws Exception {
        Path logs = Files.createDirectory(folder.resolve("logs"));
        for (int i = 10; i < 70; i++) {
            Files.writeString(logs.resolve("run" + i + ".csv"), HEADER + rows(0, 200));
        }
        try (CuttingProxy proxy = CuttingProxy.to(server.port());
                StreamProcess stream =
                        new StreamProcess(folder.resolve("output"), logs, "--server", "127.0.0.1:" + proxy.port())) {
            stream.awaitOutput("Only this machine");
            proxy.stall(true);
            stream.pressCtrlC();
            stream.awaitOutput("Finishing the run");
            proxy.stall(false);

            assertThat(stream.exitStatus()).as(stream.output()).isEqualTo(3);
            assertThat(stream.output())
                    .containsPattern("Not sent: .*run69.csv")
                    .contains("of 60 logs not sent")
                    .doesNotContainPattern("Not sent: .*run10.csv");
        }
    }

    @Test
    void standardInputIsSentAsItComesAndItsEndFinishesTheRun() throws Exception {
        try (StreamProcess stream = new StreamProcess(folder.resolve("output"), "-", "--server", server.uri("/"))) {
            stream.awaitOutput("Only this machine");
            String path = apiPath(stream.output());
            try (OutputStream input = stream.input()) {
                input.write((HEADER + rows(0, 150)).getBytes(UTF_8));
                input.flush();
                await().until(() -> server.getJson(path).getJsonObject("stats").getLong("frames") == 150);
                input.write(rows(150, 400).getBytes(UTF_8));
            }

            assertThat(stream.exitStatus()).as(stream.output()).isZero();
            assertThat(server.getJson(path).getString("state")).isEqualTo("finished");
            assertThat(server.getJson(path).getJsonObject("stats")).isEqualTo(raw(log(HEADER + rows(0, 400))));
        }
    }

    @Test
    void execSendsWhatAProgramPrintsAndGivesItAllTheArgumentsThatFollow() throws IOException {
        Path log = log(HEADER + rows(0, 400));

        Cli result =
                Cli.run("stream", "--server", server.uri("/"), "--json", "--exec", "tail", "--lines", "+1", "--", log);

        assertThat(result.json().getJsonObject("stats")).isEqualTo(raw(log));
    }

    @Test
    void aProgramThatFailsIsNamedAndItsFramesAreKept() throws IOException {
        Path log = log(HEADER + rows(0, 400));

        Cli late = Cli.run("stream", "--server", server.uri("/"), "--exec", "sh", "-c", "cat \"$0\"; exit 7", log);
        Cli early = Cli.run("stream", "--server", server.uri("/"), "--exec", "false");
        Cli absent = Cli.run("stream", "--server", server.uri("/"), "--exec", folder.resolve("absent"));

        assertThat(List.of(late, early, absent)).extracting(Cli::status).containsOnly(2);
        assertThat(late.err()).contains("sh ended with status 7");
        assertThat(late.out()).contains("Finished: 400 frames");
        assertThat(early.err()).contains("false ended with status 1");
        assertThat(absent.err()).contains("absent cannot be started: No such file");
        assertThat(server.get(apiPath(absent.out())).statusCode()).isEqualTo(404);
    }

    @Test
    void aProgramsFramesAreSentAsTheyComeAndCtrlCEndsItToo() throws Exception {
        Path log = log(HEADER + rows(0, 150));
        String script = "echo pid $$. >&2; cat \"$0\"; exec sleep 600";
        try (StreamProcess stream = new StreamProcess(
                folder.resolve("output"), "--server", server.uri("/"), "--exec", "sh", "-c", script, log)) {
            stream.awaitOutput("150 frames, ");
            long pid = Long.parseLong(stream.output().replaceFirst("(?s).*pid (\\d+)\\..*", "$1"));
            stream.pressCtrlC();

            assertThat(stream.exitStatus()).as(stream.output()).isZero();
            assertThat(stream.output()).contains("Finished: 150 frames");
            assertThat(ProcessHandle.of(pid)).isEmpty();
        }
    }

    @Test
    void aFollowedFileThatIsNoLogIsRefusedAndLeavesNoRun() throws IOException {
        Cli result = Cli.run("stream", log("Dear diary\n".repeat(400)), "--follow", "--server", server.uri("/"));

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).hasLineCount(1).contains("game.csv", "not a frame log");
        assertThat(server.get(apiPath(result.out())).statusCode()).isEqualTo(404);
    }

    @Test
    void aLogBeyondTheServersLimitIsFinishedWithWhatFits() throws IOException {
        Cli result = Cli.run("stream", log(HEADER + gameRows(30_000)), "--server", server.uri("/"));

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).hasLineCount(1).contains("finished early", "max-run-frames");
        assertThat(server.getJson(apiPath(result.out())).getString("state")).isEqualTo("finished");
    }

    @Test
    void badArgumentsAreRefusedInOneLine() throws IOException {
        Path log = log(HEADER + gameRows(10));

        Cli.run("stream", folder.resolve("absent.csv"), "--server", server.uri("/"))
                .assertRefused("absent.csv");
        Cli.run("stream", "--server", server.uri("/")).assertRefused("either a FILE or --exec");
        Cli.run("stream", log, "--server", server.uri("/"), "--exec", "true").assertRefused("either a FILE or --exec");
        Cli.run("stream", log, "--server", "ftp://127.0.0.1").assertRefused("not a server's address");
        Cli.run("stream", log, "--server", server.uri("/"), "--label", "x".repeat(201))
                .assertRefused("label");
    }

    @Test
    void aServerThatCannotBeReachedAtTheStartIsAFailure() throws IOException {
        try (CuttingProxy proxy = CuttingProxy.to(server.port())) {
            proxy.refuse(true);

            Cli result = Cli.run("stream", log(HEADER + gameRows(10)), "--server", "127.0.0.1:" + proxy.port());

            assertThat(result.status()).isEqualTo(3);
            assertThat(result.err()).hasLineCount(1).contains("127.0.0.1:" + proxy.port(), "cannot be reached");
        }
    }

    /** Synthetic frames of a game, with the desktop's among them. */
    private static String rows(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(i -> "dwm.exe,1,0xD0,16.667\r\ngame.exe,7,0xA0," + (8 + i * 7 % 23) + "." + i + "\r\n")
                .collect(Collectors.joining());
    }

    /** With no other program, which the command would offer on a line of its own. */
    private static String gameRows(int count) {
        return rows(0, count).replaceAll("dwm.exe.*\r\n", "");
    }

    private Path log(String content) throws IOException {
        return Files.writeString(folder.resolve("game.csv"), content);
    }

    private static JsonObject raw(Path log) {
        return Cli.run("analyze", log, "--json").json().getJsonObject("pooled").getJsonObject("raw");
    }

    private static String apiPath(String output) {
        return "/api/v1"
                + Pattern.compile("/runs/\\S+")
                        .matcher(output)
                        .results()
                        .map(MatchResult::group)
                        .findFirst()
                        .orElseThrow();
    }
}
