package dev.frametail.diagnosis.words;

import static dev.frametail.diagnosis.words.Amounts.brief;
import static dev.frametail.diagnosis.words.Amounts.percent;
import static dev.frametail.diagnosis.words.Amounts.whole;

import dev.frametail.diagnosis.ClockDrop;
import dev.frametail.diagnosis.Finding;
import dev.frametail.diagnosis.GpuUse;
import dev.frametail.diagnosis.HotProcessor;
import dev.frametail.diagnosis.Limit;
import dev.frametail.diagnosis.Limits;
import dev.frametail.diagnosis.Observations;
import dev.frametail.diagnosis.Swapping;
import dev.frametail.diagnosis.ThrottlingRule;
import dev.frametail.diagnosis.words.Weighted.Weight;
import java.util.ArrayList;
import java.util.List;

/** The findings on the machine's state, which rest on sensors. */
final class SensorWords {
    private static final String FOR_HEAT =
            "Clear its fans and vents of dust, raise its fan speed or improve the airflow.";

    /** Throttling costs a part of the speed. No log says how much, since the full speed is not in it. */
    private static final double SPOILED_SHARE_BY_HEAT = 0.3;

    /** An all-clear needs nearly all of the run, a clock that stays put, and a card that is not hot. */
    private static final double LEAST_CHECKED_SHARE = 0.9;

    private static final double LEAST_STEADY_CLOCK_SHARE = 0.9;
    private static final double HOTTEST_CLEARED_C = 85;

    private final Observations found;
    private final RunTimes run;
    private final List<Weighted> findings = new ArrayList<>();

    SensorWords(Observations found, RunTimes run) {
        this.found = found;
        this.run = run;
    }

    List<Weighted> all(List<Weighted> onSpikes) {
        if (found.clockDrop() != null) {
            addClockDrop(found.clockDrop());
        }
        if (found.throttlingSigns() != null && found.throttlingSigns().sign().throttling() == found.throttling()) {
            addThrottling(found.throttlingSigns());
        }
        if (found.hotProcessor() != null) {
            addHotProcessor(found.hotProcessor());
        }
        Swapping swapping = found.swapping();
        if (swapping != null) {
            findings.add(Weighted.spoiling(
                    onSpikes.stream().mapToDouble(Weighted::spoiledSeconds).sum(),
                    "swapping",
                    "Spikes began at " + run.moment(swapping.startSeconds()) + " as swap grew from "
                            + brief(swapping.fromGib()) + " to " + brief(swapping.toGib())
                            + " GiB, so the machine probably ran out of memory.",
                    "Close other programs to free memory."));
        }
        addSharedGpu();
        return findings;
    }

    private void addClockDrop(ClockDrop drop) {
        boolean isKnown = !Double.isNaN(drop.temperatureC());
        String at = isKnown ? " (" + whole(drop.temperatureC()) + " °C)." : ".";
        findings.add(Weighted.spoiling(
                drop.allSeconds(),
                "clock-drop",
                (drop.startSeconds() == 0 ? lowAtFirst(drop) : fell(drop))
                        + (drop.allSeconds() > drop.seconds()
                                ? "It was that low " + run.during(drop.allSeconds()) + ". "
                                : "")
                        + (drop.isFromHeat()
                                ? "Heat probably explains it"
                                : isKnown
                                        ? "Its temperature does not explain it"
                                        : "The log has no temperature to tell why")
                        + at,
                drop.isFromHeat()
                        ? FOR_HEAT
                        : isKnown
                                ? "Check its power: a laptop's charger and power mode, or a power limit in the driver."
                                : "Record again with the GPU's temperature and power."));
    }

    private String fell(ClockDrop drop) {
        return "At " + run.moment(drop.startSeconds()) + " the graphics card's clock fell from "
                + whole(drop.usualMhz()) + " to " + whole(drop.mhz()) + " MHz for " + whole(drop.seconds())
                + " s under load, and the frame rate from " + whole(drop.usualFps()) + " to " + whole(drop.fps())
                + " FPS. ";
    }

