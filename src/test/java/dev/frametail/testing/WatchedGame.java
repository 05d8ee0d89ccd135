package dev.frametail.testing;

import dev.frametail.logs.RecordingFile;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Signal;
import dev.frametail.recording.SystemEvidence;
import dev.frametail.recording.SystemEvidence.Stall;
import dev.frametail.recording.SystemEvidence.Track;
import dev.frametail.recording.SystemEvidence.Usage;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A synthetic recording file of 30 s at 100 FPS, in which another program takes the processor for each spike. */
public final class WatchedGame {
    public static final String PROGRAM = "<i>diary_sync";

    private static final int FRAMES = 3000;
    private static final int STEPS = 120;
    private static final long STEP_NANOS = 250_000_000;

    private WatchedGame() {}

    public static String file(int spikes) throws IOException {
        List<Integer> rows =
                IntStream.rangeClosed(1, spikes).mapToObj(i -> 200 * i).toList();
        long[] nanos = IntStream.range(0, FRAMES)
                .mapToLong(row -> rows.contains(row) ? 110_000_000 : 10_000_000 + row % 7 * 10_000)
                .toArray();
        float[] render = new float[STEPS];
        float[] program = new float[STEPS];
        Arrays.fill(render, 600);
        rows.forEach(row -> program[row / 25] = 800);
        List<Usage> usages = List.of(
                new Usage(Signal.RENDER_RUNNING, "game", 8, 66),
                new Usage(Signal.RENDER_QUEUED, "game", 100, 0),
                new Usage(Signal.PROGRAM_RUNNING, PROGRAM, 200, 0));
        SystemEvidence system = new SystemEvidence(
                2,
                usages.stream().map(Usage::signal).toList(),
                List.of(
                        new Track(Signal.RENDER_RUNNING, "game", 0, STEP_NANOS, render),
                        new Track(Signal.PROGRAM_RUNNING, PROGRAM, 0, STEP_NANOS, program)),
                rows.stream().map(row -> new Stall(row, usages)).toList());
        Recording.Reading reading = new Recording.Reading("frametime", "ms", null, List.of());
        StringWriter file = new StringWriter();
        RecordingFile.write(
                Recordings.of("game", "mangohud", nanos, 0, null, reading, Map.of("gpu", "Synthetic GPU"), List.of())
                        .with(system),
                file);
        return file.toString();
    }
}
