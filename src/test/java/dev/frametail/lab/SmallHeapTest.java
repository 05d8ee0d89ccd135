package dev.frametail.lab;

import static dev.frametail.lab.LabClient.assertProblem;
import static dev.frametail.lab.LabClient.firstRun;
import static dev.frametail.lab.LabClient.gzip;
import static dev.frametail.lab.LabClient.json;
import static dev.frametail.lab.LabClient.log;
import static dev.frametail.lab.LabClient.plan;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.ServerProcess;
import dev.frametail.testing.TestDatabase;
import io.vertx.core.json.JsonObject;
import java.util.List;
import org.junit.jupiter.api.Test;

class SmallHeapTest {
    @Test
    void with256MegabytesAMillionFramesAreAnalysedAndWhatCannotFitIsRefused() throws Exception {
        try (ServerProcess server = ServerProcess.serve("--database-url", TestDatabase.fresh())
                .heapMegabytes(256)
                .start()) {
            LabClient lab = new LabClient(server.port());
            byte[] megabyte = "16.6667\n".repeat(1 << 17).getBytes(UTF_8);

            assertProblem(lab.upload("name=4GiB.gz", gzip(megabyte, 4096)), 413, "max-upload-bytes");
            assertProblem(lab.upload("name=long.gz", gzip(megabyte, 60)), 413, "run-memory-percent");
            String file = firstRun(json(lab.upload("name=million.csv", log(1, 1_000_000))))
                    .getString("file");
            JsonObject study = json(lab.create(plan(file)));

            assertThat(firstRun(study.getJsonObject("findings"))
                            .getJsonObject("raw")
                            .getInteger("frames"))
                    .isEqualTo(1_000_000);
            JsonObject tooWide = firstRun(json(lab.upload("name=long.csv", withGpuTimes(1_000_000))));
            assertThat(tooWide.getJsonArray("warnings").encode()).contains("channels-left-out");
            assertThat(lab.get("/runs/" + tooWide.getString("id") + "/diagnosis")
                            .body())
                    .contains("memory only for its frame times")
                    .doesNotContain("no usable");
            String fits = firstRun(json(lab.upload("name=short.csv", withGpuTimes(600_000))))
                    .getString("id");
            assertThat(json(lab.get("/runs/" + fits)).getJsonArray("channels")).contains("gpuBusyMs");
            List.of("diagnosis", "trace?channels=gpuBusyMs", "percentiles", "diagnosis").parallelStream()
                    .forEach(route -> json(lab.get("/runs/" + fits + "/" + route)));
            assertThat(json(lab.get("/studies/" + study.getString("id") + "/diagnosis?run=0.0"))
                            .getInteger("frames"))
                    .isEqualTo(1_000_000);
            byte[] twoMillion = gzip(megabyte, 16);
            for (int upload = 0; upload < 2; upload++) {
                json(lab.upload("name=cached.gz", twoMillion));
            }
            assertThat(server.stderr()).doesNotContain("OutOfMemoryError");
        }
    }

    private static byte[] withGpuTimes(int frames) {
        return ("Application,ProcessID,SwapChainAddress,MsBetweenPresents,MsInPresentAPI,MsGPUBusy\n"
                        + "a.exe,1,0x1,16.5,0.5,9.25\n".repeat(frames - 1)
                        + "a.exe,1,0x1,90,0.5,9.25\n")
                .getBytes(UTF_8);
    }
}
