package dev.frametail.report;

import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.Study;
import dev.frametail.recording.Recording;
import dev.frametail.testing.Recordings;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded, made-up runs for the report's tests. */
public final class SyntheticStudy {
    private SyntheticStudy() {}

    /** Frames around the given time, of which about one in 400 stutters. */
    public static long[] frames(long seed, int count, double typicalMs) {
        Random random = new Random(seed);
        return IntStream.range(0, count)
                .mapToDouble(i -> typicalMs * (1 + 0.12 * Math.sin(i / 300.0)) * Math.exp(0.06 * random.nextGaussian()))
                .map(ms -> random.nextInt(400) == 0 ? ms * (2 + 4 * random.nextDouble()) : ms)
                .mapToLong(ms -> Math.round(ms * 1e6))
                .toArray();
    }

    public static Study.Run run(String name, long[] nanos) {
        Recording.Reading reading = new Recording.Reading("intervalMs", "ms", null, List.of());
        Recording recording = Recordings.of(name, "plain", nanos, 0, null, reading, Map.of(), List.of());
        return new Study.Run(recording, Scene.WHOLE, false, Map.of());
    }

    public static Study.Group group(String name, Study.Run... runs) {
        return new Study.Group(name, Map.of(), List.of(runs));
    }

    /** Five runs and a validation run. */
    public static Study.Group fullGroup(String name, double typicalMs) {
        List<Study.Run> runs = IntStream.rangeClosed(1, 6)
                .mapToObj(i -> run(name + "-" + i + ".csv", frames(name.hashCode() * 31L + i, 3000, typicalMs)))
                .map(run -> new Study.Run(
                        run.recording(), run.scene(), run.recording().name().endsWith("6.csv"), Map.of()))
                .toList();
        return new Study.Group(name, Map.of("preset", name), runs);
    }

    public static Analysis findings(Study.Group... groups) {
        return Analysis.of(
                new Study("Synthetic study", Method.DEFAULT, Map.of("gpu", "Synthetic GPU"), List.of(groups)),
                Analysis.Depth.CAUSES);
    }
}
