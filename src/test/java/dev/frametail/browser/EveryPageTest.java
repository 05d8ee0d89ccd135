package dev.frametail.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.TestServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** What the shared header and footer do for each page. */
class EveryPageTest {
    private static final String LOAD_FAILURE = "#load-failure";

    @RegisterExtension
    static final Browser browser = new Browser();

    private static TestServer server;

    @BeforeAll
    static void startServer() throws Exception {
        server = TestServer.start();
    }

    @AfterAll
    static void stopServer() throws Exception {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/device", "/scale", "/lab", "/suite", "/fleet", "/library", "/runs/any"})
    void aPageSaysSoWhenOneOfItsModulesDoesNotLoad(String path) {
        browser.expectError("/runs/any - Failed to load resource");
        browser.block("/lib/dom.js");
        browser.open(server.port(), path);
        browser.awaitText(LOAD_FAILURE, "did not load completely");
    }

    @Test
    void aPageSaysSoWhenItsScriptThrowsAtStart() {
        browser.expectError("FormData is not defined");
        browser.beforeEachPage("delete window.FormData");
        browser.open(server.port(), "/");
        browser.awaitText(LOAD_FAILURE, "did not load completely");
    }

    @Test
    void chartsLoadUnderAPosixLocale() {
        browser.beforeEachPage("Object.defineProperty(Navigator.prototype, 'language', { value: 'C' })");
        browser.open(server.port(), "/");
        browser.awaitText(".tally", "No frames yet");
        assertThat(browser.find(LOAD_FAILURE).isDisplayed()).isFalse();
    }

    @Test
    void aDoubleClickActsOnceUnlessTheButtonRepeats() {
        browser.open(server.port(), "/");
        browser.script("""
                const intro = document.querySelector(".intro");
                intro.innerHTML = "<button id=once>0</button> <button id=repeats data-repeats>0</button>";
                intro.onclick = ({ target }) => target.textContent++;
                """);
        browser.doubleClick("#once");
        browser.doubleClick("#repeats");
        assertThat(browser.text("#once")).isEqualTo("1");
        assertThat(browser.text("#repeats")).isEqualTo("2");
    }

    @Test
    void escapeClosesADialogUnseenByThePage() {
        browser.open(server.port(), "/");
        browser.script("""
                window.escapes = 0;
                addEventListener("keydown", () => escapes++);
                return import("/lib/confirm.js").then(({ confirmAction }) => {
                  window.answer = confirmAction({ title: "Sure?", text: "", action: "Yes" });
                });
                """);
        browser.press(Keys.ESCAPE);
        assertThat(browser.script("return answer")).isEqualTo(false);
        assertThat(browser.script("return escapes")).isEqualTo(0L);

        browser.press(Keys.ESCAPE);
        assertThat(browser.script("return escapes")).isEqualTo(1L);
    }
}
