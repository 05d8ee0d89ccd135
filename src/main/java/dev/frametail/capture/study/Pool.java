package dev.frametail.capture.study;

import dev.frametail.capture.Capture;
import dev.frametail.capture.CaptureException;
import dev.frametail.stats.Distribution;
import dev.frametail.stats.Stats;
import java.util.List;
import java.util.function.Function;

/** Figures of runs' frames taken together. One stage at a time, so that only one distribution is ever in memory. */
final class Pool {
    record Part(Capture capture, Trim trim) {}

    private Pool() {}

    static Stages stagesOf(List<RunResult> runs) {
        if (runs.size() == 1) {
            return runs.get(0).stages();
        }
        List<Part> parts =
                runs.stream().map(run -> new Part(run.capture(), run.trim())).toList();
        return new Stages(raw(parts), trimmed(parts), cleaned(parts));
    }

    private static Stats raw(List<Part> parts) {
        return stats(parts, part -> new Trim(0, part.capture().samplesNanos().length, Long.MAX_VALUE));
    }

    static Stats cleaned(List<Part> parts) {
        return stats(parts, Part::trim);
    }

    private static Stats trimmed(List<Part> parts) {
        return stats(parts, part -> new Trim(part.trim().from(), part.trim().to(), Long.MAX_VALUE));
    }

    static void add(Distribution pool, Capture capture, Trim trim) {
        long[] samples = capture.samplesNanos();
        try {
            for (int i = trim.from(); i < trim.to(); i++) {
                if (samples[i] <= trim.longestKeptNanos()) {
                    pool.add(samples[i]);
                }
            }
        } catch (ArithmeticException e) {
            throw CaptureException.invalid(capture.name() + ": the frame times add up to centuries; check the unit");
        }
    }

    private static Stats stats(List<Part> parts, Function<Part, Trim> stage) {
        Distribution pool = new Distribution();
        parts.forEach(part -> add(pool, part.capture(), stage.apply(part)));
        return Stats.of(
                pool,
                parts.stream().mapToLong(part -> part.capture().rejected()).sum());
    }
}
