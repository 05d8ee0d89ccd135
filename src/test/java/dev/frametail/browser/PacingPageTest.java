package dev.frametail.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.frametail.testing.CuttingProxy;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

class PacingPageTest {
    private static final String LOOPBACK = "127.0.0.1";

    @RegisterExtension
    static final Browser browser = new Browser();

    private static TestServer server;

    private final PacingPage page = new PacingPage(browser);

    @BeforeAll
    static void startServer() throws Exception {
        server = TestServer.start();
    }

    @AfterAll
    static void stopServer() throws Exception {
        server.close();
    }

    @Test
    void aRunShowsTheServersFiguresLiveAndKeepsThemUntilDeleted() throws Exception {
        page.open(LOOPBACK, server.port());
        Object layout = layout();
        browser.doubleClick("#toggle");
        String id = page.awaitLink();
        assertThat(server.getJson("/api/v1/runs/" + id).getString("state")).isEqualTo("streaming");
        browser.eventually(() -> assertThat(browser.find("#share img").getDomProperty("naturalWidth"))
                .isNotEqualTo("0"));
        page.awaitFrames(100);
        assertThat(page.figure("low1Fps.meanOfSlowest")).matches("[\\d.]+ FPS");
        assertThat(page.figure("low01Fps.meanOfSlowest")).matches("needs 1,000 frames, has \\d+");
        assertThat(layout()).isEqualTo(layout);
        browser.doubleClick("#toggle");

        assertThat(page.awaitRun()).isEqualTo(id);
        assertThat(page.asksBeforeLeaving()).isFalse();
        JsonObject run = server.getJson("/api/v1/runs/" + id);
        double low = run.getJsonObject("stats").getJsonObject("low1Fps").getDouble("meanOfSlowest");
        assertThat(run.getString("state")).isEqualTo("finished");
        assertThat(Double.parseDouble(page.figure("low1Fps.meanOfSlowest").replace(" FPS", "")))
                .isCloseTo(low, within(0.051));
        assertThat(run.getJsonObject("tags").getMap())
                .containsEntry("stress", "none")
                .containsEntry("duration", "until stopped")
                .containsEntry("viewport", "1280x900")
                .containsEntry("pixelRatio", "1");
        assertThat(run.getDouble("refreshHz")).isPositive();
        assertThat(run.getDouble("clockStepMs")).isPositive();

        browser.eventually(() -> assertThat(browser.findAll("#detail canvas")).hasSize(2));
        String wholeRun = browser.find("#detail .chart").getAccessibleName();
        browser.click("#detail", "+");
        browser.eventually(() ->
                assertThat(browser.find("#detail .chart").getAccessibleName()).isNotEqualTo(wholeRun));

        String shown = browser.text(".headline");
        // As when the page is left before the result arrives.
        browser.script("""
                const key = `frametail.run.${arguments[0]}`;
                localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), stats: undefined });
                """, id);
        browser.open(server.port(), "/");
        browser.eventually(() -> assertThat(browser.text("#history-rows .tail")).matches("[\\d.]+"));
        browser.eventually(() -> browser.find("#history-rows a").click());
        browser.awaitText(".headline", shown);
        browser.click("#record", "Delete");
        browser.click("dialog", "Delete");
        browser.awaitText("h1", "Run deleted");
        browser.expectError("404");
        assertThat(browser.script("return fetch('/api/v1/runs/' + arguments[0]).then(r => r.status)", id))
                .isEqualTo(404L);
        browser.open(server.port(), "/");
        assertThat(browser.findAll("#history-rows tr")).isEmpty();
    }

    @Test
    void hidingThePageEndsTheTestAndTheNextStartWarmsUpAgain() {
        page.open(LOOPBACK, server.port());
        page.start();
        page.awaitFrames(1);
        browser.whileHidden(() -> {});

        browser.awaitText("#status", "The page was hidden");
        page.awaitRun();
        assertThat(page.downloadedNanos()).isEqualTo(page.recordedNanos());

        page.start();
        browser.awaitText("#badge", "Warming up");
        assertThat(page.shownFrames()).isZero();
    }

