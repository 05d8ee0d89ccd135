package dev.frametail.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.frametail.testing.PlantedPage;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code record} with a real Chromium. {@link RecordPageIT} has what takes longer. */
class RecordPageTest {
    @TempDir
    private Path folder;

    @Test
    void plantedStallsInARealPageAreNamedThroughItsSourceMapAndKeptInTheFile() throws Exception {
        assumeTrue(PlantedPage.isInstalled(), "needs 'npm ci'");
        Path site = PlantedPage.build("Animated/AnimatedStar", folder.resolve("site"));
        Path script = Files.writeString(folder.resolve("play.js"), "await plant([300, 300, 300, 300], 200);");
        Path file = folder.resolve("run.json.gz");

        Cli recorded = Cli.run("record", site, "--script", script, "--seconds", 5, "--out", file);

        assertThat(recorded.status()).as(recorded.err()).isZero();
        assertThat(recorded.out()).contains(PlantedPage.culprit("packInventory"));
        assertThat(causesByCulprit(file))
                .containsEntry(PlantedPage.culprit("packInventory"), "script")
                .containsEntry(PlantedPage.culprit("measureRows"), "layout")
                // How much of its time goes to collecting garbage depends on the collector's helper threads.
                .hasEntrySatisfying(
                        PlantedPage.culprit("buildChain"),
                        cause -> assertThat(cause).isIn("gc", "script"))
                .containsEntry(PlantedPage.culprit("restock"), "script");
    }

    @Test
    void aPageThatNeverAnimatesIsToldHowToMove() throws IOException {
        Files.writeString(folder.resolve("index.html"), "<p>Still");

        Cli result = Cli.run("record", folder, "--seconds", 1, "--out", folder.resolve("run.json"));

        assertThat(result.status()).isEqualTo(ExitStatus.FAILED);
        assertThat(result.err()).contains("Nothing on the page animated", "--scroll");
        assertThat(folder.resolve("run.json")).doesNotExist();
    }

    @Test
    void mistakesInTheCommandAreNamedBeforeABrowserStarts() {
        String page = "http://127.0.0.1:1/";

        Cli.run("record", folder).assertRefused("no index.html");
        Cli.run("record", folder.resolve("gone.html")).assertRefused("no such file");
        Cli.run("record", "my.app", "--scroll").assertRefused("are for a page", "https://");
        Cli.run("record", page, page).assertRefused("one page");
        Cli.run("record", page, "--cpu-slowdown", "NaN").assertRefused("from 1 to 100");
        Cli.run("record", page, "--seconds", 301).assertRefused("from 1 to 300");
        Cli.run("record", page, "--script", folder.resolve("gone.js")).assertRefused("gone.js");
        assertThat(Cli.run("record", page, "--browser", folder.resolve("chrome"))
                        .err())
                .contains("no such program");
        assertThat(Cli.run("record", page, "--browser", "false", "--out", folder)
                        .err())
                .contains("did not start as Chrome");
    }

    /** Of each culprit's longest spike, since a busy machine adds short ones of its own. */
    static Map<String, String> causesByCulprit(Path file) {
        Map<String, String> causes = new HashMap<>();
        Cli.run("explain", file, "--json").json().getJsonArray("runs").getJsonObject(0).getJsonArray("spikes").stream()
                .map(JsonObject.class::cast)
                .sorted(Comparator.comparing(spike -> spike.getDouble("ms")))
                .forEach(spike -> causes.put(spike.getString("culprit"), spike.getString("cause")));
        return causes;
    }
}
