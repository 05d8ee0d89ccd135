package dev.frametail.diagnosis.words;

import static dev.frametail.diagnosis.words.Amounts.count;
import static dev.frametail.diagnosis.words.Amounts.ms;
import static dev.frametail.diagnosis.words.Amounts.whole;

import dev.frametail.diagnosis.Limit;
import dev.frametail.diagnosis.Pacing;
import dev.frametail.diagnosis.Samples;
import dev.frametail.diagnosis.Screen;
import dev.frametail.diagnosis.Spike;
import dev.frametail.diagnosis.Stalls;
import dev.frametail.diagnosis.Stutter;
import dev.frametail.diagnosis.words.Weighted.Weight;
import dev.frametail.stats.Gaps;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The first sentence of an answer: how the run looked, on screen if the log shows that. */
final class LookWords {
    /** The code of a sentence whose content the findings have in more detail. */
    static final String NO_FINDING = "";

    /** With more frames that stand out, a run is not even, though none of them is a spike. */
    private static final double MOST_SLOW_SHARE_IF_EVEN = 0.01;

    /** No queue of frames hides such a spike, whatever the displayed times say. */
    private static final double NEVER_HIDDEN_MS = 150;

    private final Samples samples;
    private final RunTimes run;

    LookWords(Samples samples, RunTimes run) {
        this.samples = samples;
        this.run = run;
    }

    Weighted of(Stutter stutter) {
        Screen screen = stutter.screen();
        List<String> flaws = new ArrayList<>();
        Pacing pacing = screen.pacing();
        if (pacing != null && pacing.isUneven()) {
            flaws.add("uneven pacing");
        }
        Stalls stalls = screen.stalls().all();
        Spike longest = stutter.spikes().longest().stream()
                .max(Comparator.comparingDouble(Spike::ms))
                .orElse(null);
        boolean isSlowAtTimes = stutter.slowStretches().longest().stream()
                .anyMatch(each -> BeatWords.isMentioned(each) && each.limit() != Limit.CAPPED);
        if (isSlowAtTimes) {
            flaws.add(stutter.slowStretches().count() == 1 ? "a slow stretch" : "slow stretches");
        }
        if (stalls.count() > 0 && (screen.isDisplayed() || longest == null)) {
            flaws.add(spikes(stalls.count(), stalls.longestMs(), stalls.longestAtSeconds()));
        } else if (longest != null && (!screen.isDisplayed() || longest.ms() >= NEVER_HIDDEN_MS)) {
            flaws.add(spikes(stutter.spikes().count(), longest.ms(), longest.atSeconds()));
        }
        String rate = (screen.isDisplayed() ? "The screen showed " : "It ran at ") + Amounts.fps(screen.fps());
        if (!flaws.isEmpty()) {
            return look(
                    NO_FINDING,
                    rate + (isSlowAtTimes ? " on average" : "") + ", with " + Amounts.list(flaws) + gaps(", and ")
                            + ".");
        }
        String slow = whole(screen.slowFrames()) + " took at least 1.5 times as long as the frames around";
        if (screen.slowFrames() > Math.max(3, MOST_SLOW_SHARE_IF_EVEN * screen.frames())) {
            return look(
                    "slow-frames",
                    rate + ", not quite evenly: of " + count(screen.frames(), "frame", "frames") + ", " + slow
                            + misfit(screen) + gaps(", and there came ") + ".");
        }
        if (pacing != null && pacing.ownSeconds() > 0) {
            return look(
                    "slow-frames", rate + ", unevenly " + run.during(pacing.ownSeconds()) + gaps(", and with ") + ".");
        }
        if (longest != null) {
            return look(
                    NO_FINDING,
                    rate + " evenly, though the game had "
                            + spikes(stutter.spikes().count(), longest.ms(), longest.atSeconds()) + gaps(", and ")
                            + ".");
        }
        return look(
                "no-spikes",
                "No spikes in " + count(screen.frames(), "frame", "frames") + (screen.isDisplayed() ? " on screen" : "")
                        + gaps(", apart from ") + (screen.slowFrames() == 0 ? "." : ", though " + slow + "."));
    }

    Weighted withoutEveryFrame() {
        if (samples.count() == 0 && samples.recording().sensors().isEmpty()) {
            return look("no-frames", "This run has no frames.");
        }
        return new Weighted(
                Weight.SLIGHT,
                samples.count() > 0 ? "sampled" : "no-frames",
                samples.count() > 0
                        ? "This log has only spot samples, so it cannot show stutter, and its averages are estimates."
                        : "This log has sensor readings and no frames, so it cannot show stutter.",
                RecordingAdvice.forEveryFrame(samples));
    }

    private String misfit(Screen screen) {
        return screen.slipsAt(samples)
                ? ", as the game's rate does not divide the display's " + whole(1000 / screen.refreshMs()) + " Hz"
                : "";
    }

    private String spikes(int count, double longestMs, double atSeconds) {
        return (count == 1 ? "one spike, of " : whole(count) + " spikes, the longest ") + ms(longestMs) + " at "
                + run.moment(atSeconds);
    }

    private String gaps(String lead) {
        Gaps gaps = samples.gaps();
        return gaps == null ? "" : lead + count(gaps.count(), "gap", "gaps") + " of up to " + ms(gaps.longestMs());
    }

    private static Weighted look(String code, String message) {
        return new Weighted(Weight.SLIGHT, code, message, null);
    }
}
