package dev.frametail.diagnosis.words;

import static dev.frametail.diagnosis.words.Amounts.brief;
import static dev.frametail.diagnosis.words.Amounts.count;
import static dev.frametail.diagnosis.words.Amounts.ms;
import static dev.frametail.diagnosis.words.Amounts.percent;
import static dev.frametail.diagnosis.words.Amounts.times;
import static dev.frametail.diagnosis.words.Amounts.whole;

import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.Finding;
import dev.frametail.diagnosis.FrameShares;
import dev.frametail.diagnosis.Limit;
import dev.frametail.diagnosis.Limits;
import dev.frametail.diagnosis.ModeSwitches;
import dev.frametail.diagnosis.Observations;
import dev.frametail.diagnosis.Pacing;
import dev.frametail.diagnosis.Samples;
import dev.frametail.diagnosis.Screen;
import dev.frametail.diagnosis.ScreenStalls;
import dev.frametail.diagnosis.Spikes;
import dev.frametail.diagnosis.Stalls;
import dev.frametail.diagnosis.Stutter;
import dev.frametail.diagnosis.words.Weighted.Weight;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The findings on how frames reached the screen. */
final class ScreenWords {
    private static final double TOOL_NOTICE_SECONDS = 3;
    private static final double HIDDEN_WINDOW_MS = 1000;
    private static final double LEAST_MENTIONED_DROPPED_SHARE = 0.05;
    private static final double LEAST_MENTIONED_ANIMATION_ERROR = 0.1;
    private static final int FEWEST_FRAMES_FOR_SHARES = 100;
    private static final double WHOLE_CAP_WITHIN = 0.2;

    private final Samples samples;
    private final ModeSwitches switches;
    private final Spikes spikes;
    private final Screen screen;
    private final RunTimes run;
    private final boolean isCapped;
    private final List<Weighted> findings = new ArrayList<>();

    ScreenWords(Observations found, Stutter stutter, RunTimes run) {
        samples = found.samples();
        switches = found.switches();
        spikes = stutter.spikes();
        screen = stutter.screen();
        this.run = run;
        List<Limits.Judged> seconds = found.limits().judged();
        isCapped = 2
                        * seconds.stream()
                                .filter(each -> each.limit() == Limit.CAPPED && each.certain())
                                .count()
                > seconds.size();
    }

    List<Weighted> all() {
        addStalls();
        Pacing pacing = screen.pacing();
        if (pacing != null && pacing.isUneven()) {
            addPacing(pacing);
        }
        addSwitches();
        addComposed();
        if (samples.count() >= FEWEST_FRAMES_FOR_SHARES) {
            addDropped();
            addAnimationError();
        }
        return findings;
    }

    private void addStalls() {
        ScreenStalls stalls = screen.stalls();
        Stalls own = stalls.own();
        if (own.count() == 0) {
            return;
        }
        String message = "The screen stood still " + times(own.count())
                + (own.count() == 1 ? ", for " : ", the longest for ") + ms(own.longestMs()) + " at "
                + run.moment(own.longestAtSeconds()) + ", while the game presented on time. ";
        String advice = "Play the scene again without overlays, recorders and monitoring tools.";
        if (2 * stalls.afterSlowGpuFrame() > own.count()) {
            message += "The graphics card was late with a frame at "
                    + (own.count() == 1 ? "that moment." : "those moments.");
            advice = "See what was on screen then, and try lighter effects there.";
        } else if (2 * stalls.withCompositor() > own.count()) {
            message += "The fault lies after the game: the desktop's compositor, dwm.exe, stalled for just as long.";
            advice = "Try exclusive fullscreen, which bypasses the compositor.";
        } else if (own.longestMs() >= HIDDEN_WINDOW_MS) {
            message += "The fault lies after the game, unless its window was hidden then.";
        } else {
            message += "So the fault lies after the game: in the driver, the compositor or an overlay.";
        }
        Weighted finding = Weighted.ofStalls(
                own.count(), own.lostMs(), own.longestMs(), run, new Finding("display-stalls", message, advice));
        findings.add(own.count() == stalls.all().count() ? finding.tellingLook() : finding);
    }

    private void addPacing(Pacing pacing) {
        boolean isInStretches = pacing.ownShare() < 0.5;
        String when = isInStretches
                ? "in " + count(pacing.stretches(), "stretch", "stretches") + " from "
                        + run.moment(pacing.startSeconds()) + " on, " + run.during(pacing.ownSeconds())
                : run.during(pacing.ownSeconds());
        String message = (screen.isDisplayed() ? "On screen, frames" : "Frames") + " came unevenly " + when
                + ", swinging between about " + brief(pacing.shortMs()) + " and " + ms(pacing.longMs()) + ".";
        String capNearAverage = "Try a frame cap at their average of " + whole(pacing.fps())
                + " FPS, and lower it until they are even.";
        String hz = whole(1000 / screen.refreshMs());
        String advice = switch (pacing.kind()) {
            case MISFIT -> {
                message +=
                        " The game's " + whole(pacing.fps()) + " FPS do not divide the display's " + hz + " Hz evenly.";
                yield fittingCaps(pacing.fps());
            }
            case GAME -> {
                message += screen.isDisplayed() ? " The game itself presents them that way." : "";
                if (RecordingAdvice.mayBeBrowser(samples)) {
                    yield RecordingAdvice.forCauses(samples);
                }
                yield isInStretches
                        ? "See what happened at those times, and whether it returns when you play the scene again."
                        : isCapped
                                ? "Their average is capped already: try another frame limiter, such as the driver's."
                                : capNearAverage;
            }
            case GAME_AHEAD_OF_GPU -> {
                message += " The graphics card took evenly long over them, so the screen may have been smoother.";
                yield RecordingAdvice.FOR_DISPLAYED_TIMES;
            }
            case AFTER_PRESENT -> {
                message += " The game presents them evenly, so it arises on their way to the screen.";
                yield "Try variable refresh, or another fullscreen mode.";
            }
            case UNTOLD -> RecordingAdvice.forCauses(samples);
        };
        Weighted finding = Weighted.spoiling(pacing.ownSeconds(), "uneven-pacing", message, advice);
        findings.add(finding.tellingLook());
    }

