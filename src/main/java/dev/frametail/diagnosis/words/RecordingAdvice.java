package dev.frametail.diagnosis.words;

import dev.frametail.diagnosis.AppKind;
import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.EngineCauseRule;
import dev.frametail.diagnosis.FrameGeneration;
import dev.frametail.diagnosis.Samples;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Why a log cannot name causes, and how to record one that can with the tool at hand. */
final class RecordingAdvice {
    static final String LONGER = "Record at least 20 seconds to be sure.";
    static final String FOR_DISPLAYED_TIMES =
            "To see the screen's side, record with PresentMon 2, which keeps displayed times.";

    private static final String ON_WINDOWS = "PresentMon 2 or CapFrameX 1.7.6 or later";

    /** The label of the pacing page's runs, whose visitor has no tool to record with. */
    private static final String PACING_TEST = "Pacing test";

    private RecordingAdvice() {}

    /** A stream of nothing but intervals, to which a game's settings may not apply. */
    static boolean mayBeBrowser(Samples samples) {
        Recording recording = samples.recording();
        return recording.format().equals("frametail")
                && recording.frames().channels().isEmpty()
                && recording.sensors().isEmpty();
    }

    static boolean lostItsChannels(Samples samples) {
        return samples.recording().hasWarning(Warning.Code.CHANNELS_LEFT_OUT);
    }

    /** A clause on what keeps the log from naming causes. Null if nothing does. */
    static @Nullable String obstacle(Samples samples) {
        if (lostItsChannels(samples)) {
            return "the server had memory only for its frame times";
        }
        if (samples.recording().system().isPresent()) {
            return "the system's samples do not cover that time, or do not account for it";
        }
        if (!samples.timers().isEmpty()) {
            return "no timer rose by half as much as the frame";
        }
        if (samples.appKind() != AppKind.GAME) {
            return samples.has(Channel.ACTIVITY)
                    ? "nothing that it records took long enough"
                    : "it has only the frames' times";
        }
        if (samples.isReadByOtherColumn()) {
            return "CPU and GPU times do not line up with "
                    + samples.recording().reading().column() + ", by which it was read";
        }
        if (samples.hasFrameGeneration()) {
            return "frame generation"
                    + (samples.frameGeneration() == FrameGeneration.YES ? "" : " was probably on, which")
                    + " hides the times of the game's own frames";
        }
        if (EngineCauseRule.appliesTo(samples)) {
            return null;
        }
        if (samples.isPresentUnmeasured()) {
            return "its time inside Present is always 0, which PresentMon writes for Vulkan and OpenGL";
        }
        boolean hasCpu = samples.has(Channel.CPU_BUSY) || samples.has(Channel.CPU_WAIT);
        boolean hasGpu = samples.has(Channel.GPU_BUSY);
        return hasCpu && hasGpu
                ? null
                : "it has no usable " + (hasCpu ? "GPU busy" : hasGpu ? "CPU" : "CPU or GPU") + " times";
    }

    static String forCauses(Samples samples) {
        if (lostItsChannels(samples)) {
            return "Record a shorter log, or explain this one on your own machine.";
        }
        if (samples.appKind() != AppKind.GAME) {
            return AppWords.advice(Cause.UNKNOWN, samples);
        }
        Recording recording = samples.recording();
        if (recording.system().isPresent()) {
            return "To narrow it down, record the scene again with one setting changed, and compare the two.";
        }
        if (!samples.timers().isEmpty()) {
            return TimerWords.ADD_TIMERS;
        }
        if (recording.name().equals(PACING_TEST)) {
            return "Close other tabs and apps, switch off power saving, and run the test again.";
        }
        if (samples.isReadByOtherColumn()) {
            return "For causes, read the log by its presents, and not by displayed times or another column.";
        }
        if (samples.hasFrameGeneration()) {
            return "For causes, record the same scene with frame generation off.";
        }
        if (samples.isPresentUnmeasured() && samples.has(Channel.GPU_BUSY)) {
            return "If the game can use Direct3D, record it with that.";
        }
        if (recording.frames().channels().containsKey(Channel.GPU_BUSY)
                && !samples.has(Channel.GPU_BUSY)
                && !recording.format().equals("frametail")) {
            return "Record again with hardware-accelerated GPU scheduling off, which can distort GPU busy.";
        }
        return switch (recording.format()) {
            case "presentmon" -> "Record with PresentMon 2 or later, whose default columns have CPU and GPU times.";
            case "capframex-csv", "capframex-json" ->
                "Record with CapFrameX 1.7.6 or later, which keeps CPU and GPU times for each frame.";
            case "ocat", "frameview", "fraps", "afterburner" ->
                "Record with " + ON_WINDOWS + ", which keep CPU and GPU times for each frame.";
            case "mangohud" ->
                "Start the game with frametail record, which watches the system and names the cause of each spike.";
            case "unreal" -> "Record with the CSV profiler's GameThreadTime, RenderThreadTime and GPUTime columns.";
            default ->
                // Frametail's own export is a plain list too, and may be of a browser's run.
                recording.format().equals("plain")
                                && !recording.reading().column().equals("intervalMs")
                        ? "Record with a tool that keeps CPU and GPU times, such as " + ON_WINDOWS + " on Windows."
                        : "A game's table or stream can carry its own timers, as timer.NAME; in a web page, the SDK's longFrames"
                                + " option has Chromium name the script behind each long frame.";
        };
    }

    static String forLimit(Samples samples) {
        if (lostItsChannels(samples)) {
            return forCauses(samples);
        }
        if (!samples.timers().isEmpty()) {
            return "Add the channel gpuBusyMs. " + TimerWords.longestUsually(samples);
        }
        return switch (samples.recording().format()) {
            case "mangohud" -> "Check that MangoHud's overlay shows the GPU's load, which takes gpu_stats.";
            case "afterburner" -> {
                List<String> missing = Stream.of(Channel.GPU_LOAD, Channel.FRAME_RATE)
                        .filter(channel -> samples.recording().sensor(channel).isEmpty())
                        .map(channel -> channel == Channel.GPU_LOAD ? "GPU usage" : "Framerate")
                        .toList();
                yield missing.isEmpty()
                        ? "Record again while the game runs."
                        : "Tick " + Amounts.list(missing) + " on the Monitoring tab of Afterburner's settings.";
            }
            default -> forCauses(samples);
        };
    }

    static String forEveryFrame(Samples samples) {
        return samples.recording().format().equals("mangohud")
                ? "Set log_interval=0 in MangoHud's configuration to log every frame."
                : "To see stutter, record every frame with " + ON_WINDOWS + ".";
    }
}
