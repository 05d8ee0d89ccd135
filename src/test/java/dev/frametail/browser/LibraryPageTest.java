package dev.frametail.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.ApiClient;
import dev.frametail.testing.ReviewFolder;
import dev.frametail.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** A reviewer's work on synthetic logs, from the first folder to a published view. */
class LibraryPageTest {
    @RegisterExtension
    static final Browser browser = new Browser();

    @AutoClose
    private final TestServer server = TestServer.start("operator-token=" + ApiClient.OPERATOR_TOKEN);

    private final ApiClient colleague = ApiClient.operator(server);

    @TempDir
    Path root;

    @BeforeEach
    void signIn() {
        browser.open(server.port(), "/sign-in#" + ApiClient.OPERATOR_TOKEN);
        browser.awaitText("#runs", "No runs yet");
    }

    @AfterEach
    void leave() {
        browser.driver().manage().deleteAllCookies();
        browser.driver().get("about:blank");
    }

    @Test
    void aDroppedFolderBecomesAViewThatFollowsTheLibraryUntilItIsPublished() throws IOException {
        ReviewFolder review = new ReviewFolder(root.resolve("Review"), 6).addTwoCards();
        Files.writeString(review.root().resolve("Doom/4K/RTX 4070/notes.txt"), "Remember the fans.");
        drop(review, "Added 24 runs");
        assertThat(browser.text("#adding")).contains("notes.txt: ");
        browser.find("#adding a").click();
        browser.awaitText("#matrix", "better");
        String view = (String) browser.script("return location.pathname");
        assertThat(browser.text("#tabs")).contains("1080p", "4K");

        browser.open(server.port(), "/suite");
        browser.awaitText("#runs", "run1.csv");
        drop(
                new ReviewFolder(root.resolve("More"), 6)
                        .add("Doom/4K/RTX 5090", 100, 500, ReviewFolder.LAST_YEAR)
                        .add("Doom/4K/RTX 4080", 70, 300, Instant.parse("2025-06-01T12:00:00Z")),
                "Added 6 runs");
        browser.open(server.port(), view + "?tab=4K&scene=Doom");
        browser.awaitText("#matrix", "RTX 5090");
        assertThat(browser.text("#matrix")).contains("2025-06-01", "2025-03-04", "+40.");

        browser.find("#row summary").click();
        browser.click("#row", "Leave out");
        browser.awaitText("#tabs", "Left out by an editor: 1 run");
        browser.find("[name='Scene starts, s']").sendKeys("1", Keys.ENTER);
        browser.awaitText("#tabs", "Doom counts from 1 s");

        browser.expectError("412");
        change(view, 3, "{\"title\": \"Theirs\"}");
        browser.find("#view-rules summary").click();
        browser.find("[name='Show RTX 5090']").click();
        browser.find("[name='Price of RTX 4070']").sendKeys("500", Keys.ENTER);
        browser.awaitText("#state", "Saved, beside a change");
        browser.awaitText("#matrix", "Cost per frame");
        assertThat(browser.text("#matrix")).contains("Frames a joule").doesNotContain("RTX 5090");
        change(view, 5, "{\"title\": \"Theirs again\"}");
        browser.find("#view-rules [name=Title]").sendKeys(" and mine", Keys.ENTER);
        browser.awaitText("#state", "Not saved");
        assertThat(browser.text("h1")).isEqualTo("Theirs again");

        browser.click("#actions", "Publish…");
        browser.click("dialog", "Publish");
        browser.awaitText("#state", "no longer changes");
        String published = (String) browser.script("return location.pathname");
        change(view, 6, "{\"leftOutColumns\": []}");
        browser.driver().manage().deleteAllCookies();
        browser.open(server.port(), published + "?tab=4K&chart=cost");
        browser.awaitText("#matrix", "RTX 4080");
        assertThat(browser.text("#matrix")).doesNotContain("RTX 5090");
        browser.eventually(() -> assertThat(browser.find("#bars img").getDomAttribute("alt"))
                .contains("Cost per frame", "RTX 4070: 10.0"));
    }

    @Test
    void runsAreLabelledFoundAndCompared() throws IOException {
        new ReviewFolder(root.resolve("logs"), 6)
                .add("A/Doom", 60, 100, ReviewFolder.LAST_YEAR)
                .add("B/Doom", 90, 100, ReviewFolder.LAST_YEAR.plusSeconds(7200));
        browser.find("#folder").sendKeys(root.resolve("logs").toString());
        browser.awaitText("#adding", "What do the folders stand for?");
        type("#adding [name=A]", "driver");
        type("#adding [name=Doom]", "game" + Keys.ENTER);
        browser.awaitText("#runs", "driver=B");

        browser.find("#runs input").click();
        browser.click("#ticked", "Label…");
        type("dialog [name=Label]", "comment");
        type("dialog [name=Value]", "<b>Noisy</b> fans" + Keys.ENTER);
        browser.awaitText("#runs", "<b>Noisy</b> fans");
        type("[name=Search]", "nois");
        browser.eventually(() -> assertThat(browser.findAll("#runs tbody tr")).hasSize(1));

        browser.open(server.port(), "/library?label.game=Doom");
        browser.awaitText("#runs", "driver=A");
        browser.click("#ticked", "Tick all");
        browser.awaitText("#ticked", "6 runs ticked");
        browser.click("#ticked", "Compare");
        browser.awaitText("main", "B against A");
    }

    @Test
    void aDoubleClickMakesOneViewAndTheListOutlastsALostServer() throws IOException {
        drop(
                new ReviewFolder(root.resolve("logs"), 6).add("Doom/4K/RTX 4070", 60, 100, ReviewFolder.LAST_YEAR),
                "Added 3 runs");
        browser.open(server.port(), "/library");
        browser.awaitText("#views", "New view");
        int views = browser.findAll("#views a[href^='/views/']").size();

        browser.doubleClick("#views button");
        browser.awaitText("#matrix", "Doom");
        browser.driver().navigate().back();
        browser.driver().navigate().refresh();
        browser.eventually(
                () -> assertThat(browser.findAll("#views a[href^='/views/']")).hasSize(views + 1));
        browser.awaitText("#runs", "1% low (percentile)");

        browser.block("/api/v1/*");
        browser.awaitText("#state", "Trying again");
        assertThat(browser.text("#runs")).contains("run1.csv");
        browser.block();
        browser.awaitText("#state", "Only its members");
    }

    private void drop(ReviewFolder logs, String outcome) {
        browser.find("#folder").sendKeys(logs.root().toString());
        browser.awaitText("#adding", outcome);
    }

    private static void type(String selector, String keys) {
        browser.find(selector).clear();
        browser.find(selector).sendKeys(keys);
    }

    private void change(String view, int revision, String changes) {
        Map<String, String> headers = new HashMap<>(colleague.headers());
        headers.put("If-Match", "\"" + revision + "\"");
        new ApiClient(server, headers).json("PATCH", view, changes);
    }
}
