package dev.frametail.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WrapsDriver;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;

/** What a user does on the lab page. */
final class LabPage {
    private final Browser browser;
    private final int port;
    private final Path downloads;
    private final ChromeDriver driver;

    LabPage(Browser browser, int port, Path downloads) {
        this.browser = browser;
        this.port = port;
        this.downloads = downloads;
        open("/lab");
        driver = (ChromeDriver) ((WrapsDriver) browser.find("main")).getWrappedDriver();
        driver.executeCdpCommand(
                "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", downloads.toString()));
    }

    void open(String path) {
        browser.open(Browser.INSECURE_HOST, port, path);
    }

    String path() {
        return (String) browser.script("return location.pathname");
    }

    /** Drags files or folders in from outside the browser. */
    void drop(Path... files) {
        var paths = Arrays.stream(files).map(Path::toString).toList();
        var data = Map.of("items", List.of(), "files", paths, "dragOperationsMask", 1);
        for (String type : List.of("dragEnter", "dragOver", "drop")) {
            driver.executeCdpCommand("Input.dispatchDragEvent", Map.of("type", type, "x", 300, "y", 250, "data", data));
        }
    }

    void awaitSaved() {
        browser.awaitText("#state", "Saved.");
    }

    WebElement field(String within, String label) {
        return browser.find(within + " [name='" + label + "']");
    }

    void type(String within, String label, String text) {
        field(within, label).sendKeys(Keys.chord(Keys.CONTROL, "a"), text);
    }

    void choose(String within, String label, String value) {
        field(within, label)
                .findElement(By.cssSelector("[value='" + value + "']"))
                .click();
    }

    void unfold(String title) {
        driver.findElement(By.xpath("//summary[starts-with(., '" + title + "')]"))
                .click();
    }

    /** From and to a share of the plot's width. */
    void dragAcrossPlot(double from, double to) {
        browser.eventually(() -> {
            WebElement plot = browser.find("#run .u-over");
            browser.script("arguments[0].scrollIntoView({ block: 'center' })", plot);
            int width = plot.getRect().width;
            new Actions(driver)
                    .moveToElement(plot, (int) ((from - 0.5) * width), 0)
                    .clickAndHold()
                    .moveByOffset((int) ((to - from) * width), 0)
                    .release()
                    .perform();
        });
    }

    /** Across the middle half of a plot, with a finger. */
    void swipeAcross(String within) {
        WebElement plot = browser.find(within + " .u-over");
        browser.script("arguments[0].scrollIntoView({ block: 'center' })", plot);
        int reach = plot.getRect().width / 4;
        new Actions(driver)
                .setActivePointer(PointerInput.Kind.TOUCH, "finger")
                .moveToElement(plot, -reach, 0)
                .clickAndHold()
                .moveToElement(plot, reach, 0)
                .release()
                .perform();
    }

    String value(String within, String label) {
        return field(within, label).getDomProperty("value");
    }

    int trimmedFrames() {
        return Integer.parseInt(
                String.valueOf(browser.find("#run .stages td:nth-child(3)").getDomProperty("textContent"))
                        .replace(",", ""));
    }

    Path download(String control, String extension) throws IOException {
        browser.find(control).click();
        browser.eventually(() -> assertThat(downloaded(extension)).hasSize(1));
        return downloaded(extension).get(0);
    }

    void setOffline(boolean offline) {
        driver.executeCdpCommand("Network.enable", Map.of());
        driver.executeCdpCommand(
                "Network.emulateNetworkConditions",
                Map.of("offline", offline, "latency", 0, "downloadThroughput", -1, "uploadThroughput", -1));
    }

    private List<Path> downloaded(String extension) throws IOException {
        try (var files = Files.list(downloads)) {
            return files.filter(file -> file.toString().endsWith(extension)).toList();
        }
    }
}