    private String fittingCaps(double fps) {
        double hz = 1000 / screen.refreshMs();
        int refreshes = (int) (hz / fps);
        return "Turn on variable refresh, or cap the game at " + cap(hz / (refreshes + 1)) + " FPS, or at "
                + cap(hz / refreshes) + " if it can hold that.";
    }

    /** Half of 165 Hz is 82.5, and a cap of 83 would not fit. */
    private static String cap(double fps) {
        return Math.abs(fps - Math.rint(fps)) < WHOLE_CAP_WITHIN ? whole(fps) : brief(fps);
    }

    private void addSwitches() {
        ModeSwitches.Change first = switches.first();
        if (first == null) {
            return;
        }
        String code = "present-mode-switch";
        String what =
                first.from() == null || first.to() == null ? "the VSync setting changed" : "the present mode changed";
        String detail = (switches.count() == 1 ? ", at " : ", first at ")
                + run.moment(first.atSeconds())
                + (first.from() == null || first.to() == null
                        ? ""
                        : " " + EvidenceWords.fromTo(first.from(), first.to()));
        Spikes.Tally tally = spikes.tallies().get(Cause.DISPLAY);
        Stalls seen = screen.stalls().atSwitches();
        if (tally == null && seen.count() == 0) {
            String end =
                    switches.isRoutine() ? ". That is too often to explain any spike." : ", with no spike near it.";
            findings.add(new Weighted(
                    Weight.DETAIL, code, "T" + what.substring(1) + " " + times(switches.count()) + detail + end, null));
            return;
        }
        int count = tally == null ? seen.count() : tally.count;
        boolean isAll = count == spikes.count()
                && !screen.isUneven()
                && (!screen.isDisplayed() || count == screen.stalls().all().count());
        String which =
                count == 1 ? (isAll ? "The spike" : "One spike") : isAll ? "Each spike" : whole(count) + " spikes";
        boolean isAtStart = run.secondsBefore() + switches.lastAtSeconds() <= TOOL_NOTICE_SECONDS;
        Finding finding = new Finding(
                code,
                which + " came as " + what + ", so probably "
                        + (isAtStart
                                ? "from the capture tool's own notice as the recording began."
                                : "a notification or an overlay came over the game, or it lost the focus."),
                isAtStart
                        ? "Leave the first seconds out, or turn the tool's notice off."
                        : "Turn off notifications and overlays while you play.");
        findings.add(
                tally == null
                        ? Weighted.ofStalls(count, seen.lostMs(), seen.longestMs(), run, finding)
                        : Weighted.ofStalls(count, tally.extraMs, tally.longestMs, run, finding));
    }

    private void addComposed() {
        double copied = switches.shares().entrySet().stream()
                .filter(each -> each.getKey().isCopied())
                .mapToDouble(Map.Entry::getValue)
                .sum();
        if (copied > 0.5) {
            findings.add(
                    new Weighted(
                            Weight.SLIGHT,
                            "composed",
                            "The desktop copied " + (copied == 1 ? "every frame" : percent(copied) + " of the frames")
                                    + " before showing it, which adds latency.",
                            "For independent flip, use exclusive fullscreen, or \"Optimizations for windowed games\" in Windows 11."));
        }
    }

    private void addDropped() {
        Double dropped = FrameShares.dropped(samples);
        if (dropped == null || dropped < LEAST_MENTIONED_DROPPED_SHARE) {
            return;
        }
        double fps = Objects.requireNonNull(samples.averageFps());
        double hz = 1000 / screen.refreshMs();
        // A game that outruns its display loses only the frames for which there is no refresh.
        boolean outruns = fps > hz && dropped <= 1 - hz / fps + LEAST_MENTIONED_DROPPED_SHARE;
        findings.add(new Weighted(
                Weight.DETAIL,
                "dropped-frames",
                percent(dropped) + " of the frames never reached the screen"
                        + (outruns
                                ? ", which is usual when a game at " + whole(fps) + " FPS outruns a display of "
                                        + whole(hz) + " Hz."
                                : "."),
                outruns ? "A cap at the refresh rate would save that work." : null));
    }

    private void addAnimationError() {
        Double error = FrameShares.animationError(samples);
        boolean isExplained = screen.isUneven() || screen.stalls().all().count() > 0 || samples.hasFrameGeneration();
        if (error != null && error >= LEAST_MENTIONED_ANIMATION_ERROR) {
            findings.add(new Weighted(
                    isExplained ? Weight.DETAIL : Weight.SLIGHT,
                    "animation-error",
                    "Motion may look uneven: the game's time steps and the screen's differ by " + percent(error)
                            + " of the frame time.",
                    isExplained || Double.isNaN(screen.refreshMs())
                            ? null
                            : "Try variable refresh, or a cap that divides the refresh rate evenly."));
        }
    }
}
