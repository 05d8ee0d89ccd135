package dev.frametail.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.frametail.testing.Patience;
import dev.frametail.testing.PlantedGame;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The launcher, MangoHud and a real OpenGL program, as an ordinary user. It asserts only what a busy machine cannot change. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RecordLinuxTest {
    private PlantedGame game;

    @BeforeAll
    void start() throws IOException, InterruptedException {
        assumeTrue(PlantedGame.canRun(), "needs MangoHud, Xvfb, a C compiler and OpenGL's headers");
        game = PlantedGame.start(System.getProperty("java.class.path"));
    }

    @AfterAll
    void stop() throws IOException {
        if (game != null) {
            game.close();
        }
    }

    @Test
    void aWorkerAndASleepAreToldApartAndTheFileSaysTheSame() throws IOException, InterruptedException {
        List<String> command = PlantedGame.command(0, "thread", List.of("worker:300", "sleep:600"));

        assertThat(status(game.record(List.of("--json", "--seconds", "8", "--runs", "1", "--out", "runs"), command)))
                .as(game.text("err"))
                .isZero();

        assertThat(game.stalls())
                .map(stall -> Objects.requireNonNull(stall.spike()))
                .map(spike -> spike.getString("cause") + " " + spike.getString("culprit"))
                .containsExactly("cpu pathfinder", "blocked null");
        assertThat(Cli.run("explain", game.folder().resolve("runs/run1.json.gz"), "--json")
                        .json())
                .isEqualTo(new JsonObject(game.text("out")));
        assertThat(ProcessHandle.allProcesses().flatMap(process -> process.info().commandLine().stream()))
                .noneMatch(line -> line.contains("worker:300 sleep:600"));
    }

    @Test
    void aGameThatCrashesAfterAFewSecondsLeavesFramesThatLineUpWithTheSystem()
            throws IOException, InterruptedException {
        List<String> stalls = new ArrayList<>(Collections.nCopies(8, "worker:200"));
        stalls.add("crash:0");

        Process recorder = game.record(List.of("--json", "--seconds", "60"), PlantedGame.command(0, "main", stalls));

        assertThat(status(recorder)).as(game.text("err")).isEqualTo(128 + 9);
        assertThat(game.text("err")).contains("Saved ");
        assertThat(game.text("out")).containsPattern("\"culprit\" ?: ?\"pathfinder\"");
    }

    @Test
    void aGameThatNeverDrawsKeepsItsStatusAndItsOutputGoesToStandardError() throws IOException, InterruptedException {
        assertThat(status(game.record(List.of(), List.of("sh", "-c", "echo hello; exit 7"))))
                .isEqualTo(7);

        assertThat(game.text("out")).isEmpty();
        assertThat(game.text("err")).contains("hello", "ended with status 7", "No frames were recorded");
    }

    @Test
    void aMistakeInTheFlagsOrAPlaceThatCannotBeWrittenStillStartsTheGame() throws IOException, InterruptedException {
        List<String> command = List.of("sh", "-c", "exit 5");

        assertThat(status(game.record(List.of("--secnods", "5"), command))).isEqualTo(5);
        assertThat(game.text("err")).contains("--secnods", "without recording");
        assertThat(status(game.record(List.of("--out", "/run.json"), command))).isEqualTo(5);
        assertThat(game.text("err")).contains("permission denied", "without recording");
    }

    private static int status(Process process) throws InterruptedException {
        assertThat(process.waitFor(Patience.LIMIT.toSeconds(), TimeUnit.SECONDS))
                .isTrue();
        return process.exitValue();
    }
}
