package dev.frametail.diagnosis.words;

import static dev.frametail.diagnosis.words.Phrases.brief;
import static dev.frametail.diagnosis.words.Phrases.percent;
import static dev.frametail.diagnosis.words.Phrases.whole;

import dev.frametail.diagnosis.Finding;
import dev.frametail.diagnosis.Limit;
import dev.frametail.diagnosis.Limits;
import dev.frametail.diagnosis.Limits.Judged;
import dev.frametail.diagnosis.MeasuredSecond;
import dev.frametail.diagnosis.MeasuredSecond.GpuSource;
import dev.frametail.diagnosis.Ratio;
import dev.frametail.diagnosis.Samples;
import dev.frametail.diagnosis.words.Weighted.Weight;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;

/** Puts a run's limits into words. They are weighed by time, since a menu can have more frames than the game. */
final class LimitWords {
    private static final double LEAST_MENTIONED_SHARE = 0.15;

    private final Samples samples;
    private final Limits limits;
    private final double runSeconds;

    LimitWords(Samples samples, Limits limits) {
        this.samples = samples;
        this.limits = limits;
        runSeconds = seconds(limits.judged());
    }

    List<Weighted> all() {
        Map<Limit, List<Judged>> byLimit = new EnumMap<>(Limit.class);
        limits.judged()
                .forEach(each -> byLimit.computeIfAbsent(each.limit(), limit -> new ArrayList<>())
                        .add(each));
        List<List<Judged>> longestFirst = new ArrayList<>(byLimit.values());
        longestFirst.sort(Comparator.comparingDouble(LimitWords::seconds).reversed());
        List<Weighted> findings = new ArrayList<>();
        for (List<Judged> part : longestFirst) {
            boolean isMain = findings.isEmpty();
            if (part.get(0).limit() == Limit.UNKNOWN) {
                if (isMain) {
                    findings.add(new Weighted(Weight.CAVEAT, finding(part)));
                }
            } else if (isMain || seconds(part) >= LEAST_MENTIONED_SHARE * runSeconds) {
                findings.add(new Weighted(isMain ? Weight.MAIN_LIMIT : Weight.DETAIL, finding(part)));
            }
        }
        return findings;
    }

    private Finding finding(List<Judged> part) {
        boolean isCertain = 2 * part.stream().filter(Judged::certain).count() > part.size();
        String limitedBy = isCertain ? "Limited by " : "Probably limited by ";
        String when = part.size() == limits.judged().size()
                ? " for the whole run"
                : " for " + whole(seconds(part)) + " of " + whole(runSeconds) + " s";
        String gpu = gpuEvidence(part);
        return switch (part.get(0).limit()) {
            case GPU ->
                new Finding(
                        "gpu-limited",
                        limitedBy + "the graphics card" + when
                                + (gpu.isEmpty()
                                        ? " (it had a frame to finish "
                                                + percent(mean(part, MeasuredSecond::backlogShare)) + " of the time)."
                                        : " (" + gpu + ")."),
                        "A lower resolution, upscaling or lighter graphics settings should raise the frame rate.");
            case CAPPED ->
                new Finding(
                        "capped",
                        (isCertain ? "Capped at " : "Capped, or very steady, at ")
                                + brief(Objects.requireNonNull(limits.capFps())) + " FPS" + when
                                + (isCertain ? ", with VSync on" : "") + (gpu.isEmpty() ? "." : " (" + gpu + ")."),
                        isCertain
                                ? "A higher frame rate takes a higher refresh rate, or VSync off."
                                : "If you want more, look for a frame limiter, or for VSync at that refresh rate.");
            case MIXED ->
                new Finding(
                        "mixed-limit",
                        "The graphics card was close to its limit" + when + " (" + gpu + ").",
                        "Lighter graphics settings may help a little, until something else becomes the limit.");
            case WAITING ->
                new Finding(
                        "waiting",
                        "Held back inside Present" + when + " (" + percent(mean(part, MeasuredSecond::waitShare))
                                + " of the time"
                                + (gpu.isEmpty() ? "), perhaps by the graphics card." : "; " + gpu + ")."),
                        "Look at VSync, the driver's frame limiter and overlays, and try another fullscreen mode.");
            case CPU ->
                new Finding(
                        "cpu-limited",
                        limitedBy + "the processor, or by a limiter in the game," + when + " (" + gpu + ").",
                        "A lower resolution is unlikely to help; try less view distance, crowds or physics, and close"
                                + " other programs.");
            case UNKNOWN -> unknown(part, when);
        };
    }

    private Finding unknown(List<Judged> part, String when) {
        String cannot = "This log cannot show what limits the frame rate"
                + (part.size() == limits.judged().size() ? "" : when) + ": ";
        String gpu = gpuEvidence(part);
        if (!gpu.isEmpty() && limits.judged().size() < Limits.FEWEST_SECONDS) {
            return new Finding(
                    "limit-unknown",
                    cannot + "it is too short to tell a cap from the processor (" + gpu + ").",
                    RecordingAdvice.LONGER);
        }
        if (!gpu.isEmpty()) {
            return new Finding(
                    "limit-unknown", cannot + "neither the engine's threads nor the GPU were fully busy.", null);
        }
        String obstacle = RecordingAdvice.lostItsChannels(samples)
                        || RecordingAdvice.isReadByOtherColumn(samples.recording())
                        || samples.hasFrameGeneration()
                ? RecordingAdvice.obstacle(samples)
                : samples.count() == 0
                        ? "that takes both the GPU's load and the frame rate"
                        : "it lacks the GPU's busy time and load";
        return new Finding("limit-unknown", cannot + obstacle + ".", RecordingAdvice.forLimit(samples));
    }

    /** Empty if the log has no measure of it. */
    private static String gpuEvidence(List<Judged> part) {
        List<Judged> measured = part.stream()
                .filter(each -> !Double.isNaN(each.second().gpuShare()))
                .toList();
        if (2 * measured.size() < part.size()) {
            return "";
        }
        String share = percent(mean(measured, MeasuredSecond::gpuShare));
        return measured.get(measured.size() / 2).second().gpuSource() == GpuSource.LOAD_SENSOR
                ? share + " GPU load"
                : "GPU busy " + share + " of the time";
    }

    private static double seconds(List<Judged> part) {
        return part.stream().mapToDouble(each -> each.second().seconds()).sum();
    }

    private static double mean(List<Judged> part, ToDoubleFunction<MeasuredSecond> share) {
        Ratio mean = new Ratio();
        for (Judged each : part) {
            double seconds = each.second().seconds();
            mean.add(share.applyAsDouble(each.second()) * seconds, seconds);
        }
        return mean.value();
    }
}
