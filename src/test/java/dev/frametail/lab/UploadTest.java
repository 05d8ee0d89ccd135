package dev.frametail.lab;

import static dev.frametail.lab.LabClient.assertProblem;
import static dev.frametail.lab.LabClient.firstRun;
import static dev.frametail.lab.LabClient.gzip;
import static dev.frametail.lab.LabClient.json;
import static dev.frametail.lab.LabClient.log;
import static dev.frametail.testing.Patience.await;
import static dev.frametail.testing.Zips.zip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.ReleasedAnswers;
import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import dev.frametail.testing.Zips;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UploadTest {
    @TempDir
    private static Path temporary;

    @AutoClose
    private static TestServer server;

    private static LabClient lab;

    @BeforeAll
    static void start() {
        server = TestServer.start("temp-dir=" + temporary, "max-upload-bytes=200000", "max-run-frames=5000");
        lab = new LabClient(server.port());
    }

    @AfterEach
    void noTemporaryFileIsLeft() {
        await().untilAsserted(() -> assertThat(temporary).isEmptyDirectory());
    }

    @Test
    void anImportedLogIsAlsoAFinishedRunWithTheSameFigures() {
        byte[] file = (new String(log(1, 1500), UTF_8) + "0\n4000\n").getBytes(UTF_8);

        JsonObject imported = firstRun(json(lab.upload("name=a%00.csv", file)));

        JsonObject run = json(lab.get("/runs/" + imported.getString("id")));
        assertThat(run.getMap()).containsEntry("state", "finished").containsEntry("label", "a?.csv");
        assertThat(run.getJsonObject("stats")).isEqualTo(imported.getJsonObject("raw"));
        assertThat(run.getJsonObject("stats").getMap())
                .containsEntry("frames", 1501)
                .containsEntry("rejected", 1)
                .containsEntry("worstMs", 4000.0);
    }

    @Test
    void aZipGivesEachLogAndNamesWhatItSkipped() throws IOException {
        JsonObject imported = json(lab.upload(
                "name=all.zip",
                zip(Map.of(
                        "high/1.csv",
                        log(1, 300),
                        "high/2.csv.gz",
                        gzip(log(2, 300), 1),
                        "notes.txt",
                        "Warm day.\n".getBytes(UTF_8)))));

        assertThat(imported.getJsonArray("runs")).hasSize(2);
        assertThat(imported.getJsonArray("skipped").getJsonObject(0).getString("name"))
                .contains("notes.txt");
        assertThat(imported.getValue("plan")).isNull();
    }

    @Test
    void aZipsRunsComeInNaturalOrder() throws IOException {
        Map<String, byte[]> files = new LinkedHashMap<>();
        List.of("b/1.csv", "a/10.csv", "a/2.csv").forEach(name -> files.put(name, log(1, 100)));

        assertThat(json(lab.upload("", zip(files))).getJsonArray("runs"))
                .extracting(run -> ((JsonObject) run).getString("name"))
                .containsExactly("a/2.csv", "a/10.csv", "b/1.csv");
    }

    @Test
    void aReportKeepsItsNamesAndFindingsWhenItIsZippedAgainInsideAFolder() throws IOException {
        JsonObject imported =
                json(lab.upload("", zip(Map.of("High/[1] #%.csv", log(1, 300), "Ultra/[1] #%.csv", log(2, 300)))));
        JsonObject study = json(lab.create(LabClient.plan(imported.getJsonArray("runs").stream()
                .map(run -> ((JsonObject) run).getString("file"))
                .toArray(String[]::new))));
        byte[] report = lab.download("/studies/" + study.getString("id") + "/report.zip");
        Map<String, byte[]> files = Zips.inFolder("report", Zips.unzip(report));

        JsonObject again = json(lab.create(json(lab.upload("", zip(files))).getJsonObject("plan")));
        files.put("extra.csv", log(3, 300));
        JsonObject amongOthers = json(lab.upload("", zip(files)));

        assertThat(again.getJsonObject("findings")).isEqualTo(study.getJsonObject("findings"));
        assertThat(amongOthers.getJsonArray("runs")).hasSize(3);
        assertThat(amongOthers.getJsonArray("skipped").encode()).contains("opened by itself");
    }

    @Test
    void aZipThatListsNoLogNamesStillGivesItsStudy() throws IOException {
        byte[] report = Files.readAllBytes(Path.of("src/test/resources/reports/without-log-names.zip"));

        JsonObject study = json(lab.create(json(lab.upload("", report)).getJsonObject("plan")));

        JsonObject made = new JsonObject(new String(Zips.unzip(report).get("figures.json"), UTF_8));
        JsonArray comparisons = study.getJsonObject("findings").getJsonArray("comparisons");
        assertThat(comparisons).hasSize(1);
        ReleasedAnswers.assertKept(made.getJsonArray("comparisons").getJsonObject(0), comparisons.getJsonObject(0));
    }

    @Test
    void aTemporaryFolderThatCannotBeUsedIsNamed() throws IOException {
        Files.delete(temporary);
        try {
            assertProblem(lab.upload("name=a.csv", log(1, 100)), 503, "(temp-dir): it is missing");
        } finally {
            Files.createDirectory(temporary);
        }
    }

    @Test
    void aRefusedUploadNamesTheCauseAndStoresNothing() throws IOException {
        List<String> before = stored();
        byte[] large = "16.6\n".repeat(50_000).getBytes(UTF_8);
        byte[] padded = gzip((new String(log(1, 10), UTF_8) + " ".repeat(120_000)).getBytes(UTF_8), 1);

        assertProblem(lab.upload("name=notes.txt", "Warm day.\n".getBytes(UTF_8)), 422, "notes.txt");
        assertProblem(lab.upload("name=empty.csv", new byte[0]), 422, "empty.csv");
        assertThat(lab.upload("name=empty.csv", new byte[0]).body()).contains("\"code\":\"no-frames\"");
        assertProblem(lab.upload("unit=hours", log(1, 10)), 400, "unit");
        assertProblem(lab.upload("", large), 413, "max-upload-bytes");
        assertProblem(
                lab.send(lab.request("/captures")
                        .POST(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(large)))),
                413,
                "max-upload-bytes");
        assertProblem(lab.upload("", gzip(large, 1)), 413, "max-upload-bytes");
        assertProblem(lab.upload("", zip(Map.of("1.csv", large))), 413, "max-upload-bytes");
        assertProblem(lab.upload("", zip(Map.of("1.gz", padded, "2.gz", padded))), 413, "max-upload-bytes");
        assertProblem(lab.upload("", zip(Map.of("1.csv", log(1, 100), "2.csv", log(2, 6000)))), 413, "max-run-frames");

        assertThat(stored()).isEqualTo(before);
    }

    @Test
    void aClientThatAsksFirstIsToldWhetherToSend() throws IOException {
        try (Socket tooLarge = announce(200_001);
                Socket fits = announce(5)) {
            assertThat(statusOf(tooLarge)).contains(" 413 ");
            assertThat(statusOf(fits)).contains(" 100 ");
        }
    }

    @Test
    void stalledUploadsKeepNobodyWaitingAndLeaveNothingWhenTheyBreakOff() throws IOException {
        List<Socket> stalled = new ArrayList<>();
        for (int i = 0; i < 80; i++) {
            stalled.add(announce(100_000));
        }
        for (Socket socket : stalled) {
            assertThat(statusOf(socket)).contains(" 100 ");
            socket.getOutputStream().write(log(1, 100));
        }

        assertThat(lab.upload("name=a.csv", log(1, 100)).statusCode()).isEqualTo(201);

        List<String> before = stored();
        for (Socket socket : stalled) {
            socket.close();
        }
        noTemporaryFileIsLeft();
        assertThat(stored()).isEqualTo(before);
    }

    private static Socket announce(int bytes) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
        socket.setSoTimeout(20_000);
        socket.getOutputStream()
                .write(("POST /api/v1/captures HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: "
                                + bytes + "\r\n\r\n")
                        .getBytes(UTF_8));
        return socket;
    }

    private static String statusOf(Socket socket) throws IOException {
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
    }

    private static List<String> stored() {
        return TestDatabase.sql(server.databaseUrl(), "SELECT id FROM run UNION SELECT id FROM log ORDER BY id");
    }
}
