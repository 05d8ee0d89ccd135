package dev.frametail.bench;

import com.sun.management.ThreadMXBean;
import dev.frametail.stats.Distribution;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** The exact distribution beside the sketches: time, growth with length, error and allocation. */
final class StatsBench {
    private static final int ROUNDS = 3;
    private static final int[] LENGTHS = {36_000, 360_000, 3_600_000};

    private StatsBench() {}

    static void run() throws RunnerException {
        for (Shape shape : Shape.values()) {
            Rounds rounds = new Rounds();
            for (int round = 0; round < ROUNDS; round++) {
                for (int length : LENGTHS) {
                    for (Subject subject :
                            length == LENGTHS[2] ? new Subject[] {Subject.FRAMETAIL} : Subject.values()) {
                        rounds.add(name(subject, length), microsPerBatch(subject, shape, length));
                    }
                }
            }
            System.out.println("-- " + shape);
            rounds.printEach("us");
            for (int step = 0; step < 2; step++) {
                for (Subject peer : Arrays.copyOfRange(Subject.values(), 1, Subject.values().length)) {
                    rounds.printRatio(name(peer, LENGTHS[step]), name(Subject.FRAMETAIL, LENGTHS[step]));
                }
                rounds.printRatio(name(Subject.FRAMETAIL, LENGTHS[step + 1]), name(Subject.FRAMETAIL, LENGTHS[step]));
            }
            printErrors(shape);
            printAllocation(shape);
        }
    }

    private static double microsPerBatch(Subject subject, Shape shape, int length) throws RunnerException {
        // The longest run takes an iteration's time just to build.
        TimeValue iteration = TimeValue.milliseconds(length == LENGTHS[2] ? 700 : 250);
        return new Runner(new OptionsBuilder()
                        .include(PanelBenchmark.class.getName())
                        .param("subject", subject.name())
                        .param("shape", shape.name())
                        .param("length", String.valueOf(length))
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.MICROSECONDS)
                        .forks(1)
                        // A growing heap would time the kernel's page faults.
                        .jvmArgs("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch")
                        .warmupIterations(2)
                        .warmupTime(iteration)
                        .measurementIterations(2)
                        .measurementTime(iteration)
                        .verbosity(VerboseMode.SILENT)
                        .shouldFailOnError(true)
                        .build())
                .runSingle()
                .getPrimaryResult()
                .getScore();
    }

    private static void printErrors(Shape shape) {
        long[] nanos = shape.nanos(LENGTHS[1]);
        long[] sorted = Arrays.stream(nanos).sorted().toArray();
        double position = 0.999 * (sorted.length - 1);
        double exact = sorted[(int) position] + (position % 1) * (sorted[(int) position + 1] - sorted[(int) position]);
        for (Subject subject : Subject.values()) {
            Subject.Instance run = subject.create();
            Arrays.stream(nanos).forEach(run.add());
            System.out.printf(
                    Locale.ROOT,
                    "%s is off by %.3f%% on P99.9%n",
                    subject,
                    Math.abs(100 * (run.p999Nanos().getAsDouble() / exact - 1)));
        }
    }

    private static void printAllocation(Shape shape) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long[] nanos = shape.nanos(2 * LENGTHS[1]);
        Distribution frames = Distribution.of(Arrays.copyOf(nanos, LENGTHS[1]));
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = LENGTHS[1]; i < nanos.length; i++) {
            frames.add(nanos[i]);
        }
        System.out.printf(
                Locale.ROOT,
                "adding allocates %.3f bytes a sample; %,d of %,d values are distinct%n",
                (double) (threads.getCurrentThreadAllocatedBytes() - before) / LENGTHS[1],
                Arrays.stream(nanos, 0, LENGTHS[1]).distinct().count(),
                LENGTHS[1]);
    }

    private static String name(Subject subject, int length) {
        return subject + " at " + length;
    }
}
