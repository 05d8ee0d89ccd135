package dev.frametail.analysis;

import dev.frametail.recording.Recording;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Stats;
import dev.frametail.testing.Recordings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Synthetic runs for the method's tests. */
public final class Runs {
    private Runs() {}

    /** A game's frame times: a level that differs from run to run by about 1% and drifts, noise, and rare spikes. */
    public static double[] game(Random random, double meanMs, int frames) {
        double[] intervalsMs = new double[frames];
        double runLevel = 0.01 * random.nextGaussian();
        double drift = 0;
        for (int i = 0; i < frames; i++) {
            drift = 0.9 * drift + 0.02 * random.nextGaussian();
            double spike = random.nextInt(400) == 0 ? random.nextDouble(3.5, 8) : 1;
            intervalsMs[i] = meanMs * spike * Math.exp(runLevel + drift + 0.05 * random.nextGaussian());
        }
        return intervalsMs;
    }

    static double[] even(double intervalMs, int frames) {
        double[] intervalsMs = new double[frames];
        Arrays.fill(intervalsMs, intervalMs);
        return intervalsMs;
    }

    static Recording recording(double... intervalsMs) {
        long[] nanos = Arrays.stream(intervalsMs).mapToLong(Nanos::fromMs).toArray();
        return Recordings.of(
                "synthetic",
                "plain",
                nanos,
                0,
                null,
                new Recording.Reading("1", "ms", null, List.of()),
                Map.of(),
                List.of());
    }

    static Study.Run run(double... intervalsMs) {
        return new Study.Run(recording(intervalsMs), Scene.WHOLE, false, Map.of());
    }

    /** Runs of which only the figures are known. */
    public static RunGroup group(String name, List<Stats> runs, long clockStepNanos) {
        return RunGroup.unpooled(
                name,
                runs.stream()
                        .map(run -> RunSummary.ofStream(Map.of(), run, clockStepNanos))
                        .toList());
    }

    @SafeVarargs
    static StudyResult findings(Method method, List<Study.Run>... groups) {
        List<Study.Group> named = new ArrayList<>();
        for (List<Study.Run> runs : groups) {
            named.add(new Study.Group("group " + named.size(), Map.of(), runs));
        }
        return Analysis.of(new Study("", method, Map.of(), named), Analysis.Depth.FIGURES)
                .result();
    }
}
