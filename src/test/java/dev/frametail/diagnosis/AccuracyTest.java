package dev.frametail.diagnosis;

import static dev.frametail.diagnosis.TestRuns.codes;
import static dev.frametail.diagnosis.TestRuns.frames;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.diagnosis.SyntheticDisplay.Kind;
import dev.frametail.diagnosis.SyntheticGame.Stall;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Many simulated games of random settings, whose truth is known. It prints the rates that it measures. */
class AccuracyTest {
    private static final int GAMES = Integer.getInteger("frametail.games", 120);
    private static final int FRAMES = 2500;
    private static final int[] REFRESH_RATES = {60, 120, 144, 165, 240};

    @Test
    void nearlyEverySpikeGetsTheCauseThatWasPlanted() {
        Map<Cause, int[]> rightOfAll = new EnumMap<>(Cause.class);
        for (int seed = 0; seed < GAMES; seed++) {
            TreeMap<Integer, Stall> stalls = new TreeMap<>(SyntheticGame.scatteredStalls(seed, FRAMES));
            stalls.put(stalls.lastKey(), new Stall(Cause.DISPLAY, 120));
            for (Spike spike : diagnose(seed, stalls).spikes()) {
                Map.Entry<Integer, Stall> planted = stalls.floorEntry(spike.frame());
                Cause truth =
                        planted == null ? Cause.UNKNOWN : planted.getValue().cause();
                int[] counts = rightOfAll.computeIfAbsent(truth, cause -> new int[2]);
                counts[0] += spike.cause() == truth ? 1 : 0;
                counts[1]++;
            }
        }

        rightOfAll.forEach(
                (cause, counts) -> System.out.println("Right of " + cause + ": " + counts[0] + " of " + counts[1]));
        assertThat(rightOfAll).containsOnlyKeys(Cause.CPU, Cause.GPU, Cause.WAIT, Cause.DISPLAY);
        assertThat(rightOfAll)
                .allSatisfy((cause, counts) ->
                        assertThat(counts[0]).as("%s", cause).isGreaterThanOrEqualTo((int) (0.98 * counts[1])));
    }

    @Test
    void hardlyAnyHealthyGameIsToldOfAFault() {
        Set<String> harmless = Set.of(
                "no-spikes",
                "gpu-limited",
                "cpu-limited",
                "mixed-limit",
                "capped",
                "waiting",
                "no-throttling",
                "dropped-frames");
        List<String> accused = new ArrayList<>();
        for (int seed = 0; seed < GAMES; seed++) {
            Diagnosis diagnosis = diagnose(seed, Map.of());
            if (!harmless.containsAll(codes(diagnosis))) {
                accused.add(seed + ": " + codes(diagnosis) + " " + diagnosis.summary());
            }
        }

        System.out.println("Healthy games told of a fault: " + accused.size() + " of " + GAMES);
        assertThat(accused).hasSizeLessThan((int) Math.ceil(0.02 * GAMES));
    }

    /** A game whose settings suit its display: on a fixed refresh rate, it is fast enough for every refresh. */
    private static Diagnosis diagnose(int seed, Map<Integer, Stall> stalls) {
        Random random = new Random(new Random(seed).nextLong());
        Kind kind = List.of(Kind.values()).get(seed % Kind.values().length);
        int hz = REFRESH_RATES[random.nextInt(REFRESH_RATES.length)];
        double longestMs = kind == Kind.VSYNC || kind == Kind.COMPOSED ? 0.7 * 1000 / hz : 16;
        double cpuMs = random.nextDouble(0.3, 1) * longestMs;
        double gpuMs = random.nextDouble(0.3, 1) * longestMs;
        double capMs = kind == Kind.VARIABLE && random.nextBoolean() ? 1000.0 / (hz - 3) : 0;
        SyntheticGame game = new SyntheticGame(
                cpuMs,
                gpuMs,
                1 + random.nextInt(3),
                random.nextBoolean(),
                capMs,
                SyntheticDisplay.of(kind, hz),
                stalls);
        // A fast game plays more frames, so that each run lasts long enough to be judged.
        int frames = (int) Math.max(FRAMES, 6000 / Math.max(cpuMs, gpuMs));
        return Diagnosis.of(TestRuns.read(game.presentMonLog(seed, frames)));
    }
}
