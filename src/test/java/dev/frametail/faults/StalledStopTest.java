package dev.frametail.faults;

import static dev.frametail.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.ServerProcess;
import dev.frametail.testing.StreamProbe;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StalledStopTest {
    @Test
    void sigtermEndsAStalledPostgresTooAndWhatWasCommittedStays(@TempDir Path data) throws IOException {
        JsonObject finished;
        try (ServerProcess server = ServerProcess.serve("--data-dir", data).start();
                StreamProbe waiting = StreamProbe.connect(server.port())) {
            finished = StreamProbe.record(server.port(), new JsonObject(), 10, 20);
            waiting.start();
            List<ProcessHandle> processes = server.descendants();
            Postgres.among(processes, data).freeze();
            waiting.batch(0, 16);

            assertThat(server.terminate()).isEqualTo(143);

            await().until(() -> processes.stream().noneMatch(ServerProcess::runs));
            assertThat(server.stderr())
                    .contains("Stopping without the database", "killing it")
                    .doesNotContain("Exception");
        }
        try (ServerProcess server = ServerProcess.serve("--data-dir", data).start()) {
            assertThat(server.get("/api/v1/runs/" + finished.getString("run") + "/intervals.csv"))
                    .hasLineCount(3);
        }
    }
}
