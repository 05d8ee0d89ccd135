package dev.frametail.diagnosis.words;

import static dev.frametail.diagnosis.words.Amounts.brief;
import static dev.frametail.diagnosis.words.Amounts.percent;
import static dev.frametail.diagnosis.words.Amounts.whole;

import dev.frametail.diagnosis.Doubt;
import dev.frametail.diagnosis.Finding;
import dev.frametail.diagnosis.FrameGeneration;
import dev.frametail.diagnosis.FrameShares;
import dev.frametail.diagnosis.Limits;
import dev.frametail.diagnosis.Observations;
import dev.frametail.diagnosis.Samples;
import dev.frametail.diagnosis.words.Weighted.Weight;
import dev.frametail.recording.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What a log cannot show, and the reasons to doubt it. */
final class CaveatWords {
    private static final Set<Warning.Code> PASSED_ON = Set.of(
            Warning.Code.GAPS,
            Warning.Code.SEVERAL_STREAMS,
            Warning.Code.FRAME_COUNT,
            Warning.Code.DAMAGED,
            Warning.Code.DOUBTFUL_TIMES);

    private final Observations found;
    private final Samples samples;
    private final RunTimes run;

    CaveatWords(Observations found, RunTimes run) {
        this.found = found;
        samples = found.samples();
        this.run = run;
    }

    static boolean isTooShort(RunTimes run) {
        return run.secondsBefore() == 0 && run.seconds() > 0 && run.seconds() < Limits.FEWEST_SECONDS - 0.5;
    }

    List<Weighted> all() {
        List<Weighted> findings = new ArrayList<>();
        found.doubts().forEach(doubt -> findings.add(new Weighted(Weight.CAVEAT, doubt(doubt))));
        if (isTooShort(run)) {
            findings.add(new Weighted(
                    Weight.CAVEAT,
                    Warning.Code.TOO_SHORT.toString(),
                    "The run lasts only " + brief(run.seconds()) + " s, so it says little of the rest.",
                    RecordingAdvice.LONGER));
        }
        if (samples.hasFrameGeneration()) {
            findings.add(new Weighted(Weight.CAVEAT, frameGeneration()));
        }
        List<Warning> warnings = samples.recording().warnings();
        for (Warning warning : samples.gaps() == null ? warnings : Warning.withGaps(warnings, samples.gaps())) {
            if (PASSED_ON.contains(warning.code())) {
                findings.add(new Weighted(Weight.DETAIL, warning.code().toString(), warning.message(), null));
            }
        }
        return findings;
    }

    private Finding frameGeneration() {
        Double generated = FrameShares.generated(samples);
        String withheld = ", so the log gives no causes of spikes and no display latency.";
        if (samples.frameGeneration() == FrameGeneration.YES) {
            String sign = generated != null && generated > 0
                    ? percent(generated) + " of the frames were generated"
                    : "Frame generation was on";
            return new Finding("frame-generation", sign + withheld, RecordingAdvice.forCauses(samples));
        }
        String sign = samples.recording().hasWarning(Warning.Code.FRAME_GENERATION)
                ? "presents come in bursts"
                : "frames render at once, yet the latency is several frames long";
        return new Finding(
                "frame-generation",
                "Frame generation was probably on (" + sign + ")" + withheld,
                "If it was off, read the log with frame generation set to off.");
    }

    private static Finding doubt(Doubt doubt) {
        String name = doubt.channel().label();
        String disagree =
                "GPU busy says " + percent(doubt.value()) + " and the load sensor " + percent(doubt.other()) + ". ";
        String message = switch (doubt.kind()) {
            case LONGER_THAN_FRAMES ->
                "The times of \"" + name + "\" add up to " + brief(doubt.value())
                        + " times the run's length, so they are left out.";
            case IMPOSSIBLE_LATENCY ->
                name + " is left out: the log's values are far beyond any real one, so its clock is off.";
            case STUCK_LOAD ->
                "The GPU's load reads at most " + percent(doubt.value()) + " while "
                        + (Double.isNaN(doubt.other())
                                ? "a game runs"
                                : "the card draws " + whole(doubt.other()) + " W")
                        + ", so it is left out.";
            case BUSY_ABOVE_LOAD_AT_CAP ->
                disagree + "The frame rate holds at a cap, which supports the sensor, so that is used.";
            case BUSY_ABOVE_LOAD_WITH_QUEUE ->
                disagree + "Frames queue up for the card, which supports GPU busy, so that is used.";
            case BUSY_ABOVE_LOAD -> disagree + "Nothing else in the log says which is right, so neither is used.";
        };
        boolean isSensor = doubt.kind() == Doubt.Kind.STUCK_LOAD || doubt.kind() == Doubt.Kind.BUSY_ABOVE_LOAD;
        return new Finding(
                "doubtful-reading",
                message,
                isSensor ? "Check that the tool reads the graphics card that runs the game." : null);
    }
}
