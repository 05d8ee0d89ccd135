package dev.frametail.diagnosis.words;

import static dev.frametail.diagnosis.words.Amounts.brief;
import static dev.frametail.diagnosis.words.Amounts.percent;
import static dev.frametail.diagnosis.words.Amounts.whole;

import dev.frametail.diagnosis.Finding;
import dev.frametail.diagnosis.GpuUse;
import dev.frametail.diagnosis.Limit;
import dev.frametail.diagnosis.Limits;
import dev.frametail.diagnosis.Limits.Judged;
import dev.frametail.diagnosis.Observations;
import dev.frametail.diagnosis.Ratio;
import dev.frametail.diagnosis.Samples;
import dev.frametail.diagnosis.system.SteadyLoad;
import dev.frametail.diagnosis.words.Weighted.Weight;
import dev.frametail.recording.Channel;
import dev.frametail.recording.SystemEvidence;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts a run's limits into words. They are weighed by time, since a menu can have more frames than the game. */
final class LimitWords {
    private static final double LEAST_MENTIONED_SHARE = 0.15;
    private static final double LITTLE_HEADROOM_SHARE = 0.85;
    private static final int MOST_NAMED_CAPS = 6;

    private final Observations found;
    private final Samples samples;
    private final Limits limits;
    private final RunTimes run;
    private final double runSeconds;

    LimitWords(Observations found, RunTimes run) {
        this.found = found;
        samples = found.samples();
        limits = found.limits();
        this.run = run;
        runSeconds = seconds(limits.judged());
    }

    List<Weighted> all() {
        Map<Limit, List<Judged>> byLimit = new EnumMap<>(Limit.class);
        limits.judged().stream()
                // A card that another program fills has a finding of its own.
                .filter(each -> each.gpu().source() != GpuUse.Source.SHARED_LOAD || each.limit() == Limit.CAPPED)
                .forEach(each -> byLimit.computeIfAbsent(each.limit(), limit -> new ArrayList<>())
                        .add(each));
        List<List<Judged>> longestFirst = new ArrayList<>(byLimit.values());
        longestFirst.sort(Comparator.comparingDouble(LimitWords::seconds).reversed());
        List<Weighted> findings = new ArrayList<>();
        for (List<Judged> part : longestFirst) {
            boolean isMain = findings.isEmpty();
            if (seconds(part) < LEAST_MENTIONED_SHARE * runSeconds) {
                break;
            }
            if (part.get(0).limit() != Limit.UNKNOWN) {
                Weighted finding = new Weighted(isMain ? Weight.MAIN_LIMIT : Weight.DETAIL, finding(part));
                findings.add(
                        CaveatWords.isTooShort(run) || isExplainedByHeat(part) ? finding.withoutAdvice() : finding);
            } else if (isMain
                    && !(CaveatWords.isTooShort(run) && !gpuEvidence(part).isEmpty())) {
                findings.add(new Weighted(Weight.CAVEAT, finding(part)));
            }
        }
        return findings;
    }

    private boolean isExplainedByHeat(List<Judged> part) {
        return part.get(0).limit() == Limit.CPU && found.hotProcessor() != null;
    }

    private Finding finding(List<Judged> part) {
        boolean isCertain = 2 * part.stream().filter(Judged::certain).count() > part.size();
        String limitedBy = isCertain ? "Limited by " : "Probably limited by ";
        String when = " " + run.during(seconds(part), runSeconds);
        String gpu = gpuEvidence(part);
        String thread = part.get(0).limit() == Limit.CPU ? busyThread(part, gpu.isEmpty()) : null;
        if (thread != null) {
            return new Finding(
                    "one-core-limited",
                    (gpu.isEmpty() ? "Probably limited" : "Limited") + " by one core" + when + ": the game's thread "
                            + StallWords.quoted(thread) + " ran nearly all the time"
                            + (gpu.isEmpty() ? "." : " (" + gpu + ")."),
                    "More cores or a lower resolution will not help; try less view distance, crowds or physics.");
        }
        return switch (part.get(0).limit()) {
            case GPU ->
                new Finding(
                        "gpu-limited",
                        limitedBy + "the graphics card" + when + " ("
                                + (gpu.isEmpty()
                                        ? "it had a frame to finish "
                                                + percent(mean(
                                                        part,
                                                        each -> each.second().backlogShare())) + " of the time"
                                        : gpu)
                                + ").",
                        "A lower resolution, upscaling or lighter graphics settings should raise the frame rate.");
            case CAPPED -> capped(part, isCertain, when, gpu);
            case MIXED ->
                new Finding(
                        "mixed-limit",
                        "The graphics card was close to its limit" + when + " (" + gpu + ").",
                        "Lighter graphics settings may help a little, until something else becomes the limit.");
            case WAITING ->
                new Finding(
                        "waiting",
                        "Held back inside Present" + when + " ("
                                + percent(mean(part, each -> each.second().waitShare())) + " of the time"
                                + (gpu.isEmpty() ? "), perhaps by the graphics card." : "; " + gpu + ")."),
                        hasVsync(part)
                                ? "VSync was on: try it off."
                                : "Look for VSync or a frame limiter in the driver, and try another fullscreen mode.");
            case CPU ->
                new Finding(
                        "cpu-limited",
                        limitedBy + "the processor, or by "
                                + (isCertain ? "a limiter in the game," : "a limiter or VSync,") + when + " (" + gpu
                                + ").",
                        samples.timers().isEmpty()
                                ? "A lower resolution is unlikely to help; try less view distance, crowds or physics."
                                : TimerWords.longestUsually(samples));
            case UNKNOWN -> unknown(part, when);
        };
    }