    @Test
    void aCutSocketIsShownAndNoFrameIsLostOrDoubled() throws Exception {
        browser.expectError("WebSocket connection");
        try (var proxy = CuttingProxy.to(server.port())) {
            page.open(LOOPBACK, proxy.port());
            page.start();
            page.awaitFrames(1);

            proxy.refuse(true);
            proxy.cut();
            browser.awaitText("#status", "cannot be reached");
            int atCut = page.recordedNanos().size();
            browser.eventually(() -> assertThat(page.recordedNanos()).hasSizeGreaterThan(atCut + 20));
            proxy.refuse(false);
            browser.awaitText("#status", "Connected again");

            proxy.refuse(true);
            proxy.cut();
            browser.awaitText("#status", "cannot be reached");
            page.stop();
            browser.awaitText("#status", "Waiting for the server");
            proxy.refuse(false);

            page.awaitRun();
            assertThat(page.downloadedNanos()).isEqualTo(page.recordedNanos());
        }
    }

    @Test
    void framesThatWaitForAHungServerStayGuardedThroughTheNextStart() {
        try (var proxy = CuttingProxy.to(server.port())) {
            page.open(LOOPBACK, proxy.port());
            page.start();
            page.awaitFrames(1);
            String id = page.awaitLink();
            proxy.stall(true);
            page.stop();
            browser.awaitText("#status", "The server is not answering. Waiting");
            int recorded = page.recordedNanos().size();

            page.start();
            page.stop();
            assertThat(browser.text("#earlier")).contains("An earlier run is still waiting");
            assertThat(page.asksBeforeLeaving()).isTrue();

            proxy.stall(false);
            browser.eventually(() -> assertThat(browser.text("#earlier")).isEmpty());
            browser.eventually(() -> assertThat(page.asksBeforeLeaving()).isFalse());
            assertThat(server.storedIntervals(JsonObject.of("run", id))).hasSize(recorded);
        }
    }

    @Test
    void aFullServerGivesItsReason() {
        browser.expectError("WebSocket connection");
        try (var full = FullServer.start()) {
            page.open(LOOPBACK, full.port());
            page.start();
            browser.awaitText("#badge", "Measuring");
            browser.awaitText("#status", FullServer.REASON);
        }
    }

    @Test
    void aTestStoppedInItsWarmUpLeavesNoRun() {
        // Holds the warm-up's one-second steps, so that Stop cannot come too late.
        browser.beforeEachPage("const wait = setTimeout; setTimeout = (then, ms) => ms === 1000 ? 0 : wait(then, ms)");
        page.open(LOOPBACK, server.port());
        page.start();
        String id = page.awaitLink();
        page.stop();

        browser.eventually(() -> assertThat(browser.script("return localStorage[arguments[0]]", "frametail.run." + id))
                .isNull());
        assertThat(server.get("/api/v1/runs/" + id).statusCode()).isEqualTo(404);
        assertThat(browser.text("#share")).doesNotContain(id);
    }

    @Test
    void aFreezeThatTheRulesLeaveOutIsInTheResultLine() {
        page.open(LOOPBACK, server.port());
        page.start();
        page.awaitFrames(1);
        browser.script("for (const end = performance.now() + 1300; performance.now() < end; );");
        browser.awaitText(".tail-note", "Froze or paused");
        page.stop();

        browser.awaitText("#status", "Saved");
        assertThat(browser.text("#status")).containsPattern("Left out: \\d+ gap.* \\d+\\.\\d s\\.");
        assertThat(browser.text("#history-rows")).contains("gap");
    }

    @Test
    void aRunsLinkLeadsWithItsFiguresAndDeletingItThereShowsInTheFirstTab() {
        browser.expectError("404");
        page.open(LOOPBACK, server.port());
        page.start();
        page.awaitFrames(1);
        page.stop();
        String id = page.awaitRun();

        browser.whileHidden(() -> {
            browser.open(server.port(), "/runs/" + id);
            browser.awaitText("#state", "Finished");
            assertThat(browser.find("#panel").getRect().y)
                    .isLessThan(browser.find("#diagnosis").getRect().y);
            browser.click("#record", "Delete");
            browser.click("dialog", "Delete");
            browser.awaitText("h1", "Run deleted");
        });

        browser.awaitText("#status", "The run was deleted.");
        assertThat(browser.text("#share")).doesNotContain(id);
        assertThat(browser.findAll("#history-rows tr")).isEmpty();
    }

