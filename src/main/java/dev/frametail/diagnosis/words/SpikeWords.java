package dev.frametail.diagnosis.words;

import static dev.frametail.diagnosis.words.Phrases.brief;
import static dev.frametail.diagnosis.words.Phrases.count;
import static dev.frametail.diagnosis.words.Phrases.ms;
import static dev.frametail.diagnosis.words.Phrases.whole;

import dev.frametail.diagnosis.AppKind;
import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.Finding;
import dev.frametail.diagnosis.Samples;
import dev.frametail.diagnosis.Spike;
import dev.frametail.diagnosis.Spikes;
import dev.frametail.diagnosis.Spikes.Tally;
import dev.frametail.diagnosis.Stutter;
import dev.frametail.diagnosis.words.Weighted.Weight;
import dev.frametail.stats.Gaps;
import dev.frametail.stats.Nanos;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Puts a run's spikes into words: one sentence on them all, and a finding for each cause. */
final class SpikeWords {
    /** Spikes outweigh the limit if one is this long, or they take this share of the run. */
    static final double FREEZE_MS = 100;

    private static final double NOTICEABLE_SHARE = 0.005;

    private final Samples samples;
    private final Spikes spikes;
    private final int slowFrames;
    private final List<Map.Entry<Cause, Tally>> costliestFirst;

    SpikeWords(Samples samples, Stutter stutter) {
        this.samples = samples;
        spikes = stutter.spikes();
        slowFrames = stutter.slowFrames();
        costliestFirst = spikes.tallies().entrySet().stream()
                .sorted(Comparator.comparingDouble(entry -> -entry.getValue().extraMs))
                .toList();
    }

    String overview() {
        Spike longest = spikes.longest().stream()
                .max(Comparator.comparingDouble(Spike::ms))
                .orElse(null);
        if (longest == null) {
            return noSpikes();
        }
        int all = costliestFirst.stream()
                .mapToInt(entry -> entry.getValue().count)
                .sum();
        String start = (all == 1 ? "One spike, of " : whole(all) + " spikes, the longest ") + ms(longest.ms()) + " at "
                + brief(longest.atSeconds()) + " s";
        if (costliestFirst.size() > 1) {
            return start + ": "
                    + costliestFirst.stream()
                            .map(entry -> whole(entry.getValue().count) + " " + where(entry.getKey(), entry.getValue()))
                            .collect(Collectors.joining(", "))
                    + ".";
        }
        Map.Entry<Cause, Tally> only = costliestFirst.get(0);
        return only.getKey() == Cause.UNKNOWN
                ? start + cannotSayWhy()
                : start + (all == 1 ? ", " : ", all ") + where(only.getKey(), only.getValue()) + ".";
    }

    List<Weighted> all() {
        if (costliestFirst.isEmpty()) {
            return List.of(new Weighted(Weight.SLIGHT_STUTTER, "no-spikes", overview(), null));
        }
        double runMs = Nanos.toMs((double) samples.durationNanos());
        List<Weighted> findings = new ArrayList<>();
        for (Map.Entry<Cause, Tally> entry : costliestFirst) {
            Tally tally = entry.getValue();
            boolean isNoticeable = tally.longestMs >= FREEZE_MS || tally.extraMs >= NOTICEABLE_SHARE * runMs;
            findings.add(new Weighted(
                    isNoticeable ? Weight.STUTTER : Weight.SLIGHT_STUTTER, finding(entry.getKey(), tally)));
        }
        return findings;
    }

    /** A missed refresh only doubles a frame, which is no hitch, yet "no spikes" alone would hide it. */
    private String noSpikes() {
        Gaps gaps = samples.gaps();
        return "No spikes in " + count(samples.count(), "frame", "frames")
                + (gaps == null
                        ? ""
                        : ", apart from " + count(gaps.count(), "gap", "gaps") + " of up to " + ms(gaps.longestMs()))
                + (slowFrames == 0
                        ? "."
                        : ", though " + whole(slowFrames) + " took at least 1.5 times as long as the frames around.");
    }

    private static String where(Cause cause, Tally tally) {
        String probably = cause != Cause.UNKNOWN && 2 * tally.certain <= tally.count ? "probably " : "";
        return probably + cause.where();
    }

    private String cannotSayWhy() {
        String obstacle = RecordingAdvice.obstacle(samples);
        return "; this log cannot say why" + (obstacle == null ? "." : ", as " + obstacle + ".");
    }

    private Finding finding(Cause cause, Tally tally) {
        String code = cause + "-spikes";
        String these =
                (tally.count == 1 ? "One spike of " : whole(tally.count) + " spikes of up to ") + ms(tally.longestMs);
        String message = these + ", " + where(cause, tally);
        if (samples.appKind() != AppKind.GAME && cause != Cause.UNKNOWN) {
            return named(cause, code, message);
        }
        return switch (cause) {
            case GPU ->
                new Finding(
                        code,
                        message + ": an earlier frame took it far longer than usual.",
                        "For slow GPU frames, try lower texture quality, in case video memory is full, and lighter"
                                + " effects.");
            case CPU ->
                tally.compilingShaders > 0
                        ? new Finding(
                                "shader-spikes",
                                message + "; shader compilation accounts for " + whole(tally.compilingShaders) + ".",
                                "Let the game finish compiling its shaders, or play the scene again: compiled shaders"
                                        + " are usually cached.")
                        : new Finding(
                                code,
                                message + ": the game was working, or waiting for something such as the disk.",
                                "Close other programs and play the scene again: spikes on the processor's side that"
                                        + " then vanish point to those programs, shader compilation or loading.");
            case WAIT ->
                new Finding(
                        code,
                        message + ", where the driver, the compositor and overlays run.",
                        "For waits inside Present, try without overlays and recorders, and in another fullscreen"
                                + " mode.");
            case UNKNOWN ->
                new Finding(
                        "unexplained-spikes",
                        these + cannotSayWhy(),
                        RecordingAdvice.obstacle(samples) == null
                                        || spikes.tallies().containsKey(Cause.SCRIPT)
                                ? null
                                : RecordingAdvice.forCauses(samples));
            default -> named(cause, code, message);
        };
    }

    private Finding named(Cause cause, String code, String message) {
        String script = spikes.longest().stream()
                .filter(spike -> spike.cause() == cause && spike.script() != null)
                .max(Comparator.comparingDouble(Spike::ms))
                .map(spike -> "; the longest names " + spike.script())
                .orElse("");
        return new Finding(code, message + script + ".", AppWords.advice(cause, samples));
    }
}