    /** The thread that filled a core in most of these seconds, or in any if nothing else shows the limit. */
    private @Nullable String busyThread(List<Judged> part, boolean isOnlySign) {
        SteadyLoad load = new SteadyLoad(samples.recording().system());
        return part.stream()
                .flatMap(each -> load
                        .busyThread(each.second().startNanos(), each.second().endNanos())
                        .stream())
                .collect(Collectors.groupingBy(SystemEvidence.Track::name, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .filter(most -> isOnlySign || 2 * most.getValue() > part.size())
                .map(Map.Entry::getKey)
                .orElse(null);
    }

    private Finding capped(List<Judged> part, boolean isCertain, String when, String gpu) {
        List<Double> caps = List.copyOf(limits.secondsByCapFps().keySet());
        String rates = caps.size() == 1
                ? brief(caps.get(0))
                : caps.size() > MOST_NAMED_CAPS
                        ? whole(Collections.min(caps)) + " to " + whole(Collections.max(caps))
                        : Amounts.list(caps.stream().map(Amounts::whole).toList());
        boolean isTight = !gpu.isEmpty() && mean(part, each -> each.gpu().share()) >= LITTLE_HEADROOM_SHARE;
        String message = (isCertain ? "Capped at " : "Capped, or very steady, at ") + rates + " FPS"
                + (caps.size() > 1 ? " in turn" : "") + when + (hasVsync(part) ? ", with VSync on" : "")
                + (isTight ? ", with little headroom" : "") + (gpu.isEmpty() ? "." : " (" + gpu + ").");
        String advice = isTight
                ? "Lifting the cap would gain little; lighter graphics settings would keep heavier scenes from falling below it."
                : "If you want more, look for "
                        + (hasVsync(part)
                                ? "a frame limiter, or turn VSync off."
                                : "a frame limiter, or for VSync at that refresh rate.");
        return new Finding("capped", message, RecordingAdvice.mayBeBrowser(samples) ? null : advice);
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
            boolean isEngine = part.stream().anyMatch(each -> each.gpu().source() == GpuUse.Source.ENGINE_TIMER);
            return new Finding(
                    "limit-unknown",
                    cannot
                            + (isEngine
                                    ? "neither the engine's threads nor the GPU were fully busy."
                                    : "a mean load (" + gpu + ") says too little of such uneven frames."),
                    null);
        }
        if (found.doubts().stream()
                .anyMatch(doubt -> doubt.channel() == Channel.GPU_LOAD || doubt.channel() == Channel.GPU_BUSY)) {
            return new Finding(
                    "limit-unknown", cannot + "it has no reading of the GPU's work that can be trusted.", null);
        }
        if (2
                        * part.stream()
                                .filter(each -> samples.count() > 0
                                        && Double.isNaN(each.second().meanMs()))
                                .count()
                > part.size()) {
            return new Finding("limit-unknown", cannot + "the game was frozen for most of that time.", null);
        }
        String obstacle = RecordingAdvice.lostItsChannels(samples)
                        || samples.isReadByOtherColumn()
                        || samples.hasFrameGeneration()
                ? RecordingAdvice.obstacle(samples)
                : samples.count() == 0 ? lackingSensors() : "it lacks the GPU's busy time and load";
        return new Finding("limit-unknown", cannot + obstacle + ".", RecordingAdvice.forLimit(samples));
    }

    private String lackingSensors() {
        boolean hasLoad = samples.recording().sensor(Channel.GPU_LOAD).isPresent();
        if (samples.averageFps() == null) {
            return "it lacks a running game's frame rate" + (hasLoad ? "" : " and the GPU's load");
        }
        return "it lacks the GPU's load" + (hasLoad ? " for that time" : "");
    }

    private static boolean hasVsync(List<Judged> part) {
        return 2 * part.stream().filter(each -> each.second().hasVsync()).count() > part.size();
    }

    /** Empty if the log has no measure of it. */
    private static String gpuEvidence(List<Judged> part) {
        List<Judged> measured =
                part.stream().filter(each -> !Double.isNaN(each.gpu().share())).toList();
        if (2 * measured.size() < part.size()) {
            return "";
        }
        String share = percent(mean(measured, each -> each.gpu().share()));
        return switch (measured.get(measured.size() / 2).gpu().source()) {
            case LOAD_SENSOR, SHARED_LOAD -> share + " GPU load";
            default -> "GPU busy " + share + " of the time";
        };
    }

    static double seconds(List<Judged> part) {
        return part.stream().mapToDouble(each -> each.second().seconds()).sum();
    }

    static double mean(List<Judged> part, ToDoubleFunction<Judged> share) {
        Ratio mean = new Ratio();
        for (Judged each : part) {
            double seconds = each.second().seconds();
            mean.add(share.applyAsDouble(each) * seconds, seconds);
        }
        return mean.value();
    }
}
