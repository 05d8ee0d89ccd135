package dev.frametail.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Synthetic runs of eight seconds that invite a wrong conclusion. */
class VerdictsTest {
    private static final String PLAIN = "intervalMs\n";

    @TempDir
    private Path folder;

    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(strings = {"stutter", "low1Fps", "averageFps"})
    void runsTooSlowToHaveAHundredFramesFailTheGate(String figure) throws IOException {
        Path base = runs("base", PLAIN, 60, 60, 60, 60, 60);
        Cli mixed = compare(base, runs("mixed", PLAIN, 10, 10, 10, 60, 60), "--gate", figure);

        assertThat(mixed.status()).isEqualTo(1);
        assertThat(mixed.out()).contains("without 3 of the 5 runs").doesNotContain("equivalent");
        assertThat(compare(base, runs("slow", PLAIN, 10, 10, 10, 10, 10), "--gate", figure)
                        .status())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {3000, 9000})
    void aFreezeThatOutlastsTheWarmUpIsNotTrimmedAway(int freezeMs) throws IOException {
        Path base = runs("base", PLAIN, 60, 60, 60);
        String second = "16.6\n16.7\n16.7\n".repeat(20);
        Path frozen = runs("frozen", PLAIN + second + freezeMs + "\n", 60, 60, 60);
        Path loading = runs("loading", PLAIN + freezeMs + "\n", 60, 60, 60);
        Path warming = runs("warming", PLAIN + second + "1500\n", 60, 60, 60);

        assertThat(compare(base, frozen, "--gate", "stutter").status()).isEqualTo(1);
        assertThat(compare(base, loading, "--gate", "stutter").status()).isZero();
        assertThat(compare(base, warming, "--gate", "stutter").status()).isZero();
    }

    @Test
    void stutterIsNotCalledHiddenWhereTheOtherLowHasTooFewFrames() throws IOException {
        assertThat(compare(runs("base", PLAIN, 60, 60, 60), runs("slow", PLAIN, 10, 10, 10))
                        .out())
                .contains("worse")
                .doesNotContain("though only");
    }

    @Test
    void bothLowsAreJudgedWhenTheMeanOfTheSlowestIsChosen() throws IOException {
        Path before = runs("suite/Doom/before", PLAIN, 60, 60, 60);
        Path after = runs("suite/Doom/after", PLAIN, 50, 50, 50);
        runs("suite/Hades/before", PLAIN, 60, 60);
        runs("suite/Hades/after", PLAIN, 50, 50);

        assertThat(compare(before, after, "--low", "meanOfSlowest").out())
                .containsPattern("1% low \\(percentile\\) FPS .* worse");
        for (Cli result : List.of(
                Cli.run("suite", folder.resolve("suite"), "--layout", "scene/configuration", "--low", "meanOfSlowest"),
                Cli.run("history", before.getParent(), "--low", "meanOfSlowest"))) {
            assertThat(result.out())
                    .as(result.err())
                    .contains("1% low (percentile) FPS", "1% low (mean of slowest) FPS");
        }
    }

    @Test
    void oneMuchWorseRunDoesNotTurnAFailingGateIntoAPass() throws IOException {
        Path base = runs("base", PLAIN, 100, 101, 99, 100, 100);
        Path three = runs("three", PLAIN, 100, 101, 99);

        for (double worstFps : new double[] {90, 60, 30, 5}) {
            assertThat(compare(base, runs("five-" + worstFps, PLAIN, 90, 91, 89, 90, worstFps), "--gate", "averageFps")
                            .status())
                    .isEqualTo(1);
            assertThat(compare(three, runs("three-" + worstFps, PLAIN, 90, 91, worstFps), "--gate", "averageFps")
                            .status())
                    .isEqualTo(1);
        }
    }

    @Test
    void theTwoNumbersBesideAChangeAreThoseThatItWasComputedFrom() throws IOException {
        JsonObject result = compare(runs("base", PLAIN, 90, 90, 90, 20), runs("candidate", PLAIN, 60, 60, 60), "--json")
                .json();
        JsonObject figures = result.getJsonObject("figures");

        Stream.of("averageFps", "medianFps", "low1Fps", "p99Ms", "worstMs")
                .forEach(figure -> assertAddsUp(figures.getJsonObject(figure)));
        assertAddsUp(result.getJsonObject("stutter"));
    }

    @Test
    void sidesThatDifferInWhatIsNotComparedGetAWarningThatNamesEachDifference() throws IOException {
        for (String game : List.of("Doom", "Hades")) {
            runs("suite/" + game + "/RTX 4070", mangoHud("Ryzen 7", "GeForce RTX 4070", "6.1"), 100, 100);
            runs("suite/" + game + "/RX 7800", mangoHud("Core i5", "Radeon RX 7800", "6.8"), 130, 130);
        }

        assertThat(suite("--layout", "scene/configuration")
                        .getJsonArray("notes")
                        .encode())
                .contains("mixed-conditions", "Ryzen 7 (RTX 4070), Core i5 (RX 7800)", "6.1 (RTX 4070), 6.8 (RX 7800)")
                .doesNotContain("GeForce");
        assertThat(compare(folder.resolve("suite/Doom/RTX 4070"), folder.resolve("suite/Doom/RX 7800"), "--json")
                        .json()
                        .getJsonArray("warnings")
                        .encode())
                .contains("Core i5", "GeForce");
    }

