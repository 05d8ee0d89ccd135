package dev.frametail.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.load.Load;
import dev.frametail.load.LoadPlan;
import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LoadCommandTest {
    @AutoClose
    private static final TestServer SERVER = TestServer.start("max-run-frames=150");

    @Test
    void aPacedLoadSendsOneBatchASecondAfterItsWarmUpChecksEveryResultAndLeavesNoRunBehind() {
        JsonObject result = Cli.run(
                        "load", "--server", SERVER.uri("/"), "--streams", 120, "--warm-up", 1, "--seconds", 1, "--json")
                .json();

        assertThat(result.getMap()).containsEntry("batches", 120).containsEntry("exact", 120);
        assertThat(TestDatabase.sql(SERVER.databaseUrl(), "SELECT id FROM run")).isEmpty();
    }

    @Test
    void aRefusalIsReportedAndFailsTheCommand() {
        Cli call = Cli.run(
                "load", "--server", SERVER.uri("/"), "--streams", 2, "--seconds", 1, "--flat-out", "--no-store");

        assertThat(call.status()).isEqualTo(3);
        assertThat(call.err()).contains("max-run-frames");
        assertThat(call.out()).contains("4 batches answered", "0 of 2 results are exact");
    }

    @Test
    void anInterruptedLoadEndsEarlyAndLeavesNoRunBehind() {
        try (Load load = new Load(new LoadPlan(SERVER.uri("/"), 2, 0, LoadPlan.MAX_SECONDS, false, true))) {
            load.open();
            load.interrupt();
            load.send();
            assertThat(load.finish().firstFailure()).contains("interrupted");
        }
        assertThat(TestDatabase.sql(SERVER.databaseUrl(), "SELECT id FROM run")).isEmpty();
    }

    @Test
    void aCrowdedWorkerStillReportsTheLastCommitOfEachStream() throws Exception {
        try (TestServer crowded = TestServer.start("workers=1")) {
            JsonObject result = Cli.run(
                            "load", "--server", crowded.uri("/"), "--streams", 1001, "--seconds", 1, "--json")
                    .json();

            assertThat(result.getJsonObject("durable").getInteger("count")).isEqualTo(1001);
        }
    }

    @Test
    void theLoadIsBounded() {
        Cli.run("load", "--server", SERVER.uri("/"), "--streams", 50_001).assertRefused("--streams");
        Cli.run("load", "--server", SERVER.uri("/"), "--seconds", 601).assertRefused("--seconds");
        Cli.run("load", "--server", SERVER.uri("/"), "--warm-up", 601).assertRefused("--warm-up");
    }
}
