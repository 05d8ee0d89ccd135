package dev.frametail.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.SyntheticGame;
import dev.frametail.diagnosis.SyntheticGame.Stall;
import dev.frametail.testing.SuiteFolder;
import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import dev.frametail.testing.WatchedGame;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.support.ui.Select;

/** The lab over plain HTTP, on synthetic logs. */
class LabPageTest {
    @RegisterExtension
    static final Browser browser = new Browser();

    private static final String WITH_STUDY_TOOLS = "/lab?view=study";

    private static TestServer server;

    @TempDir
    Path folder;

    private LabPage page;

    @BeforeAll
    static void startServer() {
        server = TestServer.start();
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    @BeforeEach
    void openTheLab() throws IOException {
        browser.expectError("Cross-Origin-Opener-Policy header has been ignored");
        page = new LabPage(browser, server.port(), Files.createDirectory(folder.resolve("downloads")));
    }

    @Test
    void freezesThatTheLowOnShowHidesAreNamedBesideTheVerdict() throws IOException {
        for (String longestMs : new String[] {"16", "100"}) {
            Path group = Files.createDirectories(folder.resolve("bench/" + longestMs));
            for (int run = 1; run <= 2; run++) {
                String twoSeconds = ("16.00" + run + "\n").repeat(119) + longestMs + "\n";
                Files.writeString(group.resolve("run" + run + ".csv"), "intervalMs\n" + twoSeconds.repeat(10));
            }
        }
        page.drop(folder.resolve("bench"));

        browser.awaitText("#verdict .hidden-stutter", "Stutter is worse, though only the mean of the slowest frames");
        assertThat(browser.text("#verdict [data-figure=low1Fps]")).contains("Equivalent");
        page.awaitSaved();
    }

    @Test
    void aDroppedFolderBecomesAVerdictAndAReportWhoseZipRestoresTheStudy() throws IOException {
        browser.expectError("422");
        for (int run = 1; run <= 3; run++) {
            log("bench/before/run" + run + ".csv", 10, run);
            log("bench/later <b>/run" + run + ".csv", 12.5, 10 + run);
        }
        Files.writeString(folder.resolve("bench/notes.txt"), "The fans were loud.\n");
        page.drop(folder.resolve("bench"));

        browser.awaitText("#progress", "6 runs added, 1 file skipped.");
        page.awaitSaved();
        page.unfold("Why files were skipped");
        assertThat(browser.text("#skipped")).contains("bench/notes.txt", "not a frame log");
        assertThat(browser.text("#verdict h2")).isEqualTo("later <b> against before");
        assertThat(browser.text("[data-figure=averageFps]"))
                .contains("Worse", "The difference is real")
                .containsPattern("-20\\.\\d%\n100\\.\\d → (79|80)\\.\\d+ FPS");
        assertThat(browser.text("#verdict .changes"))
                .contains("Besides the frame rate")
                .containsIgnoringCase("spike");

        page.type("#rules", "Tolerance, %", "30");
        browser.awaitText("[data-figure=averageFps]", "Equivalent");
        page.awaitSaved();
        JsonObject untrimmed = storedPlan();
        page.dragAcrossPlot(0.25, 0.75);
        browser.awaitText("#run", "Trim to this view");
        page.awaitSaved();
        assertThat(storedPlan()).isEqualTo(untrimmed);
        browser.click("#run", "Trim to this view");
        browser.eventually(() -> assertThat(page.trimmedFrames()).isBetween(290, 310));
        page.type("#run", "Scene end, s", "9");
        browser.eventually(() -> assertThat(page.trimmedFrames()).isBetween(440, 460));
        String stages = browser.text("#run .stages");

        assertThat(page.download("#bars .button", ".png")).binaryContent().startsWith(0x89, 'P', 'N', 'G');
        assertThat(page.download("[href$='report.html']", ".html"))
                .content()
                .contains("later &lt;b&gt;")
                .doesNotContain("later <b>");
        Path zip = page.download("[href$='report.zip']", ".zip");

        page.open("/lab");
        browser.awaitText("#studies", "before vs later <b>");
        page.drop(zip);
        browser.awaitText("[data-figure=averageFps]", "Equivalent");
        assertThat(browser.text("#run .stages")).isEqualTo(stages);
    }

    @Test
    void aFolderOfSeveralGamesBecomesASuiteWithItsMatrixChartsAndOverlay() throws IOException {
        page.drop(SuiteFolder.ofTwoDrivers(folder.resolve("games")).root());
        browser.awaitText("dialog", "Make a suite of this?");
        browser.click("dialog", "Make a suite");

        browser.awaitText("#overall", "geometric mean of 2 scenes");
        assertThat(browser.text("#overall")).contains("560.70", "better");
        browser.click("#matrix", "Hades");
        browser.awaitText("#verdict", "560.70 against 551.23");
        browser.awaitText("#runs-overlay .legend", "hades.exe-3.csv");
        page.unfold("Title, highlight and theme");
        page.type("#bars", "Subtitle", "1440p <b>");
        assertThat(page.download("#bars .button:nth-child(2)", ".svg"))
                .content()
                .contains("games: Hades", "1440p &lt;b&gt;");
        browser.click("#bars", "Copy table");
        browser.awaitText("#bars", "Copied 12 runs");

        page.choose("#view-rules", "Baseline", "560.70");
        browser.click("#view-rules", "Apply");
        browser.awaitText("#overall", "worse");
    }

    /** {@link Browser} fails a test that logs an error. Only a secure page has the clipboard API. */
    @Test
    void copyingATableBreaksNoContentPolicy() {
        browser.open(server.port(), "/lab");
        browser.click("#examples", "A comparison");
        browser.awaitText("#verdict", "1% low (mean of slowest)");
        browser.script(
                " const set = DataTransfer.prototype.setData; DataTransfer.prototype.setData = function (type, text) { window.copied = text; set.call(this, type, text); };");

        browser.click("#bars", "Copy table");

        browser.awaitText("#bars", "Copied 11 runs");
        assertThat(browser.script("return window.copied")).asString().contains("mso-number-format");
    }

    @Test
    void oneLogLeadsWithItsDiagnosisAndASecondLeadsOnToTheComparison() throws IOException {
        browser.useTouchScreen(360, 740);
        var stalls = Map.of(300, new Stall(Cause.GPU, 50), 700, new Stall(Cause.CPU, 80));
        String csv = new SyntheticGame(5, 10, 1, true, 0, stalls).presentMonLog(1, 1000);
        page.drop(Files.writeString(folder.resolve("<b>game.csv"), csv));

        browser.awaitText(".sensors", "GPU temperature");
        assertThat(browser.text("h1")).isEqualTo("<b>game.csv");
        assertThat(browser.text(".summary")).contains("2 spikes", "The cause of");
        assertThat(browser.text("main")).contains("GPU busy").doesNotContainIgnoringCase("group", "verdict", "or more");
        assertThat(browser.script("return document.documentElement.scrollWidth"))
                .isEqualTo(360L);

        browser.find(".spike label").click();
        browser.awaitText(".evidence", "Frame 701.");
        browser.find(".spike :checked").sendKeys(Keys.ARROW_DOWN);
        browser.awaitText(".spike:has(:checked)", "Graphics card");
        browser.eventually(() -> assertThat(browser.find(".trace .chart").getAccessibleName())
                .matches("Frame times from [23]\\.\\d+ to 3\\.\\d+ seconds, up to [56]\\d\\.\\d ms\\."));

        page.drop(log("other.csv", 10, 1));
        browser.awaitText("#verdict", "Group 2 against Group 1");
        assertThat(browser.text("#run .summary")).contains("2 spikes");
        browser.awaitText(".both-runs", "Group 2: other.csv");
        assertThat(browser.text("#verdict")).containsSubsequence("Provisional", "Save picture", "Group 1: <b>game.csv");
        assertThat(browser.text("main")).doesNotContainIgnoringCase("too few runs", "5 or more");
    }

    @Test
    void aRecordingShowsItsCulpritWhoseNameIsCopiedOnlyIfItIsShared() throws IOException {
        browser.script(
                "addEventListener('copy', (event) => { window.copied = event.clipboardData.getData('text/plain') })");
        browser.find("#recording [value=steam]").click();
        browser.click("[data-system=steam]", "Copy");
        browser.eventually(() ->
                assertThat(browser.script("return window.copied")).asString().endsWith("record --open -- %command%"));
        page.drop(Files.writeString(folder.resolve("game.json"), WatchedGame.file(12)));
        browser.awaitText("dialog", "Send the names");
        browser.click("dialog", "Send the names");

        browser.awaitText(".sensors", WatchedGame.PROGRAM);
        assertThat(browser.text(".spike .culprit")).isEqualTo(WatchedGame.PROGRAM);
        page.awaitSaved();
        browser.click(".post-tools", "Copy as text");
        browser.awaitText(".post-tools", "Copied");
        assertThat(browser.script("return window.copied"))
                .asString()
                .contains("12 spikes")
                .endsWith(page.path())
                .doesNotContain(WatchedGame.PROGRAM);
        assertThat(page.download(".post-tools button", "png")).isNotEmptyFile();

        browser.find("[name=share-names]").click();
        browser.click(".post-tools", "Copy as text");
        browser.eventually(() ->
                assertThat(browser.script("return window.copied")).asString().contains(WatchedGame.PROGRAM));
    }

    @Test
    void aRecordingForAnotherMachineLosesItsProgramsNamesUnlessTheUserSendsThem() throws IOException {
        page.drop(Files.writeString(folder.resolve("game.json"), WatchedGame.file(12)));
        browser.awaitText("dialog", "Leave them out");
        browser.click("dialog", "Leave them out");

        browser.awaitText(".sensors", "Other programs");
        assertThat(browser.text("main"))
                .contains("Another program")
                .doesNotContain(WatchedGame.PROGRAM, "Share the names");
    }

    @Test
    void aLinkToThisMachineSaysThatNobodyElseCanOpenIt() {
        browser.open("127.0.0.1", server.uri("/").getPort(), "/lab");
        browser.click("#examples", "One log");
        browser.awaitText("#actions", "Copy link");

        browser.click("#actions", "Copy link");

        browser.awaitText("#state", "Only this machine can open");
    }

    @Test
    void theChoiceOfFrameGenerationChangesTheAnswer() throws IOException {
        var stalls = Map.of(300, new Stall(Cause.GPU, 50));
        page.drop(Files.writeString(
                folder.resolve("game.csv"), new SyntheticGame(5, 10, 1, true, 0, stalls).presentMonLog(1, 1000)));
        browser.awaitText(".spikes", "Graphics card");

        new Select(browser.find("[name='Frame generation']")).selectByValue("on");

        browser.awaitText(".spikes", "Cause unknown");
    }

    @Test
    void aMonitoringLogShowsItsSensorsAndDoesNotJoinAComparison() throws IOException {
        Path log = Files.writeString(folder.resolve("sensors.hml"), """
                00, 01-02-2024 10:00:00, Hardware monitoring log v1.6
                02, 01-02-2024 10:00:00, GPU usage,Framerate
                80, 01-02-2024 10:00:01, 98.000,50.000
                80, 01-02-2024 10:00:02, 99.000,50.000
                """);
        page.drop(log);
        browser.awaitText(".sensors", "98–99%");
        assertThat(browser.text("#run"))
                .contains("cannot show stutter", "50.0", "Frame rate")
                .doesNotContain("Spikes");

        page.drop(log);
        browser.awaitText(".refused", "cannot be compared");
    }

    @Test
    void aRefusedFileIsReadOnceItsOptionIsGiven() throws IOException {
        browser.expectError("422");
        page.open(WITH_STUDY_TOOLS);
        page.drop(Files.writeString(folder.resolve("<i>own.csv"), "left,right\n" + "7,20\n".repeat(500)));

        browser.awaitText(".refused .columns", "right");
        page.unfold("Other ways to read it");
        page.type(".refused", "Column", "right");
        page.choose(".refused", "Unit", "ms");
        browser.click(".refused", "Try again");

        browser.awaitText("#verdict .facts", "50.00");
        assertThat(browser.text(".run-name")).isEqualTo("<i>own.csv");

        page.unfold("How the log was read");
        page.type("#run", "Column", "absent\t");
        browser.awaitText("#save-notice", "absent");
        page.type("#rules", "Tolerance, %", "12");
        browser.click("#save-notice", "Undo");
        page.awaitSaved();
        assertThat(storedPlan().getJsonObject("method").getDouble("tolerancePercent"))
                .isEqualTo(12);
        assertThat(page.value("#rules", "Tolerance, %")).isEqualTo("12");
        assertThat(page.field("#run", "Column").getDomProperty("value")).isEqualTo("right");
    }

    @Test
    void twoLogsOfOneRunOverlayAndAChangeMadeOfflineIsSavedLater() throws IOException {
        browser.expectError("ERR_INTERNET_DISCONNECTED");
        // With a hitch, the kinds of low differ.
        Path one = Files.writeString(log("one.csv", 10, 1), "synthetic.exe,1,0x1,25\n", StandardOpenOption.APPEND);
        page.drop(one, Files.copy(one, folder.resolve("two.csv")));
        browser.awaitText("#groups", "2 runs pooled");
        page.awaitSaved();
        page.unfold("Overlay two logs of one run");
        browser.click("#overlay", "Overlay");
        browser.awaitText("#overlay", "Both tools count the same frames");
        String byPercentile = browser.text("#overlay table");
        page.choose("#rules", "Definition of a low", "meanOfSlowest");
        browser.eventually(
                () -> assertThat(browser.text("#overlay table")).isNotEmpty().isNotEqualTo(byPercentile));

        page.setOffline(true);
        try {
            page.unfold("Use as a validation run");
            page.choose("#run", "Role", "true");
            browser.awaitText("#save-notice", "The server cannot be reached");
        } finally {
            page.setOffline(false);
        }
        browser.awaitText("#groups", "validation: agrees");

        String path = page.path();
        browser.click("#actions", "Delete");
        browser.click("dialog", "Delete");
        browser.awaitText("h1", "Study deleted");
        assertThat(server.get("/api/v1" + path).statusCode()).isEqualTo(404);
    }

    @Test
    void aStoredRunJoinsByItsLinkAndStaysWhenTheStudyChanges() {
        var upload =
                server.request("/api/v1/captures?name=stored.txt").POST(BodyPublishers.ofString("20\n".repeat(500)));
        String id = new JsonObject(TestServer.send(upload).body())
                .getJsonArray("runs")
                .getJsonObject(0)
                .getString("id");
        page.open(WITH_STUDY_TOOLS);
        page.unfold("Add runs of the pacing test");
        browser.find("#stored [type=text]").sendKeys(server.uri("/runs/" + id) + "\n");
        browser.awaitText("#verdict .facts", "50.00");

        page.type("#rules", "Warm-up to skip, s", "4");
        browser.eventually(() -> assertThat(page.trimmedFrames()).isEqualTo(300));
    }

    @Test
    void theExampleFitsAPhoneAndIsReadOnlyToAnyoneElse() {
        browser.useTouchScreen(360, 740);
        browser.click("#examples", "A comparison");
        browser.awaitText("h1", "Synthetic");
        browser.click("#actions", "Rename");
        page.type("#spec", "Title", "<u>Synthetic</u>");
        page.type("#spec", "Driver", "<s>1.0</s>");
        page.awaitSaved();
        assertThat(browser.script("return document.documentElement.scrollWidth"))
                .isEqualTo(360L);
        page.swipeAcross("#histogram");
        browser.click("#histogram", "Show all");
        assertThat(browser.text("#histogram")).doesNotContain("Show all");

        browser.script("localStorage.clear()");
        page.open(page.path());
        browser.awaitText("#state", "Read-only");
        assertThat(browser.text("h1")).isEqualTo("<u>Synthetic</u>");
        assertThat(browser.text("#groups")).contains("<s>1.0</s>", "validation");
        assertThat(browser.text("[data-figure=low1Fps]")).contains("Worse");
        // The chart's title and subtitle are the reader's own, and change nothing on the server.
        assertThat(browser.findAll("#findings input:not(#bars *), #evidence input"))
                .isEmpty();
        assertThat(browser.text("main")).doesNotContain("Delete", "Remove", "Drop logs");
    }

    @Test
    void whatIsStoredIsWhatTheFieldsShowAndNeverHalfOfIt() throws IOException {
        page.drop(log("one.csv", 20, 1));
        browser.click("#intake", "Trim or label this one");
        browser.awaitText("#groups", "one.csv");
        page.type("#run", "Scene end, s", "9");
        page.type("#run", "Scene start, s", "10");
        browser.awaitText("#state", "Not saved: correct");
        browser.eventually(
                () -> assertThat(storedScene()).isEqualTo(JsonObject.of("startSeconds", 0.0, "endSeconds", 9.0)));

        page.type("#run", "Scene end, s", "12");
        page.awaitSaved();
        assertThat(storedScene()).isEqualTo(JsonObject.of("startSeconds", 10.0, "endSeconds", 12.0));

        page.type("#groups", "Group name", "Ultra\t");
        page.field("#groups", "Group name")
                .sendKeys(Keys.END, Keys.BACK_SPACE.toString().repeat(5));
        browser.awaitText("#groups", "A group needs a name.");
        page.type("#rules", "Warm-up to skip, s", "0");
        browser.eventually(() -> assertThat(page.trimmedFrames()).isPositive());
        assertThat(storedGroup().getString("name")).isEqualTo("Ultra");
    }

    @Test
    void aRemovedRunComesBackInItsPlaceAndTheSpecCountsWhatOneGroupLacks() {
        browser.click("#examples", "A comparison");
        page.awaitSaved();
        JsonObject whole = storedPlan();
        browser.click("#run", "Remove run");
        page.awaitSaved();
        assertThat(storedPlan()).isNotEqualTo(whole);
        browser.click("#save-notice", "Undo");
        page.awaitSaved();
        assertThat(storedPlan()).isEqualTo(whole);

        page.unfold("Conditions");
        page.type("#groups", "Memory", "32 GB");
        page.awaitSaved();
        page.unfold("Title and test spec");
        String other = whole.getJsonArray("groups").getJsonObject(1).getString("name");
        assertThat(browser.text("#spec")).contains("Memory (" + other + ")").doesNotContain("complete");
    }

    @Test
    void aSecondTabIsFollowedAndNeverOverwrittenUnasked() throws IOException {
        browser.expectError("412");
        browser.expectError("404");
        page.open(WITH_STUDY_TOOLS);
        page.drop(log("one.csv", 10, 1));
        page.awaitSaved();
        String path = page.path();
        browser.whileHidden(() -> {
            page.open(path + "?view=study");
            page.awaitSaved();
            page.type("#groups", "Group name", "Other tab");
            page.awaitSaved();
        });
        browser.eventually(() -> assertThat(page.value("#groups", "Group name")).isEqualTo("Other tab"));

        retitleElsewhere("Theirs");
        page.type("#groups", "Group name", "Dropped");
        browser.click("#save-notice", "Load that version");
        browser.awaitText("h1", "Theirs");
        assertThat(storedGroup().getString("name")).isEqualTo("Other tab");

        retitleElsewhere("Theirs again");
        page.type("#groups", "Group name", "Kept");
        browser.click("#save-notice", "Keep this one");
        page.awaitSaved();
        assertThat(storedGroup().getString("name")).isEqualTo("Kept");

        browser.whileHidden(() -> {
            page.open(path);
            browser.click("#actions", "Delete");
            browser.click("dialog", "Delete");
            browser.awaitText("h1", "Study deleted");
        });
        browser.awaitText("h1", "Study deleted");
    }

    @Test
    void anUploadToAStudyThatWasDeletedMeanwhileLeavesTheServer() throws IOException {
        browser.expectError("404");
        page.drop(log("doomed-1.csv", 10, 1));
        page.awaitSaved();
        String logs = "SELECT name FROM log WHERE name LIKE 'doomed%'";
        assertThat(TestDatabase.sql(server.databaseUrl(), logs)).hasSize(1);
        assertThat(TestServer.send(asOwner().DELETE()).statusCode()).isEqualTo(204);

        page.drop(log("doomed-2.csv", 10, 2));

        browser.awaitText("h1", "Study deleted");
        browser.eventually(
                () -> assertThat(TestDatabase.sql(server.databaseUrl(), logs)).isEmpty());
    }

    private JsonObject storedPlan() {
        return new JsonObject(server.get("/api/v1" + page.path()).body()).getJsonObject("plan");
    }

    private JsonObject storedGroup() {
        return storedPlan().getJsonArray("groups").getJsonObject(0);
    }

    private JsonObject storedScene() {
        return storedGroup().getJsonArray("runs").getJsonObject(0).getJsonObject("scene");
    }

    /** As a program would, of which the page hears nothing. */
    private void retitleElsewhere(String title) {
        var plan = BodyPublishers.ofString(storedPlan().put("title", title).encode());
        assertThat(TestServer.send(asOwner().PUT(plan)).statusCode()).isEqualTo(200);
    }

    private HttpRequest.Builder asOwner() {
        String key = page.path().replace("/studies/", "frametail.study.");
        Object token = browser.script("return JSON.parse(localStorage[arguments[0]]).token", key);
        return server.request("/api/v1" + page.path()).header("Authorization", "Bearer " + token);
    }

    /** A thousand frames in PresentMon's format, each within 5% of this time. */
    private Path log(String name, double frameMs, long seed) throws IOException {
        var random = new Random(seed);
        var csv = new StringBuilder("Application,ProcessID,SwapChainAddress,MsBetweenPresents\n");
        for (int frame = 0; frame < 1000; frame++) {
            csv.append(
                    String.format(Locale.ROOT, "synthetic.exe,1,0x1,%.3f\n", frameMs * random.nextDouble(0.95, 1.05)));
        }
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, csv);
    }
}
