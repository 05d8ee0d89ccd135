package dev.frametail.analysis.change;

import dev.frametail.analysis.Estimate;
import dev.frametail.analysis.Estimate.Count;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.Pairs;
import dev.frametail.analysis.Verdict;
import dev.frametail.analysis.Withholding;
import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.Latency;
import dev.frametail.recording.Channel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which figures of two groups were measured alike, and judges those. */
final class FigureChanges {
    /** Which of these a log has decides how many of its spikes get a cause. */
    private static final List<Channel> CAUSE_CHANNELS = List.of(
            Channel.CPU_BUSY,
            Channel.GPU_BUSY,
            Channel.GPU_DONE,
            Channel.GAME_THREAD,
            Channel.RENDER_THREAD,
            Channel.ENGINE_GPU,
            Channel.ACTIVITY,
            Channel.WORK);

    /** Equal figures in every run would otherwise have no spread at all, and no interval. */
    private static final double LEAST_SPREAD = 0.001;

    static final String DISPLAYED_STUTTER = "displayedStutter";
    static final String DROPPED = "droppedPercent";
    static final String UNEVEN = "unevenPercent";

    private static final double DROPPED_TOLERANCE_POINTS = 1;
    private static final double UNEVEN_TOLERANCE_POINTS = 5;

    private final Pairs pairs;
    private final Method method;
    private final long diagnosedRuns;
    private final List<FigureChange> figures = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    FigureChanges(Sides sides, Pairs pairs) {
        this.pairs = pairs;
        this.method = pairs.method();
        this.diagnosedRuns = sides.runs().count();
        addSpikes(sides.having(RunCauses::showsSpikes));
        addScreen(sides);
        for (Channel channel : Latency.CHANNELS) {
            addLatency(channel, sides.having(run -> run.has(channel)));
        }
        addEfficiency(sides.having(run -> run.framesPerJoule() != null));
    }

    List<FigureChange> all() {
        return List.copyOf(figures);
    }

    List<String> notes() {
        return List.copyOf(notes);
    }

    private void addSpikes(Sides sides) {
        if (sides.lacksOne()) {
            return;
        }
        if (sides.distinct(run -> run.has(Channel.REFRESH_PERIOD)).size() > 1) {
            notes.add("Spikes are not compared: only some logs give the display's period, which changes what counts.");
            return;
        }
        if (sides.runs().allMatch(run -> run.spikes().isEmpty())) {
            notes.add("Neither group has a spike.");
            return;
        }
        addCount("spikesPerMinute", "Spikes a minute", sides, EnumSet.allOf(Cause.class));
        boolean isAlike = sides.distinct(FigureChanges::causeChannels).size() == 1;
        // A run without long frames may not have been recording them.
        boolean showsScripts = !sides.having(run -> run.hasLongFrames() || run.has(Channel.ACTIVITY))
                .lacksOne();
        for (Cause cause : isAlike ? EnumSet.complementOf(EnumSet.of(Cause.UNKNOWN)) : Set.<Cause>of()) {
            if ((cause != Cause.SCRIPT || showsScripts)
                    && sides.runs().anyMatch(run -> run.spikesFrom(Set.of(cause)) > 0)) {
                addCount(cause + "SpikesPerMinute", "Spikes a minute " + cause.where(), sides, Set.of(cause));
            }
        }
        if (!isAlike && !sides.having(run -> !causeChannels(run).isEmpty()).lacksOne()) {
            notes.add("Spikes are not compared by cause: the logs do not all record the same times for a frame.");
        }
    }

    private static List<Channel> causeChannels(RunCauses run) {
        return CAUSE_CHANNELS.stream()
                .filter(channel -> !run.hasFrameGeneration() && run.has(channel))
                .toList();
    }

    private void addCount(String figure, String label, Sides sides, Set<Cause> causes) {
        Function<RunCauses, Count> count = run -> new Count(run.spikesFrom(causes), run.seconds() / 60);
        List<Count> before = sides.baseline().stream().map(count).toList();
        List<Count> after = sides.candidate().stream().map(count).toList();
        Estimate estimate = qualified(Estimate.ofCounts(before, after, method), label, sides);
        figures.add(FigureChange.of(figure, label, meanRate(before), meanRate(after), false, estimate));
    }

    private static double meanRate(List<Count> runs) {
        return runs.stream().mapToDouble(Count::perMinute).sum() / runs.size();
    }

    private void addScreen(Sides sides) {
        addRatio(
                DISPLAYED_STUTTER,
                "On screen, 1% low (mean of slowest) FPS",
                sides,
                true,
                run -> orNaN(run.displayedStutterFps()));
        addDropped(sides.having(run -> run.droppedShare() != null));
        Sides paced = sides.having(run -> run.unevenShare() != null);
        if (paced.lacksOne()) {
            return;
        }
        if (paced.distinct(run -> run.displayedFps() == null).size() > 1) {
            notes.add("Pacing is not compared: only some logs have displayed times.");
        } else {
            addPercent(
                    UNEVEN,
                    "Uneven seconds, %",
                    paced,
                    UNEVEN_TOLERANCE_POINTS,
                    RunCauses::unevenShare,
                    UnaryOperator.identity());
        }
    }

