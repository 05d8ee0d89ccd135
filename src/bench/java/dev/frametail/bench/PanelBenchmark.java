package dev.frametail.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Adds a batch of 60 to a run of a given length, then reads. The run is built anew before it has grown by a sixth. */
@State(Scope.Thread)
public class PanelBenchmark {
    private static final int BATCH = 60;
    private static final int BATCHES = 100;

    @Param
    public Subject subject;

    @Param
    public Shape shape;

    @Param("36000")
    public int length;

    private long[] nanos;
    private Subject.Instance run;
    private int next;

    @Setup(Level.Trial)
    public void makeFrames() {
        nanos = shape.nanos(length + length / 6);
        next = nanos.length;
    }

    /** Built as a live run is, with a reading after each batch, so that no work is left over for the measurement. */
    @Setup(Level.Invocation)
    public void keepLength(Blackhole sink) {
        if (next + BATCHES * BATCH > nanos.length) {
            run = subject.create();
            for (next = 0; next < length; ) {
                addBatch();
                if (subject == Subject.FRAMETAIL || next >= length) {
                    sink.consume(run.read().get());
                }
            }
        }
    }

    @Benchmark
    @OperationsPerInvocation(BATCHES)
    public void addAndRead(Blackhole sink) {
        for (int batch = 0; batch < BATCHES; batch++) {
            addBatch();
            sink.consume(run.read().get());
        }
    }

    private void addBatch() {
        for (int i = next; i < next + BATCH; i++) {
            run.add().accept(nanos[i]);
        }
        next += BATCH;
    }
}
