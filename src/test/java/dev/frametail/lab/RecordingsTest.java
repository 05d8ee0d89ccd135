package dev.frametail.lab;

import static dev.frametail.lab.LabClient.assertProblem;
import static dev.frametail.lab.LabClient.firstRun;
import static dev.frametail.lab.LabClient.json;
import static dev.frametail.lab.LabClient.plan;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** Recordings on their way through uploads, runs, downloads, studies and reports. */
class RecordingsTest {
    private static final TestServer SERVER = TestServer.start();
    private static final LabClient LAB = new LabClient(SERVER.port());
    private static final String FILE = """
            {"frametailRecording":1,
            "run":{"format":"frametail","rules":"live","reading":{"column":"intervalMs","unit":"ms","stream":null,"notes":[]},
              "conditions":{"scene":"cave"},"warnings":[],"marks":[{"row":2,"text":"boss","longFrameMs":null}]},
            "sensors":[{"channel":"gpuLoadPercent","source":"load","readings":[[5,97.5]]}],
            "columns":["intervalNanos","gpuBusyMs"],
            "rows":[[16000000,3.25],[2500000000,null],%s[17000000,4.5]]}
            """.formatted("[16000000,3.5],".repeat(70_000));

    @AfterAll
    static void stop() {
        SERVER.close();
    }

    @Test
    void marksChannelsAndGapsReachAStudyAndItsZip() {
        JsonObject run = firstRun(json(LAB.upload("name=cave", FILE.getBytes(UTF_8))));
        JsonObject view = json(LAB.get("/runs/" + run.getString("id")));
        JsonObject study = json(LAB.create(plan("run:" + run.getString("id"))));

        JsonObject again = firstRun(
                json(LAB.upload("name=report.zip", LAB.download("/studies/" + study.getString("id") + "/report.zip"))));

        assertThat(view.getJsonArray("channels")).containsExactly("gpuBusyMs", "gpuLoadPercent");
        JsonObject raw = firstRun(study.getJsonObject("findings")).getJsonObject("raw");
        assertThat(raw).isEqualTo(view.getJsonObject("stats")).isEqualTo(again.getJsonObject("raw"));
        assertThat(raw.getJsonObject("gaps").getDouble("longestMs")).isEqualTo(2500);
        JsonObject copy = json(LAB.get("/runs/" + again.getString("id") + "/recording.json"));
        assertThat(copy.getJsonObject("run").getJsonArray("warnings").encode()).contains("\"gaps\"");
        copy.getJsonObject("run").put("warnings", new JsonArray());
        assertThat(copy.encode().equals(new JsonObject(FILE).encode()))
                .as("the file is the one that was uploaded")
                .isTrue();
    }

    @Test
    void aRunFromSpotSamplesSaysSoAndKeepsItsClock() {
        String log = IntStream.rangeClosed(1, 300)
                .mapToObj(row -> "60,16.6,50,90," + row * 100_000_000L)
                .collect(Collectors.joining("\n", "fps,frametime,cpu_load,gpu_load,elapsed\n", "\n"));
        JsonObject run = firstRun(json(LAB.upload("name=spot.csv", log.getBytes(UTF_8))));

        JsonObject view = json(LAB.get("/runs/" + run.getString("id")));
        JsonObject joined =
                firstRun(json(LAB.create(plan("run:" + run.getString("id")))).getJsonObject("findings"));

        assertThat(view.getString("format")).isEqualTo("mangohud");
        assertThat(view.getJsonArray("warnings").getJsonObject(0).getString("code"))
                .isEqualTo("sampled");
        assertThat(joined.getJsonObject("trimmed")).isEqualTo(run.getJsonObject("trimmed"));
        assertThat(joined.getJsonArray("warnings")).isEqualTo(run.getJsonArray("warnings"));
    }

    @Test
    void aDamagedRecordingIsRefusedWithItsCause() {
        assertRefused(FILE.substring(0, 500), "cut off");
        assertRefused(FILE.replace("\"frametailRecording\":1", "\"frametailRecording\":2"), "newer Frametail");
        assertRefused(FILE.replace("[16000000,3.25]", "[16000000]"), "needs a number or null");
        assertRefused(FILE.replace("[16000000,3.25]", "[16.5,3.25]"), "whole nanoseconds");
        assertRefused(FILE.replace("\"row\":2", "\"row\":-2"), "mark");
    }

    private static void assertRefused(String file, String cause) {
        assertProblem(LAB.upload("name=bad.json", file.getBytes(UTF_8)), 422, cause);
    }
}
