package dev.frametail.diagnosis;

import dev.frametail.diagnosis.words.EvidenceWords;
import dev.frametail.recording.Channel;
import dev.frametail.recording.PresentMode;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a run's present mode or sync interval changes, and the rule that blames the spikes there on that. */
public final class ModeSwitches implements CauseRule {
    /** The spike may come this many frames before the switch shows, or after it while the queue drains. */
    private static final int FRAMES_BEFORE = 2;

    private static final int FRAMES_AFTER = 8;

    /** Where more of the run lies near a switch, so would its spikes by chance. */
    private static final double MOST_NEAR_SHARE = 0.2;

    private final Samples samples;
    private final BitSet switches = new BitSet();
    private final BitSet near = new BitSet();
    private final Map<PresentMode, Double> shares = new EnumMap<>(PresentMode.class);
    private final boolean isRoutine;
    private @Nullable Change first;

    /** Both modes are null if only the sync interval changed. */
    public record Change(
            double atSeconds,
            @Nullable PresentMode from,
            @Nullable PresentMode to) {}

    ModeSwitches(Samples samples) {
        this.samples = samples;
        FrameValues modes = samples.series(Channel.PRESENT_MODE);
        FrameValues syncIntervals = samples.series(Channel.SYNC_INTERVAL);
        int count = samples.has(Channel.PRESENT_MODE) || samples.has(Channel.SYNC_INTERVAL) ? samples.count() : 0;
        Map<PresentMode, int[]> frames = new EnumMap<>(PresentMode.class);
        PresentMode lastMode = null;
        double lastSync = -1;
        for (int i = 0; i < count; i++) {
            PresentMode mode = PresentMode.withCode(modes.at(i));
            if (mode != null) {
                frames.computeIfAbsent(mode, unseen -> new int[1])[0]++;
                if (lastMode != null && mode != lastMode) {
                    add(i, lastMode, mode);
                }
                lastMode = mode;
            }
            // PresentMon writes -1 where it does not know.
            double sync = syncIntervals.at(i);
            if (sync >= 0) {
                if (lastSync >= 0 && sync != lastSync) {
                    add(i, null, null);
                }
                lastSync = sync;
            }
        }
        double known = frames.values().stream().mapToInt(each -> each[0]).sum();
        frames.forEach((mode, each) -> shares.put(mode, each[0] / known));
        isRoutine = switches.cardinality() > 2 && near.cardinality() > MOST_NEAR_SHARE * count;
    }

    private void add(int sample, @Nullable PresentMode from, @Nullable PresentMode to) {
        switches.set(sample);
        near.set(Math.max(0, sample - FRAMES_BEFORE), sample + FRAMES_AFTER + 1);
        if (first == null) {
            first = new Change(Rounding.seconds(samples.endNanos(sample)), from, to);
        }
    }

    @Override
    public @Nullable Attribution attribute(int spike, double extraMs) {
        if (!explains(spike)) {
            return null;
        }
        int at = switches.nextSetBit(Math.max(0, spike - FRAMES_AFTER));
        PresentMode from =
                PresentMode.withCode(samples.series(Channel.PRESENT_MODE).at(at - 1));
        PresentMode to =
                PresentMode.withCode(samples.series(Channel.PRESENT_MODE).at(at));
        return new Attribution(Cause.DISPLAY, false, Attribution.Extras.NONE, () -> EvidenceWords.modeSwitch(from, to));
    }

    boolean explains(int sample) {
        return !isRoutine && near.get(sample);
    }

    public int count() {
        return switches.cardinality();
    }

    public @Nullable Change first() {
        return first;
    }

    /** Call only if there is a {@link #first}. */
    public double lastAtSeconds() {
        return Rounding.seconds(samples.endNanos(switches.length() - 1));
    }

    /** Whether the mode changes so often that a switch explains nothing. */
    public boolean isRoutine() {
        return isRoutine;
    }

    /** Of the frames whose mode is known, the largest first. */
    public Map<PresentMode, Double> shares() {
        return Rounding.largestFirst(shares);
    }
}
