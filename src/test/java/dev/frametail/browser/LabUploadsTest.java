package dev.frametail.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.CuttingProxy;
import dev.frametail.testing.SuiteFolder;
import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import dev.frametail.testing.Zips;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What the lab's page does with uploads that are reports, that do not fit, or that meet trouble. */
class LabUploadsTest {
    private static final byte[] LOG = ("intervalMs\n" + "20\n".repeat(300)).getBytes(UTF_8);

    @RegisterExtension
    static final Browser browser = new Browser();

    @AutoClose
    private static TestServer server;

    @TempDir
    Path folder;

    private LabPage page;

    @BeforeAll
    static void startServer() {
        server = TestServer.start();
    }

    @BeforeEach
    void openTheLab() throws IOException {
        browser.expectError("Cross-Origin-Opener-Policy header has been ignored");
        page = new LabPage(browser, server.port(), Files.createDirectory(folder.resolve("downloads")));
    }

    @Test
    void anUnpackedReportOpensAsTheStudyThatItWas() throws IOException {
        page.drop(Files.write(folder.resolve("runs.zip"), Zips.zip(Map.of("p10/é [1].csv", LOG, "p2/é [1].csv", LOG))));
        browser.awaitText("#progress", "2 runs added.");
        assertThat(browser.text("#verdict h2")).isEqualTo("p10 against p2");
        Object findings = findings();
        Map<String, byte[]> files = Zips.unzip(Files.readAllBytes(page.download("[href$='report.zip']", ".zip")));
        files.put("notes.txt", LOG);

        page.open("/lab");
        page.drop(Zips.write(folder.resolve("report"), files));

        browser.awaitText("#progress", "2 runs added, 1 file skipped.");
        assertThat(findings()).isEqualTo(findings);
    }

    @Test
    void beforeIsTheBaselineOfAfterUntilTheSidesAreSwapped() throws IOException {
        page.drop(Zips.write(folder.resolve("runs"), Map.of("after/1.csv", LOG, "before/1.csv", LOG)));
        browser.awaitText("#verdict", "after against before");

        browser.click("#verdict", "Swap sides");

        browser.awaitText("#verdict", "before against after");
    }

    @Test
    void oneClickOnAColumnReadsAllTablesThatHaveIt() throws IOException {
        browser.expectError("422");
        byte[] table = ("alpha,beta\n" + "3.5,19.5\n4.5,20.5\n".repeat(200)).getBytes(UTF_8);
        page.drop(Zips.write(folder.resolve("tables"), Map.of("1.csv", table, "2.csv", table)));
        browser.awaitText("#progress", "2 files refused");
        assertThat(browser.text(".columns")).contains("alpha", "3.5", "beta", "19.5");
        assertThat(browser.text("#uploads")).doesNotContain("--");

        browser.find(".columns button:last-child").click();

        browser.awaitText("#progress", "2 runs added.");
        browser.awaitText("#groups", "50.0");
    }

    @Test
    void onlyItsOwnerIsOfferedALogsOtherPrograms() throws IOException {
        String log = "Application,ProcessID,SwapChainAddress,msBetweenPresents\n"
                + "game.exe,1,0x1,10\ngame.exe,1,0x1,10\nfirefox.exe,2,0x2,20\n".repeat(300);
        page.drop(Files.writeString(folder.resolve("run.csv"), log));
        browser.awaitText("#run", "600 frames");
        assertThat(server.get("/api/v1" + page.path()).body()).doesNotContain("firefox");

        page.open(page.path());
        browser.awaitText(".other-readings", "firefox.exe");
        page.choose("#run", "Program to measure", "0");

        browser.awaitText("#run", "300 frames");
    }

    @Test
    void theSuitePageAsksWhatAThirdLevelOfFoldersIs() throws IOException {
        browser.expectError("422");
        SuiteFolder games = new SuiteFolder(folder.resolve("games"));
        for (String test : List.of("4070/monday", "4070/friday", "4080/monday", "4080/friday")) {
            games.add("Doom/" + test, "doom.exe", 100, 1).add("Hades/" + test, "hades.exe", 100, 1);
        }
        page.open("/suite");
        page.drop(games.root());
        browser.awaitText("#suite-upload", "'friday' is one of several runs");
        assertThat(browser.text("#suite-upload")).doesNotContain("--");

        browser.find("#suite-upload .actions button:nth-last-child(2)").click();

        browser.awaitText("#overall", "4080");
    }

    @Test
    void aZipOfTooManyFoldersIsRefusedAndLeavesNothing() throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        for (int group = 1; group <= 21; group++) {
            files.put(group + "/run.csv", LOG);
        }
        List<String> before = runs();

        page.drop(Files.write(folder.resolve("many.zip"), Zips.zip(files)));

        browser.awaitText("#progress", "0 runs added, 1 file refused.");
        assertThat(browser.text(".refused")).contains("at most 20 groups", "would make 21");
        assertThat(runs()).isEqualTo(before);
    }

    @Test
    void runsThatTheStudyDoesNotTakeAreNotCalledAdded() throws IOException {
        browser.expectError("413");

        page.drop(Zips.write(folder.resolve("n".repeat(201)), Map.of("run.csv", LOG)));

        browser.awaitText("#progress", "1 run uploaded but not yet saved.");
    }

    @Test
    void aDoubleClickAddsAStoredRunOnce() {
        var upload = server.request("/api/v1/captures").POST(BodyPublishers.ofByteArray(LOG));
        String id = new JsonObject(TestServer.send(upload).body())
                .getJsonArray("runs")
                .getJsonObject(0)
                .getString("id");
        page.unfold("Add runs of the pacing test");
        browser.find("#stored [type=text]").sendKeys(id);

        browser.doubleClick("#stored button");

        page.awaitSaved();
        assertThat(browser.findAll("#groups .run-name")).hasSize(1);
        assertThat(browser.text("#stored")).contains("1 run added.");
    }

    @Test
    void anUploadToAServerThatHangsSaysSoAndCanBeTriedAgain() throws Exception {
        try (CuttingProxy proxy = CuttingProxy.to(server.port())) {
            page = new LabPage(browser, proxy.port(), folder);
            proxy.stall(true);
            page.drop(Files.write(folder.resolve("run.csv"), LOG));
            browser.awaitText(".refused", "The server is not answering.");

            proxy.stall(false);
            browser.click(".refused", "Try again");

            browser.awaitText(".summary", "No spikes");
        }
    }

    private Object findings() {
        return new JsonObject(server.get("/api/v1" + page.path()).body()).getJsonObject("findings");
    }

    private static List<String> runs() {
        return TestDatabase.sql(server.databaseUrl(), "SELECT id::text FROM run ORDER BY id");
    }
}
