package dev.frametail.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.frametail.client.RunDownload;
import dev.frametail.client.RunLink;
import dev.frametail.testing.CuttingProxy;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunLinksTest {
    private static TestServer server;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        server = TestServer.start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void aRunIsAnalysedByItsLinkAndItsReportRecomputes() {
        String id = stored("menu", 16.5);
        Path zip = folder.resolve("report.zip");

        JsonObject result = Cli.run("analyze", server.uri("/runs/" + id + "?view=bare"), "--json", "--report", zip)
                .json();

        JsonObject run = result.getJsonArray("runs").getJsonObject(0);
        assertThat(run.getString("name")).isEqualTo("menu");
        assertThat(run.getJsonObject("raw"))
                .isEqualTo(server.getJson("/api/v1/runs/" + id).getJsonObject("stats"));
        assertThat(Cli.run("analyze", zip, "--json").json().getJsonObject("pooled"))
                .isEqualTo(result.getJsonObject("pooled"));
    }

    @Test
    void aGateFailsOnLinksToSlowerRunsOfTheSameLabel() {
        Cli result = Cli.run(
                "compare",
                "--baseline",
                server.uri("/runs/" + stored("build", 10.01)),
                server.uri("/api/v1/runs/" + stored("build", 10.02)),
                "--candidate",
                server.uri("/api/v1/runs/" + stored("build", 20.01) + "/intervals.csv"),
                server.uri("/runs/" + stored("build", 20.02)),
                "--gate",
                "low1Fps");

        assertThat(result.status()).as(result.err()).isEqualTo(1);
    }

    @Test
    void aLiveRunsFreezesAreWarnedOf() {
        double[] intervalsMs = DoubleStream.concat(
                        DoubleStream.generate(() -> 16).limit(600), DoubleStream.of(1200, 2500))
                .toArray();
        JsonObject started = StreamProbe.record(server.port(), JsonObject.of("label", "frozen"), intervalsMs);
        URI frozen = server.uri("/runs/" + started.getString("run"));
        URI smooth = server.uri("/runs/" + stored("smooth", 16));
        String warning = "2 gaps, longest 2.5 s";

        assertThat(Cli.run("analyze", frozen).out()).containsIgnoringWhitespaces(warning);
        assertThat(Cli.run("analyze", smooth).out()).doesNotContain("gap");
        assertThat(Cli.run("compare", "--baseline", smooth, "--candidate", frozen)
                        .out())
                .containsIgnoringWhitespaces("[gaps] Candidate / frozen", warning);
    }

    @Test
    void aFreezeThatTheLiveRulesLeaveOutDoesNotSlipThroughTheStutterGateOrABudget() {
        List<URI> smooth = List.of(streamed(16), streamed(16), streamed(16));
        List<URI> frozen = List.of(streamed(2500), streamed(2500), streamed(16));

        Cli inMost = gateStutter(smooth, frozen);
        Cli inOne = gateStutter(smooth, List.of(frozen.get(0), smooth.get(0), smooth.get(1)));
        Cli inBoth = gateStutter(frozen, frozen);
        Cli worst = Cli.run("analyze", frozen.get(0), "--budget", "worstMs<=100");
        Cli average = Cli.run("analyze", frozen.get(0), "--budget", "averageFps>=55", "--strict");

        assertThat(List.of(inMost, inOne, inBoth, worst, average))
                .map(Cli::status)
                .containsExactly(1, 0, 0, 1, 1);
        assertThat(inMost.err()).contains("stutter is worse", "2 of 3 runs of the candidate and 0 of 3");
        assertThat(inOne.err()).contains("passes undecided", "1 of 3 runs of the candidate");
        assertThat(inBoth.err()).contains("passes undecided", "2 of 3 runs of the baseline");
        assertThat(worst.err()).contains("worstMs<=100 is broken");
        assertThat(average.err()).contains("without the freezes or pauses");
    }

    private static URI streamed(double lastMs) {
        double[] intervalsMs = DoubleStream.concat(
                        DoubleStream.generate(() -> 16.001).limit(600), DoubleStream.of(lastMs))
                .toArray();
        return server.uri("/runs/"
                + StreamProbe.record(server.port(), JsonObject.of(), intervalsMs)
                        .getString("run"));
    }

    private static Cli gateStutter(List<URI> baseline, List<URI> candidate) {
        return Cli.run(Stream.of(
                        List.of("compare", "--gate", "stutter", "--baseline"),
                        baseline,
                        List.of("--candidate"),
                        candidate)
                .flatMap(List::stream)
                .toArray());
    }

    @Test
    void aLinkToNoRunIsRefused() {
        String unknown = server.uri("/runs/" + UUID.randomUUID()).toString();
        Cli.run("analyze", unknown).assertRefused(unknown, "no such stored run");
        Cli.run("analyze", server.uri("/lab")).assertRefused("not a run's link");
    }

    @Test
    void aLinkKeepsItsPrefix() {
        assertThat(RunLink.parse("https://example.test/perf/api/v1/runs/ab-1"))
                .hasToString("https://example.test/perf/runs/ab-1");
    }

    @Test
    void aServerThatIsSilentOrDownIsNamedInOneLine() {
        try (CuttingProxy proxy = CuttingProxy.to(server.port())) {
            String link = "http://127.0.0.1:" + proxy.port() + "/runs/1";
            proxy.stall(true);
            assertThatThrownBy(() -> RunDownload.fetch(
                            RunLink.parse(link), null, folder.resolve("run"), 1000, Duration.ofMillis(100)))
                    .hasMessageContaining("no answer in time");

            proxy.refuse(true);
            Cli result = Cli.run("analyze", link);
            assertThat(result.status()).isEqualTo(3);
            assertThat(result.err()).hasLineCount(1).contains(link, "cannot be fetched");
        }
    }

    private static String stored(String name, double intervalMs) {
        String answer = TestServer.send(server.request("/api/v1/captures?name=" + name)
                        .POST(BodyPublishers.ofString("intervalMs\n" + (intervalMs + "\n").repeat(600))))
                .body();
        return new JsonObject(answer).getJsonArray("runs").getJsonObject(0).getString("id");
    }
}
