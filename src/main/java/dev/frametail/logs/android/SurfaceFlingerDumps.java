package dev.frametail.logs.android;

import dev.frametail.logs.Conditions;
import dev.frametail.logs.LogReader;
import dev.frametail.logs.LogStart;
import dev.frametail.logs.Unit;
import dev.frametail.logs.trace.TraceFrame;
import dev.frametail.logs.trace.TraceRecording;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code dumpsys SurfaceFlinger --latency}: the refresh period, then three times for each frame, all in nanoseconds. It
 * has the layer's last 127 frames or, where Android takes them from its FrameTimeline, those among the display's last 64.
 */
public final class SurfaceFlingerDumps extends DumpReader {
    private static final Pattern PERIOD = Pattern.compile("[1-9]\\d{6,8}");
    private static final Pattern ROW = Pattern.compile("-?\\d{1,19}\\s+(-?\\d{1,19})\\s+-?\\d{1,19}");
    private static final String WRONG_LAYER =
            "is a SurfaceFlinger dump without frames, as it is for the wrong layer; take"
                    + " the name of the game's SurfaceView, in quotes, from adb shell dumpsys SurfaceFlinger --list."
                    + " From Android 12 on, it is the one with (BLAST)";

    private final JoinedDumps<Shown> dumps = new JoinedDumps<>(Comparator.comparingLong(Shown::atNanos));
    private long periodNanos;
    private long lastShownNanos;

    private record Shown(long atNanos, long periodNanos) {}

    private SurfaceFlingerDumps(LogStart start) throws IOException {
        super(start, null);
    }

    public static @Nullable LogReader open(LogStart start) throws IOException {
        if (start.isJson() || !ROW.matcher(start.lines().text().strip()).matches()) {
            return null;
        }
        List<String> texts = start.texts();
        return texts.size() > 1 && PERIOD.matcher(texts.get(texts.size() - 2)).matches()
                ? new SurfaceFlingerDumps(start)
                : null;
    }

    /** For a layer that does not exist, each dump is the period alone, which would pass for perfect frame times. */
    public static void refuseBarePeriods(LogStart start) {
        List<String> texts = start.texts().stream().distinct().toList();
        if (texts.size() == 1
                && PERIOD.matcher(texts.get(0)).matches()
                && start.source().options().unit() == null) {
            throw start.source().noFrames(WRONG_LAYER);
        }
    }

    @Override
    void read(String line) {
        Matcher row = ROW.matcher(line);
        if (PERIOD.matcher(line).matches()) {
            periodNanos = Long.parseLong(line);
            dumps.interrupt();
        } else if (row.matches() && periodNanos > 0) {
            // An unused row has 0, and a frame that has not been shown yet the largest long.
            long atNanos = Long.parseUnsignedLong(row.group(1).startsWith("-") ? "0" : row.group(1));
            if (atNanos > 0 && atNanos < Long.MAX_VALUE && dumps.add(new Shown(atNanos, periodNanos))) {
                countRow();
            }
        } else {
            dumps.interrupt();
            if (periodNanos > 0 && Character.isDigit(line.charAt(0))) {
                countDamagedLine();
            }
        }
    }

    @Override
    List<TraceFrame> take(boolean isLast, Consumer<String> notes) {
        List<TraceFrame> intervals = new ArrayList<>();
        for (JoinedDumps.Joined<Shown> joined : dumps.takeAllBut(0)) {
            Shown shown = joined.row();
            if (!joined.followsSeam() && lastShownNanos > 0) {
                intervals.add(new TraceFrame(shown.atNanos() - lastShownNanos, shown.periodNanos(), 0, false, 0, null));
            }
            lastShownNanos = shown.atNanos();
        }
        return intervals;
    }

    @Override
    String whyEmpty() {
        return WRONG_LAYER;
    }

    @Override
    List<String> notes() {
        return List.of("SurfaceFlinger does not say when a layer was idle, so a pause counts as a long frame.");
    }

    @Override
    List<Warning> warnings() {
        return dumps.seamWarning().stream().toList();
    }

    @Override
    Recording finish(TraceRecording recording) {
        if (source.options().process() != null) {
            recording.note("The dump is of one layer, so choosing a process has no effect.");
        }
        return recording.finish("surfaceflinger", "present time", Unit.NS, null, new Conditions("SurfaceFlinger"));
    }
}
