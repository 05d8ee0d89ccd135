package dev.frametail.browser;

import static dev.frametail.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** What a test can do in any browser, through standard WebDriver. */
public abstract class DrivenBrowser {
    abstract RemoteWebDriver driver();

    public void open(int port, String path) {
        open("127.0.0.1", port, path);
    }

    public void open(String host, int port, String path) {
        driver().get("http://" + host + ":" + port + path);
    }

    public WebElement find(String selector) {
        return driver().findElement(By.cssSelector(selector));
    }

    public List<WebElement> findAll(String selector) {
        return driver().findElements(By.cssSelector(selector));
    }

    /** The text that a user can see. */
    public String text(String selector) {
        return find(selector).getText();
    }

    /** Clicks the button with this label inside an element, once there is one that takes clicks. */
    public void click(String within, String label) {
        eventually(() -> find(within)
                .findElement(By.xpath(".//button[normalize-space()='" + label + "'][not(@data-resting)]"))
                .click());
    }

    /** Two clicks at the element's place, whatever the first one does to it. */
    public void doubleClick(String selector) {
        new Actions(driver()).doubleClick(find(selector)).perform();
    }

    public void press(Keys... keys) {
        new Actions(driver()).sendKeys(keys).perform();
    }

    /** Runs a function body in the page, and waits for the promise if it returns one. */
    public Object script(String body, Object... arguments) {
        return driver().executeScript(body, arguments);
    }

    public void awaitText(String selector, String expected) {
        eventually(() -> assertThat(text(selector)).contains(expected));
    }

    public void eventually(ThrowingRunnable assertion) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(100))
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(assertion);
    }

    /** Really hides the page, behind a new tab, while the action runs. */
    public void whileHidden(Runnable action) {
        String page = driver().getWindowHandle();
        driver().switchTo().newWindow(WindowType.TAB);
        try {
            action.run();
        } finally {
            driver().close();
            driver().switchTo().window(page);
        }
    }

    static File program(String... names) {
        return findProgram(names).orElseThrow(() -> new IllegalStateException(missing(names[0])));
    }

    /** The file that the system property of the first name gives, or else the first of these names on PATH. */
    static Optional<File> findProgram(String... names) {
        String chosen = System.getProperty(names[0]);
        if (chosen != null) {
            return Optional.of(new File(chosen));
        }
        List<String> folders = Arrays.asList(System.getenv("PATH").split(File.pathSeparator, -1));
        return Arrays.stream(names)
                .flatMap(name -> folders.stream().map(folder -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst()
                .map(Path::toFile);
    }

    static String missing(String program) {
        return program + " is not on PATH. Install it, or name it with -D" + program + "=FILE.";
    }
}
