package dev.frametail.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** Twelve synthetic runs at 100 FPS, and twelve of a later release at about 50, each of which froze once. */
class FleetPageTest {
    private static final String TOKEN = "the-operators-own-token";
    private static final String LATER = "<b>2</b>";

    @RegisterExtension
    static final Browser browser = new Browser();

    @AutoClose
    private static final TestServer SERVER = TestServer.start("operator-token=" + TOKEN);

    @BeforeAll
    static void recordRuns() {
        for (int run = 0; run < 24; run++) {
            double ms = run < 12 ? 10 : 20 + run / 100.0;
            JsonObject tags = JsonObject.of("release", run < 12 ? "1" : LATER, "os", run % 2 == 0 ? "linux" : "mac");
            StreamProbe.record(
                    SERVER.port(),
                    JsonObject.of("label", "<i>synthetic " + run + "</i>", "tags", tags),
                    DoubleStream.concat(
                                    DoubleStream.generate(() -> ms).limit(500),
                                    DoubleStream.of(run < 12 ? 0 : 100 * run))
                            .toArray());
        }
    }

    @Test
    void theOperatorSeesWhichReleaseIsWorseAndOpensItsWorstRun() {
        browser.open(SERVER.port(), "/fleet");
        browser.find("#token").sendKeys(TOKEN, Keys.ENTER);

        browser.awaitText("#sides-verdict", LATER + " against 1");
        assertThat(browser.text("#sides-verdict [data-figure=low1Fps]")).contains("Worse");
        assertThat(browser.findAll("#pools td.low"))
                .extracting(WebElement::getText)
                .containsExactly("49.4", "100.0");

        assertThat(browser.text("#worst thead")).contains("1% low (percentile)", "1% low (mean of slowest)");

        browser.click("#runs", "Older");
        browser.eventually(() -> assertThat(browser.findAll("#runs tbody tr")).hasSize(4));
        browser.click("#runs", "os=linux");
        browser.awaitText("#pools", "12 runs, 6,000 frames");
        browser.click("#pools", "worst runs");
        browser.awaitText("#worst h2", "Worst runs of " + LATER);
        browser.find("#worst a").click();
        browser.awaitText("h1", "<i>synthetic 22</i>");

        browser.script("history.back()");
        browser.awaitText("#filters", "os=linux");
        browser.click("main", "Forget the token");
        assertThat(browser.script("return sessionStorage.length + document.body.textContent"))
                .asString()
                .startsWith("0")
                .doesNotContain("synthetic");
    }

    @Test
    void gapsStandInTheTablesAndBesideTheVerdictAndNoReleaseIsComparedWithItself() {
        browser.open(SERVER.port(), "/fleet?baseline=1&candidate=1");
        browser.find("#token").sendKeys(TOKEN, Keys.ENTER);

        browser.awaitText("#sides-verdict", "1 against " + LATER);
        assertThat(browser.text("#sides-verdict .notice"))
                .contains("1 has no gaps; " + LATER + " has 12 gaps, longest 2.3");
        assertThat(browser.text("#pools .gaps")).contains("12 gaps, longest 2.3");
        browser.awaitText("#runs", "1 gap of 2.3");

        browser.find("#sides [name=Baseline] option[value='1']").click();
        browser.awaitText("#sides-verdict", LATER + " against 1");
        browser.click("main", "Forget the token");
    }

    @Test
    void aStepOfTheHistoryLeadsToItsComparisonWhichAReloadKeeps() {
        try (TestServer builds = TestServer.start("operator-token=" + TOKEN)) {
            for (int run = 0; run < 16; run++) {
                double ms = (run < 10 ? 10 : 12.5) + run % 2 / 100.0 + 0.001;
                StreamProbe.record(
                        builds.port(),
                        JsonObject.of("tags", JsonObject.of("commit", "<b>" + run / 2)),
                        DoubleStream.generate(() -> ms).limit(500).toArray());
            }
            browser.open(builds.port(), "/fleet");
            browser.find("#token").sendKeys(TOKEN, Keys.ENTER);

            browser.awaitText("#history .low1Fps", "at <b>5:\na step of -20.0%");
            browser.awaitText("#sides-verdict", "<b>7 against <b>6");
            browser.click("#history", "compare with <b>4");
            browser.awaitText("#sides-verdict", "<b>5 against <b>4");

            browser.open(builds.port(), "/fleet" + browser.script("return location.search"));
            browser.awaitText("#sides-verdict", "<b>5 against <b>4");
            assertThat(browser.text("#sides-verdict [data-figure=low1Fps]")).contains("Worse");
            browser.awaitText("#runs", "commit=<b>7");
            browser.click("main", "Forget the token");
        }
    }

    @Test
    void releasesThatWereSentNewestFirstCanBeOrderedByName() {
        try (TestServer builds = TestServer.start("operator-token=" + TOKEN)) {
            for (int release = 12; release >= 5; release--) {
                double ms = release < 10 ? 10.001 : 12.501;
                StreamProbe.record(
                        builds.port(),
                        JsonObject.of("tags", JsonObject.of("release", "1." + release)),
                        DoubleStream.generate(() -> ms).limit(500).toArray());
            }
            browser.open(builds.port(), "/fleet");
            browser.find("#token").sendKeys(TOKEN, Keys.ENTER);
            browser.awaitText("#history", "order by name");

            browser.find("#filters option[value=name]").click();
            browser.awaitText("#history", "compare with 1.9");

            browser.open(builds.port(), "/fleet" + browser.script("return location.search"));
            browser.awaitText("#sides-verdict", "1.12 against 1.11");
            browser.click("main", "Forget the token");
        }
    }

    @Test
    void aWrongTokenIsAskedForAgain() {
        browser.expectError("403");
        browser.open(SERVER.port(), "/fleet");
        browser.find("#token").sendKeys("another-token", Keys.ENTER);

        browser.awaitText("#gate", "This needs a project's key");
        assertThat(browser.find("#fleet").isDisplayed()).isFalse();
    }
}
