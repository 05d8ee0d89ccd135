package dev.frametail.diagnosis.system;

import dev.frametail.recording.Signal;
import dev.frametail.recording.SystemEvidence;
import dev.frametail.recording.SystemEvidence.Track;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What the system's tracks say of whole seconds, where stalls speak of single frames. */
public record SteadyLoad(SystemEvidence system) {
    private static final double WHOLE_CORE_MS = 1000;
    private static final double NEARLY_A_CORE = 0.9;
    private static final double NOTABLE_WAIT = 0.15;
    private static final double NOTABLE_PROGRAM = 0.3;

    /**
     * The render thread often had no processor.
     *
     * @param programs those that kept a good part of a core busy on average, the busiest first
     */
    public record Crowding(double waitShare, List<Track> programs) {}

    /** The game's thread that ran nearly all through this time, if one did. */
    public Optional<Track> busyThread(long startNanos, long endNanos) {
        return system.tracks().stream()
                .filter(track -> track.signal() == Signal.RENDER_RUNNING || track.signal() == Signal.THREAD_RUNNING)
                .filter(track -> track.mean(startNanos, endNanos) >= NEARLY_A_CORE * WHOLE_CORE_MS)
                .findFirst();
    }

    public Optional<Crowding> crowding() {
        List<Track> programs = system.tracks().stream()
                .filter(track -> track.signal() == Signal.PROGRAM_RUNNING)
                .filter(track -> track.mean() >= NOTABLE_PROGRAM * WHOLE_CORE_MS)
                .sorted(Comparator.comparingDouble((Track track) -> track.mean())
                        .reversed())
                .toList();
        return system.tracks().stream()
                .filter(track -> track.signal() == Signal.RENDER_QUEUED && !programs.isEmpty())
                .filter(track -> track.quantile(0.5) >= NOTABLE_WAIT * WHOLE_CORE_MS)
                .findFirst()
                .map(track -> new Crowding(track.mean() / WHOLE_CORE_MS, programs));
    }
}
