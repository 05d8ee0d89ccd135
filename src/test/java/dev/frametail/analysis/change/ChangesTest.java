package dev.frametail.analysis.change;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.Study;
import dev.frametail.analysis.Verdict;
import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.diagnosis.SyntheticDisplay;
import dev.frametail.diagnosis.SyntheticGame;
import dev.frametail.diagnosis.SyntheticGame.Stall;
import dev.frametail.logs.Logs;
import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChangesTest {
    private static final Stall CPU = new Stall(Cause.CPU, 60);
    private static final Map<Integer, Stall> SIX_STALLS =
            Map.of(400, CPU, 650, CPU, 950, CPU, 1200, CPU, 1500, CPU, 1800, CPU);

    @Test
    void spikesThatAppearFromNoneAreWorseAndSpikesThatVanishAreBetter() throws IOException {
        Study.Group smooth = group(game(10, Map.of()));
        Study.Group stuttering = group(game(10, SIX_STALLS));

        assertThat(verdicts(between(smooth, stuttering)))
                .contains(entry("spikesPerMinute", Verdict.WORSE), entry("cpuSpikesPerMinute", Verdict.WORSE))
                .doesNotContainKey("gpuSpikesPerMinute");
        assertThat(verdicts(between(stuttering, smooth))).containsEntry("cpuSpikesPerMinute", Verdict.BETTER);
    }

    @Test
    void oneSpikeInEachOfAFewRunsCouldBeChance() throws IOException {
        Changes changes = between(group(game(10, Map.of())), group(game(10, Map.of(900, CPU))));

        assertThat(verdicts(changes)).containsEntry("spikesPerMinute", Verdict.INCONCLUSIVE);
    }

    @Test
    void aLighterGpuLoadMovesTheLimitLowersLatencyAndGivesMoreFramesAJoule() throws IOException {
        Changes changes = between(group(game(10, Map.of())), group(game(3, Map.of())));

        assertThat(changes.limit().moved()).isTrue();
        assertThat(changes.limit().message()).containsSubsequence("moved", "graphics card", "processor");
        assertThat(verdicts(changes))
                .contains(entry("displayLatencyMedianMs", Verdict.BETTER), entry("framesPerJoule", Verdict.BETTER));
    }

    @Test
    void theSameGameIsEquivalentAndAWarmUpDoesNotCount() throws IOException {
        Changes changes = between(group(game(10, Map.of())), group(game(10, Map.of(50, CPU))));

        assertThat(changes.limit().moved()).isFalse();
        assertThat(verdicts(changes).values()).containsOnly(Verdict.EQUIVALENT);
        assertThat(changes.notes()).containsExactly("Neither group has a spike.");
    }

    @Test
    void onlyTheCountOfSpikesIsComparedWhereASideHasIntervalsAlone() throws IOException {
        Study.Group bare = group(game(10, Map.of()), Set.of(), UnaryOperator.identity(), Map.of());

        Changes changes = between(bare, group(game(10, SIX_STALLS)));

        assertThat(verdicts(changes)).containsOnlyKeys("spikesPerMinute");
        assertThat(changes.limit()).isNull();
        assertThat(changes.notes()).containsExactly("Pacing is not compared: only some logs have displayed times.");
    }

    @Test
    void causesAreNotComparedBetweenLogsWithDifferentTimes() throws IOException {
        SyntheticGame game = game(10, SIX_STALLS);
        Study.Group older = group(game, Channel.ALL, log -> log.replace("MsGPUBusy", "Other"), Map.of());

        Changes changes = between(older, group(game));

        assertThat(verdicts(changes)).doesNotContainKey("cpuSpikesPerMinute");
        assertThat(changes.notes()).singleElement().asString().contains("not compared by cause");
    }

    @Test
    void framesAJouleAreNotComparedBetweenSensorsOrCards() throws IOException {
        SyntheticGame game = game(10, Map.of());
        Study.Group first = group(game, Channel.ALL, UnaryOperator.identity(), Map.of("gpu", "One"));
        Changes sensors =
                between(first, group(game, Channel.ALL, log -> log.replace("GPUPower", "NV Pwr(W) (API)"), Map.of()));
        Changes cards = between(first, group(game, Channel.ALL, UnaryOperator.identity(), Map.of("gpu", "Another")));

        assertThat(verdicts(sensors)).doesNotContainKey("framesPerJoule");
        assertThat(sensors.notes()).anyMatch(note -> note.contains("the power sensors differ"));
        assertThat(verdicts(cards)).doesNotContainKey("framesPerJoule");
        assertThat(cards.notes()).anyMatch(note -> note.contains("each graphics card"));
    }

    @Test
    void aNewSpikeIsOneWithNoMatchInTheBaselineAndIsPlacedAsInItsOwnLog() throws IOException {
        Study.Group candidate = group(game(10, Map.of(620, CPU, 1400, new Stall(Cause.GPU, 120))));

        Changes changes = between(group(game(10, Map.of(600, CPU))), candidate);

        assertThat(changes.newSpikes()).singleElement().satisfies(found -> {
            Recording log = candidate.runs().stream()
                    .map(run -> run.recording())
                    .filter(recording -> recording.name().equals(found.run()))
                    .findFirst()
                    .orElseThrow();
            assertThat(found.inRuns()).isEqualTo(4);
            assertThat(found.spike().cause()).isEqualTo(Cause.GPU);
            assertThat(found.spike().frame())
                    .isEqualTo(Diagnosis.of(log).spikes().get(1).frame());
            assertThat(found.spike().atSeconds())
                    .isCloseTo(Diagnosis.of(log).spikes().get(1).atSeconds(), within(1e-6));
        });
    }

    @Test
    void aSpikeAfterTheEndOfTheBaselineIsNotCalledNew() throws IOException {
        Changes changes = between(group(game(3, Map.of())), group(game(10, Map.of(1900, CPU))));

        assertThat(changes.newSpikes()).isEmpty();
    }

    @Test
    void aSpikeAtTheSameFrameOfAFasterRunIsNotCalledNew() throws IOException {
        Changes changes = between(group(game(10, SIX_STALLS)), group(game(3, SIX_STALLS)));

        assertThat(changes.newSpikes()).isEmpty();
    }

    @Test
    void aCureForAStallingCompositorIsBetterOnScreenThoughThePresentsAreTheSame() throws IOException {
        Map<Integer, Double> stalls = IntStream.range(1, 100).boxed().collect(Collectors.toMap(i -> 17 * i, i -> 62.0));

        Changes changes = between(group(composed(1000 / 144.0, stalls)), group(composed(1000 / 144.0, Map.of())));

        assertThat(verdicts(changes))
                .contains(entry("droppedPercent", Verdict.BETTER), entry("displayedStutter", Verdict.BETTER));
        assertThat(changes.headline()).startsWith("On screen the candidate is better, which the presents do not show");
        assertThat(changes.findings())
                .singleElement()
                .matches(gone -> gone.code().equals("display-stalls") && !gone.appeared());
    }

    @Test
    void aFasterGameIsNotWorseForTheFramesThatItsDisplayHasNoRoomFor() throws IOException {
        Changes changes = between(group(composed(6, Map.of())), group(composed(4.5, Map.of())));

        assertThat(verdicts(changes)).containsEntry("droppedPercent", Verdict.INCONCLUSIVE);
        assertThat(changes.findings()).isEmpty();
    }

    @Test
    void heatThatAppearsIsNamed() throws IOException {
        UnaryOperator<String> flagged =
                log -> log.replace("\n", ",1\n").replaceFirst(",1\n", ",GPUTemperatureLimited\n");

        Changes changes = between(group(game(14, Map.of())), group(game(14, Map.of()), Channel.ALL, flagged, Map.of()));

        assertThat(changes.findings())
                .singleElement()
                .matches(heat ->
                        heat.appeared() && heat.message().startsWith("Only the candidate throttled, in 4 of 4 runs"));
    }

    @Test
    void oneRunAgainstOneGetsAProvisionalAnswerThatTestsTheSpikes() throws IOException {
        Map<Integer, Stall> many =
                IntStream.range(3, 18).boxed().collect(Collectors.toMap(i -> 100 * i + i * i % 37, i -> CPU));
        Study.Group smooth = first(group(game(10, Map.of())));

        Changes vanished = between(first(group(game(10, many))), smooth);
        Changes chance = between(first(group(game(10, Map.of(900, CPU)))), smooth);

        assertThat(vanished.headline())
                .containsSubsequence("Provisional", "spikes a minute, then none", "more than chance", "shader");
        assertThat(vanished.figures()).allMatch(figure -> figure.verdict() == Verdict.TOO_FEW_RUNS);
        assertThat(chance.headline()).contains("could be chance").doesNotContain("shader");
    }

    private static Study.Group first(Study.Group group) {
        return new Study.Group("", Map.of(), group.runs().subList(0, 1));
    }

    private static SyntheticGame composed(double capMs, Map<Integer, Double> stallsMs) {
        return new SyntheticGame(
                2,
                1,
                2,
                true,
                capMs,
                new SyntheticDisplay(SyntheticDisplay.Kind.COMPOSED, 1000 / 144.0, stallsMs),
                Map.of());
    }

    private static SyntheticGame game(double gpuMs, Map<Integer, Stall> stalls) {
        return new SyntheticGame(6, gpuMs, 2, true, 0, stalls);
    }

    private static Study.Group group(SyntheticGame game) throws IOException {
        return group(game, Channel.ALL, UnaryOperator.identity(), Map.of());
    }

    private static Study.Group group(
            SyntheticGame game, Set<Channel> channels, UnaryOperator<String> edit, Map<String, String> conditions)
            throws IOException {
        List<Study.Run> runs = new ArrayList<>();
        for (int seed = 0; seed < 4; seed++) {
            byte[] log = edit.apply(game.presentMonLog(seed, 2000)).getBytes(UTF_8);
            Recording recording = Logs.recordings(
                            seed + ".csv",
                            new ByteArrayInputStream(log),
                            ReadOptions.AUTOMATIC,
                            channels,
                            log.length,
                            2000)
                    .get(0);
            runs.add(new Study.Run(recording, Scene.WHOLE, false, Map.of()));
        }
        return new Study.Group("", conditions, runs);
    }

    private static Changes between(Study.Group baseline, Study.Group candidate) {
        return requireNonNull(Analysis.of(
                        new Study("", Method.DEFAULT, Map.of(), List.of(baseline, candidate)), Analysis.Depth.CAUSES)
                .result()
                .comparisons()
                .get(0)
                .changes());
    }

    private static Map<String, Verdict> verdicts(Changes changes) {
        return changes.figures().stream().collect(Collectors.toMap(FigureChange::figure, FigureChange::verdict));
    }
}
