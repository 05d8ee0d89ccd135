package dev.frametail.diagnosis.words;

import static dev.frametail.diagnosis.words.Amounts.ms;

import dev.frametail.diagnosis.Cause;
import dev.frametail.recording.Channel;
import dev.frametail.recording.PresentMode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What shows the cause of one spike. */
public final class EvidenceWords {
    public static final String FIRST_FRAMES =
            "It is among the first frames, and its cause may lie before the log began.";
    public static final String FRAME_GENERATION = "With frame generation, a frame's times do not show its cause.";
    public static final String OTHER_COLUMN = "CPU and GPU times do not line up with the column that was read.";
    public static final String NO_LONG_SCRIPT =
            "The browser reported no script or layout long enough to account for this frame.";

    private EvidenceWords() {}

    public static String modeSwitch(@Nullable PresentMode from, @Nullable PresentMode to) {
        return from == null || to == null || from == to
                ? "The present mode or the VSync setting changed at this moment."
                : "At this moment the present mode changed " + fromTo(from, to) + ".";
    }

    static String fromTo(PresentMode from, PresentMode to) {
        return "from \"" + from + "\" to \"" + to + "\"";
    }

    public static String earlierGpuFrame(int framesEarlier, double ms, double usualMs, boolean isMeasured) {
        return "The graphics card " + (isMeasured ? "worked for " + ms(ms) + " on " : "took " + ms(ms) + " to finish ")
                + (framesEarlier == 1 ? "the previous frame" : "an earlier frame") + " (usually " + ms(usualMs)
                + "), and this one had to wait.";
    }

    public static String ownGpuFrame(double ms, double usualMs) {
        return "The graphics card worked for " + ms(ms) + " on this frame (usually " + ms(usualMs) + ").";
    }

    public static String inPresent(double extraMs, boolean isGpuRuledOut) {
        return "The game waited " + ms(extraMs) + " longer than usual inside Present"
                + (isGpuRuledOut
                        ? ", and no slow GPU frame accounts for that."
                        : "; the log cannot say whether for the graphics card.");
    }

    /** {@code shaderMs} is NaN unless it accounts for the spike. */
    public static String outsidePresent(double extraMs, double shaderMs, boolean hadGpuRunDry) {
        String text = "The game took " + ms(extraMs) + " longer than usual to prepare this frame";
        if (!Double.isNaN(shaderMs)) {
            return text + ", and compiled shaders for " + ms(shaderMs) + ".";
        }
        return text
                + (hadGpuRunDry
                        ? ", while the graphics card had finished the earlier ones."
                        : ", and no slow GPU frame accounts for that.");
    }

    public static String lacking(boolean hasCpu, boolean hasGpu, boolean wasGpuUsual) {
        if (!hasCpu && wasGpuUsual) {
            return "No slow GPU frame accounts for it, and the log cannot tell the game's work from a wait inside Present.";
        }
        return "The log lacks the " + (hasCpu ? "GPU" : hasGpu ? "CPU" : "CPU and GPU")
                + " times that would explain this frame.";
    }

    public static String timer(Channel timer, double extraMs) {
        String name =
                timer == Channel.ENGINE_GPU ? timer.label() : timer.label().toLowerCase(Locale.ROOT);
        return "Near this frame, the engine's " + name + " was " + ms(extraMs) + " longer than usual.";
    }

    public static String noSingleTimer(boolean didBothRise) {
        return didBothRise
                ? "The engine's CPU and GPU timers both rose near this frame."
                : "None of the engine's timers accounts for this frame.";
    }

    public static String activity(Cause cause, double ms, @Nullable String script) {
        return cause.label() + " took " + ms(ms) + (script == null ? "." : ", in " + script + ".");
    }

    public static String noActivity(boolean recordsActivities) {
        return recordsActivities
                ? "Nothing that was recorded took long enough to account for this frame."
                : "The log does not say what this frame's time went to.";
    }

    public static String layout(String forcedBy) {
        return "The browser spent more of this frame on styles and layout than on scripts"
                + (forcedBy.isEmpty() ? "." : ", forced by " + forcedBy + ".");
    }

    public static String script(String name) {
        return "The browser's longest script in this frame was " + name + ".";
    }
}
