package dev.frametail.analysis;

import dev.frametail.recording.Frames;
import dev.frametail.recording.Warning;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Stats;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The checks on a run that depend on the method. Those that depend only on the file are its reader's. */
final class RunChecks {
    /** A log may be 2% shorter than its scene, as it is started and stopped by hand or by a timer. */
    private static final double FILLS_SCENE = 0.98;

    /** If hitches remain, a trimmed-off frame is worth a warning only when it is this much longer than the worst of them. */
    private static final double CLEARLY_WORSE = 1.1;

    private RunChecks() {}

    static List<Warning> of(Study.Run run, Stages stages, Method method) {
        List<Warning> warnings = new ArrayList<>();
        int needed = stages.trimmed().needs().entrySet().stream()
                .filter(need -> !stages.raw().needs().containsKey(need.getKey()))
                .mapToInt(need -> need.getValue())
                .max()
                .orElse(0);
        if (needed > 0 && stages.trimmed().frames() == 0 && run.scene().equals(Scene.WHOLE)) {
            warnings.add(new Warning(
                    Warning.Code.TOO_SHORT,
                    "The warm-up takes the whole run, so only the raw figures have frames."
                            + " Skip 0 seconds of warm-up, or record for longer."));
        } else if (needed > 0) {
            warnings.add(new Warning(
                    Warning.Code.TOO_SHORT,
                    String.format(
                            Locale.ROOT,
                            "Trimming leaves %,d of %,d frames, and some figures need %,d. Record for longer, or skip less.",
                            stages.trimmed().frames(),
                            stages.raw().frames(),
                            needed)));
        }

        warnings.addAll(worstTrimmed(stages.raw(), stages.trimmed()));

        Scene scene = run.scene();
        Frames frames = run.recording().frames();
        double logSeconds = (double) frames.startNanos(frames.samplesNanos().length) / Nanos.PER_SECOND;
        double endSeconds = scene.endSeconds() == null ? logSeconds : scene.endSeconds();
        double expectedSeconds =
                method.sceneSeconds() == null ? endSeconds - scene.startSeconds() : method.sceneSeconds();
        double filledSeconds = Math.max(0, Math.min(logSeconds, endSeconds) - scene.startSeconds());
        if (filledSeconds < FILLS_SCENE * expectedSeconds) {
            warnings.add(new Warning(
                    Warning.Code.FRAME_COUNT,
                    String.format(
                            Locale.ROOT,
                            "The frames fill %.1f s of a scene of %.1f s. Repeat the run.",
                            filledSeconds,
                            expectedSeconds)));
        }
        return warnings;
    }

    /** Warns if the trimmed figures look smooth only because the run's worst hitch was trimmed off. */
    private static List<Warning> worstTrimmed(Stats raw, Stats trimmed) {
        Double worstMs = raw.worstMs();
        Double keptMs = trimmed.worstMs();
        Long hitches = raw.hitches();
        Long keptHitches = trimmed.hitches();
        if (worstMs == null || keptMs == null || hitches == null || keptHitches == null) {
            return List.of();
        }
        boolean hidesWorst = keptHitches == 0 ? worstMs > keptMs : worstMs >= CLEARLY_WORSE * keptMs;
        if (hitches == 0 || !hidesWorst) {
            return List.of();
        }
        return List.of(new Warning(
                Warning.Code.WORST_TRIMMED,
                String.format(
                        Locale.ROOT,
                        "Trimming removes the worst frames: the longest falls from %.1f to %.1f ms, and hitches from %,d to %,d."
                                + " If they belong to the scene, skip less or read the raw figures.",
                        worstMs,
                        keptMs,
                        hitches,
                        keptHitches)));
    }
}
