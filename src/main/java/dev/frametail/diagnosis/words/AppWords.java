package dev.frametail.diagnosis.words;

import static dev.frametail.diagnosis.words.Amounts.count;
import static dev.frametail.diagnosis.words.Amounts.whole;

import dev.frametail.diagnosis.ActivityCauseRule;
import dev.frametail.diagnosis.AppKind;
import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.Finding;
import dev.frametail.diagnosis.FrameValues;
import dev.frametail.diagnosis.Quantiles;
import dev.frametail.diagnosis.Samples;
import dev.frametail.diagnosis.words.Weighted.Weight;
import dev.frametail.recording.Channel;
import dev.frametail.stats.Nanos;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.IntStream;

/** The words for a page or an app, whose aim is to meet every refresh, where a game's is a high frame rate. */
final class AppWords {
    static final String FOR_RHYTHM = "Look for a timer, or for something that is polled or saved at that rate.";
    static final String FOR_SLOW_STRETCHES = "See what was on screen then, and do less in each of those frames.";

    private AppWords() {}

    /** Frames that are all late are no spikes, so where they outnumber the spikes, this names their main cause. */
    static Weighted missedRefreshes(Samples samples, int spikes) {
        FrameValues periodMs = samples.positive(Channel.REFRESH_PERIOD);
        FrameValues skipped = samples.series(Channel.SKIPPED_REFRESHES);
        // A layer's dump cannot tell a cap from a slow game, so its frames are held to their usual rate.
        boolean isLayer = samples.appKind() == AppKind.ANDROID_LAYER;
        double medianMs = isLayer ? Nanos.toMs(Quantiles.of(samples.nanos(), 50)) : 0;
        Map<Cause, Integer> causes = new EnumMap<>(Cause.class);
        int late = 0;
        for (int i = 0; i < samples.count(); i++) {
            double due = Math.max(1, Math.rint(medianMs / periodMs.at(i)));
            if (samples.ms(i) >= (due + 0.5) * periodMs.at(i) && !(skipped.at(i) > 0)) {
                late++;
                Cause cause = ActivityCauseRule.attribute(samples, i, samples.ms(i) - periodMs.at(i), null)
                        .cause();
                causes.merge(cause, 1, Integer::sum);
            }
        }
        Cause most = late <= spikes
                ? Cause.UNKNOWN
                : Collections.max(causes.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
        String message = (late == 0 ? "None" : whole(late)) + " of " + count(samples.count(), "frame", "frames")
                + " shown came a refresh or more " + (isLayer ? "later than usual" : "late")
                + (most == Cause.UNKNOWN ? "" : ", " + whole(causes.getOrDefault(most, 0)) + " " + most.where())
                + switch (samples.appKind()) {
                    case PAGE -> "; Chrome dropped " + frames(samples, Channel.DROPPED_FRAMES) + ".";
                    case ANDROID_APP -> "; Android counts " + frames(samples, Channel.JANKY_FRAMES) + " as janky.";
                    case ANDROID_LAYER, GAME -> ".";
                };
        Finding finding =
                new Finding("missed-refreshes", message, most == Cause.UNKNOWN ? null : advice(most, samples));
        return new Weighted(Weight.MAIN_LIMIT, finding);
    }

    private static String frames(Samples samples, Channel counts) {
        double sum = IntStream.range(0, samples.count())
                .mapToDouble(samples.series(counts)::at)
                .filter(Double::isFinite)
                .sum();
        return count((int) sum, "frame", "frames");
    }

    static String advice(Cause cause, Samples samples) {
        boolean isPage = samples.appKind() == AppKind.PAGE;
        return switch (cause) {
            case SCRIPT -> "Split that work across frames, or move it to a worker.";
            case LAYOUT ->
                isPage
                        ? "Read sizes before changing styles, never in turn with it, and animate transform or opacity."
                        : "Flatten the layout, and make the binding of a list's items cheaper.";
            case PAINT -> "Repaint less: give what moves a layer of its own, and avoid large shadows and filters.";
            case GC -> "Allocate less in each frame, and reuse objects and buffers.";
            case PARSE -> "Insert less HTML and CSS at once.";
            case OTHER -> "Open the trace in DevTools' Performance panel to see those tasks.";
            case DELAY -> "Move work such as reading files, queries and decoding off the main thread.";
            case INPUT -> "Do less in touch handlers, and in what a scroll sets off, such as binding a list's items.";
            case ANIMATION -> "Do less in animation callbacks, which is also where Compose recomposes.";
            case DRAW -> "Do less in onDraw, and invalidate fewer views.";
            case SYNC -> "Scale bitmaps to the size shown, and call prepareToDraw before they are needed.";
            case COMMANDS -> "Draw fewer and simpler shapes, clips and layers; a first use also compiles shaders.";
            case GPU -> "Cut overdraw, blurs and large translucent layers.";
            default ->
                isPage
                        ? "See the raster, compositor and GPU tracks of a trace from DevTools' Performance panel."
                        : "A system trace in Perfetto shows what each thread and the GPU did meanwhile.";
        };
    }
}
