package dev.frametail.recording;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the operating system did during a run: in detail for each spike, and as coarse tracks for the whole run. It
 * holds measurements and no verdicts. Every list has a greatest length, so a run of any length needs a few megabytes.
 * It is stored and sent as JSON, so the fields keep their names. A constructor throws {@link IllegalArgumentException}
 * for what no recorder writes.
 *
 * @param cores how many processors the game could use
 * @param signals those that this system counts. One that is listed and appears nowhere else was zero
 * @param stalls in the order of their rows
 */
public record SystemEvidence(int cores, List<Signal> signals, List<Track> tracks, List<Stall> stalls) {
    public static final SystemEvidence NONE = new SystemEvidence(0, List.of(), List.of(), List.of());

    public static final int MOST_TRACKS = 32;
    public static final int MOST_STEPS = 1800;
    public static final int MOST_STALLS = 5000;
    public static final int MOST_USAGES = 20;
    public static final int LONGEST_NAME = 64;

    private static final int BYTES_PER_USAGE = 100;
    private static final double LARGEST_AMOUNT = 1e12;
    private static final long LONGEST_NANOS = 10_000_000_000_000_000L;

    public SystemEvidence {
        require(cores >= 0, "'cores' is negative");
        require(tracks.size() <= MOST_TRACKS, "it has more than " + MOST_TRACKS + " tracks");
        require(stalls.size() <= MOST_STALLS, "it has more than " + MOST_STALLS + " stalls");
        signals = known(signals.stream().distinct().sorted(), signal -> signal == Signal.UNKNOWN);
        tracks = known(tracks.stream(), track -> track.signal() == Signal.UNKNOWN);
        stalls = stalls.stream().sorted(Comparator.comparingInt(Stall::row)).toList();
    }

    /**
     * One signal through the run, in equal steps on the axis of {@link Frames#endNanos}.
     *
     * @param name a thread's or a program's. Empty for the game or the system as a whole, and for programs that are not
     *     named
     * @param perSecond the mean rate in each step, in the signal's unit: 1000 ms a second is one whole core
     */
    public record Track(Signal signal, String name, long startNanos, long stepNanos, float[] perSecond) {
        public Track {
            requireName(name);
            require(perSecond.length <= MOST_STEPS, "a track has more than " + MOST_STEPS + " steps");
            require(stepNanos > 0 && stepNanos <= LONGEST_NANOS / MOST_STEPS, "a track's step is out of range");
            require(startNanos >= -LONGEST_NANOS && startNanos <= LONGEST_NANOS, "a track's start is out of range");
            for (float rate : perSecond) {
                requireAmount(rate);
            }
        }

        /** The rate that this share of the steps does not exceed. */
        public double quantile(double share) {
            float[] sorted = perSecond.clone();
            Arrays.sort(sorted);
            return sorted.length == 0 ? 0 : sorted[(int) (share * (sorted.length - 1))];
        }

        public double mean() {
            return mean(startNanos, startNanos + perSecond.length * stepNanos);
        }

        /** Of the steps that a stretch touches; 0 if there are none. */
        public double mean(long fromNanos, long toNanos) {
            return IntStream.range(stepAt(fromNanos), stepAt(toNanos + stepNanos - 1))
                    .mapToDouble(step -> perSecond[step])
                    .average()
                    .orElse(0);
        }

        Track between(long fromNanos, long toNanos) {
            int from = stepAt(fromNanos);
            int to = Math.max(from, stepAt(toNanos + stepNanos - 1));
            long start = startNanos + from * stepNanos - fromNanos;
            return new Track(signal, name, start, stepNanos, Arrays.copyOfRange(perSecond, from, to));
        }

        private int stepAt(long nanos) {
            return (int) Math.max(0, Math.min(perSecond.length, (nanos - startNanos) / stepNanos));
        }
    }

    /** What was counted during the long frame in one row. */
    public record Stall(int row, List<Usage> usages) {
        public Stall {
            require(row >= 0, "a stall's 'row' is negative");
            require(usages.size() <= MOST_USAGES, "a stall has more than " + MOST_USAGES + " usages");
            usages = known(usages.stream(), usage -> usage.signal() == Signal.UNKNOWN);
        }
    }

    /**
     * One thread's, one program's or the game's part in a stall, in the signal's unit.
     *
     * @param name as a {@link Track}'s. Two threads may share one, while a program's processes are added up
     * @param usual what it counts in as long a time in the seconds around
     */
    public record Usage(Signal signal, String name, float amount, float usual) {
        public Usage {
            requireName(name);
            requireAmount(amount);
            requireAmount(usual);
        }

        public double excess() {
            return amount - usual;
        }
    }

    /** Whether the system was watched at all. */
    @JsonIgnore
    public boolean isPresent() {
        return !signals.isEmpty();
    }

    /**
     * The part within a stretch, on a time axis that starts with it.
     *
     * @param newRow gives a negative number for a row outside the stretch
     */
    public SystemEvidence between(long startNanos, long endNanos, IntUnaryOperator newRow) {
        return new SystemEvidence(
                cores,
                signals,
                tracks.stream()
                        .map(track -> track.between(startNanos, endNanos))
                        .toList(),
                stalls.stream()
                        .filter(stall -> newRow.applyAsInt(stall.row()) >= 0)
                        .map(stall -> new Stall(newRow.applyAsInt(stall.row()), stall.usages()))
                        .toList());
    }

    /** What may leave the machine: other programs keep their figures and lose their names. */
    public SystemEvidence withoutProgramNames() {
        return new SystemEvidence(
                cores,
                signals,
                tracks.stream()
                        .map(track -> isPrivate(track.signal(), track.name())
                                ? new Track(
                                        track.signal(), "", track.startNanos(), track.stepNanos(), track.perSecond())
                                : track)
                        .toList(),
                stalls.stream()
                        .map(stall -> new Stall(
                                stall.row(),
                                stall.usages().stream()
                                        .map(usage -> isPrivate(usage.signal(), usage.name())
                                                ? new Usage(usage.signal(), "", usage.amount(), usage.usual())
                                                : usage)
                                        .toList()))
                        .toList());
    }

    public boolean namesPrograms() {
        return tracks.stream().anyMatch(track -> isPrivate(track.signal(), track.name()))
                || stalls.stream()
                        .flatMap(stall -> stall.usages().stream())
                        .anyMatch(usage -> isPrivate(usage.signal(), usage.name()));
    }

    /** Whether programs were busy during its spikes, whose names have been taken out. */
    public boolean withholdsNames() {
        return stalls.stream()
                .flatMap(stall -> stall.usages().stream())
                .anyMatch(usage -> usage.signal().isOfProgram() && usage.name().isEmpty());
    }

    public long heapBytes() {
        return tracks.stream()
                        .mapToLong(track -> (long) Float.BYTES * track.perSecond().length)
                        .sum()
                + stalls.stream()
                        .mapToLong(
                                stall -> BYTES_PER_USAGE * (1L + stall.usages().size()))
                        .sum();
    }

    private static boolean isPrivate(Signal signal, String name) {
        return signal.isOfProgram() && !name.isEmpty() && !name.equals(Signal.RECORDER);
    }

    private static <T> List<T> known(Stream<T> all, Predicate<T> isUnknown) {
        return all.filter(isUnknown.negate()).toList();
    }

    private static void requireName(String name) {
        require(name.length() <= LONGEST_NAME, "a name is longer than " + LONGEST_NAME + " characters");
    }

    private static void requireAmount(float amount) {
        require(amount >= 0 && amount <= LARGEST_AMOUNT, "an amount is negative, or too large");
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
