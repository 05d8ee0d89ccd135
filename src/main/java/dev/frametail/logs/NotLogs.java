package dev.frametail.logs;

import dev.frametail.logs.android.GfxinfoDumps;
import dev.frametail.logs.plain.PlainLayout;
import dev.frametail.logs.tools.MangoHudFormat;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Choice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files that lie beside frame logs and are easily taken for them. */
public final class NotLogs {
    private static final String RECORD_FRAMES = "record the run with PresentMon, CapFrameX, FrameView or MangoHud";

    private NotLogs() {}

    public static BadInputException readings(Source source, String what) {
        return source.noFrames(
                "is " + what + ", whose rows are readings taken at intervals and not frames; " + RECORD_FRAMES);
    }

    public static BadInputException summary(Source source, String what) {
        return source.noFrames("is " + what + ", which has no frames; give the log with a row for each frame");
    }

    static void refuseLine(Source source, String line) {
        if (line.startsWith("PK\3\4") || line.startsWith("PK\5\6")) {
            throw source.noFrames("is a zip where one log is expected; unpack it first");
        }
        if (line.contains(" benchmark completed, ") && line.contains(" frames rendered in ")) {
            throw source.noFrames("is RTSS's benchmark summary, which has no frames; " + RECORD_FRAMES);
        }
        if (line.startsWith("Frames: ") && line.contains("ms - Avg: ")) {
            throw source.noFrames("is FRAPS's list of benchmarks, which has no frames; give the frametimes file");
        }
        if (line.strip().equals("{") || line.startsWith("{\"")) {
            throw source.invalid("has text above its JSON; remove the lines before the first '{'");
        }
        if (line.indexOf(0) != line.lastIndexOf(0)) {
            throw notText(source);
        }
    }

    static BadInputException notText(Source source) {
        return source.noFrames("is not text; give a frame log as CSV or CapFrameX JSON, plain, gzip or zip");
    }

    /** A {@link Format} that reads nothing. */
    static @Nullable LogReader refuse(LogStart start) {
        Source source = start.source();
        Header header = start.header();
        List<List<String>> above =
                start.rowsAbove().stream().filter(row -> !row.isEmpty()).toList();
        boolean isUnderSystem = above.size() == 2 && MangoHudFormat.namesSystem(Header.of(above.get(0)));
        if (isUnderSystem && (PlainLayout.hasNumber(header.names()) || header.find("fps") == 0)) {
            throw source.noFrames(
                    "is an old MangoHud log, with one reading of the frame rate every 100 ms and no frames;"
                            + " record with a current MangoHud and log_interval=0");
        }
        if (source.options().column() != null) {
            return null;
        }
        String monitor = monitorThatWrote(header);
        if (monitor != null) {
            throw readings(source, monitor);
        }
        if (header.has("0.1% Min FPS")) {
            throw source.noFrames(
                    "is MangoHud's summary, which has no frames; give the log beside it, without _summary in its name");
        }
        boolean isFraps = header.has("Frames") && header.has("Avg");
        if (isFraps
                || (header.keys().size() == 1
                        && header.has("fps", "framerate", "frames per second", "Hz", "framerate (Hz)")
                        && source.options().unit() == null)) {
            throw source.noFrames(
                            "looks like a FRAPS summary or its count of frames each second; give the frametimes file",
                            isFraps ? new String[0] : new String[] {"unit"})
                    .offering(
                            isFraps
                                    ? List.of()
                                    : List.of(Choice.of("Each line is the frame rate of one frame", "unit", "fps")));
        }
        if (header.keys().size() > 2 && header.has("Avg FPS", "Average FPS", "Average FPS (Application)")) {
            throw summary(source, "a summary of runs");
        }
        if (header.has("numframes") && header.has("totaltime") && header.has("fps")) {
            throw source.noFrames(
                    "is a summary of timedemos, as the Source engine writes, which has no frames; " + RECORD_FRAMES);
        }
        if (header.has("Draw") && header.has("Process") && header.has("Execute")) {
            throw source.noFrames(
                    "is gfxinfo's table of work times, which has no intervals; record with " + GfxinfoDumps.COMMAND);
        }
        return null;
    }

    private static @Nullable String monitorThatWrote(Header header) {
        if (header.has("Timestamp (Elapsed time in seconds)")) {
            return "a log of the NVIDIA App or GeForce Experience";
        }
        if (header.has("GPU SCLK", "MICRO STUTTER", "HEAVY STUTTER RATE")) {
            return "a log of AMD Adrenalin";
        }
        boolean isHwinfo = header.find("Date") == 0
                && header.find("Time") == 1
                && header.names().stream().anyMatch(name -> name.matches(".* \\[(MB|MHz|V|W|%|.?C|FPS)]"));
        return isHwinfo ? "a log of HWiNFO" : null;
    }
}
