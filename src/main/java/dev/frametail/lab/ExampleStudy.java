package dev.frametail.lab;

import dev.frametail.analysis.Method;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.job.TempFiles;
import dev.frametail.recording.Condition;
import dev.frametail.recording.ReadOptions;
import dev.frametail.run.store.IntervalsCsv;
import dev.frametail.stats.Rules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.LongStream;

/** A made-up study to try the lab on: two presets with much the same average, of which one stutters. */
final class ExampleStudy {
    private static final long SEED = 2026;
    private static final int RUNS_PER_GROUP = 5;
    private static final double SECONDS = 45;

    private final ImportTransaction transaction;
    private final TempFiles.Folder folder;
    private final Random random = new Random(SEED);

    private record Preset(String name, double frameMs, double hitchChance) {}

    ExampleStudy(ImportTransaction transaction, TempFiles.Folder folder) {
        this.transaction = transaction;
        this.folder = folder;
    }

    /** Stores the logs, and gives their plan. */
    StudyPlan make() throws IOException {
        return new StudyPlan(
                "Synthetic example: the same average, different stutter",
                Method.DEFAULT,
                new TreeMap<>(Map.of(
                        Condition.APPLICATION.key(), "None: synthetic frame times",
                        Condition.SCENE.key(), "Synthetic, 45 seconds",
                        Condition.TOOL.key(), "Frametail's synthetic example")),
                List.of(
                        group(new Preset("smooth", 9.0, 0.001), true),
                        group(new Preset("stutter", 8.8, 0.016), false)));
    }

    private StudyPlan.Group group(Preset preset, boolean validated) throws IOException {
        List<StudyPlan.Run> runs = new ArrayList<>();
        for (int number = 1; number <= RUNS_PER_GROUP; number++) {
            runs.add(run(preset, String.valueOf(number), false));
        }
        if (validated) {
            runs.add(run(preset, "validation", true));
        }
        String name = "Synthetic " + preset.name();
        return new StudyPlan.Group(name, Map.of(Condition.PRESET.key(), name), runs);
    }

    private StudyPlan.Run run(Preset preset, String suffix, boolean validation) throws IOException {
        long[] frames = frames(preset);
        Path file = Files.writeString(
                folder.newFile(), IntervalsCsv.HEADER + "\n" + IntervalsCsv.rows(frames, Rules.CAPTURE));
        UUID log = transaction.log(
                "synthetic-" + preset.name() + "-" + suffix + ".csv", new LogSize(frames.length, 0), file);
        return new StudyPlan.Run(Plans.fileOf(log), 0, ReadOptions.AUTOMATIC, Scene.WHOLE, validation, Map.of());
    }

    private long[] frames(Preset preset) {
        LongStream.Builder frames = LongStream.builder();
        double paceMs = preset.frameMs() * (1 + 0.005 * random.nextGaussian());
        for (double seconds = 0; seconds < SECONDS; ) {
            double load = 1 + 0.12 * StrictMath.sin(seconds / 3) + 0.05 * StrictMath.sin(seconds * 1.3);
            double warmUp = 1 + 1.5 * StrictMath.exp(-2.5 * seconds);
            double hitchMs = random.nextDouble() < preset.hitchChance() ? 6 + 7 * random.nextExponential() : 0;
            double ms = paceMs * load * warmUp * StrictMath.exp(0.04 * random.nextGaussian()) + hitchMs;
            frames.add(Math.round(ms * 1000) * 1000);
            seconds += ms / 1000;
        }
        return frames.build().toArray();
    }
}