    private static String lowAtFirst(ClockDrop drop) {
        return "For the first " + whole(drop.seconds()) + " s the graphics card ran at " + whole(drop.mhz())
                + " MHz under load and gave " + whole(drop.fps()) + " FPS, against " + whole(drop.usualFps())
                + " FPS at " + whole(drop.usualMhz()) + " MHz. ";
    }

    private void addHotProcessor(HotProcessor hot) {
        String heat =
                " while the processor was at " + whole(hot.temperatureC()) + " °C, so it probably slowed down to cool.";
        boolean didFall = !Double.isNaN(hot.usualFps());
        findings.add(Weighted.spoiling(
                (didFall ? 1 : SPOILED_SHARE_BY_HEAT) * hot.seconds(),
                "cpu-hot",
                (didFall
                                ? "The frame rate fell from " + whole(hot.usualFps()) + " to " + whole(hot.fps())
                                        + " FPS "
                                : "The graphics card had time to spare ")
                        + run.during(hot.seconds())
                        + heat,
                "Check the processor's cooler: its fan, its dust and its thermal paste."));
    }

    private void addThrottling(ThrottlingRule.Result result) {
        String from = whole(result.fromMhz());
        String to = whole(result.toMhz());
        String heat = whole(result.toC()) + " °C";
        String moved = "its clock moved between " + from + " and " + to + " MHz while it stayed at ";
        String flagged = " limit for " + percent(result.flagShare()) + " of the time under load";
        String evidence = switch (result.sign()) {
            case HEAT_FLAG -> "its driver reported the temperature" + flagged;
            case CLOCK_FELL_AS_IT_WARMED ->
                "its clock fell from " + from + " to " + to + " MHz as it warmed from " + whole(result.fromC()) + " to "
                        + heat;
            case HEAT_HELD -> moved + heat;
            case POWER_FLAG -> "its driver reported the power" + flagged;
            case POWER_HELD -> moved + whole(result.watts()) + " W";
            case NONE -> "it ran at about " + whole((result.fromMhz() + result.toMhz()) / 2) + " MHz and " + heat;
        };
        switch (result.sign().throttling()) {
            case THERMAL ->
                findings.add(Weighted.spoiling(
                        SPOILED_SHARE_BY_HEAT * result.loadedShare() * run.seconds(),
                        "thermal-throttling",
                        "Heat appears to slow the graphics card: " + evidence + ".",
                        FOR_HEAT));
            case POWER ->
                findings.add(new Weighted(
                        Weight.DETAIL,
                        "power-limit",
                        "The graphics card appears to run at its power limit, which is normal at full load: " + evidence
                                + ".",
                        null));
            case NONE -> {
                if (result.loadedShare() >= LEAST_CHECKED_SHARE
                        && result.fromMhz() >= LEAST_STEADY_CLOCK_SHARE * result.toMhz()
                        && result.toC() <= HOTTEST_CLEARED_C) {
                    findings.add(new Weighted(
                            Weight.DETAIL,
                            "no-throttling",
                            "No sign that the graphics card throttles: " + evidence + ".",
                            null));
                }
            }
        }
    }

    private void addSharedGpu() {
        List<Limits.Judged> shared = found.limits().judged().stream()
                .filter(each -> each.gpu().source() == GpuUse.Source.SHARED_LOAD)
                .toList();
        if (shared.isEmpty()) {
            return;
        }
        double load = LimitWords.mean(shared, each -> each.second().loadShare());
        double busy = LimitWords.mean(shared, each -> each.second().busyShare());
        double lostSeconds = LimitWords.seconds(shared.stream()
                        .filter(each -> each.limit() != Limit.CAPPED)
                        .toList())
                * (load - busy);
        findings.add(new Weighted(
                lostSeconds > 0 ? Weight.SPOILS : Weight.SLIGHT,
                lostSeconds,
                false,
                new Finding(
                        "gpu-shared",
                        "Another program appears to use the graphics card " + run.during(LimitWords.seconds(shared))
                                + ": its load was " + percent(load) + ", of which the game made " + percent(busy) + ".",
                        "Find it in the GPU column of a task manager, and close it while you play.")));
    }
}
