package dev.frametail.analysis;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Works on a study's groups or runs on all cores, if it is so small that all its distributions may be in memory at once. */
final class SideBySide {
    private static final long MOST_FRAMES = 500_000;

    private SideBySide() {}

    /** The results are in the order of the indexes. */
    static <T> List<T> map(Study study, int count, IntFunction<T> work) {
        IntStream indexes = IntStream.range(0, count);
        return (count > 1 && frames(study) <= MOST_FRAMES ? indexes.parallel() : indexes)
                .mapToObj(work)
                .toList();
    }

    private static long frames(Study study) {
        return study.groups().stream()
                .flatMap(group -> group.runs().stream())
                .mapToLong(run -> run.recording().samplesNanos().length)
                .sum();
    }
}
