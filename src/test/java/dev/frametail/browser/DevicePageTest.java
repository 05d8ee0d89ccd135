package dev.frametail.browser;

import static dev.frametail.testing.Vectors.JSON;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.frametail.browser.PageProxy.Request;
import dev.frametail.testing.Submissions;
import dev.frametail.testing.TestServer;
import dev.frametail.testing.Vectors;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** The tests share a server, so each one that adds a device has a type of its own. */
class DevicePageTest {
    @RegisterExtension
    static final Browser browser = new Browser();

    private static TestServer server;

    private final DevicePage page = new DevicePage(browser);
    private PageProxy proxy;

    @BeforeAll
    static void startServer(@TempDir Path folder) throws Exception {
        server = TestServer.start("scale=" + Files.writeString(folder.resolve("scale"), "min-devices = 2"));
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    @BeforeEach
    void startProxy() throws Exception {
        proxy = new PageProxy(server);
    }

    @AfterEach
    void stopProxy() {
        proxy.close();
    }

    @Test
    void anInsecureOriginAddsItsFirstRunOnlyAndASlowedBrowserScoresLower() {
        browser.expectError("Cross-Origin-Opener-Policy header has been ignored");
        browser.open(Browser.INSECURE_HOST, server.port(), DevicePage.PATH);
        assertThat(browser.script("return isSecureContext")).isEqualTo(false);
        assertThat(browser.text("#short")).contains("not the real test");
        assertThat(browser.text("#may-lock")).contains("Over plain HTTP", "auto-lock to 1 min");
        page.watchLiveLine();
        page.start("phone");
        double first = page.awaitScore();

        assertThat(page.liveTexts()).containsPattern("\\d FPS");
        assertThat(browser.text("#shared")).startsWith("Added");
        assertThat(browser.text("#basis")).contains("an estimate", "1 phone so far");
        assertThat(page.figure("workers")).isEqualTo("" + browser.script("return navigator.hardwareConcurrency"));
        assertThat(page.savedPicture()).isEqualTo("frametail-phone.png 1200x630");

        browser.click("#result", "Test again");
        browser.awaitText("#badge", "Processor");
        browser.throttle(12);
        browser.awaitText("#badge", "Finished");
        browser.throttle(1);
        assertThat(page.awaitScore()).isLessThan(first);
        assertThat(browser.text("#since")).matches("−[\\d.]+ points since this browser’s last run.*");
        assertThat(browser.text("#shared")).contains("on the scale already");
        assertThat(devices("phone?workload=1001")).isEqualTo(1);
        assertThat(devices("phone")).isZero();
    }

    @Test
    void aSteadyRunOutlivesADeadStreamAndALostAnswerAndCountsOnce() {
        browser.expectError("/api/v1/");
        proxy.loseNextAnswer();
        browser.open(proxy.port(), DevicePage.PATH);
        page.watchLiveLine();
        page.start("tablet");
        page.awaitScore();

        assertThat(page.figure("throttling")).isEqualTo("None seen");
        assertThat(page.liveTexts()).contains("No live figures");
        assertThat(posts()).hasSize(2).containsOnly(posts().get(0));
        assertThat(browser.text("#shared")).startsWith("Added");
        assertThat(devices("tablet?workload=1001")).isEqualTo(1);
    }

    @Test
    void aBrowserWhoseAnswersNeverCameCountsOnceAndSendsNothingAgainAgainstItsChoice() {
        browser.expectError("/api/v1/");
        int before = devices("desktop?workload=1001");
        proxy.holdAnswers();
        browser.open(proxy.port(), DevicePage.PATH);
        page.start("desktop");
        browser.eventually(() -> assertThat(devices("desktop?workload=1001")).isEqualTo(before + 1));
        browser.open(proxy.port(), DevicePage.PATH);
        assertThat(browser.text("#shared")).startsWith("Not confirmed. The page was left");
        assertThat(browser.text("#sharing")).contains("may be on the scale");

        browser.click("#result", "Send again");
        browser.awaitText("#shared", "Not confirmed. The server is not answering.");
        browser.find("#private").click();
        assertThat(browser.find("#send-again").isDisplayed()).isFalse();
        browser.script("document.querySelector('#send-again').click()");
        assertThat(browser.text("#shared")).startsWith("Not confirmed");
        browser.find("#private").click();

        proxy.passPosts();
        proxy.paceBlocks("125");
        browser.open(proxy.port(), DevicePage.PATH);
        browser.click("#result", "Test again");
        page.awaitScore();
        assertThat(browser.text("#shared")).startsWith("Not added: an earlier run did arrive");
        assertThat(browser.text("#sharing")).contains("on the scale already");
        assertThat(posts()).hasSize(3);
        assertThat(devices("desktop?workload=1001")).isEqualTo(before + 1);
    }

    @Test
    void aRefusalGivesItsReasonAndTheResultOutlivesACancelAndAServerThatIsAway() {
        browser.expectError("/api/v1/");
        browser.expectError("/device/cpu-");
        browser.useTouchScreen(320, 568);
        proxy.refusePosts(429, "rate-limited", "One address may start 1 run a minute.");
        browser.open(proxy.port(), DevicePage.PATH);
        page.start("phone");
        double score = page.awaitScore();
        assertThat(browser.text("#shared")).startsWith("Not added. One address may start 1 run a minute.");
        assertThat(browser.text("#sharing")).startsWith("Your first result joins");
        proxy.refusePosts(503, "storage-full", "The disk is full.");
        browser.click("#result", "Send again");
        browser.awaitText("#shared", "Not added. The disk is full.");
        assertThat(browser.text("#sharing")).startsWith("Your first result joins");

        browser.click("#result", "Test again");
        browser.awaitText("#timer", "s left");
        assertThat(browser.script("return document.activeElement.id")).isEqualTo("toggle");
        browser.press(Keys.ENTER);
        browser.awaitText("#status", "Cancelled.");
        assertThat(browser.text("#score")).isEqualTo("" + score);

        proxy.close();
        browser.click("#result", "Test again");
        browser.awaitText("#status", "The server cannot be reached.");
        assertThat(page.isInView("#status")).isTrue();
        assertThat(browser.text("#score")).isEqualTo("" + score);
    }

    @Test
    void aServerThatLeavesDuringTheTestDoesNotEndIt() {
        browser.expectError("127.0.0.1:" + proxy.port());
        browser.open(proxy.port(), DevicePage.PATH);
        browser.doubleClick("#toggle");
        browser.awaitText("#timer", "s left");
        proxy.close();
        page.awaitScore();
        assertThat(browser.text("#shared")).contains("The server cannot be reached.");

        browser.click("#sustained", "Start the sustained test");
        browser.awaitText("#sustained-status", "The server cannot be reached.");
    }

    @Test
    void withContributeOffTheResultIsCompleteAndNoMeasurementIsSent() throws Exception {
        addSynthetic("laptop");
        addSynthetic("laptop");
        browser.open(proxy.port(), DevicePage.PATH + "&contribute=off");
        page.start("laptop");
        double score = page.awaitScore();

        assertThat(browser.text("#basis")).contains("Percentile", "the population, 2 laptops");
        assertThat(browser.text(".distribution .own")).isEqualTo("This device: " + score);
        assertThat(browser.findAll("#result [data-figure]")).hasSize(11);
        assertThat(browser.findAll("#result [data-part]")).hasSize(4);
        assertSentNothing(proxy.requests().stream().skip(1).toList());

        browser.useTouchScreen(320, 568);
        browser.open(proxy.port(), "/scale?workload=1001");
        browser.awaitText("#laptop", "Scores of 2 devices");
        assertThat(browser.script("return document.documentElement.scrollWidth"))
                .isEqualTo(320L);
        assertThat(browser.text("#tiers")).contains("Flagship", "from 90%", "DEAD TIER");
        assertThat(server.get(browser.find("#laptop a").getDomAttribute("href")).body())
                .hasLineCount(3);
        browser.open(proxy.port(), "/scale");
        browser.awaitText("#laptop", "Empty");
    }

    @Test
    void slowedWorkersRaiseTheServersFlag() {
        browser.expectError("/api/v1/stream");
        proxy.paceBlocks("block > 16 ? 250 : 100");
        browser.open(proxy.port(), DevicePage.PATH);
        browser.script("localStorage['frametail.device.1001.contributed'] = true");
        page.start("laptop");
        page.awaitScore();

        assertThat(posts()).hasSize(1);
        assertThat(page.figure("throttling")).isEqualTo("Detected");
    }

    @Test
    void aRunThatIsCancelledHiddenOrBrokenIsNeitherScoredNorSent() {
        browser.expectError("broken loop");
        browser.open(proxy.port(), "/device");
        page.start("desktop");
        browser.awaitText("#timer", "s left");
        browser.click("#controls", "Cancel");
        browser.awaitText("#status", "Cancelled. Nothing was scored");

        page.start("desktop");
        browser.whileHidden(() -> {});
        browser.awaitText("#status", "The page was hidden");

        proxy.breakBlocks();
        browser.open(proxy.port(), DevicePage.PATH);
        page.start("desktop");
        browser.awaitText("#status", "A processor worker failed");
        assertThat(browser.find("#result").isDisplayed()).isFalse();
        assertThat(posts()).isEmpty();
    }

    @Test
    void theSustainedTestGivesTheShareOfSpeedKeptAndSendsNothing() {
        proxy.paceBlocks("block > 13 ? 500 : 100");
        browser.open(proxy.port(), DevicePage.PATH);
        browser.click("#sustained", "Start the sustained test");
        browser.awaitText("#sustained-status", "Kept");

        assertThat(browser.text("#sustained-status"))
                .startsWith("Kept 20% of its starting speed")
                .contains("That is poor");
        assertThat(browser.find("#sustained .chart").getAccessibleName()).contains("Mops/s to");
        assertThat(proxy.requests()).noneMatch(request -> request.uri().startsWith("/api/"));
    }

    @Test
    void aStoppedSustainedTestGivesWhatItHasAndDoesNotCallItGood() {
        browser.open(proxy.port(), DevicePage.PATH);
        browser.script("""
                const timer = document.querySelector("#sustained-timer");
                const stop = () => document.querySelector("#sustained-toggle").click();
                new MutationObserver(() => timer.textContent === "0:02 left" && stop()).observe(timer, { childList: true });
                """);
        browser.click("#sustained", "Start the sustained test");
        browser.awaitText("#sustained-status", "Stopped.");

        assertThat(browser.text("#sustained-status")).contains("0:02 of 0:04", "Kept 100%", "can slow down later");
    }

    @Test
    void theChoiceToSendNothingIsRememberedUntilItIsTakenBack() {
        browser.open(server.port(), "/device");
        browser.find("#private").click();
        browser.open(server.port(), "/device");
        assertThat(browser.find("#private").isSelected()).isTrue();
        browser.find("#private").click();
        browser.open(server.port(), "/device");
        assertThat(browser.find("#private").isSelected()).isFalse();

        browser.whileHidden(() -> browser.open(server.port(), "/scale?contribute=off"));
        browser.awaitText("#sharing", "Nothing that is measured leaves this page");
        assertThat(browser.find("#private").isSelected()).isTrue();
    }

    @Test
    void theTypeIsGuessedFromTheScreenUntilItIsCorrected() {
        browser.useTouchScreen(820, 1180);
        browser.open(server.port(), "/device");
        assertThat(browser.text("#toggle")).isEqualTo("Test my tablet");
        browser.useTouchScreen(360, 740);
        browser.open(server.port(), "/device");
        assertThat(browser.text("#toggle")).isEqualTo("Test my phone");
        assertThat(browser.script("return document.documentElement.scrollWidth"))
                .isEqualTo(360L);

        browser.find("input[value=laptop]").click();
        browser.open(server.port(), "/device");
        assertThat(browser.text("#toggle")).isEqualTo("Test my laptop");
    }

    @ParameterizedTest(name = "storage blocked: {0}")
    @ValueSource(booleans = {false, true})
    void theChoiceToSendNothingFollowsTheVisitorAndIsInNoAddress(boolean storageIsBlocked) {
        if (storageIsBlocked) {
            browser.beforeEachPage("Storage.prototype.setItem = () => { throw new DOMException('', 'SecurityError') }");
        }
        browser.open(server.port(), "/device?contribute=off");
        assertThat(browser.script("return location.search")).isEqualTo("");
        browser.find("nav a[href*='/scale']").click();
        browser.awaitText("nav [aria-current]", "Scale");
        browser.find(".brand").click();
        browser.awaitText("#streams-anyway", "it streams its frame times");
        assertThat(browser.script("return location.href + [...document.links]").toString())
                .doesNotContain("contribute");
        browser.find("#streams-anyway a").click();
        browser.awaitText("#sharing", "Nothing that is measured leaves this page");

        browser.find("#private").click();
        browser.open(server.port(), "/lab?contribute=off");
        browser.open(server.port(), "/device");
        assertThat(browser.find("#private").isSelected()).isFalse();
    }

    @Test
    void aPacingTestThatWasOpenBeforeTheChoiceShowsItsNotice() {
        browser.open(server.port(), "/");
        browser.script("addEventListener('pageshow', ({ persisted }) => window.restored = persisted)");
        browser.find("nav a[href='/device']").click();
        browser.awaitText("#sharing", "joins the public scale");
        browser.find("#private").click();
        browser.script("history.back()");
        browser.awaitText("#streams-anyway", "it streams its frame times");
        assertThat(browser.script("return window.restored"))
                .as("from the back/forward cache")
                .isEqualTo(true);

        browser.whileHidden(() -> {
            browser.open(server.port(), "/device");
            browser.find("#private").click();
        });
        browser.eventually(() -> assertThat(browser.text("#streams-anyway")).isEmpty());
    }

    static Stream<Named<JsonNode>> vectors() {
        return Vectors.cases("devices.json");
    }

    /** All are added as desktops, so the first meets the estimate and the later ones a population. */
    @ParameterizedTest
    @MethodSource("vectors")
    void thePagesArithmeticAgreesWithTheVectorsAndTheServer(JsonNode vector) throws Exception {
        ObjectNode submission = ((ObjectNode) vector.get("submission")).put("type", "desktop");
        submit(submission, true);
        JsonNode fromServer = submit(submission, false);
        browser.open(server.port(), "/scale");
        JsonNode fromPage = JSON.readTree((String) browser.script("""
                return Promise.all([import("/device/submit.js"), import("/lib/api.js")]).then(async ([submit, api]) =>
                  JSON.stringify(submit.scoreHere(JSON.parse(arguments[0]), await api.fetchScale("desktop", 1)).result));
                """, submission.toString()));

        Vectors.assertAgrees(fromPage.get("measurements"), vector.get("measurements"));
        Vectors.assertAgrees(fromServer, fromPage);
    }

    /** Only files and the four scales were asked for. */
    private static void assertSentNothing(List<Request> requests) {
        assertThat(requests)
                .allMatch(request ->
                        request.method().equals("GET") && request.body().isEmpty());
        List<String> uris = requests.stream().map(Request::uri).toList();
        assertThat(uris.stream().filter(uri -> !uri.matches("[a-zA-Z/.-]+\\.(js|css|svg)")))
                .containsExactlyInAnyOrderElementsOf(Stream.of("phone", "tablet", "laptop", "desktop")
                        .map(type -> "/api/v1/population/" + type + "?workload=1001")
                        .toList());
    }

    private List<Request> posts() {
        return proxy.requests().stream()
                .filter(request -> request.method().equals("POST"))
                .toList();
    }

    private static int devices(String cohort) {
        return server.getJson("/api/v1/population/" + cohort).getInteger("devices");
    }

    private static void addSynthetic(String type) throws Exception {
        List<Integer> pass = Collections.nCopies(50, 20);
        ObjectNode run = JSON.valueToTree(Map.of(
                "refreshGapsMs", pass.subList(0, 25),
                "cpu",
                        Map.of(
                                "operationsPerBlock",
                                1_000_000,
                                "passes",
                                Collections.nCopies(
                                        3, List.of(Submissions.blocks(20, 1000).getList()))),
                "render", Map.of("passes", Collections.nCopies(3, pass))));
        submit(run.put("type", type).put("workload", 1001), true);
    }

    private static JsonNode submit(ObjectNode run, boolean contribute) throws Exception {
        run.put("submission", UUID.randomUUID().toString()).put("contribute", contribute);
        var response = TestServer.send(server.request("/api/v1/devices")
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofString(run.toString())));
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return JSON.readTree(response.body());
    }
}