    @Test
    void eachPairIsJudgedOverTheScenesThatThoseTwoShare() throws IOException {
        for (String game : List.of("Doom", "Hades", "Quake")) {
            double fps = game.equals("Quake") ? 160 : 100;
            runs("suite/" + game + "/A", PLAIN, 100, 100);
            runs("suite/" + game + "/B", PLAIN, fps, fps);
        }
        runs("suite/Doom/C", PLAIN, 50, 50);

        JsonObject overall = suite("--layout", "scene/configuration").getJsonObject("overall");

        JsonObject average = overall.getJsonObject("B").getJsonObject("averageFps");
        assertThat(average.getString("verdict")).isEqualTo("better");
        assertThat(average.getDouble("changePercent")).isCloseTo(100 * (Math.cbrt(1.6) - 1), within(0.2));
        assertAddsUp(average);
        assertThat(overall.getJsonObject("C").getJsonObject("averageFps").getDouble("changePercent"))
                .isCloseTo(-50, within(0.2));
    }

    @Test
    void eachValueOfAThirdLabelHasItsOwnTableAndItsOwnGate() throws IOException {
        for (String game : List.of("Doom", "Hades")) {
            runs("suite/" + game + "/1080p/A", PLAIN, 100, 100);
            runs("suite/" + game + "/1080p/B", PLAIN, 150, 150);
            runs("suite/" + game + "/4K/A", PLAIN, 40, 40);
            runs("suite/" + game + "/4K/B", PLAIN, 36, 36);
        }

        assertThat(suite("--layout", "game/resolution/gpu").getJsonArray("tables"))
                .map(JsonObject.class::cast)
                .map(table -> table.getString("name") + " "
                        + Math.round(table.getJsonObject("overall")
                                .getJsonObject("B")
                                .getJsonObject("averageFps")
                                .getDouble("changePercent")))
                .containsExactly("1080p 50", "4K -10");
        assertThat(Cli.run("suite", folder.resolve("suite"), "--layout", "game/resolution/gpu", "--gate", "averageFps")
                        .err())
                .contains("B overall (4K) is worse")
                .doesNotContain("1080p");
    }

    @Test
    void aHistoryWarnsWhereTheTimingColumnChanges() throws IOException {
        for (int commit = 1; commit <= 4; commit++) {
            String column = commit < 3 ? "MsBetweenPresents" : "FrameTime";
            write(
                    "commits/c" + commit + "/run.csv",
                    "Application,ProcessID,SwapChainAddress," + column + "\n",
                    "game.exe,1,0x1,",
                    60);
        }

        assertThat(Cli.run("history", folder.resolve("commits"), "--json")
                        .json()
                        .getJsonArray("warnings")
                        .encode())
                .contains("timed by different columns", "FrameTime (first at c3)");
    }

    @Test
    void commitsThatAreNamedByHashesCanBeOrderedByArrival() throws IOException {
        List<String> commits = List.of("f3a9c10", "07e5b2d", "c1d8440", "a90b3e1");
        for (String commit : commits) {
            Files.setLastModifiedTime(
                    write("commits/" + commit + "/run.csv", PLAIN, "", 60),
                    FileTime.fromMillis(60_000L * (1 + commits.indexOf(commit))));
        }

        assertThat(Cli.run("history", folder.resolve("commits"), "--order", "arrival", "--json")
                        .json()
                        .getJsonArray("points"))
                .map(point -> ((JsonObject) point).getString("name"))
                .isEqualTo(commits);
        Cli.run("history", folder.resolve("commits"), "--order", "date").assertRefused("name or arrival");
    }

    private static void assertAddsUp(JsonObject difference) {
        assertThat(100 * (difference.getDouble("candidate") / difference.getDouble("baseline") - 1))
                .isCloseTo(difference.getDouble("changePercent"), within(1e-6));
    }

    private static String mangoHud(String cpu, String gpu, String driver) {
        return "os,cpu,gpu,ram,kernel,driver,cpuscheduler\nLinux," + cpu + "," + gpu + ",16000000,6," + driver
                + ",\nfps,frametime,elapsed\n";
    }

    private JsonObject suite(Object... flags) {
        return Cli.run(Stream.concat(Stream.of("suite", folder.resolve("suite"), "--json"), Stream.of(flags))
                        .toArray())
                .json();
    }

    private static Cli compare(Path baseline, Path candidate, Object... flags) {
        return Cli.run(
                Stream.concat(Stream.of("compare", "--baseline", baseline, "--candidate", candidate), Stream.of(flags))
                        .toArray());
    }

    private Path runs(String name, String header, double... fps) throws IOException {
        for (int run = 0; run < fps.length; run++) {
            write(name + "/run" + run + ".csv", header, "", fps[run]);
        }
        return folder.resolve(name);
    }

    private Path write(String name, String header, String rowStart, double fps) throws IOException {
        StringBuilder log = new StringBuilder(header);
        for (double elapsedMs = 0; elapsedMs < 8000; ) {
            double ms = 1000 / fps * random.nextDouble(0.99, 1.01);
            elapsedMs += ms;
            boolean isMangoHud = header.startsWith("os,");
            log.append(isMangoHud ? 1000 / ms + "," + ms + "," + Math.round(elapsedMs * 1e6) : rowStart + ms)
                    .append('\n');
        }
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, log);
    }
}
