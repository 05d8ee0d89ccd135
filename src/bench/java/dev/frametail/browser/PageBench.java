package dev.frametail.browser;

import dev.frametail.bench.Rounds;
import dev.frametail.testing.TestServer;
import java.util.List;

/** What the pacing page costs the browser that it measures, at stress level none, beside a bare frame loop. */
public final class PageBench {
    private static final int ROUNDS = 4;
    private static final long MEASURE_MILLIS = 6000;

    /** A loop of its own counts frames and missed refreshes. The recorder's callback and the scene's are timed. */
    private static final String PROBE = """
            const bare = requestAnimationFrame.bind(window);
            const probe = (window.probe = { frames: 0, missed: 0, frame: 0, animate: 0 });
            let last = 0;
            const count = (now) => {
              if (last) probe.missed += Math.max(0, Math.round((now - last) * 0.06) - 1);
              last = now;
              probe.frames++;
              bare(count);
            };
            bare(count);
            window.requestAnimationFrame = (callback) => bare((now) => {
              const start = performance.now();
              callback(now);
              probe[callback.name] += performance.now() - start;
            });
            """;

    private PageBench() {}

    public static void run() throws InterruptedException {
        Browser browser = new Browser();
        browser.beforeAll(null);
        try (TestServer server = TestServer.start()) {
            PacingPage page = new PacingPage(browser);
            page.open("127.0.0.1", server.port());
            System.out.println("first load: "
                    + browser.script(
                            "return performance.getEntries().reduce((sum, one) => sum + (one.transferSize ?? 0), 0)")
                    + " bytes");
            Rounds rounds = new Rounds();
            for (int round = 0; round < ROUNDS; round++) {
                browser.open(server.port(), "/health/live");
                rounds.add("bare loop, missed refreshes", probe(browser).get(1).doubleValue());

                page.open("127.0.0.1", server.port());
                page.start();
                page.awaitFrames(100);
                List<Number> measured = probe(browser);
                page.stop();
                page.awaitRun();
                rounds.add("page, missed refreshes", measured.get(1).doubleValue());
                double frames = measured.get(0).doubleValue();
                rounds.add(
                        "recorder, microseconds a frame", 1000 * measured.get(2).doubleValue() / frames);
                rounds.add("scene, microseconds a frame", 1000 * measured.get(3).doubleValue() / frames);
            }
            rounds.printEach("");
        } finally {
            browser.afterAll(null);
        }
    }

    @SuppressWarnings("unchecked")
    private static List<Number> probe(Browser browser) throws InterruptedException {
        browser.script(PROBE);
        Thread.sleep(MEASURE_MILLIS);
        return (List<Number>) browser.script("return [probe.frames, probe.missed, probe.frame, probe.animate]");
    }
}
