package dev.frametail.diagnosis.words;

import static dev.frametail.diagnosis.words.Amounts.brief;
import static dev.frametail.diagnosis.words.Amounts.ms;
import static dev.frametail.diagnosis.words.Amounts.whole;

import dev.frametail.diagnosis.AppKind;
import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.Finding;
import dev.frametail.diagnosis.Observations;
import dev.frametail.diagnosis.Samples;
import dev.frametail.diagnosis.Spike;
import dev.frametail.diagnosis.Spikes;
import dev.frametail.diagnosis.Stutter;
import dev.frametail.recording.Channel;
import dev.frametail.stats.Nanos;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A finding for each cause of spikes, but for mode switches, which {@link ScreenWords} has. */
final class SpikeWords {
    static final String UNEXPLAINED = "unexplained-spikes";

    private static final double NEARLY_FULL_SHARE = 0.92;

    private final Samples samples;
    private final Spikes spikes;
    private final RunTimes run;
    private final boolean isJudgedOnScreen;

    SpikeWords(Observations found, Stutter stutter, RunTimes run) {
        samples = found.samples();
        spikes = stutter.spikes();
        this.run = run;
        isJudgedOnScreen = stutter.screen().isDisplayed();
    }

    List<Weighted> all() {
        CulpritWords culprits = new CulpritWords(samples.recording(), spikes, run);
        List<Weighted> findings = new ArrayList<>(culprits.all());
        spikes.tallies().forEach((cause, tally) -> {
            if (cause == Cause.CPU && !samples.timers().isEmpty() && !culprits.covers(cause)) {
                findings.addAll(TimerWords.spikes(spikes, tally, run));
            } else if (cause != Cause.DISPLAY && !culprits.covers(cause)) {
                findings.add(
                        Weighted.ofStalls(tally.count, tally.extraMs, tally.longestMs, run, finding(cause, tally)));
            }
        });
        return findings;
    }

    private Finding finding(Cause cause, Spikes.Tally tally) {
        if (cause == Cause.UNKNOWN) {
            return unexplained(tally);
        }
        boolean isCertain = 2 * tally.certain > tally.count;
        String code = cause + "-spikes";
        String message = "The cause of " + these(tally) + (isCertain ? " was " : " was probably ");
        if (samples.appKind() == AppKind.GAME && cause == Cause.GPU) {
            return gpu(code, message + "the graphics card, which took far longer than usual over a frame");
        }
        if (samples.appKind() == AppKind.GAME && cause == Cause.CPU) {
            return cpu(code, message, tally);
        }
        if (cause == Cause.WAIT) {
            return new Finding(
                    code,
                    message + "a wait inside Present, where the driver, the compositor and overlays run.",
                    "Play the scene again without overlays and recorders.");
        }
        String script = spikes.longest().stream()
                .filter(spike -> spike.cause() == cause && spike.script() != null)
                .max(Comparator.comparingDouble(Spike::ms))
                .map(spike -> "; the longest names " + spike.script())
                .orElse("");
        return new Finding(
                code,
                message + cause.where().replaceFirst("^from ", "") + script + ".",
                AppWords.advice(cause, samples));
    }

    /** The first sentence of the answer has told how many there are and how long, so only a part needs figures. */
    private String these(Spikes.Tally tally) {
        if (tally.count == spikes.count()) {
            return tally.count == 1
                    ? "the spike"
                    : tally.count == 2 ? "both spikes" : "all " + whole(tally.count) + " spikes";
        }
        // The first sentence has the longest time on screen, which a length between presents would seem to contradict.
        if (isJudgedOnScreen) {
            return tally.count == 1 ? "one spike" : whole(tally.count) + " spikes";
        }
        return (tally.count == 1 ? "one spike of " : whole(tally.count) + " spikes of up to ") + ms(tally.longestMs);
    }

    private Finding gpu(String code, String message) {
        double usedGib = atSpikes(Channel.VIDEO_MEMORY);
        double sizeGib = atSpikes(Channel.VIDEO_MEMORY_SIZE);
        if (usedGib >= NEARLY_FULL_SHARE * sizeGib) {
            return new Finding(
                    code,
                    message + ", while its video memory was nearly full (" + brief(usedGib) + " of " + brief(sizeGib)
                            + " GiB).",
                    "Lower the texture quality.");
        }
        boolean isMeasured = samples.has(Channel.GPU_BUSY) || samples.has(Channel.ENGINE_GPU);
        return new Finding(
                code,
                message + ".",
                isMeasured
                        ? "See what was on screen at those moments, and try lighter effects there."
                        : "The log has no GPU busy times to prove it. " + RecordingAdvice.forCauses(samples));
    }

    /** A sensor's mean reading at the graphics card's spikes. NaN without one. */
    private double atSpikes(Channel channel) {
        return samples.recording().sensor(channel).stream()
                .flatMapToDouble(sensor -> spikes.longest().stream()
                        .filter(spike -> spike.cause() == Cause.GPU)
                        .mapToDouble(spike -> sensor.at(Nanos.fromMs(1000 * spike.atSeconds()))))
                .average()
                .orElse(Double.NaN);
    }

    private Finding cpu(String code, String message, Spikes.Tally tally) {
        String side = message + Cause.CPU.where();
        if (2 * tally.compilingShaders >= tally.count) {
            return new Finding(
                    "shader-spikes",
                    tally.compilingShaders == tally.count
                            ? message + "shader compilation."
                            : side + ", and in " + whole(tally.compilingShaders) + " of them shader compilation.",
                    "Play the scene again: compiled shaders are usually cached.");
        }
        boolean recordsShaders = samples.has(Channel.SHADER_COMPILE);
        return new Finding(
                code,
                side + ": the game was working, or waiting for something such as the disk."
                        + (tally.compilingShaders > 0
                                ? " Shader compilation accounts for only " + whole(tally.compilingShaders) + "."
                                : ""),
                "Play the scene again: if the spikes vanish, they came from "
                        + (recordsShaders ? "" : "compiling shaders, ") + "loading or another program.");
    }

    private Finding unexplained(Spikes.Tally tally) {
        String obstacle = RecordingAdvice.obstacle(samples);
        return new Finding(
                UNEXPLAINED,
                "This log cannot say why"
                        + (tally.count == spikes.count()
                                ? tally.count == 1 ? " the spike came" : " the spikes came"
                                : " " + these(tally) + " came")
                        + (obstacle == null ? "." : ", as " + obstacle + "."),
                obstacle == null || spikes.tallies().containsKey(Cause.SCRIPT)
                        ? null
                        : RecordingAdvice.forCauses(samples));
    }
}
