package dev.frametail.record.web;

import com.fasterxml.jackson.databind.JsonNode;
import dev.frametail.logs.Words;
import dev.frametail.record.Recorder;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** The browser's tab: loads a page, and ends the run if what then happens would make its frames meaningless. */
final class Tab {
    /** A page that sends its visitor on does so soon after it has loaded. */
    private static final Duration QUIET_AFTER_LOAD = Duration.ofMillis(500);

    private static final int FIRST_ERROR_STATUS = 400;

    private final DevTools devTools;
    private final Recorder.Request request;
    private String frame = "";
    private String address = "";
    private boolean isLoading;
    private boolean isParsed;
    private boolean isErrorPage;
    private int world;

    Tab(DevTools devTools, Recorder.Request request) throws IOException, InterruptedException {
        this.devTools = devTools;
        this.request = request;
        devTools.attachToTab();
        devTools.on("Inspector.targetCrashed", event -> {
            throw new PageException("The page's tab crashed, as it does when it runs out of memory.");
        });
        devTools.call("Inspector.enable", Map.of());
        devTools.call("Page.enable", Map.of());
        devTools.call("Browser.setDownloadBehavior", Map.of("behavior", "deny"));
        frame = devTools.call("Page.getFrameTree", Map.of())
                .at("/frameTree/frame/id")
                .asText();
    }

    String frame() {
        return frame;
    }

    String address() {
        return address;
    }

    void load(String url) throws IOException, InterruptedException {
        followLoading();
        CompletableFuture<JsonNode> navigation = devTools.send("Page.navigate", Map.of("url", url));
        if (!waitUntil(navigation::isDone)) {
            throw notLoaded(url, "its server did not answer in " + DevTools.PATIENCE.toSeconds() + " s");
        }
        JsonNode answer = navigation.join();
        if (answer.at("/result/isDownload").asBoolean()) {
            throw notLoaded(url, "it is a download, not a page");
        }
        String error = answer.at("/result/errorText")
                .asText(answer.at("/error/message").asText());
        if (!error.isEmpty()) {
            throw notLoaded(url, error);
        }
        settle(url);
        world = devTools.call("Page.createIsolatedWorld", Map.of("frameId", frame))
                .path("executionContextId")
                .asInt();
        int status = evaluate("performance.getEntriesByType('navigation')[0]?.responseStatus")
                .asInt();
        if (status >= FIRST_ERROR_STATUS || isErrorPage) {
            throw notLoaded(
                    address, isErrorPage ? "it cannot be reached" : "its server answered with status " + status);
        }
        if (!place(address).equals(place(url))) {
            request.notes().accept("The page led on to " + withoutQuery(address) + ", which is recorded.");
        }
        refuseInterruptions();
    }

    private void followLoading() {
        devTools.on("Page.frameStartedLoading", event -> isLoading |= isOurs(event));
        devTools.on("Page.frameStoppedLoading", event -> isLoading &= !isOurs(event));
        devTools.on("Page.domContentEventFired", event -> isParsed = true);
        devTools.on("Page.frameNavigated", event -> {
            if (!event.path("frame").has("parentId")) {
                isErrorPage = event.path("frame").has("unreachableUrl");
                address = event.at(isErrorPage ? "/frame/unreachableUrl" : "/frame/url")
                        .asText();
                isParsed = false;
            }
        });
        devTools.on("Page.javascriptDialogOpening", event -> {
            request.notes().accept("Dismissed " + dialog(event) + " while the page loaded.");
            var unused = devTools.send("Page.handleJavaScriptDialog", Map.of("accept", false));
        });
    }

    private boolean isOurs(JsonNode event) {
        return event.path("frameId").asText().equals(frame);
    }

    private void settle(String url) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + DevTools.PATIENCE.toNanos();
        do {
            if (!waitUntil(() -> !isLoading) || System.nanoTime() - deadline > 0) {
                if (!isParsed) {
                    throw notLoaded(url, "it was not ready after " + DevTools.PATIENCE.toSeconds() + " s");
                }
                request.notes().accept("The page is still loading, and is recorded as it is.");
                return;
            }
        } while (devTools.waitUntil(() -> isLoading, QUIET_AFTER_LOAD));
    }

    private boolean waitUntil(BooleanSupplier condition) throws IOException, InterruptedException {
        boolean holds = devTools.waitUntil(
                () -> condition.getAsBoolean() || request.stop().getAsBoolean(), DevTools.PATIENCE);
        if (request.stop().getAsBoolean()) {
            throw new PageException("Stopped before the page had loaded.");
        }
        return holds;
    }

    private void refuseInterruptions() {
        devTools.on("Page.frameNavigated", event -> {
            if (!event.path("frame").has("parentId")) {
                throw new PageException("The page navigated to "
                        + withoutQuery(event.at("/frame/url").asText())
                        + " during the recording, which must stay on one document. Record that address, or fewer"
                        + " --seconds.");
            }
        });
        devTools.on("Page.javascriptDialogOpening", event -> {
            throw new PageException("The page opened " + dialog(event) + " during the recording, which stops its"
                    + " frames. A --script can replace window."
                    + event.path("type").asText() + " first.");
        });
    }

    /** What the page does from now on cannot spoil the run. */
    void allowInterruptions() {
        devTools.on("Page.frameNavigated", event -> {});
        devTools.on("Page.javascriptDialogOpening", event -> {
            var unused = devTools.send("Page.handleJavaScriptDialog", Map.of("accept", false));
        });
    }

    /** Runs beside the page's scripts, which can neither see it nor replace what it calls. */
    JsonNode evaluate(String expression) throws IOException, InterruptedException {
        Map<String, ?> parameters =
                Map.of("expression", expression, "contextId", world, "returnByValue", true, "awaitPromise", true);
        try {
            return devTools.call("Runtime.evaluate", parameters).at("/result/value");
        } catch (PageException e) {
            // A navigation or a crash fails the call first, and its own event then gives the better reason.
            devTools.pause(QUIET_AFTER_LOAD);
            throw e;
        }
    }

    private static String dialog(JsonNode event) {
        return "a dialog (" + event.path("type").asText() + " \""
                + Words.brief(event.path("message").asText()) + "\")";
    }

    private static PageException notLoaded(String url, String reason) {
        return new PageException(withoutQuery(url) + " did not load: " + reason + ".");
    }

    private static String place(String url) {
        return withoutQuery(url).replaceFirst("/$", "");
    }

    /** A query and a password can be secrets, and messages end up in the logs of CI jobs. */
    private static String withoutQuery(String url) {
        return Words.brief(url.split("[?#]", 2)[0].replaceFirst("//[^/]*@", "//"));
    }
}
