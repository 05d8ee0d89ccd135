package dev.frametail.diagnosis;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Checks the GPU's busy time and its load against each other, and picks the one to trust in each second. */
final class GpuReadings {
    /** The two are measured differently, and differ by less in any log. */
    private static final double DISAGREEMENT = 0.3;

    /** A sensor lags the frames, so they also disagree for a moment whenever the scene changes. */
    private static final double LEAST_LASTING_SHARE = 0.15;

    private static final int FEWEST_LASTING_SECONDS = 3;
    private static final double IDLE_PERCENT = 1;
    private static final double LOW_PERCENT = 10;
    private static final double WORKING_WATTS = 100;

    private final List<MeasuredSecond> seconds;
    private final Caps caps;
    private final List<Doubt> doubts = new ArrayList<>();
    private final boolean isLoadStuck;
    private final boolean isBusyAboveLoad;
    private final boolean isShared;
    private boolean isBusyWrong;

    GpuReadings(Recording recording, List<MeasuredSecond> seconds, Caps caps) {
        this.seconds = seconds;
        this.caps = caps;
        isLoadStuck = checkLoad(recording);
        int[] above = lasting(GpuReadings::hasBusyAboveLoad);
        isBusyAboveLoad = above.length > 0;
        isShared = lasting(GpuReadings::hasLoadAboveBusy).length > 0;
        if (isBusyAboveLoad) {
            doubt(above);
        }
    }

    GpuUse at(int index) {
        MeasuredSecond second = seconds.get(index);
        if (isShared && hasLoadAboveBusy(second)) {
            return new GpuUse(second.loadShare(), GpuUse.Source.SHARED_LOAD);
        }
        Doubt.Kind doubt = isBusyAboveLoad && hasBusyAboveLoad(second) ? tieBreak(index) : null;
        if (doubt == Doubt.Kind.BUSY_ABOVE_LOAD) {
            return GpuUse.UNKNOWN;
        }
        if (second.busyShare() >= 0 && doubt != Doubt.Kind.BUSY_ABOVE_LOAD_AT_CAP) {
            return new GpuUse(second.busyShare(), GpuUse.Source.BUSY_TIME);
        }
        if (second.loadShare() >= 0 && !isLoadStuck) {
            return new GpuUse(second.loadShare(), GpuUse.Source.LOAD_SENSOR);
        }
        return second.engineGpuShare() >= 0
                ? new GpuUse(second.engineGpuShare(), GpuUse.Source.ENGINE_TIMER)
                : GpuUse.UNKNOWN;
    }

    List<Doubt> doubts() {
        return doubts;
    }

    /** Whether GPU busy cannot be trusted for most of the run, so that no spike's cause should rest on it. */
    boolean isBusyWrong() {
        return isBusyWrong;
    }

    private boolean checkLoad(Recording recording) {
        double load = Readings.of(recording, Channel.GPU_LOAD, seconds).percentile(90);
        double watts = Readings.of(recording, Channel.GPU_POWER, seconds).median();
        double busy = new Readings(seconds.stream().mapToDouble(MeasuredSecond::busyShare)).median();
        boolean isStuck =
                !(busy < DISAGREEMENT) && (load <= IDLE_PERCENT || (load <= LOW_PERCENT && watts >= WORKING_WATTS));
        if (isStuck) {
            doubts.add(new Doubt(
                    Doubt.Kind.STUCK_LOAD, Channel.GPU_LOAD, load / 100, watts >= WORKING_WATTS ? watts : Double.NaN));
        }
        return isStuck;
    }

    /** The seconds of which this holds, if they are enough to be no accident. */
    private int[] lasting(Predicate<MeasuredSecond> holds) {
        int[] found = IntStream.range(0, isLoadStuck ? 0 : seconds.size())
                .filter(i -> holds.test(seconds.get(i)))
                .toArray();
        int steps = Limits.FEWEST_SECONDS - 1;
        boolean hasStretch = IntStream.range(steps, found.length).anyMatch(i -> found[i] - found[i - steps] == steps);
        return hasStretch || found.length >= Math.max(FEWEST_LASTING_SECONDS, LEAST_LASTING_SHARE * seconds.size())
                ? found
                : new int[0];
    }

    private void doubt(int[] disagreeing) {
        Map<Doubt.Kind, Integer> kinds = new EnumMap<>(Doubt.Kind.class);
        Arrays.stream(disagreeing).forEach(i -> kinds.merge(tieBreak(i), 1, Integer::sum));
        Doubt.Kind kind =
                Collections.max(kinds.entrySet(), Map.Entry.comparingByValue()).getKey();
        doubts.add(new Doubt(
                kind,
                Channel.GPU_BUSY,
                new Readings(Arrays.stream(disagreeing)
                                .mapToDouble(i -> seconds.get(i).busyShare()))
                        .median(),
                new Readings(Arrays.stream(disagreeing)
                                .mapToDouble(i -> seconds.get(i).loadShare()))
                        .median()));
        isBusyWrong = kind != Doubt.Kind.BUSY_ABOVE_LOAD_WITH_QUEUE && 2 * disagreeing.length > seconds.size();
    }

    private Doubt.Kind tieBreak(int index) {
        MeasuredSecond second = seconds.get(index);
        if (caps.at(index) != null) {
            return Doubt.Kind.BUSY_ABOVE_LOAD_AT_CAP;
        }
        return second.backlogShare() >= Limits.GPU_BOUND_SHARE && !second.hasVsync()
                ? Doubt.Kind.BUSY_ABOVE_LOAD_WITH_QUEUE
                : Doubt.Kind.BUSY_ABOVE_LOAD;
    }

    private static boolean hasBusyAboveLoad(MeasuredSecond second) {
        return second.busyShare() >= Limits.MOSTLY_BUSY_SHARE
                && second.busyShare() - second.loadShare() >= DISAGREEMENT;
    }

    private static boolean hasLoadAboveBusy(MeasuredSecond second) {
        return second.loadShare() >= Limits.MOSTLY_BUSY_SHARE
                && second.loadShare() - second.busyShare() >= DISAGREEMENT;
    }
}
