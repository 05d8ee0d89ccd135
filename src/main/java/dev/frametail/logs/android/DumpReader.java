package dev.frametail.logs.android;

import dev.frametail.logs.Lines;
import dev.frametail.logs.LiveLog;
import dev.frametail.logs.LogReader;
import dev.frametail.logs.LogStart;
import dev.frametail.logs.Source;
import dev.frametail.logs.Words;
import dev.frametail.logs.trace.TraceFrame;
import dev.frametail.logs.trace.TraceRecording;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Choice;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import dev.frametail.stats.Nanos;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a series of Android's dumps, whole or as a shell loop writes them. */
abstract class DumpReader implements LogReader {
    /** Over two hours at 60 Hz. Rows wait in memory, since dumps may be joined in any order. */
    private static final int MOST_WAITING_ROWS = 500_000;

    private static final int LONGEST_STRETCH_ROWS = 100_000;
    private static final int LINES_BEFORE_NOTE = 600;

    final Source source;
    private final Lines lines;
    private final @Nullable Channel faultChannel;
    private long rows;
    private long damagedLines;
    private long firstDamagedLine;

    DumpReader(LogStart start, @Nullable Channel faultChannel) throws IOException {
        this.faultChannel = faultChannel;
        source = start.source();
        lines = start.lines();
        lines.rewind(0);
    }

    /** @param line without white space at its ends, and not empty */
    abstract void read(String line);

    /**
     * The intervals that have become known since the last call.
     *
     * @param isLast false while a later dump may still correct the latest rows
     * @param notes takes what the user should know at once
     */
    abstract List<TraceFrame> take(boolean isLast, Consumer<String> notes);

    /** Why no interval has been found, to follow the log's name. */
    abstract String whyEmpty();

    /** The ways to read the log that may find some. */
    List<Choice> otherWays() {
        return List.of();
    }

    /** What was counted and left out so far. */
    abstract List<String> notes();

    abstract List<Warning> warnings();

    abstract Recording finish(TraceRecording recording);

    final void countRow() {
        rows++;
    }

    final void countDamagedLine() {
        firstDamagedLine = damagedLines++ == 0 ? lines.number() : firstDamagedLine;
    }

    @Override
    public final List<Recording> readAll() throws IOException {
        while (readLine()) {
            source.requireRoomFor(rows - 1);
            if (rows > MOST_WAITING_ROWS) {
                throw source.tooLarge(
                        "has more than " + MOST_WAITING_ROWS + " frames; split it, or send it with stream -");
            }
        }
        return List.of(recording(take(true, note -> {})));
    }

    @Override
    public final void follow(Source followed, LiveLog.Listener listener) throws IOException, InterruptedException {
        List<TraceFrame> stretch = new ArrayList<>();
        boolean hasMore = true;
        for (long rowsTaken = 0; stretch.isEmpty() && hasMore; ) {
            hasMore = readLine();
            if (!hasMore || (rows > rowsTaken && (rows - rowsTaken > LONGEST_STRETCH_ROWS || lines.hasPaused()))) {
                stretch.addAll(take(!hasMore, listener::note));
                rowsTaken = rows;
            }
            if (lines.number() == LINES_BEFORE_NOTE && rows == 0) {
                listener.note("No frames yet: the input " + whyEmpty() + ".");
            }
        }
        listener.begin(recording(stretch));
        List<String> told = remarks();
        boolean hasWarned = !allWarnings().isEmpty();
        while (hasMore) {
            hasMore = readLine();
            List<TraceFrame> frames = take(!hasMore, listener::note);
            for (TraceFrame frame : frames) {
                listener.frame(Nanos.toMs((double) frame.nanos()), frame.channels(faultChannel, source.channels()));
            }
            if (!hasWarned && !frames.isEmpty() && !allWarnings().isEmpty()) {
                hasWarned = true;
                allWarnings().forEach(warning -> listener.note(warning.message()));
                allWarnings().forEach(warning -> told.add(warning.message()));
            }
        }
        List<String> untold = remarks();
        untold.removeAll(told);
        untold.forEach(listener::note);
    }

    private boolean readLine() throws IOException {
        if (!lines.next()) {
            return false;
        }
        // Files that Windows saved keep their byte order marks when they are joined.
        String line =
                lines.isTooLong() ? "?" : lines.text().replace('\uFEFF', ' ').strip();
        if (!line.isEmpty()) {
            read(line);
        }
        return true;
    }

    private Recording recording(List<TraceFrame> intervals) {
        if (intervals.isEmpty()) {
            throw damagedLines > 0 && rows == 0
                    ? source.invalid("is damaged from line " + firstDamagedLine + " on; give the dump as adb wrote it")
                    : source.noFrames(whyEmpty()).offering(otherWays());
        }
        TraceRecording recording = new TraceRecording(source, intervals, faultChannel);
        notes().forEach(recording::note);
        allWarnings().forEach(recording::warn);
        return finish(recording);
    }

    private List<String> remarks() {
        List<String> remarks = new ArrayList<>(notes());
        allWarnings().forEach(warning -> remarks.add(warning.message()));
        return remarks;
    }

    private List<Warning> allWarnings() {
        List<Warning> warnings = new ArrayList<>(warnings());
        if (damagedLines > 0) {
            warnings.add(new Warning(
                    Warning.Code.DAMAGED,
                    "Skipped " + Words.count(damagedLines, "damaged row") + ", the first at line " + firstDamagedLine
                            + "."));
        }
        return warnings;
    }
}
