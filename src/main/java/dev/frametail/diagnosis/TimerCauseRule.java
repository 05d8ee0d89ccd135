package dev.frametail.diagnosis;

import dev.frametail.diagnosis.Attribution.Extras;
import dev.frametail.diagnosis.words.TimerWords;
import dev.frametail.recording.Channel;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Names the program's own timer whose rise explains half of a spike. Timers nest, so of several it is the shortest. A
 * program that prints this frame's timers beside the last frame's interval has them one row early.
 */
final class TimerCauseRule implements CauseRule {
    /** A timer that is longer than its frame by more than rounding ran on another thread. */
    private static final double MOST_OF_FRAME = 1.1;

    private final Samples samples;
    private final List<Channel> timers;

    private record Rise(Channel timer, double ms, double usualMs) {}

    TimerCauseRule(Samples samples) {
        this.samples = samples;
        timers = samples.timers();
    }

    @Override
    public @Nullable Attribution attribute(int spike, double extraMs) {
        double mostMs = MOST_OF_FRAME * samples.ms(spike);
        return rise(spike, extraMs / 2, 0, mostMs)
                // What fits into the frame before belongs to that one.
                .or(() -> spike == 0 ? Optional.empty() : rise(spike - 1, extraMs / 2, samples.ms(spike - 1), mostMs))
                .map(rise -> new Attribution(
                        Cause.CPU,
                        true,
                        rise.timer().label(),
                        new Extras(rise.ms() - rise.usualMs(), Double.NaN, Double.NaN, Double.NaN),
                        () -> TimerWords.evidence(rise.timer(), rise.ms(), rise.usualMs())))
                .orElse(null);
    }

    private Optional<Rise> rise(int sample, double leastRiseMs, double aboveMs, double mostMs) {
        return timers.stream()
                .map(timer -> {
                    // A timer may be given only for the frames in which it ran.
                    FrameValues given = samples.series(timer);
                    FrameValues ms = each -> Double.isNaN(given.at(each)) ? 0 : given.at(each);
                    return new Rise(timer, ms.at(sample), ms.usualAround(sample, samples.count()));
                })
                .filter(rise -> rise.ms() - rise.usualMs() >= leastRiseMs && rise.ms() > aboveMs && rise.ms() <= mostMs)
                .min(Comparator.comparingDouble(Rise::ms));
    }
}
