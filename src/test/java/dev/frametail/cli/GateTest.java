package dev.frametail.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Gates and budgets, on synthetic runs at 60 FPS, of which some freeze for 100 ms every two seconds. */
class GateTest {
    private static final String HIDDEN_STUTTER = "though only the mean of the slowest frames shows it";

    @TempDir
    private static Path folder;

    private static Path smooth;
    private static Path alsoSmooth;
    private static Path freezing;

    @BeforeAll
    static void record() throws IOException {
        Random random = new Random(1);
        smooth = runs("smooth", random, 16.7);
        alsoSmooth = runs("also-smooth", random, 16.7);
        freezing = runs("freezing", random, 100);
    }

    @Test
    void aFreezeEveryTwoSecondsPassesThePercentileLowAndFailsTheStutterGate() {
        Cli stutter = compare(freezing, "--gate", "stutter", "--low", "percentile");

        assertThat(compare(freezing, "--gate", "low1Fps").status()).isZero();
        assertThat(stutter.status()).isEqualTo(1);
        assertThat(stutter.err()).startsWith("The gate fails: stutter is worse, -");
        assertThat(compare(alsoSmooth, "--gate", "stutter", "--strict").status())
                .isZero();
    }

    @Test
    void stutterThatTheLowOnShowHidesIsNamedInTheTerminalAndTheReport() {
        Path report = folder.resolve("report.html");

        assertThat(compare(freezing, "--report", report).out()).contains(HIDDEN_STUTTER);
        assertThat(report).content().contains(HIDDEN_STUTTER);
        assertThat(compare(freezing, "--low", "meanOfSlowest").out()).doesNotContain(HIDDEN_STUTTER);
        assertThat(compare(alsoSmooth, "--report", report).out()).doesNotContain(HIDDEN_STUTTER);
        assertThat(report).content().doesNotContain(HIDDEN_STUTTER);
    }

    @Test
    void anyOfSeveralGatesAndBudgetsFailsAndJsonHasEach() {
        Cli result = compare(
                freezing, "--gate", "medianFps", "--gate", "stutter,p95Ms", "--budget", "averageFps >= 55", "--json");

        assertThat(result.status()).isEqualTo(1);
        assertThat(new JsonObject(result.out()).getJsonArray("checks"))
                .map(JsonObject.class::cast)
                .map(check -> check.getString("name") + " " + check.getString("result"))
                .containsExactly("medianFps pass", "stutter fail", "p95Ms pass", "averageFps>=55 pass");
    }

    @Test
    void theCommentSaysPassOrFailFirstAndKeepsUsersTextInCode() {
        String failing = compare(freezing, "--gate", "stutter", "--markdown", "--candidate-name", "`@team\n# <b>|")
                .out();

        assertThat(failing)
                .startsWith("### Frametail: the gate fails\n\n- **Fails:** `stutter` is worse")
                .contains(HIDDEN_STUTTER, "in 5 of 5 runs", "Cause unknown.", "- `'@team # <b>|`, 5 runs");
        assertThat(failing.lines()).hasSizeLessThan(35);
        assertThat(compare(alsoSmooth, "--gate", "stutter", "--markdown").out())
                .startsWith("### Frametail: the gate passes\n")
                .doesNotContain("new spikes");
        assertThat(compare(alsoSmooth, "--gate", "stutter", "--tolerance", 0, "--markdown")
                        .out())
                .startsWith("### Frametail: the gate passes undecided\n");
    }

    @Test
    void aStrictGateFailsWhereItIsUndecided() {
        Cli undecided = compare(alsoSmooth, "--gate", "stutter", "--tolerance", 0);

        assertThat(undecided.status()).isZero();
        assertThat(undecided.err()).contains("passes undecided");
        assertThat(compare(alsoSmooth, "--gate", "stutter", "--tolerance", 0, "--strict")
                        .status())
                .isEqualTo(1);
    }

    @Test
    void aGateThatCannotFailIsAUsageErrorUnlessItIsStrict() {
        Path oneRun = alsoSmooth.resolve("run1.csv");
        Cli strict = compare(oneRun, "--gate", "stutter", "--strict");

        compare(oneRun, "--gate", "stutter").assertRefused("stutter cannot fail", "too few runs");
        compare(freezing, "--gate", "low01Fps", "--scene-end", 5).assertRefused("cannot fail", "too few frames");
        compare(freezing, "--gate", "stutter", "--tolerance", 100).assertRefused("cannot fail", "tolerance");
        assertThat(strict.status()).isEqualTo(1);
        assertThat(strict.err()).contains("stutter is undecided", "too few runs");
        compare(oneRun, "--strict").assertRefused("--strict", "no gate");
    }

    @Test
    void aBudgetIsHeldAgainstTheCandidatesMedianRun() {
        Path frozen = freezing.resolve("run1.csv");
        Cli broken = Cli.run("analyze", freezing, smooth.resolve("run1.csv"), "--budget", "worstMs<=50");

        assertThat(broken.status()).isEqualTo(1);
        assertThat(broken.err()).contains("worstMs<=50 is broken: the median of 6 runs is 100.");
        assertThat(Cli.run("analyze", smooth, frozen, "--budget", "worstMs<=50").status())
                .isZero();
        assertThat(compare(freezing, "--budget", "stutter>=30").status()).isEqualTo(1);
        assertThat(compare(freezing, "--budget", "low1Fps>=30").status()).isZero();
    }

    @Test
    void aBudgetCanBeSpeltWithoutTheSignsThatWindowsTakesForRedirections() {
        Cli broken = Cli.run("analyze", smooth, "--budget", "averageFps:min=70", "--budget", "worstMs:max=5");

        assertThat(broken.status()).isEqualTo(1);
        assertThat(broken.err()).contains("averageFps>=70 is broken", "worstMs<=5 is broken");
    }

    @Test
    void aBudgetOnAFigureThatTheRunsLackFails() {
        Cli result = Cli.run("analyze", smooth, "--scene-end", 5, "--budget", "low01Fps>=1");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("too few frames in 5 of 5 runs");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "averageFps",
                "averageFps>55",
                "averageFps>=",
                "worstMs<=1,5",
                "worstMs<=NaN",
                "worstMs<=100ms",
                "speed"
            })
    void aMalformedBudgetIsRefusedBeforeALogIsRead(String budget) {
        Cli.run("analyze", folder.resolve("gone"), "--budget", budget).assertRefused("'" + budget + "'", "in quotes");
    }

    @Test
    void aBudgetOnNoFigureIsRefusedWithTheFigures() {
        compare(freezing, "--budget", "speed>=1").assertRefused("'speed'", "averageFps", "stutter");
    }

    private static Cli compare(Path candidate, Object... flags) {
        return Cli.run(
                Stream.concat(Stream.of("compare", "--baseline", smooth, "--candidate", candidate), Stream.of(flags))
                        .toArray());
    }

    private static Path runs(String name, Random random, double every120thMs) throws IOException {
        Path runs = Files.createDirectory(folder.resolve(name));
        for (int run = 1; run <= 5; run++) {
            Files.writeString(
                    runs.resolve("run" + run + ".csv"),
                    IntStream.rangeClosed(1, 1800)
                            .mapToObj(frame ->
                                    (frame % 120 == 0 ? every120thMs : 16.7) + random.nextInt(100) / 1000.0 + "\n")
                            .collect(Collectors.joining("", "intervalMs\n", "")));
        }
        return runs;
    }
}
