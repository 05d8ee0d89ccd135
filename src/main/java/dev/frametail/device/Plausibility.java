package dev.frametail.device;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Refuses timings that the test cannot produce. The bounds are wide: a very slow or disturbed device must get through. */
public final class Plausibility {
    private static final int MAX_WORKERS = 1024;
    private static final int VARIED_TIMES = 5;
    private static final double LONGEST_ITEM_MS = 20_000;
    /** Above the fastest screens on sale. Frames come no faster than refreshes, so it bounds both. */
    private static final double MAX_FRAMES_PER_SECOND = 1500;
    /** About one operation for each clock cycle, which is impossible: each includes a sine and a square root. */
    private static final double MAX_WORKER_OPS_PER_SECOND = 5e9;

    private Plausibility() {}

    static void check(Timings timings) {
        checkFrames("refreshGapsMs", timings.refreshGapsMs(), timings.workload().screenMs());
        checkProcessor(timings.cpu(), timings.workload());
        double[][] render = timings.render().passes();
        requirePasses("render.passes", render.length);
        for (int pass = 0; pass < render.length; pass++) {
            checkFrames(
                    "render.passes[" + pass + "]",
                    render[pass],
                    timings.workload().passMs());
        }
    }

    /**
     * For timings that are to move the scale. Frames can be perfectly even, as the screen paces them, but blocks of work never
     * are: not all of them alike, and not one varied pass the very copy of another. A coarse clock may well repeat a pass that
     * has only two or three different times.
     */
    public static void requireRealClock(Timings timings) {
        List<double[]> passes =
                Arrays.stream(timings.cpu().passes()).flatMap(Arrays::stream).toList();
        require(
                passes.stream()
                                .flatMapToDouble(Arrays::stream)
                                .distinct()
                                .limit(2)
                                .count()
                        > 1,
                "Every block of 'cpu.passes' took the very same time, which no real clock gives.");
        List<List<Double>> varied = passes.stream()
                .filter(blocksMs -> Arrays.stream(blocksMs).distinct().count() >= VARIED_TIMES)
                .map(blocksMs -> Arrays.stream(blocksMs).boxed().toList())
                .toList();
        require(
                Set.copyOf(varied).size() == varied.size(),
                "'cpu.passes' repeats one pass to the last digit, which no real clock gives.");
    }

    /** One long frame can give a pass of impossibly short frames a normal length, so the scored rate is checked too. */
    static double requirePossibleFrameRate(String field, double perSecond) {
        require(
                perSecond <= MAX_FRAMES_PER_SECOND,
                "'%s' comes to %.0f frames a second, which no screen shows.",
                field,
                perSecond);
        return perSecond;
    }

    private static void checkProcessor(Timings.Cpu cpu, Workload workload) {
        require(cpu.operationsPerBlock() >= 1, "'cpu.operationsPerBlock' must be at least 1.");
        requirePasses("cpu.passes", cpu.passes().length);
        int workers = cpu.passes()[0].length;
        require(
                workers >= 1 && workers <= MAX_WORKERS,
                "'cpu.passes' must have 1 to %d workers, not %d.",
                MAX_WORKERS,
                workers);
        for (int pass = 0; pass < Workload.PASSES; pass++) {
            require(cpu.passes()[pass].length == workers, "Every pass of 'cpu.passes' must have the same workers.");
            for (int worker = 0; worker < workers; worker++) {
                String field = "cpu.passes[" + pass + "][" + worker + "]";
                double[] blocksMs = cpu.passes()[pass][worker];
                checkLength(field, blocksMs, workload.passMs());
                require(Arrays.stream(blocksMs).allMatch(ms -> ms > 0), "'%s' has a block that took no time.", field);
                double rate = Processor.opsPerSecond(cpu.operationsPerBlock(), blocksMs);
                require(
                        rate <= MAX_WORKER_OPS_PER_SECOND,
                        "'%s' comes to %.2g operations a second, which no core does.",
                        field,
                        rate);
            }
        }
    }

    private static void checkFrames(String field, double[] intervalsMs, int expectedMs) {
        checkLength(field, intervalsMs, expectedMs);
        requirePossibleFrameRate(
                field, 1000 * intervalsMs.length / Arrays.stream(intervalsMs).sum());
    }

    /** A pass ends only after the frame or block that crosses its time limit, so the longest one is not counted. */
    private static void checkLength(String field, double[] itemsMs, int expectedMs) {
        require(
                Arrays.stream(itemsMs).allMatch(ms -> ms >= 0 && ms <= LONGEST_ITEM_MS),
                "'%s' has a time that is negative or over %.0f ms.",
                field,
                LONGEST_ITEM_MS);
        double totalMs = Arrays.stream(itemsMs).sum();
        double longestMs = Arrays.stream(itemsMs).max().orElse(0);
        require(
                totalMs >= 0.6 * expectedMs && totalMs - longestMs <= 1.5 * expectedMs,
                "'%s' lasts %.0f ms, where the test runs it for %d ms.",
                field,
                totalMs,
                expectedMs);
    }

    private static void requirePasses(String field, int passes) {
        require(passes == Workload.PASSES, "'%s' must have %d passes, not %d.", field, Workload.PASSES, passes);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency for one private method.
    private static void require(boolean plausible, String reason, Object... details) {
        if (!plausible) {
            throw new ImplausibleException(String.format(Locale.ROOT, reason, details));
        }
    }
}