    /** A faster game drops more frames at the same refresh rate, and loses nothing by that. */
    private void addDropped(Sides sides) {
        if (sides.lacksOne()) {
            return;
        }
        ToDoubleFunction<List<RunCauses>> shownFps = runs -> geometricMean(runs.stream()
                .mapToDouble(run -> run.frames() * (1 - orNaN(run.droppedShare())) / run.seconds())
                .toArray());
        double shownPercent =
                100 * (shownFps.applyAsDouble(sides.candidate()) / shownFps.applyAsDouble(sides.baseline()) - 1);
        addPercent(DROPPED, "Dropped frames, %", sides, DROPPED_TOLERANCE_POINTS, RunCauses::droppedShare, estimate -> {
            boolean isDecided = estimate.verdict() == Verdict.BETTER || estimate.verdict() == Verdict.WORSE;
            boolean showsFewer = -Math.signum(estimate.change()) * shownPercent > DROPPED_TOLERANCE_POINTS / 2;
            return isDecided && !showsFewer
                    ? estimate.withheld("the side that drops more frames shows no fewer")
                    : estimate;
        });
    }

    private void addPercent(
            String figure,
            String label,
            Sides sides,
            double tolerancePoints,
            Function<RunCauses, @Nullable Double> share,
            UnaryOperator<Estimate> check) {
        double[] before = sides.baseline().stream()
                .mapToDouble(run -> 100 * orNaN(share.apply(run)))
                .toArray();
        double[] after = sides.candidate().stream()
                .mapToDouble(run -> 100 * orNaN(share.apply(run)))
                .toArray();
        Estimate estimate =
                qualified(check.apply(Estimate.ofPercentages(before, after, tolerancePoints)), label, sides);
        figures.add(FigureChange.of(
                figure,
                label,
                Arrays.stream(before).sum() / before.length,
                Arrays.stream(after).sum() / after.length,
                false,
                estimate));
    }

    private void addLatency(Channel channel, Sides sides) {
        if (sides.lacksOne()) {
            return;
        }
        if (sides.distinct(RunCauses::format).size() > 1) {
            notes.add(channel.label() + " is not compared: different tools measured it.");
        } else if (channel == Channel.DISPLAY_LATENCY && sides.runs().anyMatch(RunCauses::hasFrameGeneration)) {
            notes.add("Display latency is not compared: with frame generation it leaves out part of the delay.");
        } else {
            String name = channel.key().replaceFirst("Ms$", "");
            Sides measured = sides.having(run -> run.latencies().containsKey(channel.key()));
            Function<RunCauses, Latency> latency =
                    run -> Objects.requireNonNull(run.latencies().get(channel.key()));
            addRatio(
                    name + "MedianMs",
                    channel.label() + ", median ms",
                    measured,
                    false,
                    run -> latency.apply(run).medianMs());
            addRatio(
                    name + "P99Ms",
                    channel.label() + ", P99 ms",
                    measured,
                    false,
                    run -> orNaN(latency.apply(run).p99Ms()));
        }
    }

    private void addEfficiency(Sides sides) {
        if (sides.lacksOne()) {
            return;
        }
        List<String> sensors = sides.distinct(run -> String.valueOf(run.powerSensor()));
        Stream<String> cards = sides.distinct(RunCauses::gpu).stream().filter(name -> !name.isEmpty());
        if (sensors.size() > 1) {
            notes.add(
                    "Frames a joule are not compared: the power sensors differ (" + String.join("; ", sensors) + ").");
        } else if (cards.count() > 1 && !sensors.get(0).startsWith("PCAT")) {
            // One card reports its chip's power under the name that another gives its board's. PCAT is an outside
            // meter.
            notes.add("Frames a joule are not compared: each graphics card measures its own power in its own way.");
        } else {
            addRatio(
                    "framesPerJoule",
                    "Frames a joule, by " + sensors.get(0),
                    sides,
                    true,
                    run -> orNaN(run.framesPerJoule()));
        }
    }

    private void addRatio(
            String figure, String label, Sides all, boolean higherIsBetter, ToDoubleFunction<RunCauses> value) {
        Sides sides = all.having(run -> value.applyAsDouble(run) > 0);
        if (!sides.lacksOne()) {
            double[] before = sides.baseline().stream().mapToDouble(value).toArray();
            double[] after = sides.candidate().stream().mapToDouble(value).toArray();
            Estimate estimate =
                    qualified(Estimate.ofRatio(before, after, LEAST_SPREAD, higherIsBetter, method), label, sides);
            figures.add(FigureChange.of(figure, label, geometricMean(before), geometricMean(after), true, estimate));
        }
    }

    /** Notes the runs that are not among those judged, and withholds a verdict that their absence could explain. */
    private Estimate qualified(Estimate estimate, String label, Sides judged) {
        Set<RunCauses> runs = Collections.newSetFromMap(new IdentityHashMap<>());
        judged.runs().forEach(runs::add);
        if (runs.size() < diagnosedRuns) {
            notes.add(label + ": only " + runs.size() + " of the " + diagnosedRuns + " runs have this figure.");
        }
        return Withholding.apply(estimate, pairs, run -> runs.contains(run.causes()));
    }

    private static double geometricMean(double[] values) {
        return Math.exp(Arrays.stream(values).map(Math::log).sum() / values.length);
    }

    private static double orNaN(@Nullable Double value) {
        return value == null ? Double.NaN : value;
    }
}
