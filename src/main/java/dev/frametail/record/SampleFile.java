package dev.frametail.record;

import dev.frametail.recording.Signal;
import dev.frametail.recording.SystemEvidence;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The samples of one run, in a temporary file. Some capture tools give no frame before the end, so every sample must be
 * kept, and a long session's would not fit in memory. A reading takes about four bytes.
 */
final class SampleFile implements SystemProbe.Sink {
    /** Beyond these, as in a long session full of short-lived threads, counters share one nameless entry. */
    private static final int MOST_COUNTERS = 20_000;

    private static final int NEW_SAMPLE = 0;
    private static final long TIME_STEP_NANOS = 250_000;
    private static final double STEPS_PER_UNIT = 100;
    private static final int BUFFER_BYTES = 4096;

    record Counter(Signal signal, long thread, String name) {}

    record Reading(Counter counter, long fromNanos, long toNanos, double amount) {}

    private final Path path;
    private final DataOutputStream out;
    private final List<Counter> counters = new ArrayList<>();
    private final Map<Counter, Integer> numbers = new HashMap<>();
    private final long startNanos;
    private long sampleNanos;

    SampleFile(Path path, long startNanos) throws IOException {
        this.path = path;
        this.startNanos = startNanos;
        sampleNanos = startNanos;
        out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(path), BUFFER_BYTES));
    }

    /** Begins a sample. This and {@link #add} throw an {@link UncheckedIOException} if the disk is full. */
    void begin(long nowNanos) {
        long steps = (nowNanos - sampleNanos) / TIME_STEP_NANOS;
        sampleNanos += steps * TIME_STEP_NANOS;
        write(NEW_SAMPLE);
        write(steps);
    }

    @Override
    public void add(Signal signal, long thread, String name, long sinceNanos, double amount) {
        long steps = Math.round(amount * STEPS_PER_UNIT);
        if (steps > 0) {
            String brief = name.substring(0, Math.min(name.length(), SystemEvidence.LONGEST_NAME));
            write(numberOf(new Counter(signal, thread, brief)));
            write(Math.max(1, Math.round((double) (sampleNanos - sinceNanos) / TIME_STEP_NANOS)));
            write(steps);
        }
    }

    void close() throws IOException {
        out.close();
    }

    /** Hands over the readings in order, as far as they were written, and says when the last sample was taken. */
    long replay(Consumer<Reading> each) throws IOException {
        long nanos = startNanos;
        try (DataInputStream in =
                new DataInputStream(new BufferedInputStream(Files.newInputStream(path), BUFFER_BYTES))) {
            while (true) {
                int number = (int) read(in);
                long spanNanos = read(in) * TIME_STEP_NANOS;
                if (number == NEW_SAMPLE) {
                    nanos += spanNanos;
                } else {
                    each.accept(
                            new Reading(counters.get(number - 1), nanos - spanNanos, nanos, read(in) / STEPS_PER_UNIT));
                }
            }
        } catch (EOFException end) {
            return nanos;
        }
    }

    private int numberOf(Counter counter) {
        boolean isKept = counters.size() < MOST_COUNTERS || numbers.containsKey(counter);
        return numbers.computeIfAbsent(isKept ? counter : new Counter(counter.signal(), 0, ""), first -> {
            counters.add(first);
            return counters.size();
        });
    }

    /** Seven bits to a byte, the lowest first. */
    private void write(long number) {
        try {
            long rest = number;
            for (; rest >= 0x80; rest >>>= 7) {
                out.write((int) (rest | 0x80));
            }
            out.write((int) rest);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static long read(DataInputStream in) throws IOException {
        long number = 0;
        for (int shift = 0; ; shift += 7) {
            int part = in.readUnsignedByte();
            number |= (long) (part & 0x7f) << shift;
            if (part < 0x80) {
                return number;
            }
        }
    }
}
