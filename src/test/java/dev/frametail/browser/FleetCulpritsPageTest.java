package dev.frametail.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.fleet.FleetCulpritsTest;
import dev.frametail.testing.TestServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

class FleetCulpritsPageTest {
    private static final String TOKEN = "the-operators-own-token";

    @RegisterExtension
    static final Browser browser = new Browser();

    @Test
    void theFleetSaysWhichCulpritIsNewAndItsNameStaysText() {
        try (TestServer server = TestServer.start("operator-token=" + TOKEN)) {
            for (int run = 0; run < 5; run++) {
                FleetCulpritsTest.record(server, "1.3", 116, "draw (main.js)");
                FleetCulpritsTest.record(server, "1.4", 216, "<b>save</b> (main.js)");
            }
            browser.open(server.port(), "/fleet");
            browser.find("#token").sendKeys(TOKEN, Keys.ENTER);

            browser.awaitText("#culprits", "New in 1.4: <b>save</b> (main.js)");
            assertThat(browser.findAll("#culprits tbody tr")).hasSize(2);
        }
    }
}
