package dev.frametail.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.ApiClient;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

/** Signing in at a real OpenID Connect provider and as the operator, and the pages for keys, members and sharing. */
class SignInTest {
    @RegisterExtension
    static final Browser browser = new Browser();

    private Process provider;
    private TestServer server;
    private String[] settings;
    private ApiClient operator;

    @BeforeEach
    void start() throws IOException {
        provider = new ProcessBuilder("node", "src/test/resources/oidc/provider.mjs")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        BufferedReader out = provider.inputReader();
        String issuer =
                out.lines().filter(line -> line.startsWith("http")).findFirst().orElseThrow();
        settings = new String[] {
            "database-url=" + TestDatabase.fresh(),
            "operator-token=" + ApiClient.OPERATOR_TOKEN,
            "oidc-issuer=" + issuer,
            "oidc-client-secret=the-clients-secret"
        };
        server = TestServer.start(settings);
        operator = ApiClient.operator(server);
        browser.expectError("Failed to load resource");
    }

    @AfterEach
    void stop() {
        forgetCookies();
        provider.destroy();
        server.close();
    }

    @Test
    void aMemberStaysSignedInOnAnotherNodeUntilTheSessionExpiresOrTheyAreRemoved() {
        String project = operator.newProject("Studio");
        operator.json("PUT", "/projects/studio/members/Ada@Studio.test", JsonObject.of("role", "editor"));
        String run = StreamProbe.record(
                        server.port(),
                        JsonObject.of("key", operator.newKey(project, "write"), "label", "Unannounced"),
                        16,
                        17)
                .getString("run");
        browser.open(server.port(), "/runs/" + run);
        browser.awaitText("#state", "If it is private, sign in");

        browser.find("#account").click();
        signInAs("ada");
        browser.awaitText("h1", "Unannounced");
        assertThat(browser.script("return document.cookie")).asString().doesNotContain("frametail-session");

        provider.destroy();
        provider.onExit().join();
        try (TestServer second = TestServer.start(settings)) {
            browser.open(second.port(), "/project");
            browser.awaitText("#state", "ada@studio.test, its editor");
            assertThat(browser.find("#keys").isDisplayed()).isFalse();
        }

        operator.json("DELETE", "/projects/studio/members/ada@studio.test", "");
        browser.open(server.port(), "/runs/" + run);
        browser.awaitText("h1", "No such run");

        TestDatabase.sql(server.databaseUrl(), "UPDATE browser_session SET expires_at = now()");
        browser.open(server.port(), "/lab");
        browser.awaitText("#account", "Sign in again");
        assertThat(browser.script(
                        "return fetch('/api/v1/studies/example', {method: 'POST'}).then(answer => answer.text())"))
                .asString()
                .contains("401", "session has ended");

        browser.find("#account").click();
        browser.awaitText("#state", "Your session has ended");
        browser.click("#provider", "Sign in");
        browser.awaitText("#problem", "provider is not answering");
    }

    @Test
    void anAddressThatTheProviderHasNotVerifiedIsNoMemberAndAForgedAnswerIsRefused() {
        operator.json("PUT", "/projects/default/members/ada@studio.test", JsonObject.of("role", "admin"));
        browser.open(server.port(), "/sign-in?code=made-up&state=made-up");
        browser.awaitText("#problem", "not begun in this browser");
        assertThat(browser.script("return location.search")).isEqualTo("");

        signInAs("unverified-ada");

        browser.awaitText("#state", "Ask an admin to add sub:unverified-ada");
    }

    @Test
    void theOperatorMakesAKeyAndSharesAStudyThatIsTheirsInAnyBrowser() {
        String study =
                operator.json("POST", "/studies/example?kind=diagnosis", "").getString("id");
        browser.open(server.port(), "/sign-in#" + ApiClient.OPERATOR_TOKEN);
        browser.awaitText("#account", "Project");
        browser.find("#account").click();
        browser.awaitText("#keys", "Make a key");
        browser.click("#keys", "Make a key");
        browser.awaitText(".secret", "ftk_");
        try (StreamProbe stream = StreamProbe.connect(server.port())) {
            stream.start(JsonObject.of("key", browser.text(".secret")));
            browser.click("#keys", "Revoke");
            browser.click("dialog", "Revoke");
            assertThat(stream.expectError("forbidden")).contains("revoked");
        }
        browser.find("#members input").sendKeys("grace@studio.test", Keys.ENTER);
        browser.awaitText("#members li", "grace@studio.test");

        browser.find("#studies a").click();
        browser.awaitText("#state", "Saved. It belongs to the project default");
        browser.click("#actions", "Share…");
        browser.awaitText("dialog", "It is private");
        browser.click("dialog", "Make a link");
        browser.awaitText("dialog a", "/studies/");
        String link = URI.create(browser.text("dialog a")).getPath();
        assertThat(link).doesNotContain(study);

        forgetCookies();
        browser.open(server.port(), link);
        browser.awaitText("#state", "Read-only");
        operator.json("PATCH", "/studies/" + study + "/sharing", JsonObject.of("shared", false));
        browser.open(server.port(), link);
        browser.awaitText("h1", "No such study");
    }

    @Test
    void aPrivateRunIsPassedOnOnlyByItsShareLink() {
        String run = StreamProbe.record(server.port(), JsonObject.of("key", ApiClient.OPERATOR_TOKEN), 16, 17)
                .getString("run");
        browser.open(server.port(), "/sign-in#" + ApiClient.OPERATOR_TOKEN);
        browser.awaitText("#account", "Project");
        browser.open(server.port(), "/runs/" + run);
        browser.awaitText("#bare-note", "make a link");
        assertThat(browser.find("#bare-link").isDisplayed()).isFalse();

        browser.awaitText("#share", "Share…");
        browser.click("#share", "Share…");
        browser.awaitText("dialog", "Make a link");
        browser.click("dialog", "Make a link");
        browser.awaitText("dialog a", "/runs/");
        String link = browser.text("dialog a");
        browser.awaitText("dialog", "Only this machine can open the link");
        browser.click("dialog", "Done");
        browser.awaitText("#bare-link", "View for OBS");
        assertThat(browser.find("#bare-link").getDomAttribute("href")).isEqualTo(link + "?view=bare");
    }

    private static void signInAs(String login) {
        browser.awaitText("#provider", "Sign in");
        browser.click("#provider", "Sign in");
        browser.awaitText("button[type=submit]", "Sign-in");
        browser.find("[name=login]").sendKeys(login);
        browser.find("[name=password]").sendKeys("any", Keys.ENTER);
        browser.awaitText("button[type=submit]", "Continue");
        browser.find("button[type=submit]").click();
    }

    private static void forgetCookies() {
        browser.driver().executeCdpCommand("Network.clearBrowserCookies", Map.of());
    }
}