    @Test
    void aTimedTestEndsItselfOnAPhoneOverPlainHttp() throws Exception {
        browser.expectError("Cross-Origin-Opener-Policy header has been ignored");
        browser.useTouchScreen(320, 640);
        page.open(Browser.INSECURE_HOST, server.port());
        assertThat(browser.script("return isSecureContext")).isEqualTo(false);
        assertThat(browser.text("#may-lock")).contains("cannot keep the screen awake");
        assertThat(browser.script(
                        "const row = document.querySelector('.segments'); return row.scrollWidth - row.clientWidth"))
                .isEqualTo(0L);
        browser.script("const choice = document.querySelector('[value=\"30\"]'); choice.value = 2; choice.click()");
        // Presses Stop just as it has become Start.
        browser.script("""
                const toggle = document.querySelector("#toggle");
                const observer = new MutationObserver(() => toggle.textContent === "Start" && toggle.click());
                observer.observe(toggle, { childList: true });
                """);
        page.start();

        JsonObject stats = server.getJson("/api/v1/runs/" + page.awaitRun()).getJsonObject("stats");
        assertThat(browser.script("return recorded.reduce((a, b) => a + b) >= 2000"))
                .isEqualTo(true);
        assertThat(browser.script("return recorded.slice(0, -1).reduce((a, b) => a + b, 0) < 2000"))
                .isEqualTo(true);
        assertThat(page.recordedNanos()).hasSize(stats.getInteger("frames"));
        assertThat(page.isInView("#status")).isTrue();
        assertThat(page.isInView(".headline")).isTrue();
        browser.eventually(() -> assertThat(browser.findAll("#detail canvas")).hasSize(2));
        browser.click("#share", "Copy link");
        browser.awaitText("#share [role=status]", "Link copied");
        assertThat(browser.script("const html = document.documentElement; return html.scrollWidth - html.clientWidth"))
                .isEqualTo(0L);
    }

    @Test
    void theKeyboardAloneWorksThePageAndReducedMotionIsAskedFirst() {
        browser.prefer("prefers-reduced-motion", "reduce");
        page.open(LOOPBACK, server.port());
        browser.press(Keys.ARROW_RIGHT, Keys.ENTER);
        browser.awaitText("dialog", "moving scene");
        assertThat(browser.text("#load")).contains("1,500 circles");
        assertThat(browser.text("#badge")).isEqualTo("Ready");

        browser.press(Keys.TAB, Keys.ENTER);
        browser.awaitText("#toggle", "Stop");
        assertThat(browser.script("return document.activeElement.id")).isEqualTo("toggle");
        browser.press(Keys.ESCAPE);
        browser.awaitText("#status", "Stopped before any frame was counted");
        assertThat(browser.findAll("#history-rows tr")).isEmpty();

        browser.press(Keys.TAB, Keys.TAB);
        assertThat(browser.text(".explanation")).startsWith("Average.");
    }

    @Test
    void theFirstLoadIsUnder100KilobytesAndAllFromThisServer() {
        browser.open(server.port(), "/");
        Object bytes = browser.script("""
                const loads = ["navigation", "resource"].flatMap(type => performance.getEntriesByType(type));
                const foreign = loads.find(load => !load.name.startsWith(location.origin));
                return foreign?.name ?? loads.reduce((sum, load) => sum + load.encodedBodySize + 300, 0);
                """);
        assertThat(bytes)
                .isInstanceOfSatisfying(Long.class, sum -> assertThat(sum).isBetween(40_000L, 100_000L));
    }

    private static Object layout() {
        return browser.script("""
                return [...document.querySelectorAll(".card, .figures > div, #toggle")]
                  .map(element => [element.offsetTop, element.offsetLeft, element.offsetHeight]);
                """);
    }
}
