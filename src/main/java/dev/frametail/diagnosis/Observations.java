package dev.frametail.diagnosis;

import dev.frametail.diagnosis.system.SteadyLoad;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The results of all the rules for one recording, from which come both a {@link Diagnosis}'s fields and its words. A
 * part is null if its rule found nothing, or could not be applied.
 */
public record Observations(
        Samples samples,
        Limits limits,
        List<Doubt> doubts,
        ModeSwitches switches,
        @Nullable Stutter stutter,
        ThrottlingRule.@Nullable Result throttlingSigns,
        @Nullable ClockDrop clockDrop,
        @Nullable HotProcessor hotProcessor,
        @Nullable Swapping swapping) {

    static Observations of(Recording recording) {
        Samples samples = new Samples(recording);
        Intervals intervals = Intervals.presented(samples);
        // A page or an app follows the display, and has no limit or sensors to be judged by the second.
        List<MeasuredSecond> seconds = samples.appKind() == AppKind.GAME ? Seconds.of(samples, intervals) : List.of();
        Caps caps = new Caps(seconds);
        GpuReadings gpu = new GpuReadings(recording, seconds, caps);
        if (gpu.isBusyWrong()) {
            samples.leaveOut(Channel.GPU_BUSY);
        }
        Limits limits = new Limits(seconds, caps, gpu, new SteadyLoad(recording.system()));
        ModeSwitches switches = new ModeSwitches(samples);
        Stutter stutter = samples.isEveryFrame() ? Stutter.of(samples, intervals, seconds, limits, switches) : null;
        // With frame generation a row's times are not those of its interval, so they need not add up.
        Stream<Doubt> ofChannels = samples.doubts().stream()
                .filter(doubt -> doubt.kind() != Doubt.Kind.LONGER_THAN_FRAMES || !samples.hasFrameGeneration());
        return new Observations(
                samples,
                limits,
                Stream.concat(gpu.doubts().stream(), ofChannels).toList(),
                switches,
                stutter,
                ThrottlingRule.judge(recording, limits),
                ClockDrop.in(recording, limits),
                HotProcessor.in(recording, limits),
                stutter == null
                        ? null
                        : Swapping.in(recording, limits, stutter.spikes().longest()));
    }

    /** A clock that collapses is neither "none" nor the normal power limit, whatever the rest of the run shows. */
    public @Nullable Throttling throttling() {
        Throttling bySigns =
                throttlingSigns == null ? null : throttlingSigns.sign().throttling();
        if (clockDrop == null) {
            return bySigns;
        }
        return clockDrop.isFromHeat() || bySigns == Throttling.THERMAL ? Throttling.THERMAL : null;
    }
}
