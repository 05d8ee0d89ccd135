package dev.frametail.diagnosis.words;

import static dev.frametail.diagnosis.words.Amounts.brief;
import static dev.frametail.diagnosis.words.Amounts.ms;
import static dev.frametail.diagnosis.words.Amounts.whole;

import dev.frametail.recording.Signal;
import dev.frametail.recording.SystemEvidence.Usage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the system's counters show of one spike. */
public final class StallWords {
    public static final String NOTHING_COUNTED = "Nothing that the system counted accounts for this frame.";

    private StallWords() {}

    public static String ran(Usage thread, double frameMs, double waitedMs, boolean hasRival) {
        return thread(thread) + " ran for " + whole(thread.amount()) + " of this frame's " + whole(frameMs) + " ms"
                + (thread.signal() == Signal.RENDER_RUNNING ? "" : " (usually " + ms(thread.usual()) + " in as long)")
                + (waitedMs >= frameMs / 5 ? ", and waited " + whole(waitedMs) + " ms for a processor" : "")
                + (hasRival ? ", which does not single it out among the game's threads." : ".");
    }

    public static String shaderWritten(Usage thread) {
        return thread(thread) + " ran for " + whole(thread.amount()) + " ms, and the driver wrote to its shader cache.";
    }

    public static String shaderThread(Usage thread) {
        return thread(thread) + ", whose name is a shader compiler's, ran for " + whole(thread.amount()) + " ms.";
    }

    public static String read(double megabytes, double faults, boolean isOwn) {
        return (megabytes > 0
                        ? "The game read " + brief(megabytes) + " MB from the disk"
                        : "The game read from the disk")
                + (faults >= 1 ? ", with " + Amounts.count(Math.round(faults), "page fault", "page faults") : "")
                + (isOwn ? ", and the render thread had to wait for that." : ", and drew nothing meanwhile.");
    }

    public static String sharedDisk(double waitMs, Usage program) {
        return "The render thread waited about " + whole(waitMs) + " ms for the disk, while " + program(program.name())
                + " read or wrote " + brief(program.amount()) + " MB.";
    }

    public static String swapped(double megabytes, double faults) {
        return "The game waited for " + Amounts.count(Math.round(faults), "page fault", "page faults") + ", while "
                + brief(megabytes) + " MB came back from swap.";
    }

    /** {@code waitedMs} is NaN where the system does not count it. */
    public static String crowdedOut(double waitedMs, boolean isRenderThread, List<Usage> programs, boolean areUnusual) {
        String wait = Double.isNaN(waitedMs)
                ? "The game hardly ran"
                : (isRenderThread ? "The render thread" : "The game's threads") + " waited " + whole(waitedMs)
                        + " ms for a processor";
        if (programs.isEmpty()) {
            return wait + ", though no one program was seen to be busy.";
        }
        return wait + ", while "
                + Amounts.list(programs.stream()
                        .map(each -> program(each.name()) + " ran for " + whole(each.amount()) + " ms (usually "
                                + whole(each.usual()) + ")")
                        .toList())
                + (areUnusual ? "." : ", which singles none out.");
    }

    public static String gpu(Usage usage, double frameMs) {
        return "The graphics card worked for "
                + (usage.signal() == Signal.GAME_GPU ? "the game" : program(usage.name())) + " for about "
                + whole(Math.min(usage.amount(), frameMs)) + " of this frame's " + whole(frameMs) + " ms.";
    }

    /** {@code steady} is a thread that ran through the spike as it always does. */
    public static String slept(double asleepMs, boolean isRenderThread, @Nullable Usage steady) {
        return (isRenderThread
                        ? "The render thread slept " + whole(asleepMs) + " ms longer than usual"
                        : "The game hardly ran")
                + (steady == null
                        ? ", and no thread of the game did much more than usual."
                        : ", perhaps waiting for " + quoted(steady.name()) + ", which is always busy.");
    }

    private static String thread(Usage thread) {
        String role = thread.signal() == Signal.RENDER_RUNNING ? "The render thread" : "The game's thread";
        return thread.name().isEmpty() ? role : role + " " + quoted(thread.name());
    }

    static String program(String name) {
        return name.isEmpty()
                ? "another program"
                : name.equals(Signal.RECORDER) ? "Frametail's recorder" : quoted(name);
    }

    static String quoted(String name) {
        return "\"" + name + "\"";
    }
}
