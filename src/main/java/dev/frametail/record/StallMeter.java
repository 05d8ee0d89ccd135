package dev.frametail.record;

import dev.frametail.record.SampleFile.Counter;
import dev.frametail.record.SampleFile.Reading;
import dev.frametail.recording.Signal;
import dev.frametail.recording.SystemEvidence;
import dev.frametail.recording.SystemEvidence.Usage;
import dev.frametail.stats.Nanos;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Estimates what each counter counted during one long frame. The readings that overlap the frame also cover some time
 * outside it, so the counter's usual rate is taken off for that time.
 */
final class StallMeter {
    private static final long BLOCK_NANOS = 250 * Nanos.PER_MS;
    private static final int BLOCKS = 8;

    /** How far before and after a frame its usual rates are taken from. */
    static final long AROUND_NANOS = BLOCKS * BLOCK_NANOS;

    /** A driver writes a shader to its cache from a queue, a little after compiling it. */
    private static final long SHADER_WRITE_DELAY_NANOS = 40 * Nanos.PER_MS;

    /** Programs are read as soon as the game has to wait. One that was read this long after a frame may have run later. */
    private static final long LATE_NANOS = 100 * Nanos.PER_MS;

    /** A thread or a program that was busy for less of the frame is not worth its name. */
    private static final double LEAST_SHARE = 0.1;

    private static final int MOST_OF_A_SIGNAL = 4;

    private final long startNanos;
    private final long endNanos;
    private final long watchedFromNanos;
    private final long watchedUntilNanos;

    StallMeter(long startNanos, long endNanos, long watchedFromNanos, long watchedUntilNanos) {
        this.startNanos = startNanos;
        this.endNanos = endNanos;
        this.watchedFromNanos = watchedFromNanos;
        this.watchedUntilNanos = watchedUntilNanos;
    }

    /** The largest of each signal come first, so that no signal is crowded out. */
    List<Usage> usages(Collection<Reading> around) {
        Map<Counter, Sums> sums = new LinkedHashMap<>();
        around.forEach(
                reading -> sums.computeIfAbsent(reading.counter(), Sums::new).add(reading));
        Map<Signal, List<Usage>> bySignal = new EnumMap<>(Signal.class);
        sums.values().stream()
                .map(Sums::usage)
                .filter(this::matters)
                .sorted(Comparator.comparingDouble(usage -> -(usage.amount() + usage.excess())))
                .forEach(usage -> bySignal.computeIfAbsent(usage.signal(), first -> new ArrayList<>())
                        .add(usage));
        List<Usage> kept = new ArrayList<>();
        for (int rank = 0; rank < MOST_OF_A_SIGNAL; rank++) {
            for (List<Usage> usages : bySignal.values()) {
                if (rank < usages.size() && kept.size() < SystemEvidence.MOST_USAGES) {
                    kept.add(usages.get(rank));
                }
            }
        }
        return kept;
    }

    private boolean matters(Usage usage) {
        return switch (usage.signal()) {
            case RENDER_RUNNING, RENDER_QUEUED -> true;
            case GAME_VIDEO_MEMORY -> false;
            case PROGRAM_DISK -> usage.amount() >= 1;
            default ->
                usage.signal().unit().equals("ms")
                        ? usage.amount() >= LEAST_SHARE * Nanos.toMs((double) (endNanos - startNanos))
                        : usage.amount() > 0;
        };
    }

    /** One counter's readings: those that overlap the frame, and the blocks of time on either side. */
    private final class Sums {
        private final Counter counter;
        private final double[] before = new double[BLOCKS];
        private final double[] after = new double[BLOCKS];
        private double overlapping;
        private long fromNanos = startNanos;
        private long toNanos = endNanos;

        Sums(Counter counter) {
            this.counter = counter;
        }

        void add(Reading reading) {
            long delayNanos = counter.signal() == Signal.SHADER_WRITES ? SHADER_WRITE_DELAY_NANOS : 0;
            boolean overlaps = reading.toNanos() > startNanos && reading.fromNanos() < endNanos + delayNanos;
            if (overlaps && counter.signal() == Signal.PROGRAM_RUNNING && reading.toNanos() > endNanos + LATE_NANOS) {
                overlapping += partIn(reading, startNanos, endNanos);
            } else if (overlaps) {
                overlapping += reading.amount();
                fromNanos = Math.min(fromNanos, reading.fromNanos());
                toNanos = Math.max(toNanos, reading.toNanos());
            }
            for (int block = 0; block < BLOCKS; block++) {
                before[block] +=
                        partIn(reading, startNanos - (block + 1) * BLOCK_NANOS, startNanos - block * BLOCK_NANOS);
                after[block] += partIn(reading, endNanos + block * BLOCK_NANOS, endNanos + (block + 1) * BLOCK_NANOS);
            }
        }

        Usage usage() {
            double rate = usualPerNano();
            long frameNanos = endNanos - startNanos;
            double amount = Math.max(0, overlapping - rate * (toNanos - fromNanos - frameNanos));
            if (counter.thread() != 0 && counter.signal().unit().equals("ms")) {
                amount = Math.min(amount, Nanos.toMs((double) frameNanos));
            }
            return new Usage(counter.signal(), counter.name(), rounded(amount), rounded(rate * frameNanos));
        }

        /** The median of the blocks that were watched. Of two middle ones the lower, so that a step up is unusual. */
        private double usualPerNano() {
            int earlier = (int) Math.min(BLOCKS, (startNanos - watchedFromNanos) / BLOCK_NANOS);
            int later = (int) Math.min(BLOCKS, (watchedUntilNanos - endNanos) / BLOCK_NANOS);
            double[] blocks = Arrays.copyOf(before, earlier + later);
            System.arraycopy(after, 0, blocks, earlier, later);
            Arrays.sort(blocks);
            return blocks.length == 0 ? 0 : blocks[(blocks.length - 1) / 2] / BLOCK_NANOS;
        }
    }

    private static double partIn(Reading reading, long fromNanos, long toNanos) {
        long shared = Math.min(reading.toNanos(), toNanos) - Math.max(reading.fromNanos(), fromNanos);
        return shared <= 0 ? 0 : reading.amount() * shared / (reading.toNanos() - reading.fromNanos());
    }

    static float rounded(double amount) {
        return (float) (Math.rint(amount * 100) / 100);
    }
}
