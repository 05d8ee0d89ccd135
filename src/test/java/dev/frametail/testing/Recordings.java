package dev.frametail.testing;

import dev.frametail.recording.Frames;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import dev.frametail.stats.Rules;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Synthetic runs of which only the intervals are known. */
public final class Recordings {
    private Recordings() {}

    public static Recording of(
            String name,
            String format,
            long[] samplesNanos,
            int rejected,
            long[] sampledAtNanos,
            Recording.Reading reading,
            Map<String, String> conditions,
            List<Warning> warnings) {
        Frames frames = Frames.of(Arrays.copyOf(samplesNanos, samplesNanos.length + rejected), Rules.CAPTURE)
                .sampledAt(sampledAtNanos);
        return new Recording(name, format, frames, List.of(), List.of(), reading, conditions, warnings);
    }
}
