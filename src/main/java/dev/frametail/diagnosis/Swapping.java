package dev.frametail.diagnosis;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Sensor;
import dev.frametail.stats.Nanos;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Spikes that come while the system moves memory to the disk, and hardly otherwise.
 *
 * @param spikes those that came while swap grew, out of the {@code ofSpikes} that are listed
 * @param startSeconds of the first of them
 */
public record Swapping(int spikes, int ofSpikes, double startSeconds, double fromGib, double toGib) {
    private static final long NEAR_NANOS = 2 * Nanos.PER_SECOND;
    private static final double LEAST_STEP_GIB = 0.005;
    private static final double LEAST_GROWTH_GIB = 0.1;
    private static final double TELLING_GROWTH_GIB = 1;
    private static final double MOST_CHANCE = 0.05;
    private static final int FEWEST_SPIKES = 3;

    /** Spikes must be this many times as frequent while swap grows as in the rest of the run. */
    private static final double LEAST_RATE_RATIO = 4;

    static @Nullable Swapping in(Recording recording, Limits limits, List<Spike> spikes) {
        Sensor swap = recording.sensor(Channel.SWAP_USED).orElse(null);
        if (swap == null) {
            return null;
        }
        List<Spike> during =
                spikes.stream().filter(spike -> grows(swap, nanos(spike))).toList();
        long growing = limits.judged().stream()
                .filter(each -> grows(swap, each.second().startNanos()))
                .count();
        long calm = limits.judged().size() - growing;
        int others = spikes.size() - during.size();
        if (during.size() < Math.max(FEWEST_SPIKES, others)
                || during.size() * (double) calm < LEAST_RATE_RATIO * others * growing) {
            return null;
        }
        double fromGib = swap.at(Math.max(0, nanos(during.get(0)) - NEAR_NANOS));
        double toGib = swap.at(nanos(during.get(during.size() - 1)) + NEAR_NANOS);
        // Swap that creeps up all along is near every spike, whatever their cause.
        boolean mayBeChance = Math.pow((double) growing / limits.judged().size(), during.size()) > MOST_CHANCE;
        return toGib - fromGib >= (mayBeChance ? TELLING_GROWTH_GIB : LEAST_GROWTH_GIB)
                ? new Swapping(during.size(), spikes.size(), during.get(0).atSeconds(), fromGib, toGib)
                : null;
    }

    private static long nanos(Spike spike) {
        return Nanos.fromMs(1000 * spike.atSeconds());
    }

    private static boolean grows(Sensor swap, long nanos) {
        return swap.at(nanos + NEAR_NANOS) - swap.at(Math.max(0, nanos - NEAR_NANOS)) >= LEAST_STEP_GIB;
    }
}
