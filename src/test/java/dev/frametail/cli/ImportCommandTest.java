package dev.frametail.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.diagnosis.SyntheticGame;
import dev.frametail.testing.ApiClient;
import dev.frametail.testing.ReviewFolder;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonArray;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportCommandTest {
    @AutoClose
    private static final TestServer SERVER = TestServer.start("operator-token=" + ApiClient.OPERATOR_TOKEN);

    private static final ApiClient API = ApiClient.operator(SERVER);

    private final String project =
            API.newProject("p" + UUID.randomUUID().toString().substring(0, 8));

    @TempDir
    Path root;

    @Test
    void aFolderIsAddedOnceAndAFileThatCannotBeReadStopsNothing() throws IOException {
        ReviewFolder logs = new ReviewFolder(root.resolve("logs/review"), 3).addTwoCards();
        Files.writeString(
                logs.root().resolve("Doom/4K/RTX 4070/cut.json"), "{\"Info\": {\"GameName\": \"Doom\"}, \"Runs\": [{");
        Files.writeString(logs.root().resolve("Doom/stray.csv"), logs.log("stray", 60, 100));

        Cli first = importFrom("logs");
        Cli again = importFrom("logs", "--layout", "game/resolution/gpu");

        assertThat(first.status()).as(first.err()).isZero();
        assertThat(first.out())
                .contains("labels -/game/resolution/gpu", "Added 24 runs; 0 already there; 2 files skipped.");
        assertThat(first.err()).contains("cut.json: the JSON is cut off", "stray.csv: it lies at another depth");
        assertThat(again.out()).contains("Added 0 runs; 24 already there");
        assertThat(runs("label.game=Caf%C3%A9&label.gpu=RTX+4080&label.resolution=4K"))
                .hasSize(3);
    }

    @Test
    void foldersThatTellNothingNeedALayoutButANewCardIsThenKnownByItsPlace() throws IOException {
        new ReviewFolder(root, 3)
                .add("first/Doom/A", 60, 100, ReviewFolder.LAST_YEAR)
                .add("first/Hades/B", 60, 100, ReviewFolder.LAST_YEAR)
                .add("later/C/Doom", 60, 100, ReviewFolder.LAST_YEAR)
                .add("later/C/Hades", 60, 100, ReviewFolder.LAST_YEAR);

        assertThat(importFrom("first").err()).contains("--layout game/configuration");
        assertThat(runs("")).isEmpty();
        importFrom("first", "--layout", "game/card", "--label", "driver=560.70");
        API.json("POST", "/projects/" + project + "/views", "{\"rows\": \"game\", \"columns\": \"card\"}");
        importFrom("later");

        assertThat(runs("label.driver=560.70")).hasSize(6);
        assertThat(runs("label.card=C&label.game=Hades")).hasSize(3);
    }

    @Test
    void aFilesNameCanBeTheLastLevel() throws IOException {
        Files.createDirectories(root.resolve("logs/Doom"));
        Files.writeString(root.resolve("logs/Doom/RTX 4070 run2.csv"), new ReviewFolder(root, 3).log("a", 60, 100));

        importFrom("logs", "--layout", "game/gpu");

        assertThat(runs("label.game=Doom&label.gpu=RTX+4070")).hasSize(1);
    }

    @Test
    void aFollowedFolderSendsANewCaptureWithItsDiagnosis() throws Exception {
        Path folder = Files.createDirectory(root.resolve("captures"));
        try (StreamProcess follower = new StreamProcess(
                "import", root.resolve("out"), folder, "--follow", "--server", SERVER.uri(""), "--token-file", key())) {
            follower.awaitOutput("Watching");
            Files.writeString(
                    folder.resolve("game_2025-05-06_07-08-09.csv"),
                    new SyntheticGame(5.5, 11, 1, true, 0, SyntheticGame.scatteredStalls(1, 2000))
                            .presentMonLog(1, 2000));
            follower.awaitOutput("/runs/");
            follower.pressCtrlC();

            assertThat(follower.exitStatus()).isZero();
            assertThat(runs("").getJsonObject(0).getString("finding")).contains("spike");
            assertThat(runs("").getJsonObject(0).getString("capturedAt")).startsWith("2025-05-0");
        }
    }

    private Cli importFrom(String folder, Object... flags) throws IOException {
        return Cli.run(Stream.concat(
                        Stream.of("import", root.resolve(folder), "--server", SERVER.uri(""), "--token-file", key()),
                        Stream.of(flags))
                .toArray());
    }

    private Path key() throws IOException {
        return Files.writeString(root.resolve("key"), API.newKey(project, "write"));
    }

    private JsonArray runs(String query) {
        return API.get("/projects/" + project + "/runs?" + query).getJsonArray("runs");
    }
}
